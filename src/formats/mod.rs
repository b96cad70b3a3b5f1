//! Reads a board file, as people type it or as programs save a 0/1 matrix.
//!
//! This file recognises the format and calls its reader: `brackets`, `market`, or `table` for
//! everything else. All three take their input from `lines`, and store their result in `cells`.

mod brackets;
mod cell;
mod cells;
mod lines;
mod market;
pub mod options;
mod reading;
pub mod shown;
pub mod source;
pub mod table;
mod weight;

use std::io::Read;

use crate::error::BoardError;
use cell::Symbols;
use lines::{Line, Lines, start_of};
use options::ReadOptions;
pub use reading::Reading;
use reading::describe_skipped;
use source::{Source, decoded};
use table::{MAX_OTHER_LINES, MAX_TEXT_BYTES, Row, split_alone};

/// Reads the one board in the input.
pub fn read(reader: &mut dyn Read, options: &ReadOptions) -> Result<Reading, BoardError> {
    options.check()?;
    let encoding = options.parsed_encoding()?;
    let mut source = Source::new(decoded(Box::new(reader), encoding));
    source.may_choose_encoding = true;
    source.is_recoded = encoding.is_some();
    let reading = read_any_format(Lines { source, may_open_matrix: !options.pairs }, options)?;
    if options.has_usable_words() && reading.grid.cell_count() == 0 {
        return Err(start_of(1).error("a cell with the word that was given as usable", "none"));
    }
    Ok(reading)
}

/// Looks through the first lines for an opening bracket or a Matrix Market banner. The text is a
/// table if a row of cells comes first, or if the user gave a range.
fn read_any_format(mut lines: Lines<'_>, options: &ReadOptions) -> Result<Reading, BoardError> {
    let (mut head, mut titles, mut bytes) = (Vec::<Line>::new(), Vec::<Row>::new(), 0);
    while options.range.is_none()
        && head.len() < 2 * MAX_OTHER_LINES
        && bytes < MAX_TEXT_BYTES / 16
        && let Some(line) = lines.next()?
    {
        if line.opens_matrix || market::is_banner(&line) {
            return read_matrix(&line, titles, lines, options);
        }
        let (row, _) = split_alone(&line, options);
        bytes += line.text.len();
        head.push(line);
        if row.is_certain_row(Symbols::Bits) {
            break;
        }
        titles.extend((!row.is_empty()).then_some(row));
    }
    lines.may_open_matrix = false;
    table::read(head, lines, options)
}

/// Reads a matrix in brackets or in Matrix Market format, and checks that only prose follows it.
/// `skipped` has the lines before it.
fn read_matrix(
    first: &Line,
    mut skipped: Vec<Row>,
    mut lines: Lines<'_>,
    options: &ReadOptions,
) -> Result<Reading, BoardError> {
    let mut reading = if first.opens_matrix {
        options.refuse_table_options(first.number, "a matrix in brackets")?;
        brackets::read(first, &mut lines, options)?
    } else {
        options.refuse_table_options(first.number, "a Matrix Market file")?;
        market::read(first, &mut lines, options)?
    };
    lines.may_open_matrix = true;
    while let Some(line) = lines.next()? {
        let (row, _) = split_alone(&line, options);
        let is_too_long = skipped.len() > 2 * MAX_OTHER_LINES;
        if line.opens_matrix || row.is_certain_row(Symbols::Bits) || is_too_long {
            return Err(line.error("one board in a file", "more after its end"));
        }
        skipped.extend((!row.is_empty()).then_some(row));
    }
    let with_numbers = skipped.iter().find(|row| brackets::has_numbers(&row.start));
    if let Some(row) = with_numbers.filter(|_| brackets::is_flat(first, &reading.grid)) {
        return Err(start_of(row.line).error("a flat list alone", brackets::ONE_LIST_A_ROW));
    }
    if let Some(notice) = describe_skipped(&skipped) {
        reading.notices.insert(0, (skipped[0].line, notice));
    }
    Ok(reading)
}
