//! Reads a board from a stream, together with its labels.

use std::io::Read;
use std::str::FromStr;

use chess_count_core::ConstBoard;

use crate::board::Board;
use crate::error::{BoardError, without_options};
use crate::formats;
use crate::formats::options::{Mode, ReadOptions};
use crate::formats::reading::{Notice, Reading};
use crate::weighted::WeightedBoard;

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
    pub(crate) notices: Vec<Notice>,
    pub(crate) weights: Option<WeightedBoard>,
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

    /// Messages for the user about what was read and what was skipped, each with its line number
    /// from 1. A plain board has none.
    pub fn notices(&self) -> impl Iterator<Item = (u64, &str)> {
        self.notices.iter().map(|notice| (notice.line, notice.text.as_str()))
    }
}

/// Reads a [`Table`] with options. An option that cannot apply to the text is an error.
///
/// ```
/// let text = "Who,Mon,Tue\nAda,x,\nBo,X,x";
/// let table = chess_count::Table::reader().usable("x").read(text.as_bytes())?;
/// assert_eq!(table.board().to_string(), "#.\n##");
/// # Ok::<(), chess_count::BoardError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TableReader(pub(crate) ReadOptions);

impl TableReader {
    /// Treats every non-zero number as a usable cell.
    pub fn pattern(self, pattern: bool) -> Self {
        let mode = if pattern { Mode::Pattern } else { Mode::Bits };
        Self(ReadOptions { mode, ..self.0 })
    }

    /// Treats cells with this word, in any letter case, as usable. All other cells are holes,
    /// including empty ones. Call it again to add another word.
    pub fn usable(mut self, word: &str) -> Self {
        self.0.usable.push(word.trim().to_lowercase());
        self
    }

    /// Reads a list in which each line has a row's name, a column's name and perhaps a cell. Rows
    /// and columns are ordered by first mention.
    pub fn pairs(self, pairs: bool) -> Self {
        Self(ReadOptions { pairs, ..self.0 })
    }

    /// Treats the first `lines` lines as labels. Titles and empty lines count too.
    pub fn header_rows(self, lines: usize) -> Self {
        Self(ReadOptions { header_rows: Some(lines), ..self.0 })
    }

    /// Treats the first `columns` columns as the row's name.
    pub fn name_columns(self, columns: usize) -> Self {
        Self(ReadOptions { name_columns: Some(columns), ..self.0 })
    }

    /// Reads exactly this block of the table, in spreadsheet coordinates such as `B2:E5`. Labels
    /// are taken from outside the block.
    pub fn range(self, range: &str) -> Self {
        Self(ReadOptions { range: Some(range.into()), ..self.0 })
    }

    /// Sets the character that separates the fields. A space stands for any run of spaces.
    pub fn delimiter(self, delimiter: char) -> Self {
        Self(ReadOptions { delimiter: Some(delimiter), ..self.0 })
    }

    /// Sets the encoding by its WHATWG label, such as `gbk` or `windows-1252`. A byte-order mark
    /// takes precedence.
    pub fn encoding(self, label: &str) -> Self {
        Self(ReadOptions { encoding: Some(label.into()), ..self.0 })
    }

    /// Reads the one board in a stream.
    ///
    /// # Errors
    ///
    /// The same as for [`Table::read`]. An invalid option is [`BoardError::Syntax`].
    pub fn read(&self, mut reader: impl Read) -> Result<Table, BoardError> {
        let Reading { grid, weights, row_names, column_names, notices } =
            formats::read(&mut reader, &self.0)?;
        Ok(Table {
            board: Board(grid),
            row_names,
            column_names,
            notices,
            weights: weights.map(WeightedBoard),
        })
    }
}

/// Reads the same formats as [`Table::read`]. The names and the notices are dropped.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        // The const reader is much faster. It knows no size lines, so it would miss the doubt in a
        // board of two lines such as "1" and "0". On all other text that it accepts, the two agree.
        if let Ok(board) = ConstBoard::try_parse(text)
            && (board.rows(), board.columns()) != (2, 1)
        {
            return Ok(board.into());
        }
        Ok(Self(formats::read(&mut text.as_bytes(), &ReadOptions::default())?.grid))
    }
}

/// Reads a matrix of integers, in the same formats. The names and the notices are dropped.
///
/// ```
/// let board: chess_count::WeightedBoard = "1 -2\n3 4".parse()?;
/// assert_eq!(board.rook_number(2)?, -2);
/// # Ok::<(), chess_count::BoardError>(())
/// ```
impl FromStr for WeightedBoard {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let options = ReadOptions { mode: Mode::Weights, ..ReadOptions::default() };
        let reading = formats::read(&mut text.as_bytes(), &options).map_err(without_options)?;
        Ok(Self(reading.weights.expect("the options ask for weights")))
    }
}
