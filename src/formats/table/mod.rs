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
//! 4. [`doubts`], [`spacing`] and [`edges`] refuse a block that has a second reading, and
//!    [`suggestions`] finds the range for each.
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
mod spacing;
mod split;
mod suggestions;
mod summary;

use chess_count_engine::matrix::MAX_SIDE;

use super::cell::{CELLS, Vocabulary};
use super::lines::{Line, Lines, MAX_OTHER_LINES, start_of};
use super::options::ReadOptions;
use super::reading::Reading;
use super::shown::excerpt;
use super::word::Word;
use crate::error::BoardError;
use crate::hint::Hint;
use row::{MAX_NAME_COLUMNS, Row, count_distinct, is_label, remove_final_separators};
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
    remove_final_separators(&mut rows);
    let reading = parse(&rows, splitter.vocabulary, splitter.last_blank_row.as_ref(), options)
        .map_err(|error| if is_like_pairs(&rows) { error.hint(Hint::Pairs) } else { error })?;
    if is_too_long { Err(BoardError::TooLarge) } else { Ok(reading) }
}

/// Finds the block of cells, and converts it. `last_blank_row` is the last row that has
/// delimiters but no text.
fn parse(
    rows: &[Row],
    vocabulary: Vocabulary,
    last_blank_row: Option<&Row>,
    options: &ReadOptions,
) -> Result<Reading, BoardError> {
    let Some(outline) = prose::remove(rows, vocabulary, options) else {
        return Err(no_cells(rows, options));
    };
    let size_line = size_line::find(&outline.table, vocabulary, options)?;
    let mut block = labels::find(&outline, size_line.is_some(), vocabulary, options);
    block.size_line = size_line;
    doubts::check(&block, last_blank_row, options)?;
    let doubt = edges::find(&block).into_iter().next().map(|doubt| doubt.error);
    let converted = convert::convert(&block, options);
    if converted.is_ok() && doubt.is_none() {
        return doubts::check_one_board(&block).and(converted);
    }
    let ranges = suggestions::find(&block, options);
    // If no range can be read either, a bad cell is the error wherever the edges lie.
    let error =
        if ranges.is_empty() { converted.err().or(doubt) } else { doubt.or(converted.err()) };
    Err(suggestions::add(error.expect("there is a doubt or a bad cell"), ranges, options))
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
    } else if first.text(0).starts_with(['#', '.']) && !first.has_word() {
        // "#x" is a row with a typo.
        first.field(0).not_a_cell()
    } else {
        position.error(CELLS, &found).hint(Hint::Usable)
    }
}

/// Whether the table may be a list of pairs.
fn is_like_pairs(rows: &[Row]) -> bool {
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    if !(2..=5).contains(&width) || rows.iter().any(|row| row.packed_runs > 0) {
        return false;
    }
    let first_fields: Vec<&str> = rows.iter().map(|row| row.text(0)).collect();
    let repeats_a_name = count_distinct(&first_fields) < rows.len();
    let is_long = rows.len() > 3 * width;

    let below_header = &rows[1..];
    // "Ada,Mon"
    let named_columns = below_header.iter().filter(|row| is_label(row.field(1))).count();
    let has_named_columns = 2 * named_columns > below_header.len();
    // "1,21,1" under "worker,job,able", on more lines than a square matrix would have.
    let has_numbered_columns = rows.iter().any(Row::has_word)
        && below_header.len() > width
        && below_header.iter().any(|row| row.word(1) == Word::Number)
        && below_header.iter().all(|row| (2..width).all(|index| row.word(index) != Word::Number));
    (repeats_a_name || is_long) && (has_named_columns || has_numbered_columns)
}
