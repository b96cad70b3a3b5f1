//! Why work was not started, or not finished.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// `times_limit` is the estimate as a multiple of the work limit. `table_bytes` is the memory
    /// that a much faster method would need, if the memory limit rules that method out.
    TooMuchWork {
        times_limit: f64,
        table_bytes: Option<f64>,
        /// Whether that method would still exceed the work limit.
        exceeds_both_limits: bool,
    },
    OutOfMemory,
    Cancelled,
}

impl From<std::collections::TryReserveError> for Stop {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::OutOfMemory
    }
}
