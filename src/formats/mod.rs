//! Reads a board file, as people type it or as programs save a matrix.
//!
//! This file recognises the format and calls its reader: `brackets`, `market`, or `table` for
//! everything else.

mod brackets;
mod cell;
pub mod cell_range;
mod cells;
mod code;
mod dtype;
mod lines;
mod market;
pub mod options;
pub mod reading;
pub mod shown;
pub mod source;
mod table;
mod weight;
mod word;

use std::io::Read;

use crate::error::BoardError;
use lines::{Line, Lines, MAX_LINE, MAX_OTHER_LINES, is_separator, is_space, start_of};
use options::ReadOptions;
use reading::{Notice, NoticeKind, Reading, describe_skipped};
use source::{Source, decoded};
use word::Word;

/// The most bytes of text before or after a matrix in brackets or in Matrix Market format.
const MAX_PROSE_BYTES: usize = 2 * MAX_LINE;

/// Reads the one board in the input.
pub fn read(reader: &mut dyn Read, options: &ReadOptions) -> Result<Reading, BoardError> {
    options.check()?;
    let encoding = options.parsed_encoding()?;
    let mut source = Source::new(decoded(Box::new(reader), encoding));
    source.may_choose_encoding = true;
    source.is_recoded = encoding.is_some();
    let reading = read_any_format(Lines { source, may_open_matrix: false }, options)?;
    if options.has_usable_words() && reading.grid.cell_count() == 0 {
        return Err(start_of(1).error("a cell with the word that was given as usable", "none"));
    }
    Ok(reading)
}

/// Looks through the first lines for an opening bracket or a Matrix Market banner. The text is a
/// table if a row of cells comes first, or if the user gave a range.
fn read_any_format(mut lines: Lines<'_>, options: &ReadOptions) -> Result<Reading, BoardError> {
    let mut head: Vec<Line> = Vec::new();
    let mut bytes = 0;
    lines.may_open_matrix = !options.pairs;
    while options.range.is_none()
        && head.len() < 2 * MAX_OTHER_LINES
        && bytes < MAX_PROSE_BYTES
        && let Some(line) = lines.next()?
    {
        if line.opens_matrix || market::is_banner(&line) {
            return read_matrix(&line, head, lines, options);
        }
        let is_row = is_like_a_row(&line, options);
        bytes += line.text.len();
        head.push(line);
        if is_row {
            break;
        }
    }
    lines.may_open_matrix = false;
    table::read(head, lines, options)
}

/// Whether a line has a cell between delimiters, or else is mostly numbers and cells.
fn is_like_a_row(line: &Line, options: &ReadOptions) -> bool {
    let is_value = |text: &&str| {
        let text = text.trim_matches(|end| is_space(end) || end == '"');
        Word::of(text).or_chosen(text, &options.usable).is_value()
    };
    let fields = line.text.split(|next| is_separator(next) && (next == '\t' || !is_space(next)));
    let words = line.text.split(is_separator).filter(|word| !word.is_empty());
    let is_printed_by_r = line.text.trim_start().starts_with("[1,]");
    !line.is_comment()
        && (is_printed_by_r
            || fields.clone().any(|field| is_value(&field))
            || 2 * words.clone().filter(is_value).count() > words.count())
}

/// Reads a matrix in brackets or in Matrix Market format, and checks that only prose surrounds it.
fn read_matrix(
    first: &Line,
    mut before: Vec<Line>,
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
    before.retain(Line::has_content);
    let after = read_prose(&mut lines, options)?;
    if first.opens_matrix {
        code::check_other_lines(&before, &after, brackets::is_flat(first, &reading.grid))?;
    }
    let skipped = before.iter().chain(&after);
    if let Some(text) = describe_skipped(skipped.clone().map(|line| line.text.as_str())) {
        let line = skipped.map(|line| line.number).next().unwrap_or(1);
        reading.notices.insert(0, Notice { kind: NoticeKind::Omission, line, text });
    }
    Ok(reading)
}

/// Reads the rest of the input, which must not hold another board.
fn read_prose(lines: &mut Lines<'_>, options: &ReadOptions) -> Result<Vec<Line>, BoardError> {
    let mut prose: Vec<Line> = Vec::new();
    let mut bytes = 0;
    lines.may_open_matrix = true;
    while let Some(line) = lines.next()? {
        let is_too_long = prose.len() > 2 * MAX_OTHER_LINES || bytes > MAX_PROSE_BYTES;
        if line.opens_matrix || is_like_a_row(&line, options) || is_too_long {
            return Err(line.error("one board in a file", "more after its end"));
        } else if line.has_content() {
            bytes += line.text.len();
            prose.push(line);
        }
    }
    Ok(prose)
}
