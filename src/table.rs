//! Reads a board from a stream, together with its labels.

use std::io::Read;
use std::str::FromStr;

use crate::board::Board;
use crate::error::BoardError;
use crate::formats::{self, Choices, Reading};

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
    /// Reads one board from a stream of UTF-8 or UTF-16, in any format that [`Board`] accepts. The
    /// stream does not need to be buffered.
    ///
    /// # Errors
    ///
    /// [`BoardError::Syntax`], [`BoardError::TooLarge`] or [`BoardError::Io`].
    pub fn read(reader: impl Read) -> Result<Self, BoardError> {
        Self::reader().read(reader)
    }

    /// Like [`read`](Self::read), but any number other than zero is a usable cell.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn read_pattern(reader: impl Read) -> Result<Self, BoardError> {
        Self::reader().pattern(true).read(reader)
    }

    /// Returns a reader with options, for text that is ambiguous without them.
    pub fn reader() -> TableReader {
        TableReader::default()
    }

    /// The board.
    #[must_use]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Returns the board, and drops the names and notices.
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
}

/// Reads a [`Table`] under the choices that the program's flags of the same names make.
///
/// ```
/// let text = "Who,Mon,Tue\nAda,x,\nBo,X,x";
/// let table = chess_count::Table::reader().usable("x").read(text.as_bytes())?;
/// assert_eq!(table.board().to_string(), "#.\n##");
/// # Ok::<(), chess_count::BoardError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TableReader(Choices);

impl TableReader {
    /// Takes any number but zero for a usable cell.
    pub fn pattern(self, pattern: bool) -> Self {
        Self(Choices { pattern, ..self.0 })
    }

    /// Takes cells with this word, in any letter case, as usable, and all others as holes, empty
    /// ones too. Each call adds a word.
    pub fn usable(mut self, word: &str) -> Self {
        self.0.usable.push(word.trim().to_lowercase());
        self
    }

    /// Takes each line as a row's name, a column's name and perhaps a cell. Rows and columns come
    /// in order of first mention.
    pub fn pairs(self, pairs: bool) -> Self {
        Self(Choices { pairs, ..self.0 })
    }

    /// Treats the first `lines` lines as labels. Titles and empty lines count too.
    pub fn header_rows(self, lines: usize) -> Self {
        Self(Choices { header_rows: Some(lines), ..self.0 })
    }

    /// Treats the first `columns` columns as row names.
    pub fn name_columns(self, columns: usize) -> Self {
        Self(Choices { name_columns: Some(columns), ..self.0 })
    }

    /// Decodes the text by a WHATWG label, such as `gbk` or `windows-1252`, unless it starts with a
    /// byte-order mark.
    pub fn encoding(self, label: &str) -> Self {
        Self(Choices { encoding: Some(label.into()), ..self.0 })
    }

    /// Reads the one board in a stream.
    ///
    /// # Errors
    ///
    /// Those of [`Table::read`]. An unknown encoding is [`BoardError::Syntax`].
    pub fn read(&self, mut reader: impl Read) -> Result<Table, BoardError> {
        let Reading { grid, row_names, column_names, notices } =
            formats::read(&mut reader, &self.0)?;
        Ok(Table { board: Board(grid), row_names, column_names, notices })
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Table::read(text.as_bytes()).map(Table::into_board)
    }
}
