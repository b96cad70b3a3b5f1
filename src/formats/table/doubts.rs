//! Refuses a block whose layout has a second reading.

use chess_count_engine::matrix::MAX_SIDE;

use super::block::Block;
use super::row::{Kind, Row, SPACES, count_distinct};
use super::{spacing, suggestions};
use crate::error::BoardError;
use crate::formats::cell::CELLS;
use crate::formats::cell_range::{CellRange, column_letters};
use crate::formats::lines::start_of;
use crate::formats::options::ReadOptions;
use crate::formats::shown::could_be_either;
use crate::formats::word::{Word, is_made_of};
use crate::hint::Hint;

/// `last_blank_row` is the last row that has delimiters but no text.
pub fn check(
    block: &Block<'_>,
    last_blank_row: Option<&Row>,
    options: &ReadOptions,
) -> Result<(), BoardError> {
    check_shape(block, options)?;
    check_octave_type(block)?;
    spacing::check(block)?;

    // Each of these checks widens `outer` to take in the lines that it doubts.
    let mut outer = block.range();
    let mut errors = vec![check_last_title(block, &mut outer)];
    if block.vocabulary.is_chosen() {
        errors.push(check_blank_rows(block, last_blank_row, &mut outer));
        errors.push(check_blank_columns(block, &mut outer));
        errors.push(check_last_name_column(block, &mut outer));
    }
    errors.into_iter().collect::<Result<(), BoardError>>().map_err(|error| {
        suggestions::add(error, suggestions::find_within(outer, block, options), options)
    })
}

fn check_shape(block: &Block<'_>, options: &ReadOptions) -> Result<(), BoardError> {
    let first = block.rows[0];
    let is_only_row = block.rows.len() == 1 && block.headers.is_empty();
    if block.rows.len().max(block.columns.len()) > MAX_SIDE {
        Err(BoardError::TooLarge)
    } else if block.name_columns.len() >= 2
        && block.columns.len() <= 1
        && options.name_columns.is_none()
    {
        let error = first.position().error("a table", "what may be a list of pairs");
        let range = (!block.columns.is_empty()).then(|| block.range());
        Err(error.hint(Hint::Pairs).ranges(range))
    } else if block.columns.is_empty() {
        Err(first.position().error(CELLS, "only names"))
    } else if options.has_weights() && may_be_packed(&block.rows) {
        let error =
            first.position().error("one weight or a row of cells", &could_be_either(&first.start));
        Err(error.ranges([block.range()]))
    } else if is_only_row && (first.packed_runs > 1 || first.text(block.columns[0]).contains(',')) {
        Err(first.position().error("one row a line", "what may be several on one"))
    } else {
        Ok(())
    }
}

/// Whether a column of numbers such as 10 and 11 could be rows of cells, perhaps below their size.
fn may_be_packed(lines: &[&Row]) -> bool {
    let has_size = lines.len() > 1 && lines[0].start == (lines.len() - 1).to_string();
    let rows = &lines[usize::from(has_size)..];
    let length = rows[0].text(0).len();
    length > 1
        && rows.iter().all(|row| {
            row.width() == 1 && row.text(0).len() == length && is_made_of(row.text(0), "10")
        })
}

/// An empty line may separate two boards, unless a header, a size or a square shape shows
/// otherwise.
pub fn check_one_board(block: &Block<'_>) -> Result<(), BoardError> {
    if block.size_line.is_some()
        || !block.headers.is_empty()
        || block.rows.len() == block.columns.len()
    {
        return Ok(());
    }
    let Some(second) = block.rows_after_gaps().find(|row| row.blank_rows_above == 0) else {
        return Ok(());
    };
    let above = block.rows.iter().rfind(|row| row.number < second.number);
    let first_board = above.map(|last| CellRange { bottom: last.number, ..block.range() });
    let found = "rows separated by an empty line or a rule; remove it, or split the file";
    Err(second.position().error("one board in a file", found).ranges(first_board))
}

/// Octave saves its special matrices as lists of numbers, with the layout in a comment.
fn check_octave_type(block: &Block<'_>) -> Result<(), BoardError> {
    for title in &block.titles {
        let name = title.start.strip_prefix("# type: ");
        if name.is_some_and(|name| !["matrix", "scalar"].contains(&name)) {
            return Err(title.unexpected("a full matrix"));
        }
    }
    Ok(())
}

/// Without a header, the last title may be a row in which nothing was filled in, such as "Ada,,".
fn check_last_title(block: &Block<'_>, outer: &mut CellRange) -> Result<(), BoardError> {
    let Some(title) = block.titles.last() else { return Ok(()) };
    let touches_rows = block.rows[0].gap_after(title) == 0 && title.kind != Kind::Comment;
    let has_empty_fields = title.delimiter != SPACES && title.length > 1;
    let could_be_row = if block.vocabulary.is_chosen() {
        has_empty_fields || !title.start.contains(' ')
    } else {
        has_empty_fields && !block.name_columns.is_empty()
    };
    if !(block.headers.is_empty() && touches_rows && could_be_row) {
        return Ok(());
    }
    // A range can take it in only if its missing fields are holes.
    if block.vocabulary.is_chosen() && title.delimiter != SPACES {
        outer.top = title.number;
    }
    Err(title.position().error("a row or a title", &could_be_either(&title.start)))
}

/// If an empty field is a hole, then a blank row may be holes, unless the others have names.
fn check_blank_rows(
    block: &Block<'_>,
    last_blank_row: Option<&Row>,
    outer: &mut CellRange,
) -> Result<(), BoardError> {
    if !block.name_columns.is_empty() {
        return Ok(());
    }
    let first = block.rows[0];
    let top = block.headers.last().map_or(0, |header| header.row.number);
    // In a single column, a hole is an empty line.
    let gap = block.rows.windows(2).find(|pair| pair[1].gap_after(pair[0]) > 0);
    let line = if let Some(blank) = last_blank_row.filter(|blank| blank.number > top) {
        outer.top = outer.top.min(first.number - first.blank_rows_above);
        outer.bottom = match block.footers.first() {
            Some(footer) => outer.bottom + footer.blank_rows_above,
            None => outer.bottom.max(blank.number),
        };
        blank.line
    } else if let (Some(pair), 1) = (gap, first.length) {
        pair[1].line - 1
    } else {
        return Ok(());
    };
    let found = "one with no text, which may be holes or may be padding";
    Err(start_of(line).error("a row with some text", found))
}

/// Likewise a blank column may be holes, unless the others have labels.
fn check_blank_columns(block: &Block<'_>, outer: &mut CellRange) -> Result<(), BoardError> {
    let first = block.rows[0];
    let left = block.name_columns.last().map_or(0, |last| last + 1);
    let blank = (left..first.length).find(|column| block.columns.binary_search(column).is_err());
    let (Some(column), []) = (blank, &block.headers[..]) else { return Ok(()) };
    outer.left = left;
    outer.right = outer.right.max(first.length - 1);
    let expected = format!("some text in column {}", column_letters(column));
    Err(first.position().error(&expected, "none, so it may be holes or may be padding"))
}

/// A column that says only "off" is as likely to be holes as to be names.
fn check_last_name_column(block: &Block<'_>, outer: &mut CellRange) -> Result<(), BoardError> {
    let Some(&column) = block.name_columns.last() else { return Ok(()) };
    let first = block.rows[0].field(column);
    let texts: Vec<&str> = block.rows.iter().map(|row| row.text(column)).collect();
    let repeats_one_word =
        texts.len() > 1 && count_distinct(&texts) == 1 && first.word == Word::Text;
    if block.are_names_given || !repeats_one_word {
        return Ok(());
    }
    outer.left = column;
    let expected = format!("names or holes in column {}", column_letters(column));
    Err(first.position.error(&expected, &could_be_either(first.text)))
}
