//! Stage 4: converts each field of the block to a cell.

use super::block::Block;
use super::row::{Row, SPACES};
use crate::error::BoardError;
use crate::formats::cells::Cells;
use crate::formats::lines::start_of;
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;

pub fn convert(block: &Block<'_>, options: &ReadOptions) -> Result<Reading, BoardError> {
    let mut cells = Cells::new(block.rows.len(), block.columns.len(), block.symbols, options)?;
    for (index, row) in block.rows.iter().enumerate() {
        let is_present = |&(_, &column): &(usize, &usize)| block.is_range || column < row.length;
        for (bit, &column) in block.columns.iter().enumerate().take_while(is_present) {
            cells.put((index, bit), row.field(column), row.line)?;
        }
        check_length(row, block)?;
    }
    Ok(cells.finish())
}

/// Refuses a row that is shorter or longer than the first. In a range, a row may end early, as
/// spreadsheets leave out empty fields at the end. That is not safe if spaces separate the fields.
fn check_length(row: &Row, block: &Block<'_>) -> Result<(), BoardError> {
    let needed = block.columns[block.columns.len() - 1] + 1;
    if block.is_range {
        let is_short = row.delimiter == SPACES && row.length < needed;
        let error = || {
            start_of(row.line).error(&format!("at least {needed} fields"), &row.length.to_string())
        };
        return if is_short { Err(error()) } else { Ok(()) };
    }
    let width = needed.min(block.rows[0].length);
    if row.length < width || row.width() > width {
        return Err(start_of(row.line).ragged(width, row.length));
    }
    Ok(())
}
