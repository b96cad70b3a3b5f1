//! Where the cells and the labels of a table are.

use super::header::Header;
use super::row::Row;
use crate::formats::cell::Symbols;

/// The result of stage 2, which the later stages read.
pub struct Block<'a> {
    /// The rows of the board. There is at least one.
    pub rows: &'a [Row],
    /// The indices of the fields that hold cells, and of those that hold names.
    pub columns: Vec<usize>,
    pub name_columns: Vec<usize>,
    /// The lines that label the columns, from the top.
    pub headers: Vec<Header<'a>>,
    /// The board's symbols, if they are known.
    pub symbols: Option<Symbols>,
    /// The titles, comments and footers around the board.
    pub skipped: Vec<&'a Row>,
    /// Whether a line above the board states its size.
    pub has_size_line: bool,
    /// Whether the user gave it as a range.
    pub is_range: bool,
}

impl Block<'_> {
    /// Returns the name of a row, joined from all the name columns.
    pub fn row_name(&self, row: &Row) -> String {
        join(self.name_columns.iter().map(|&column| row.text(column)))
    }

    /// Returns the fewest empty rows between two rows of the board.
    pub fn spacing(&self) -> u64 {
        self.rows[1..].iter().map(|row| row.gap).min().unwrap_or(0)
    }
}

/// Joins the non-empty texts with spaces.
pub fn join<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    texts.filter(|text| !text.is_empty()).collect::<Vec<&str>>().join(" ")
}
