//! Finds the outer rows and columns that may be labels, totals or notes.
//!
//! Normally such a line fails to convert. But if any word can be a hole, or any number a cell, then
//! it would convert and silently change the count.

mod index;
mod names;
mod notes;
mod totals;

use super::block::Block;
use super::row::{SPACES, is_label};
use crate::error::BoardError;
use crate::formats::cell::Field;
use crate::formats::cell_range::column_letters;
use crate::formats::word::Word;
pub use names::is_total_label;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Rows,
    Columns,
}

/// A row or a column that may not be part of the board.
pub struct Doubt {
    pub direction: Direction,
    /// Its index in the block.
    pub line: usize,
    pub error: BoardError,
}

pub fn find(block: &Block<'_>) -> Vec<Doubt> {
    let checks: [fn(&Side<'_>) -> Vec<Doubt>; 4] =
        [names::find, totals::find, notes::find, index::find];
    let mut doubts = Vec::new();
    for side in Side::both(block).iter().filter(|side| side.lines > 1) {
        doubts.extend(checks.iter().flat_map(|check| check(side)));
    }
    doubts
}

/// Returns the outer lines that are mostly words or numbers which cannot be cells, such as notes or
/// times beside 1 and 0. An empty field or "1/2" is more likely a wrong cell, and does not count.
pub fn find_foreign(block: &Block<'_>) -> Vec<(Direction, usize)> {
    let is_foreign = |&field: &Field<'_>| {
        !block.vocabulary.is_cell(field.word) && (is_label(field) || field.word == Word::Number)
    };
    let mut lines = Vec::new();
    for side in Side::both(block).iter().filter(|side| side.lines > 1) {
        for line in [0, side.lines - 1] {
            if 2 * side.fields(line).filter(is_foreign).count() >= side.length {
                lines.push((side.direction, line));
            }
        }
    }
    lines
}

/// The block seen as a sequence of rows, or as a sequence of columns. Either is called a line here.
struct Side<'a> {
    block: &'a Block<'a>,
    direction: Direction,
    lines: usize,
    /// The number of fields in each line.
    length: usize,
    /// Whether each line has a label of its own.
    has_labels: bool,
    /// Whether the first line could be labels, as no line before it is.
    may_start_with_labels: bool,
}

impl<'a> Side<'a> {
    fn both(block: &'a Block<'a>) -> [Self; 2] {
        let rows = Self {
            block,
            direction: Direction::Rows,
            lines: block.rows.len(),
            length: block.columns.len(),
            has_labels: !block.name_columns.is_empty(),
            may_start_with_labels: block.headers.is_empty() && !block.is_header_given,
        };
        let columns = Self {
            block,
            direction: Direction::Columns,
            lines: rows.length,
            length: rows.lines,
            has_labels: !block.headers.is_empty(),
            may_start_with_labels: block.name_columns.is_empty() && !block.are_names_given,
        };
        [rows, columns]
    }

    fn is_rows(&self) -> bool {
        self.direction == Direction::Rows
    }

    fn is_spaced(&self) -> bool {
        self.block.rows[0].delimiter == SPACES
    }

    fn field(&self, line: usize, index: usize) -> Field<'a> {
        let (row, column) = if self.is_rows() { (line, index) } else { (index, line) };
        self.block.rows[row].field(self.block.columns[column])
    }

    fn fields(&self, line: usize) -> impl Iterator<Item = Field<'a>> {
        (0..self.length).map(move |index| self.field(line, index))
    }

    fn texts(&self, line: usize) -> Vec<&'a str> {
        self.fields(line).map(|field| field.text).collect()
    }

    fn others(&self, line: usize) -> impl Iterator<Item = usize> {
        (0..self.lines).filter(move |&other| other != line)
    }

    fn label(&self, line: usize) -> String {
        match self.direction {
            Direction::Rows => self.block.row_name(self.block.rows[line]),
            Direction::Columns => self.block.column_label(self.block.columns[line]),
        }
    }

    /// Returns the doubt about a line, with an error that points at one of its fields.
    fn doubt(&self, line: usize, index: usize, found: &str) -> Doubt {
        let place = match self.direction {
            Direction::Rows => format!("row {}", self.block.rows[line].number),
            Direction::Columns => format!("column {}", column_letters(self.block.columns[line])),
        };
        let expected = format!("cells of the board in {place}");
        let error = self.field(line, index).position.error(&expected, found);
        Doubt { direction: self.direction, line, error }
    }
}
