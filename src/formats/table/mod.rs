//! Reads a table: a board with one row on each line, perhaps with labels, a title and a footer.
//!
//! There are five stages:
//!
//! 1. [`split`] turns the lines into rows of fields.
//! 2. [`locate`] discovers the block of cells. If the user gave a range, [`range`] takes that
//!    literally instead, and stage 3 is skipped.
//! 3. [`check`] refuses a discovered block if one of its edges may not be part of the board.
//! 4. [`convert`] turns each field of the block into a cell.
//! 5. [`name`] names the rows and columns, and says what was read.
//!
//! A list of pairs shares stage 1, and is then read by [`pairs`].

mod block;
mod body;
mod check;
mod convert;
mod delimiter;
mod edges;
mod header;
mod locate;
mod name;
mod pairs;
mod range;
mod row;
mod size_line;
mod split;

use chess_count_engine::matrix::MAX_SIDE;

use super::cell::CELLS;
use super::lines::{Line, Lines, start_of};
use super::options::ReadOptions;
use super::reading::Reading;
use crate::error::BoardError;
use crate::hint::Hint;
use block::Block;
pub use delimiter::split_alone;
pub use range::CellRange;
pub use row::Row;
use split::Splitter;

/// The most columns of names before the cells.
const MAX_NAME_COLUMNS: usize = 16;
/// The most lines that are not rows. Text with more is probably not a board at all.
pub const MAX_OTHER_LINES: usize = 1000;
/// The most bytes of names and other text.
pub const MAX_TEXT_BYTES: usize = 64 << 20;

/// Reads the table in the lines of `head`, followed by the rest of `lines`.
pub fn read(
    head: Vec<Line>,
    lines: Lines<'_>,
    options: &ReadOptions,
) -> Result<Reading, BoardError> {
    let range = options.parsed_range()?;
    let splitter = Splitter::new(head, lines, range, options)?;
    match range {
        _ if options.pairs => pairs::read(splitter, range, options),
        Some(range) => finish(&range::select(splitter, range)?.block(), options),
        None => discover(splitter, options),
    }
}

/// Reads all the rows, and then the block that is discovered in them.
fn discover(mut splitter: Splitter<'_>, options: &ReadOptions) -> Result<Reading, BoardError> {
    let read = |rows: &[Row]| {
        size_line::read(rows, options, &|rows, size_line| {
            let block = locate::discover(rows, size_line, options)?;
            check::check(&block, options)?;
            finish(&block, options)
        })
        .map_err(|error| with_layout_hints(error, rows))
    };
    let (mut rows, mut bytes) = (Vec::<Row>::new(), 0);
    while let Some(row) = splitter.next()? {
        add_text_bytes(&mut bytes, &row)?;
        if row.width() > MAX_SIDE + MAX_NAME_COLUMNS {
            return Err(BoardError::TooLarge);
        } else if rows.len() == MAX_SIDE + MAX_OTHER_LINES + MAX_NAME_COLUMNS {
            // The first rows may reveal a better explanation, such as a long list of pairs.
            return Err(read(&rows[..MAX_SIDE]).err().unwrap_or(BoardError::TooLarge));
        }
        rows.push(row);
    }
    read(&rows)
}

/// Adds a row's text to the running total, and fails if that passes [`MAX_TEXT_BYTES`].
fn add_text_bytes(total: &mut usize, row: &Row) -> Result<(), BoardError> {
    *total += row.text_bytes();
    if *total > MAX_TEXT_BYTES {
        return Err(start_of(row.line).error(CELLS, "over 64 MiB of other text"));
    }
    Ok(())
}

/// Runs stages 4 and 5.
fn finish(block: &Block<'_>, options: &ReadOptions) -> Result<Reading, BoardError> {
    Ok(name::label(block, convert::convert(block, options)?, options))
}

/// A range can settle any doubt about a layout. A long, narrow table may also be a list of pairs.
fn with_layout_hints(error: BoardError, rows: &[Row]) -> BoardError {
    let widest = rows.iter().map(Row::width).max().unwrap_or(0);
    let has_names = rows.iter().all(|row| row.packed_fields == 0);
    let is_like_pairs = has_names && (2..=5).contains(&widest) && rows.len() > widest;
    let error = if is_like_pairs { error.hint(Hint::Pairs) } else { error };
    if rows.is_empty() { error } else { error.hint(Hint::Range) }
}
