//! Options for long counts.

use std::fmt;
use std::ops::ControlFlow;

use chess_count_engine::settings::Settings;

/// Threads, limits and progress reports for a count.
///
/// No option changes a count. The memory limit can change which sampler is used, and so which
/// placements a seed draws.
///
/// ```
/// use chess_count::{Board, BoardError, Options};
/// use std::ops::ControlFlow;
///
/// let board = Board::from_fn(40, 40, |row, column| (row * row + 3 * row * column) % 41 < 20)?;
/// let give_up = |_fraction: f64| ControlFlow::Break(());
/// let options = Options::new().threads(2).unlimited(true).progress(&give_up);
/// assert_eq!(board.rook_polynomial_with(&options), Err(BoardError::Cancelled));
/// # Ok::<(), BoardError>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Options<'a>(pub(crate) Settings<'a>);

impl<'a> Options<'a> {
    /// Returns the defaults: one thread, the default limits and no progress reports.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets long counts on dense boards use this many threads; 0 means one for each processor.
    /// The threads end before the count returns.
    pub fn threads(self, threads: usize) -> Self {
        Self(Settings { threads, ..self.0 })
    }

    /// Lifts the work limit of about ten minutes. Within the limit, the rook numbers of every
    /// [`Board`](crate::Board) up to 32×32 can be counted. A sum of more than 2⁶⁴ terms is still
    /// refused, and so is work that exceeds the memory limit.
    pub fn unlimited(self, unlimited: bool) -> Self {
        Self(Settings { unlimited, ..self.0 })
    }

    /// Sets the memory limit for DP tables, in GiB. The default is 1.
    pub fn memory(self, gibibytes: f64) -> Self {
        Self(Settings { memory: gibibytes, ..self.0 })
    }

    /// Calls `report` many times a second with the fraction done, from 0 to 1, on the calling
    /// thread. The fraction is 0 during planning. Return `Break` to cancel the count. A short count
    /// may finish without any call.
    pub fn progress(self, report: &'a dyn Fn(f64) -> ControlFlow<()>) -> Self {
        Self(Settings { progress: Some(report), ..self.0 })
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Options")
            .field("threads", &self.0.threads)
            .field("unlimited", &self.0.unlimited)
            .field("memory", &self.0.memory)
            .finish_non_exhaustive()
    }
}
