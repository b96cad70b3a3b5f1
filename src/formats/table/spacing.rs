//! Refuses a board whose holes may be spaces, which would vanish between the fields:
//!
//! ```text
//! ##            Mon Tue
//!  ##       Ada   x
//!   ##      Bo        x
//! ```

use chess_count_core::internal::LITERAL_INDENT;

use super::block::Block;
use super::row::Row;
use crate::error::BoardError;

/// Spaces may be holes if every cell is a usable mark, and the rows do not line up.
pub fn check(block: &Block<'_>) -> Result<(), BoardError> {
    let is_full = |row: &&Row| {
        !row.starts.is_empty()
            && block.columns.iter().all(|&column| row.word(column).is_usable_mark())
    };
    if !block.rows.iter().all(is_full) {
        return Ok(());
    }
    let starts = |row: &Row| block.columns.iter().map(|&column| row.starts[column]).collect();
    let spaces = |row: &Row| block.columns.iter().map(|&at| spaces_before(row, at)).collect();
    // "Ada ##" over "Bo ##" has the same spaces in other places.
    let odd_row = first_unlike(&block.rows, starts).and(first_unlike(&block.rows, spaces));
    match odd_row {
        Some(row) if !is_string_literal(&block.rows, spaces) => {
            let found = "marks that do not line up, so spaces may be holes; write each hole as '.', \
                         or save the table as CSV";
            Err(row.position().error("a field for every cell", found))
        }
        _ => Ok(()),
    }
}

fn spaces_before(row: &Row, index: usize) -> u32 {
    let end_of = |field: usize| row.starts[field] + row.text(field).chars().count() as u32;
    row.starts[index] - index.checked_sub(1).map_or(1, end_of)
}

/// Returns the first row whose layout differs from that of the top row.
fn first_unlike<'a>(rows: &[&'a Row], layout: impl Fn(&Row) -> Vec<u32>) -> Option<&'a Row> {
    let top = layout(rows[0]);
    rows.iter().copied().find(|row| layout(row) != top)
}

/// Whether the rows differ only in that all but the first are indented, as in a program's source.
fn is_string_literal(rows: &[&Row], spaces: impl Fn(&Row) -> Vec<u32>) -> bool {
    rows[0].indent == 0
        && rows[1].indent >= LITERAL_INDENT
        && spaces(rows[0])[1..] == spaces(rows[1])[1..]
        && first_unlike(&rows[1..], spaces).is_none()
}
