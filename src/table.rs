//! A board read from a stream, with what else its text gave.

use std::io::Read;
use std::str::FromStr;

use crate::board::Board;
use crate::error::BoardError;
use crate::formats::{self, Reading};

/// A [`Board`] with the names of its rows and columns, and the reader's notices.
///
/// ```
/// let table = chess_count::Table::read(",Mon,Tue\nAda,1,0\nBo,1,1".as_bytes())?;
/// assert_eq!(table.board().to_string(), "#.\n##");
/// assert_eq!(table.row_names().unwrap(), ["Ada", "Bo"]);
/// # Ok::<(), chess_count::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    board: Board,
    row_names: Option<Vec<String>>,
    column_names: Option<Vec<String>>,
    notices: Vec<(u64, String)>,
}

impl Table {
    /// Reads the one board in a stream of UTF-8 or UTF-16, in any form that [`Board`] lists.
    /// The stream needs no buffer.
    ///
    /// # Errors
    ///
    /// [`BoardError::Syntax`], [`BoardError::TooLarge`] or [`BoardError::Io`].
    pub fn read(reader: impl Read) -> Result<Self, BoardError> {
        Self::new(reader, false)
    }

    /// Like [`read`](Self::read), but any number other than zero is a usable cell.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn read_pattern(reader: impl Read) -> Result<Self, BoardError> {
        Self::new(reader, true)
    }

    /// The board.
    #[must_use]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board, without the rest.
    #[must_use]
    pub fn into_board(self) -> Board {
        self.board
    }

    /// One name for each row, if the text has them.
    #[must_use]
    pub fn row_names(&self) -> Option<&[String]> {
        self.row_names.as_deref()
    }

    /// One name for each column, if the text has them.
    #[must_use]
    pub fn column_names(&self) -> Option<&[String]> {
        self.column_names.as_deref()
    }

    /// What was skipped as a title, taken as names or open to two readings: the line, from 1, and
    /// a message for people to read.
    pub fn notices(&self) -> impl Iterator<Item = (u64, &str)> {
        self.notices.iter().map(|(line, message)| (*line, message.as_str()))
    }

    fn new(mut reader: impl Read, pattern: bool) -> Result<Self, BoardError> {
        let Reading { grid, row_names, column_names, notices } =
            formats::read(&mut reader, pattern)?;
        Ok(Self { board: Board(grid), row_names, column_names, notices })
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Table::read(text.as_bytes()).map(Table::into_board)
    }
}
