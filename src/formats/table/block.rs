//! Where the cells and the labels of a table are.

use super::row::Row;
use crate::formats::cell::{Field, Vocabulary};
use crate::formats::cell_range::CellRange;
use crate::formats::word::Word;

#[derive(Clone)]
pub struct Block<'a> {
    /// The rows of the board. There is at least one.
    pub rows: Vec<&'a Row>,
    /// The indices of the fields that hold cells.
    pub columns: Vec<usize>,
    /// The indices of the fields that hold names.
    pub name_columns: Vec<usize>,
    /// The lines that label the columns, from the top.
    pub headers: Vec<Header<'a>>,
    pub vocabulary: Vocabulary,
    /// The skipped lines above the board.
    pub titles: Vec<&'a Row>,
    /// The skipped lines below the board.
    pub footers: Vec<&'a Row>,
    /// The line that states the board's size.
    pub size_line: Option<&'a Row>,
    /// Whether the user gave it as a range.
    pub is_range: bool,
    /// Whether the user said which lines are the header, so that it is beyond doubt.
    pub is_header_given: bool,
    /// The same for the columns of names.
    pub are_names_given: bool,
}

impl Block<'_> {
    /// Returns the smallest range that covers the cells.
    pub fn range(&self) -> CellRange {
        CellRange {
            top: self.rows[0].number,
            bottom: self.rows[self.rows.len() - 1].number,
            left: self.columns[0],
            right: self.columns[self.columns.len() - 1],
        }
    }

    /// Returns the name of a row, joined from all the name columns.
    pub fn row_name(&self, row: &Row) -> String {
        join(self.name_columns.iter().map(|&column| row.text(column)))
    }

    /// Returns the label of a column, joined from all the header lines.
    pub fn column_label(&self, column: usize) -> String {
        join(self.headers.iter().map(|header| header.label(column).text))
    }

    /// Iterates over the rows that have more empty lines above them than the closest two rows have.
    pub fn rows_after_gaps(&self) -> impl Iterator<Item = &Row> {
        let gap = |pair: &[&Row]| pair[1].gap_after(pair[0]);
        let spacing = self.rows.windows(2).map(gap).min().unwrap_or(0);
        self.rows.windows(2).filter(move |pair| gap(pair) > spacing).map(|pair| pair[1])
    }
}

/// A line of labels.
#[derive(Clone, Copy)]
pub struct Header<'a> {
    pub row: &'a Row,
    /// Whether it has no field at all above the rows' names.
    pub lacks_corner: bool,
}

impl<'a> Header<'a> {
    pub fn label(self, column: usize) -> Field<'a> {
        match column.checked_sub(usize::from(self.lacks_corner)) {
            Some(index) => self.row.field(index),
            None => Field { text: "", word: Word::Empty, position: self.row.position() },
        }
    }
}

/// Joins the non-empty texts with spaces.
pub fn join<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    texts.filter(|text| !text.is_empty()).collect::<Vec<&str>>().join(" ")
}
