//! The error type of [`Board`](crate::Board).

use std::fmt;

use chess_count_engine::cost::{DAYS_OF_STEPS, WORK_LIMIT};
use chess_count_engine::matrix::MAX_SIDE;
use chess_count_engine::stop::Stop;

use crate::hint::{Hint, Spell, Suggestion};

/// Why a [`Board`](crate::Board) could not be made or counted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum BoardError {
    /// The text is not a board.
    #[non_exhaustive]
    Syntax {
        /// The line number of the error, from 1.
        line: u64,
        /// The position in that line, in characters from 1.
        column: u64,
        /// A description of what was expected and what was found. Its wording may change.
        message: String,
        /// The reader's options that may resolve the error. Not public API.
        #[doc(hidden)]
        hints: Vec<Hint>,
    },
    /// The board has more than 4096 rows or columns.
    TooLarge,
    /// The count was not started, as it would take too long.
    /// See [`Options::unlimited`](crate::Options::unlimited).
    #[non_exhaustive]
    TooMuchWork {
        /// The estimated work, as a multiple of the default limit.
        times_limit: f64,
        /// If a much faster method exists but exceeds the memory limit, the bytes that it needs. In
        /// that case raise [`Options::memory`](crate::Options::memory) instead of lifting the work
        /// limit.
        table_bytes: Option<f64>,
        /// Whether that method would also need the work limit lifted. Not public API.
        #[doc(hidden)]
        exceeds_both_limits: bool,
    },
    /// The system could not allocate the memory that the count needs.
    OutOfMemory,
    /// The progress callback stopped the count.
    Cancelled,
    /// The stream could not be read.
    #[non_exhaustive]
    Io {
        /// The kind of failure.
        kind: std::io::ErrorKind,
        /// The system's message.
        message: String,
    },
}

impl BoardError {
    /// Adds a hint to a syntax error, and leaves other errors unchanged.
    pub(crate) fn hint(mut self, hint: Hint) -> Self {
        if let Self::Syntax { hints, .. } = &mut self
            && !hints.contains(&hint)
        {
            hints.push(hint);
        }
        self
    }

    /// Suggests these ranges, if there are any.
    pub(crate) fn ranges(self, ranges: impl IntoIterator<Item: Into<Suggestion>>) -> Self {
        let suggestions: Vec<Suggestion> = ranges.into_iter().map(Into::into).collect();
        if suggestions.is_empty() { self } else { self.hint(Hint::Ranges(suggestions)) }
    }
}

/// Rewrites an error for a caller that reads text and takes no options. The ranges become part of
/// the message, and the other hints are dropped.
pub fn without_options(mut error: BoardError) -> BoardError {
    if let BoardError::Syntax { message, hints, .. } = &mut error {
        for hint in hints.drain(..).filter(|hint| matches!(hint, Hint::Ranges(_))) {
            let blocks = hint.describe(&|_, range| format!("the block {}", range.unwrap_or("")));
            *message += &format!("; {blocks}; pass those cells as numbers, instead of as text");
        }
    }
    error
}

/// Returns an error's hints as text to append to its message.
pub fn reader_advice(error: &BoardError, spell: Spell<'_>) -> String {
    let BoardError::Syntax { hints, .. } = error else { return String::new() };
    hints.iter().map(|hint| format!("; {}", hint.describe(spell))).collect()
}

/// Returns text to append to the error's message, if raising a limit would let the count run.
/// `memory` is what the user types before a number of GiB, and `unlimited` lifts the work limit.
pub fn limit_advice(error: &BoardError, memory: &str, unlimited: &str) -> String {
    match *error {
        BoardError::TooMuchWork { table_bytes: Some(bytes), exceeds_both_limits, .. } => {
            let gibibytes = (bytes / f64::from(1 << 30)).ceil();
            if exceeds_both_limits {
                format!("; {memory}{gibibytes} and {unlimited} lift both")
            } else {
                format!("; {memory}{gibibytes} raises it")
            }
        }
        BoardError::TooMuchWork { times_limit, .. }
            if times_limit * WORK_LIMIT <= DAYS_OF_STEPS =>
        {
            format!("; {unlimited} lifts the limit")
        }
        _ => String::new(),
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax { line, column, message, .. } => {
                let advice = reader_advice(self, &|option, value| match value {
                    _ if option == "weights" => "WeightedBoard".into(),
                    Some(value) => format!("TableReader::{option}({value:?})"),
                    None => format!("TableReader::{option}"),
                });
                write!(out, "{line}:{column}: {message}{advice}")
            }
            Self::TooLarge => write!(out, "a board has at most {MAX_SIDE} rows and columns"),
            Self::TooMuchWork { table_bytes: Some(bytes), exceeds_both_limits, .. } => {
                let gibibytes = (10.0 * bytes / f64::from(1 << 30)).ceil() / 10.0;
                let also = if *exceeds_both_limits {
                    ", and would then exceed the work limit"
                } else {
                    ""
                };
                write!(
                    out,
                    "this count may need {gibibytes} GiB, which is over the memory limit{also}"
                )
            }
            Self::TooMuchWork { times_limit, .. } if *times_limit < 1e4 => {
                write!(out, "this count needs about {times_limit:.1} times the work limit")
            }
            // Estimates stop growing at 1e300 steps, so the true figure is unknown.
            Self::TooMuchWork { times_limit, .. } if *times_limit > 1e280 => {
                out.write_str("this count needs over 1e280 times the work limit")
            }
            Self::TooMuchWork { times_limit, .. } => {
                write!(out, "this count needs about {times_limit:.0e} times the work limit")
            }
            Self::OutOfMemory => out.write_str("not enough memory for this count"),
            Self::Io { message, .. } => out.write_str(message),
            Self::Cancelled => out.write_str("the count was cancelled"),
        }
    }
}

impl std::error::Error for BoardError {}

#[doc(hidden)]
impl From<Stop> for BoardError {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::TooMuchWork { times_limit, table_bytes, exceeds_both_limits } => {
                Self::TooMuchWork { times_limit, table_bytes, exceeds_both_limits }
            }
            Stop::OutOfMemory => Self::OutOfMemory,
            Stop::Cancelled => Self::Cancelled,
        }
    }
}
