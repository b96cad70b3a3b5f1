//! Why a board was refused.

use core::fmt;

use crate::message::Message;

/// The `?` that a `const fn` lacks.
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
    /// A character is not a cell, a blank or a line end.
    ForeignCharacter,
    /// A line ends inside a row.
    RaggedRow,
    /// The text ends before the board does.
    TooFewCells,
    /// A cell follows the last row.
    TooManyCells,
    /// A side is above the limit of the `const fn`s.
    TooLarge,
}

impl Error {
    pub(crate) const fn message(self) -> &'static str {
        match self {
            Self::ForeignCharacter => "the board has a character other than '#', '.' and blanks",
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

/// Why [`ConstBoard::try_parse`](crate::ConstBoard::try_parse) refused a text, and where. It prints as the compile error of
/// `ConstBoard::parse` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) kind: Error,
    pub(crate) cause: &'static str,
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) found: Option<char>,
}

impl ParseError {
    /// The kind of fault.
    #[must_use]
    pub const fn kind(&self) -> Error {
        self.kind
    }

    /// The line of the fault, from 1.
    #[must_use]
    pub const fn line(&self) -> usize {
        self.line
    }

    /// The character in that line, from 1.
    #[must_use]
    pub const fn column(&self) -> usize {
        self.column
    }

    pub(crate) const fn message(&self) -> Message {
        let line = Message::EMPTY.text("line ").decimal(self.line as u64);
        line.text(", column ").decimal(self.column as u64).text(": ").text(cause_of(self).as_str())
    }
}

/// The message without its place.
pub const fn cause_of(error: &ParseError) -> Message {
    Message::EMPTY.text("found ").found(error.found).text(": ").text(error.cause)
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message().as_str())
    }
}

impl core::error::Error for ParseError {}
