//! Converts each field of the block to a cell.

use super::block::Block;
use super::row::{Row, SPACES};
use super::summary;
use crate::error::BoardError;
use crate::formats::cells::Cells;
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use crate::formats::weight::Notation;
use crate::hint::Hint;

pub fn convert(block: &Block<'_>, options: &ReadOptions) -> Result<Reading, BoardError> {
    let mut cells = Cells::new(block.rows.len(), block.columns.len(), Notation::Sheet, options)?
        .with_vocabulary(block.vocabulary);
    for (index, row) in block.rows.iter().enumerate() {
        let present =
            block.columns.partition_point(|&column| block.is_range || column < row.length);
        for (bit, &column) in block.columns[..present].iter().enumerate() {
            if let Err(error) = cells.put(index, bit, row.field(column)) {
                return Err(with_range_hint(error, block, index, bit));
            }
        }
        check_length(block, index)?;
    }
    let hole_words = cells.describe_hole_words();
    Ok(summary::label(block, cells.finish()?, hole_words, options))
}

/// A range can leave out a field that is not a cell if it is on the edge of the block, or if its
/// whole row or column has no cell.
fn with_range_hint(error: BoardError, block: &Block<'_>, row: usize, column: usize) -> BoardError {
    let is_cell = |row: &Row, column: usize| block.vocabulary.is_cell(row.word(column));
    let is_on_edge =
        row == 0 || column == 0 || row + 1 == block.rows.len() || column + 1 == block.columns.len();
    let is_in_other_row = !block.columns.iter().any(|&other| is_cell(block.rows[row], other));
    let is_in_other_column = !block.rows.iter().any(|other| is_cell(other, block.columns[column]));
    let is_misplaced = !is_cell(block.rows[row], block.columns[column]);
    if !block.is_range && is_misplaced && (is_on_edge || is_in_other_row || is_in_other_column) {
        error.hint(Hint::Range)
    } else {
        error
    }
}

/// Refuses a row that is shorter or longer than the first. In a range, a row may end early, as
/// spreadsheets leave out empty fields at the end. That is not safe if spaces separate the fields.
fn check_length(block: &Block<'_>, index: usize) -> Result<(), BoardError> {
    let row = block.rows[index];
    let needed = block.columns[block.columns.len() - 1] + 1;
    if block.is_range {
        if row.delimiter == SPACES && row.length < needed {
            return Err(row
                .position()
                .error(&format!("at least {needed} fields"), &row.length.to_string()));
        }
        return Ok(());
    }
    let width = needed.min(block.rows[0].length);
    if row.length >= width && row.width() <= width {
        return Ok(());
    }
    let error = row.position().ragged(width, row.length);
    // A range could leave out the first row, the last row, or the end of a long one.
    let could_be_cut = index == 1 || index + 1 == block.rows.len() || row.length > width;
    Err(if could_be_cut { error.hint(Hint::Range) } else { error })
}
