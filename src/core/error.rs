//! Why a board was refused.

use core::fmt;

/// Why [`try_count`](crate::try_count) refused a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A character is not a cell, a blank or a line end.
    ForeignCharacter,
    /// A line ends inside a row.
    RaggedRow,
    /// The text ends before the board does.
    TooFewCells,
    /// A cell follows the last row.
    TooManyCells,
    /// `n` is above the limit of the `const fn`s.
    TooLarge,
}

impl Error {
    pub(crate) const fn message(self) -> &'static str {
        match self {
            Self::ForeignCharacter => "the board has a character other than '#', '.' and blanks",
            Self::RaggedRow => "a line ends inside a row: every row must have n cells",
            Self::TooFewCells => "the board has fewer than n*n cells",
            Self::TooManyCells => "the board has more than n*n cells",
            Self::TooLarge => "n is above 12: count larger boards with chess_count::Board",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl core::error::Error for Error {}
