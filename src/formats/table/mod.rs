//! Reads a table: a board with one row on each line, perhaps with labels, a title and a footer.
//!
//! [`split`] turns the lines into rows of fields. The rows are then parsed by one grammar:
//!
//! ```text
//! table = title* size? header* row+ footer*
//! ```
//!
//! 1. [`dialect`] chooses the delimiter and the words for cells.
//! 2. [`prose`] removes the titles and footers, and [`size_line`] the size.
//! 3. [`labels`] finds the header and the columns of names. What is left is the [`block`].
//! 4. [`doubts`] and [`edges`] refuse a block that has a second reading.
//! 5. [`convert`] turns its fields into cells, and [`summary`] says what was read.
//!
//! If the user gave a range, [`range`] takes the place of steps 2 to 4. A list of pairs shares only
//! step 1, and is then read by [`pairs`].

mod block;
mod convert;
mod dialect;
mod doubts;
mod edges;
mod fields;
mod labels;
mod pairs;
mod prose;
mod range;
mod row;
mod size_line;
mod split;
mod summary;

use chess_count_engine::matrix::MAX_SIDE;

use super::cell::{CELLS, Vocabulary};
use super::lines::{Line, Lines, MAX_OTHER_LINES, start_of};
use super::options::ReadOptions;
use super::reading::Reading;
use super::shown::excerpt;
use crate::error::BoardError;
use crate::hint::Hint;
use row::{MAX_NAME_COLUMNS, Row, count_distinct};
use split::Splitter;

/// Reads the table in the lines of `head`, followed by the rest of `lines`.
pub fn read(
    head: Vec<Line>,
    lines: Lines<'_>,
    options: &ReadOptions,
) -> Result<Reading, BoardError> {
    let range = options.parsed_range()?;
    let mut splitter = Splitter::new(head, lines, range, options)?;
    if options.pairs {
        return pairs::read(splitter, range, options);
    } else if let Some(range) = range {
        return convert::convert(&range::select(splitter, range)?.block(options), options);
    }

    let mut rows: Vec<Row> = Vec::new();
    let mut is_too_long = false;
    while !is_too_long && let Some(row) = splitter.next_to_keep()? {
        if row.width() > MAX_SIDE + MAX_NAME_COLUMNS {
            return Err(BoardError::TooLarge);
        }
        rows.push(row);
        is_too_long = rows.len() > MAX_SIDE + MAX_OTHER_LINES + MAX_NAME_COLUMNS;
    }
    if is_too_long {
        // The first rows may reveal a better explanation, such as a long list of pairs.
        rows.truncate(MAX_SIDE);
    }
    let reading = parse(&rows, splitter.vocabulary, splitter.last_blank_row, options)
        .map_err(|error| if is_like_pairs(&rows) { error.hint(Hint::Pairs) } else { error })?;
    if is_too_long { Err(BoardError::TooLarge) } else { Ok(reading) }
}

/// Finds the block of cells, and converts it. `last_blank_row` is the last line that has
/// delimiters but no text.
fn parse(
    rows: &[Row],
    vocabulary: Vocabulary,
    last_blank_row: Option<u64>,
    options: &ReadOptions,
) -> Result<Reading, BoardError> {
    let Some(outline) = prose::remove(rows, vocabulary, options) else {
        return Err(no_cells(rows, options));
    };
    let size_line = size_line::find(&outline.table, vocabulary, options)?;
    let mut block = labels::find(&outline, size_line.is_some(), vocabulary, options);
    block.size_line = size_line;
    doubts::check(&block, last_blank_row, options)?;
    let converted = convert::convert(&block, options);
    // A bad cell inside the block is an error wherever its edges lie.
    if converted.as_ref().err().is_none_or(|error| error.has_hint(Hint::Range)) {
        edges::check(&block, options)?;
    }
    let reading = converted?;
    doubts::check_one_board(&block)?;
    Ok(reading)
}

fn no_cells(rows: &[Row], options: &ReadOptions) -> BoardError {
    let Some(first) = rows.first() else {
        return start_of(1).error("a board", "the end of the input");
    };
    let position = start_of(first.line);
    let found = format!("only other text, such as {}", excerpt(&first.start));
    if options.header_rows > Some(0) {
        position.error("cells below the header rows", "none")
    } else if options.has_usable_words() {
        position.error("a cell with the word that was given as usable", &found)
    } else if options.allows_numbers() {
        position.error("numbers", &found)
    } else {
        position.error(CELLS, &found).hint(Hint::Usable)
    }
}

/// Whether the table is narrow, and is very long or names some row twice.
fn is_like_pairs(rows: &[Row]) -> bool {
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    let first_fields: Vec<&str> = rows.iter().map(|row| row.text(0)).collect();
    (2..=5).contains(&width)
        && rows.iter().all(|row| row.packed_runs == 0)
        && (rows.len() > 3 * width || count_distinct(&first_fields) < rows.len())
        && rows.iter().any(Row::has_word)
}
