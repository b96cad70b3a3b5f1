//! Stage 4: converts each field of the block to a cell.

use chess_count_engine::matrix::Grid;

use super::block::Block;
use super::row::{Row, SPACES};
use crate::error::BoardError;
use crate::formats::cell::Converter;
use crate::formats::lines::start_of;
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;

pub fn convert(block: &Block<'_>, options: &ReadOptions) -> Result<Reading, BoardError> {
    let mut converter = Converter::new(options, block.symbols);
    let mut grid = Grid::new(block.rows.len(), block.columns.len());
    for (index, row) in block.rows.iter().enumerate() {
        let is_present = |&(_, &column): &(usize, &usize)| block.is_range || column < row.length;
        for (bit, &column) in block.columns.iter().enumerate().take_while(is_present) {
            let usable = converter.convert(row.field(column), row.line)?;
            grid.row_mut(index)[bit / 64] |= u64::from(usable) << (bit % 64);
        }
        check_length(row, block)?;
    }
    Ok(Reading::new(grid))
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
