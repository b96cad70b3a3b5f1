//! Handles a first line such as "3 4", which may state the board's size or may be a row.

use super::locate::most_common_symbols;
use super::row::{Row, SPACES};
use crate::error::BoardError;
use crate::formats::cell::{Symbols, Word, natural};
use crate::formats::lines::{is_separator, start_of};
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use crate::formats::shown::{could_be_either, excerpt};

/// Reads the table in some rows, given the index of its size line if it has one.
type ReadTable<'a> = &'a dyn Fn(&[Row], Option<usize>) -> Result<Reading, BoardError>;

/// The line is a size if the board below it has exactly that size. Otherwise it is read as a row.
pub fn read(
    rows: &[Row],
    options: &ReadOptions,
    read_table: ReadTable<'_>,
) -> Result<Reading, BoardError> {
    let Some((index, size)) = find(rows, options) else { return read_table(rows, None) };
    let (line, below) = (&rows[index], &rows[index + 1..]);
    let has_row_length =
        below.first().is_some_and(|row| row.width() == line.width() || row.length == line.length);
    let is_above_marks = most_common_symbols(below, options) == Symbols::Marks;
    let has_only_bits = line.words().all(|word| word == Word::Empty || word.is_in(Symbols::Bits));
    let could_be_row = (has_row_length || has_only_bits) && !is_above_marks;

    match read_table(rows, Some(index)) {
        Ok(below) if shape(&below) == size && could_be_row && options.weights => {
            let found = could_be_either(&line.start);
            Err(start_of(line.line).error("a size or a row of weights", &found))
        }
        Ok(below)
            if shape(&below) == size
                && size == (1, 1)
                && has_row_length
                && could_be_row
                && has_only_bits =>
        {
            let warning = "warning: read as a 2x1 board, but this may be a size line over a 1x1 board; \
                           in that case, remove the line";
            Ok(with_notice(read_table(rows, None)?, line, warning.into()))
        }
        Ok(below) if shape(&below) == size && has_row_length => Ok(with_notice(
            below,
            line,
            format!("took {} as the size, and not as a row", excerpt(&line.start)),
        )),
        Ok(below) if shape(&below) == size => Ok(below),
        // If the line is not a valid row either, report the more likely mistake.
        with_size => read_table(rows, None).map_err(|as_row| match with_size {
            _ if could_be_row => as_row,
            Ok(below) => {
                let expected = format!("the size of the {} board below", below.grid);
                start_of(line.line).error(&expected, &format!("{}x{}", size.0, size.1))
            }
            Err(_) if is_above_marks && below.iter().any(is_judge_line) => start_of(line.line)
                .error("one board", "cases; for the judge format, run chess-count with no command"),
            Err(_) if has_row_length => as_row,
            Err(error) => error,
        }),
    }
}

/// Returns the index of a line of one or two whole numbers above all rows, and the size that it
/// states.
fn find(rows: &[Row], options: &ReadOptions) -> Option<(usize, (u64, u64))> {
    let symbols = most_common_symbols(rows, options);
    let index =
        rows.iter().position(|row| size_in(row).is_some() || row.is_certain_row(symbols))?;
    let may_be_size = options.header_rows.is_none() && index + 1 < rows.len();
    Some((index, size_in(&rows[index]).filter(|_| may_be_size)?))
}

fn size_in(row: &Row) -> Option<(u64, u64)> {
    // A number with a leading zero, such as "01", is a packed row.
    let number = |text: &str| natural(text.trim_matches('"')).filter(|_| !text.starts_with('0'));
    if row.delimiter != SPACES && row.has(Word::Empty) {
        return None;
    }
    let words = row.start.split(is_separator).filter(|word| !word.is_empty());
    match words.map(number).collect::<Option<Vec<u64>>>()?[..] {
        [side] => Some((side, side)),
        [rows, columns] => Some((rows, columns)),
        _ => None,
    }
}

fn is_judge_line(row: &Row) -> bool {
    row.start == "-1 -1" || size_in(row).is_some()
}

fn shape(reading: &Reading) -> (u64, u64) {
    (reading.grid.rows() as u64, reading.grid.columns() as u64)
}

fn with_notice(mut reading: Reading, row: &Row, notice: String) -> Reading {
    reading.notices.insert(0, (row.line, notice));
    reading
}
