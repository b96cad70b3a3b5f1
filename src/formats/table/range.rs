//! Takes the block that the user gave as a range, literally.

use chess_count_engine::matrix::MAX_SIDE;

use super::block::{Block, Header};
use super::row::{MAX_NAME_COLUMNS, Row, SPACES, count_distinct};
use super::split::Splitter;
use crate::error::BoardError;
use crate::formats::cell::Vocabulary;
use crate::formats::cell_range::CellRange;
use crate::formats::options::ReadOptions;
use crate::formats::word::{Symbols, Word};

/// How many rows above the range are kept, to find the labels in them.
const MAX_ROWS_ABOVE: usize = 16;

/// The rows in and around a range.
pub struct Selection {
    range: CellRange,
    above: Vec<Row>,
    inside: Vec<Row>,
    below: Option<Row>,
}

/// Reads up to the first row below the range.
pub fn select(mut splitter: Splitter<'_>, range: CellRange) -> Result<Selection, BoardError> {
    if range.rows().max(range.columns()) > MAX_SIDE {
        return Err(BoardError::TooLarge);
    }
    // The splitter skips empty rows, so start with all of them empty.
    let empty_row = |number: u64| Row { number, line: number, ..Row::default() };
    let mut inside: Vec<Row> = (range.top..=range.bottom).map(empty_row).collect();
    let mut above: Vec<Row> = Vec::new();
    let mut below = None;
    while splitter.rows_seen < range.bottom {
        let is_above = splitter.rows_seen + 1 < range.top;
        let Some(row) = (if is_above { splitter.next() } else { splitter.next_to_keep() })? else {
            break;
        };
        if row.number > range.bottom {
            below = Some(row);
        } else if let Some(index) = row.number.checked_sub(range.top) {
            inside[index as usize] = row;
        } else if !row.is_rule_or_decoration() {
            above.drain(..above.len().saturating_sub(MAX_ROWS_ABOVE));
            above.push(row);
        }
    }
    let lengths = above.last().into_iter().chain(&inside).map(|row| row.length);
    range.check_fits(splitter.rows_seen, lengths.max().unwrap_or(0))?;
    // Text below the range is only mentioned as skipped, so it does not have to be well formed.
    let below = below.or_else(|| splitter.next().ok().flatten());
    Ok(Selection { range, above, inside, below })
}

impl Selection {
    pub fn block(&self, options: &ReadOptions) -> Block<'_> {
        let first_cell = self.inside[0].word(self.range.left);
        let vocabulary = Vocabulary::new(first_cell.symbols().unwrap_or(Symbols::Bits), options);
        let header = self.header();
        let titles = &self.above[..self.above.len() - usize::from(header.is_some())];
        Block {
            rows: self.inside.iter().collect(),
            columns: (self.range.left..=self.range.right).collect(),
            name_columns: self.name_columns(header, vocabulary),
            headers: header.into_iter().collect(),
            vocabulary,
            titles: titles.iter().collect(),
            footers: self.below.iter().filter(|row| !row.is_rule_or_decoration()).collect(),
            size_line: None,
            is_range: true,
            is_header_given: true,
            are_names_given: true,
        }
    }

    /// The row above the range is a header if it fills most of the columns. A title fills only one.
    fn header(&self) -> Option<Header<'_>> {
        let CellRange { left, right, .. } = self.range;
        let row = self.above.last()?;
        let is_shorter = row.delimiter == SPACES && row.length + 1 == self.inside[0].length;
        let header = Header { row, lacks_corner: is_shorter && left > 0 };
        let labels = (left..=right).filter(|&column| !header.label(column).is_empty()).count();
        (2 * labels > self.range.columns()).then_some(header)
    }

    /// Names are the leading columns that hold no cells. The first may also be identifiers, of which
    /// some look like cells.
    fn name_columns(&self, header: Option<Header<'_>>, vocabulary: Vocabulary) -> Vec<usize> {
        let has_text =
            |&column: &usize| self.inside.iter().any(|row| row.word(column) != Word::Empty);
        let mut names: Vec<usize> = Vec::new();
        for column in (0..self.range.left).filter(has_text).take(MAX_NAME_COLUMNS) {
            let texts: Vec<&str> = self.inside.iter().map(|row| row.text(column)).collect();
            let cells =
                self.inside.iter().filter(|row| vocabulary.is_cell(row.word(column))).count();
            let has_empty_corner = header.is_some_and(|header| header.label(column).is_empty());
            let is_identifiers = names.is_empty()
                && count_distinct(&texts) == texts.len()
                && (cells < texts.len() || has_empty_corner);
            let may_be_holes = vocabulary.is_chosen() && !names.is_empty() && texts.contains(&"");
            if cells > 0 && !is_identifiers || may_be_holes {
                break;
            }
            names.push(column);
        }
        names
    }
}
