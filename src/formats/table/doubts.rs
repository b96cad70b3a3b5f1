//! Refuses a block whose layout has a second reading.

use chess_count_engine::matrix::MAX_SIDE;

use super::block::Block;
use super::row::{Kind, Row, SPACES, count_distinct};
use crate::error::BoardError;
use crate::formats::cell::CELLS;
use crate::formats::cell_range::column_letters;
use crate::formats::lines::start_of;
use crate::formats::options::ReadOptions;
use crate::formats::shown::could_be_either;
use crate::formats::word::{Word, is_made_of};
use crate::hint::Hint;

/// `last_blank_row` is the last line that has delimiters but no text.
pub fn check(
    block: &Block<'_>,
    last_blank_row: Option<u64>,
    options: &ReadOptions,
) -> Result<(), BoardError> {
    check_shape(block, options)?;
    check_labels(block, options).map_err(|error| error.hint(Hint::Range))?;
    check_titles(block)?;
    if block.vocabulary.is_chosen() {
        check_blank_lines(block, last_blank_row).map_err(|error| error.hint(Hint::Range))?;
        check_marks(block, options)?;
    }
    Ok(())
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
        Err(error.hint(Hint::Pairs).hint(Hint::Range))
    } else if block.columns.is_empty() {
        Err(first.position().error(CELLS, "only names"))
    } else if options.has_weights() && may_be_packed(&block.rows) {
        let error =
            first.position().error("one weight or a row of cells", &could_be_either(&first.start));
        Err(error.hint(Hint::Range))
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
    match block.rows_after_gaps().find(|row| !row.follows_blank_row) {
        Some(row) => {
            let found = "rows separated by an empty line or a rule; remove it, or split the file";
            Err(row.position().error("one board in a file", found).hint(Hint::Range))
        }
        None => Ok(()),
    }
}

/// Every row and column has a label if any has.
fn check_labels(block: &Block<'_>, options: &ReadOptions) -> Result<(), BoardError> {
    if let Some(header) = block.headers.first()
        && options.header_rows.is_none()
        && let Some(&column) = block.columns.iter().find(|&&at| block.column_label(at).is_empty())
    {
        if column > header.row.length - usize::from(!header.lacks_corner)
            && let Some(row) = block.rows.iter().find(|row| row.word(column) != Word::Empty)
        {
            return Err(row.unexpected("a row no longer than the header"));
        }
        let expected = format!("a label over column {}", column_letters(column));
        return Err(header.label(column).unexpected(&expected));
    }
    if let Some(&column) = block.name_columns.first()
        && options.name_columns.is_none()
        && let Some(row) = block.rows.iter().find(|row| block.row_name(row).is_empty())
    {
        return Err(row.field(column).unexpected("a name for this row"));
    }
    Ok(())
}

fn check_titles(block: &Block<'_>) -> Result<(), BoardError> {
    // Octave saves its special matrices as lists of numbers, with the layout in a comment.
    for title in block.titles.iter().filter(|title| title.kind == Kind::Comment) {
        if title
            .start
            .strip_prefix("# type: ")
            .is_some_and(|name| !["matrix", "scalar"].contains(&name))
        {
            return Err(title.unexpected("a full matrix"));
        }
    }

    // Without a header, the last title may be a row in which nothing was filled in.
    let first = block.rows[0];
    let Some(title) = block.titles.last() else { return Ok(()) };
    let touches_rows = first.gap_after(title) == 0 && title.kind != Kind::Comment;
    let has_empty_fields = title.delimiter != SPACES && title.length > 1;
    let could_be_row = if block.vocabulary.is_chosen() {
        has_empty_fields || !title.start.contains(' ')
    } else {
        has_empty_fields && !block.name_columns.is_empty()
    };
    if block.headers.is_empty() && touches_rows && could_be_row {
        let error = title.position().error("a row or a title", &could_be_either(&title.start));
        return Err(error.hint(Hint::Range));
    }
    Ok(())
}

/// If an empty field is a hole, then a blank row or column may be holes, unless the others have
/// labels.
fn check_blank_lines(block: &Block<'_>, last_blank_row: Option<u64>) -> Result<(), BoardError> {
    let found = "one with no text, which may be holes or may be padding";
    let first = block.rows[0];
    if block.name_columns.is_empty() {
        let top = block.headers.last().map_or(0, |header| header.row.line);
        if let Some(line) = last_blank_row.filter(|&line| line > top) {
            return Err(start_of(line).error("a row with some text", found));
        }
        // In a single column, a hole is an empty line.
        let gap = block.rows.windows(2).find(|pair| pair[1].gap_after(pair[0]) > 0);
        if let (Some(pair), 1) = (gap, first.length) {
            return Err(start_of(pair[1].line - 1).error("a row with some text", found));
        }
    }
    let left = block.name_columns.last().map_or(0, |last| last + 1);
    let blank = (left..first.length).find(|column| block.columns.binary_search(column).is_err());
    if let Some(column) = blank
        && block.headers.is_empty()
    {
        let expected = format!("some text in column {}", column_letters(column));
        return Err(first
            .position()
            .error(&expected, "none, so it may be holes or may be padding"));
    }
    Ok(())
}

/// The checks for a table in which any text can be a hole.
fn check_marks(block: &Block<'_>, options: &ReadOptions) -> Result<(), BoardError> {
    let first = block.rows[0];
    let is_full =
        |row: &&Row| block.columns.iter().all(|&at| block.vocabulary.is_cell(row.word(at)));
    let is_aligned = block.rows.iter().any(|row| row.is_aligned);
    if block.headers.is_empty() && is_aligned && block.rows.iter().all(is_full) {
        let found = "marks aligned with spaces, which hide the empty cells; save the table as CSV";
        return Err(first.position().error("a field for every cell", found));
    }

    // A column that says only "off" is as likely to be holes as to be names.
    if let Some(&column) = block.name_columns.last()
        && options.name_columns.is_none()
        && block.rows.len() > 1
    {
        let texts: Vec<&str> = block.rows.iter().map(|row| row.text(column)).collect();
        if count_distinct(&texts) == 1 && first.word(column) == Word::Text {
            let expected = format!("names or holes in column {}", column_letters(column));
            let error = first.field(column).position.error(&expected, &could_be_either(texts[0]));
            return Err(error.hint(Hint::NameColumns).hint(Hint::Range));
        }
    }
    Ok(())
}
