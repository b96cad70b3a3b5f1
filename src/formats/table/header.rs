//! Finds the line that labels the columns.

use super::body::{Body, ascends, count_distinct, counts_up};
use super::edges::has_shape_of_row;
use super::row::{Row, SPACES};
use crate::formats::cell::{Word, natural};

#[derive(Clone, Copy)]
pub struct Header<'a> {
    pub row: &'a Row,
    /// 1 if it has no field at all above the row names, which is how R and pandas print a table.
    pub shift: usize,
}

impl<'a> Header<'a> {
    /// Returns the row as a header, if it has a label over every column of cells.
    pub fn new(row: &'a Row, shift: usize, body: &Body<'_>) -> Option<Self> {
        let (header, first) = (Self { row, shift }, body.rows[0]);
        let width = if first.delimiter == SPACES { first.width() } else { first.length };
        if body.is_packed() || row.is_comment() || row.is_rule() || row.width() + shift > width {
            return None;
        }
        let names = body.name_columns(Some(header));
        let columns = &body.columns[names..];
        let has_labels = if columns.iter().any(|&column| header.word(column) == Word::Text) {
            header.has_text_labels(columns, body)
        } else {
            header.has_number_labels(columns, body)
        };
        (has_labels && !columns.is_empty() && names >= shift).then_some(header)
    }

    pub fn word(&self, column: usize) -> Word {
        column.checked_sub(self.shift).map_or(Word::Empty, |index| self.row.word(index))
    }

    pub fn label(&self, column: usize) -> &'a str {
        column.checked_sub(self.shift).map_or("", |index| self.row.text(index))
    }

    fn labels(&self, columns: &[usize]) -> Vec<&str> {
        columns.iter().map(|&column| self.label(column)).collect()
    }

    fn count(&self, columns: &[usize], word: Word) -> usize {
        columns.iter().filter(|&&column| self.word(column) == word).count()
    }

    /// Words are labels unless they could be a row: a cell among them, a gap, one word repeated, or
    /// mostly numbers. `NA` is a label like any other if all the labels differ.
    fn has_text_labels(&self, columns: &[usize], body: &Body<'_>) -> bool {
        let distinct = count_distinct(&self.labels(columns));
        let has_cell =
            columns.iter().any(|&column| body.is_cell(self.word(column), self.label(column)));
        let has_gap = self.count(columns, Word::Empty) > 0
            || self.count(columns, Word::Missing) > 0 && distinct < columns.len();
        let is_one_word = distinct == 1 && columns.len() > 1;
        let is_mostly_numbers =
            self.row.is_certain_row(body.symbols) && !self.row.has_cell(body.symbols);
        !(has_cell || has_gap || is_one_word || is_mostly_numbers)
    }

    /// Numbers are labels if they count up, or if they follow a label in the corner and ascend or
    /// look like years or codes. There must also be a reason why they are not a row.
    fn has_number_labels(&self, columns: &[usize], body: &Body<'_>) -> bool {
        let (labels, numbers) = (self.labels(columns), self.count(columns, Word::Number));
        let corner = self.word(body.columns[0]);
        let has_corner_label = columns.len() < body.columns.len() && !corner.is_number_or_mark();
        let are_codes = has_corner_label && labels.iter().all(|label| natural(label) >= Some(100));
        let are_in_order =
            counts_up(&labels) || has_corner_label && numbers == labels.len() && ascends(&labels);
        // With only two fields, a number could be a row with one typo.
        let cannot_be_cells =
            numbers > 0 && (body.columns.len() > 2 || are_codes) && !body.options.allows_numbers();
        (are_in_order || are_codes)
            && (cannot_be_cells || body.has_empty_corner(*self) || self.row.is_prose() && are_codes)
    }
}

/// Returns the topmost line that labels every column, and its index. The last of `rows` is the
/// first row of the body.
pub fn find<'a>(rows: &'a [Row], body: &Body<'_>) -> Option<(usize, Header<'a>)> {
    let first_row = rows.len() - 1;
    let header_at =
        |index: usize, shift: usize| Some((index, Header::new(&rows[index], shift, body)?));
    // A header without a corner is easily confused with a title, so it must be just above a row.
    let may_lack_corner = |index: usize| {
        let is_above_row = rows[index + 1].gap == 0 && has_shape_of_row(&rows[index + 1], body, 1);
        index + 1 == first_row || is_above_row && rows[index].width() > 1
    };
    let either_header = |index: usize| {
        header_at(index, 0).or_else(|| header_at(index, 1).filter(|_| may_lack_corner(index)))
    };
    if body.rows[0].delimiter != SPACES {
        return (0..first_row).find_map(either_header);
    }

    // Any sentence could have one word for each column, so only lines that touch the body can be
    // its header. An indented one, as pandas prints it, is preferred.
    let has_names = body.name_columns(None) > 0;
    let touches = |&index: &usize| {
        let is_above_row =
            has_names || index + 1 == first_row || has_shape_of_row(&rows[index + 1], body, 0);
        rows[index + 1].gap == 0 && !rows[index].is_rule() && is_above_row
    };
    let mut candidates = first_row - (0..first_row).rev().take_while(touches).count()..first_row;
    let nearest = candidates.clone().next_back().and_then(|index| header_at(index, 1));
    nearest
        .filter(|&(_, header)| body.has_empty_corner(header))
        .or_else(|| candidates.find_map(either_header))
}
