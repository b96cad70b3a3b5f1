//! Why work was not started, or not finished.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// The estimate as a multiple of the work limit, and the bytes of a far quicker method that
    /// the cap on tables rules out.
    TooMuchWork {
        times_limit: f64,
        table_bytes: Option<f64>,
    },
    OutOfMemory,
    Cancelled,
}
