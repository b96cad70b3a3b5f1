//! A block of cells in spreadsheet coordinates.

use std::fmt;
use std::str::FromStr;

use super::lines::start_of;
use super::word::natural;
use crate::error::BoardError;

/// A spreadsheet's last column is XFD.
const MAX_COLUMNS: usize = 16_384;

/// A rectangle such as B2:E5. Rows count from 1 and columns from 0, and all four bounds are
/// inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        let left = column_letters(self.left);
        let right = column_letters(self.right);
        write!(out, "{left}{}:{right}{}", self.top, self.bottom)
    }
}

impl CellRange {
    pub fn rows(self) -> usize {
        usize::try_from(self.bottom - self.top + 1).unwrap_or(usize::MAX)
    }

    pub fn columns(self) -> usize {
        self.right - self.left + 1
    }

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
