//! Converts each field of the block to a cell.

use super::block::Block;
use super::row::SPACES;
use super::summary;
use crate::error::BoardError;
use crate::formats::cells::Cells;
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use crate::formats::weight::Notation;

pub fn convert(block: &Block<'_>, options: &ReadOptions) -> Result<Reading, BoardError> {
    let mut cells = Cells::new(block.rows.len(), block.columns.len(), Notation::Sheet, options)?
        .with_vocabulary(block.vocabulary);
    for (index, row) in block.rows.iter().enumerate() {
        let present =
            block.columns.partition_point(|&column| block.is_range || column < row.length);
        for (bit, &column) in block.columns[..present].iter().enumerate() {
            cells.put(index, bit, row.field(column))?;
        }
        check_length(block, index)?;
    }
    let hole_words = cells.describe_hole_words();
    Ok(summary::label(block, cells.finish()?, hole_words, options))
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
    Err(row.position().ragged(width, row.length))
}
