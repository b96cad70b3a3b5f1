//! The errors of the `const fn`s.

use core::fmt;

use crate::message::Message;

/// Does the job of `?`, which is not allowed in a `const fn`.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}
pub(crate) use attempt;

/// Why a `const fn` refused a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A character is not a cell, a space or a line end.
    ForeignCharacter,
    /// A line ends inside a row.
    RaggedRow,
    /// The text ends before the board does.
    TooFewCells,
    /// A cell follows the last row.
    TooManyCells,
    /// The board has more than 16 rows or columns.
    TooLarge,
}

impl Error {
    pub(crate) const fn message(self) -> &'static str {
        match self {
            Self::ForeignCharacter => "the board has a character other than '#', '.' and spaces",
            Self::RaggedRow => "a line ends inside a row: every row must have n cells",
            Self::TooFewCells => "the board has fewer than n*n cells",
            Self::TooManyCells => "the board has more than n*n cells",
            Self::TooLarge => "a side is above 16: count larger boards with chess_count::Board",
        }
    }

    pub(crate) const fn with_message(self) -> (Self, &'static str) {
        (self, self.message())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl core::error::Error for Error {}

/// Why and where [`ConstBoard::try_parse`](crate::ConstBoard::try_parse) refused a text. It
/// displays the same message as the compile error from `ConstBoard::parse`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) kind: Error,
    pub(crate) cause: &'static str,
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) found: Option<char>,
}

impl ParseError {
    /// The kind of error.
    #[must_use]
    pub const fn kind(&self) -> Error {
        self.kind
    }

    /// The line number of the error, from 1.
    #[must_use]
    pub const fn line(&self) -> usize {
        self.line
    }

    /// The position in that line, in characters from 1.
    #[must_use]
    pub const fn column(&self) -> usize {
        self.column
    }

    pub(crate) const fn message(&self) -> Message {
        let line = Message::EMPTY.text("line ").decimal(self.line as u64);
        line.text(", column ").decimal(self.column as u64).text(": ").text(cause_of(self).as_str())
    }
}

/// Returns the error's message without the line and column.
pub const fn cause_of(error: &ParseError) -> Message {
    Message::EMPTY.text("found ").found(error.found).text(": ").text(error.cause)
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message().as_str())
    }
}

impl core::error::Error for ParseError {}
