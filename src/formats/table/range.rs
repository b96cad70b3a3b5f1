//! Stage 2 if the user gives a range: the block is exactly that range.

use std::fmt;
use std::str::FromStr;

use chess_count_engine::matrix::MAX_SIDE;

use super::block::Block;
use super::header::Header;
use super::row::{Row, SPACES};
use super::split::Splitter;
use super::{MAX_NAME_COLUMNS, add_text_bytes};
use crate::error::BoardError;
use crate::formats::cell::{Word, natural};
use crate::formats::lines::start_of;

/// A spreadsheet's last column is XFD.
const MAX_COLUMNS: usize = 16_384;
/// How many rows above the range are kept, to find the labels in them.
const MAX_ROWS_ABOVE: usize = 16;

/// A rectangle such as B2:E5. Rows count from 1 and columns from 0, and all four bounds are
/// inclusive.
#[derive(Clone, Copy, Debug)]
pub struct CellRange {
    pub top: u64,
    pub bottom: u64,
    pub left: usize,
    pub right: usize,
}

impl FromStr for CellRange {
    /// What was expected.
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let text = text.trim().replace('$', "").to_ascii_uppercase();
        let (first, last) = text.split_once(':').unwrap_or((&text, &text));
        let corners = parse_address(first).zip(parse_address(last));
        let ((top, left), (bottom, right)) = corners.ok_or("a range such as B2:E5")?;
        if top > bottom || left > right {
            return Err("a range from the top left to the bottom right, such as B2:E5");
        }
        Ok(Self { top, bottom, left, right })
    }
}

/// Parses an address such as "AB12" into its row and column.
fn parse_address(text: &str) -> Option<(u64, usize)> {
    let (letters, digits) = text.split_at(text.find(|next: char| !next.is_ascii_uppercase())?);
    let add_letter = |column: usize, letter: u8| {
        Some(26 * column + usize::from(letter - b'A') + 1).filter(|&column| column <= MAX_COLUMNS)
    };
    let column = letters.bytes().try_fold(0, add_letter)?.checked_sub(1)?;
    Some((natural(digits).filter(|&row| row > 0)?, column))
}

/// Returns a column's letters: A for 0, and AA for 26.
pub fn column_letters(column: usize) -> String {
    let higher = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    format!("{higher}{}", char::from(b'A' + (column % 26) as u8))
}

impl fmt::Display for CellRange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, right) = (column_letters(self.left), column_letters(self.right));
        write!(out, "{left}{}:{right}{}", self.top, self.bottom)
    }
}

impl CellRange {
    /// Fails if the range reaches beyond a table with this many rows and columns.
    pub fn check_fits(self, rows: u64, columns: usize) -> Result<(), BoardError> {
        let found = if rows < self.bottom {
            format!("its end after row {rows}")
        } else if columns <= self.right {
            format!("no column {} in those rows", column_letters(self.right))
        } else {
            return Ok(());
        };
        Err(start_of(rows.clamp(1, self.top)).error(&format!("a table that covers {self}"), &found))
    }
}

/// The rows in and around a range.
pub struct Selection {
    range: CellRange,
    above: Vec<Row>,
    inside: Vec<Row>,
    below: Option<Row>,
}

/// Reads up to the first row below the range.
pub fn select(mut splitter: Splitter<'_>, range: CellRange) -> Result<Selection, BoardError> {
    if range.bottom - range.top >= MAX_SIDE as u64 || range.right - range.left >= MAX_SIDE {
        return Err(BoardError::TooLarge);
    }
    // The splitter skips empty rows, so start with all of them empty.
    let empty_row = |number: u64| Row { number, line: number, ..Row::default() };
    let inside = (range.top..=range.bottom).map(empty_row).collect();
    let (mut selection, mut bytes) =
        (Selection { range, above: Vec::new(), inside, below: None }, 0);
    while splitter.rows_seen < range.bottom
        && let Some(row) = splitter.next()?
    {
        if row.number > range.bottom {
            selection.below = Some(row);
        } else if let Some(index) = row.number.checked_sub(range.top) {
            add_text_bytes(&mut bytes, &row)?;
            selection.inside[index as usize] = row;
        } else {
            selection.above.drain(..selection.above.len().saturating_sub(MAX_ROWS_ABOVE));
            selection.above.push(row);
        }
    }
    let lengths = selection.above.last().into_iter().chain(&selection.inside).map(|row| row.length);
    range.check_fits(splitter.rows_seen, lengths.max().unwrap_or(0))?;
    // Text below the range is only mentioned as skipped, so it does not have to be well formed.
    selection.below = selection.below.or_else(|| splitter.next().ok().flatten());
    Ok(selection)
}

impl Selection {
    /// Names come from the fields to the left of the range, and from the nearest row above it.
    pub fn block(&self) -> Block<'_> {
        let CellRange { left, right, .. } = self.range;
        let has_text =
            |&column: &usize| self.inside.iter().any(|row| row.word(column) != Word::Empty);
        let header_row = self.above.iter().rfind(|row| !row.is_rule());
        let header = header_row.map(|row| {
            let lacks_corner = row.delimiter == SPACES && row.length + 1 == self.inside[0].length;
            Header { row, shift: usize::from(lacks_corner && left > 0) }
        });
        // A title fills one field, but a header fills most of them.
        let header = header.filter(|header| {
            2 * (left..=right).filter(|&column| !header.label(column).is_empty()).count()
                > right - left + 1
        });
        let is_header = |row: &Row| header.is_some_and(|header| header.row.number == row.number);
        Block {
            rows: &self.inside,
            columns: (left..=right).collect(),
            name_columns: (left.saturating_sub(MAX_NAME_COLUMNS)..left).filter(has_text).collect(),
            headers: header.into_iter().collect(),
            symbols: None,
            skipped: self.above.iter().filter(|row| !is_header(row)).chain(&self.below).collect(),
            has_size_line: false,
            is_range: true,
        }
    }
}
