//! Recognises a first line such as "3 4", which states the size of a board without labels.

use super::row::{Row, SPACES};
use crate::error::BoardError;
use crate::formats::cell::Vocabulary;
use crate::formats::cell_range::CellRange;
use crate::formats::lines::is_separator;
use crate::formats::options::ReadOptions;
use crate::formats::shown::could_be_either;
use crate::formats::word::{Symbols, natural};

/// Returns the first line of the table if it is the size of the rest. Fails if it could be a row as
/// well, or if it can only be a wrong size.
pub fn find<'a>(
    table: &[&'a Row],
    vocabulary: Vocabulary,
    options: &ReadOptions,
) -> Result<Option<&'a Row>, BoardError> {
    let &[first, second, ..] = table else { return Ok(None) };
    let Some(size) = size_in(first) else { return Ok(None) };
    let rows = &table[1..];
    if options.header_rows.is_some() || second.has_word() && second.packed_runs == 0 {
        return Ok(None);
    }
    let has_row_length = first.width() == second.width() || first.length == second.length;
    let has_only_cells = first.filled().all(|field| vocabulary.is_cell(field.word));
    let columns = if vocabulary.is_chosen() { second.length } else { second.width() };
    if size == (rows.len(), columns) {
        return match (has_row_length && has_only_cells, size) {
            (false, _) => Ok(Some(first)),
            // Nobody writes the size over one row of two numbers, but "1 2 / 3 4" is common.
            (true, (1, 2)) => Ok(None),
            (true, _) => {
                let error =
                    first.position().error("a size or a row", &could_be_either(&first.start));
                let bottom = rows[rows.len() - 1].number;
                let from = |top: u64| CellRange { top, bottom, left: 0, right: columns - 1 };
                Err(error.ranges([from(second.number), from(first.number)]))
            }
        };
    }

    let has_numbers = vocabulary.symbols == Symbols::Bits || vocabulary.is_chosen();
    if has_only_cells
        || has_numbers && (has_row_length || first.length + 1 == second.length && first.indent > 0)
    {
        Ok(None)
    } else if rows.iter().any(|row| row.start == "-1 -1" || !has_numbers && size_in(row).is_some())
    {
        let found = "cases; for the judge format, run chess-count with no command";
        Err(first.position().error("one board", found))
    } else if rows.iter().any(|row| row.width() != second.width()) {
        // The rows have an error of their own, which says more.
        Ok(Some(first))
    } else {
        let expected = format!("the size of the {}x{columns} board below", rows.len());
        Err(first.position().error(&expected, &format!("{}x{}", size.0, size.1)))
    }
}

/// Returns the numbers of rows and of columns that a line states, if it is one or two numbers.
pub fn size_in(row: &Row) -> Option<(usize, usize)> {
    if row.delimiter != SPACES && row.filled().count() < row.width() {
        return None;
    }
    let mut numbers: Vec<usize> = Vec::new();
    for word in row.start.split(is_separator).filter(|word| !word.is_empty()) {
        // A number with a leading zero, such as "01", is a packed row.
        let digits = word.trim_matches('"');
        if digits.starts_with('0') {
            return None;
        }
        numbers.push(natural(digits)?.try_into().ok()?);
    }
    match numbers[..] {
        [side] => Some((side, side)),
        [rows, columns] => Some((rows, columns)),
        _ => None,
    }
}
