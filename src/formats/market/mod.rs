//! The Matrix Market format: a banner, comments, a size, and one entry a line.

mod banner;
mod pattern;

use chess_count_engine::BigInt;
use chess_count_engine::matrix::{MAX_SIDE, Weights};
use chess_count_engine::memory::check_room_for;

use super::cell::Field;
use super::lines::{Line, Lines, is_separator, start_of};
use super::options::ReadOptions;
use super::reading::Reading;
use super::shown::excerpt;
use super::source::Position;
use super::weight::{Notation, WeightReader};
use super::word::{Symbols, Word, natural};
use crate::error::BoardError;
use banner::{Format, Symmetry};
use pattern::Pattern;

pub fn is_banner(line: &Line) -> bool {
    let text = line.text.trim_start().strip_prefix('%').unwrap_or("").trim_start_matches('%');
    text.get(..12).is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

/// Reads to the end of the input.
pub fn read(
    banner: &Line,
    lines: &mut Lines<'_>,
    options: &ReadOptions,
) -> Result<Reading, BoardError> {
    let Some(format) = Format::of(banner) else {
        let expected = "a banner such as '%%MatrixMarket matrix coordinate pattern general'";
        return Err(banner.error(expected, "another kind"));
    };
    format.check_options(banner, options)?;
    let size = read_size(&format, lines)?;
    check_room_for(3, size.rows, size.columns)?;
    if !options.has_weights() {
        let mut pattern = Pattern::new(size.rows, size.columns, &format, options);
        read_entries(&format, &size, lines, options, &mut |entry| pattern.add(entry))?;
        return Ok(pattern.finish());
    }
    let mut weights = Weights::new(size.rows, size.columns);
    let mut reader = WeightReader::new(Notation::Market);
    read_entries(&format, &size, lines, options, &mut |entry| {
        add_weight(&mut weights, entry, &entry.weight(&mut reader)?, format.symmetry)
    })?;
    let grid = weights.pattern().clone();
    Ok(Reading { weights: Some(weights), ..Reading::new(grid) })
}

struct Size {
    rows: usize,
    columns: usize,
    entries: u64,
}

/// One line of the file. Its row and column count from 0.
struct Entry<'a> {
    row: usize,
    column: usize,
    /// The entries of a pattern have no value, and count as 1.
    real: Field<'a>,
    imaginary: Option<Field<'a>>,
}

impl Entry<'_> {
    fn weight(&self, reader: &mut WeightReader) -> Result<BigInt, BoardError> {
        match self.imaginary {
            Some(part) if part.word == Word::Number => {
                Err(part.position.error("an integer", "a complex value"))
            }
            _ => reader.read(self.real),
        }
    }
}

/// Passes each entry to `add`, and checks that the input ends after the last.
fn read_entries(
    format: &Format,
    size: &Size,
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    add: &mut dyn FnMut(&Entry<'_>) -> Result<(), BoardError>,
) -> Result<(), BoardError> {
    let mut array_cells = format.array_cells(size.rows, size.columns);
    let coordinates = if format.has_coordinates { 2 } else { 0 };
    for number in 1..=size.entries {
        let Some(mut line) = next_data(lines)? else {
            let expected = format!("entry {number} of {}", size.entries);
            return Err(lines.source.unexpected(&expected, None));
        };
        if line.text.contains(['d', 'D']) && !line.text.contains(is_in_no_number) {
            // Fortran writes an exponent with D.
            line.text = line.text.replace(['d', 'D'], "e");
        }
        let words = words_of(&line);
        if words.len() != coordinates + format.parts {
            let expected = format!("an entry of {} numbers", coordinates + format.parts);
            return Err(line.error(&expected, &excerpt(&line.text)));
        }
        let (row, column) = match words[..coordinates] {
            [row, column] => {
                (index(row, "row", size.rows)?, index(column, "column", size.columns)?)
            }
            _ => array_cells.next().expect("an array has as many entries as cells"),
        };
        let mut parts = words[coordinates..].iter().map(|&part| classify(part, options));
        let real =
            parts.next().unwrap_or_else(|| Ok(Field::new("1", start_of(line.number), options)))?;
        let mut imaginary = parts.next().transpose()?;
        if let Some(part) = &mut imaginary
            && part.word == Word::Cell(Symbols::Bits, true)
        {
            // An imaginary 1 is not the cell 1.
            part.word = Word::Number;
        }
        add(&Entry { row, column, real, imaginary })?;
    }
    match next_data(lines)? {
        Some(line) => {
            Err(line.error(&format!("only the {} entries declared", size.entries), "more"))
        }
        None => Ok(()),
    }
}

fn is_in_no_number(character: char) -> bool {
    character.is_alphabetic() && !"dDeE".contains(character)
}

/// Adds an entry, and its mirror image if it has one.
fn add_weight(
    weights: &mut Weights,
    entry: &Entry<'_>,
    weight: &BigInt,
    symmetry: Symmetry,
) -> Result<(), BoardError> {
    let &Entry { row, column, .. } = entry;
    if row != column && symmetry != Symmetry::General {
        let before = weights.get(column, row);
        let sum = if symmetry == Symmetry::Skew { before - weight } else { before + weight };
        weights.set(column, row, sum)?;
    }
    Ok(weights.set(row, column, weights.get(row, column) + weight)?)
}

fn read_size(format: &Format, lines: &mut Lines<'_>) -> Result<Size, BoardError> {
    let expected =
        if format.has_coordinates { "rows, columns and entries" } else { "rows and columns" };
    let Some(line) = next_data(lines)? else { return Err(lines.source.unexpected(expected, None)) };
    let numbers: Option<Vec<u64>> = line.text.split_whitespace().take(4).map(natural).collect();
    let (rows, columns, entries) = match (numbers.as_deref(), format.has_coordinates) {
        (Some(&[rows, columns, entries]), true) => (rows, columns, Some(entries)),
        (Some(&[rows, columns]), false) => (rows, columns, None),
        _ => return Err(line.error(expected, &excerpt(&line.text))),
    };
    if rows.max(columns) > MAX_SIDE as u64 {
        return Err(BoardError::TooLarge);
    } else if format.symmetry != Symmetry::General && rows != columns {
        return Err(line.error("a square, as the matrix is symmetric", &excerpt(&line.text)));
    }
    let (rows, columns) = (rows as usize, columns as usize);
    let entries = entries.unwrap_or_else(|| format.array_cells(rows, columns).count() as u64);
    Ok(Size { rows, columns, entries })
}

/// Returns the next line that is not empty, a comment or a Markdown fence.
fn next_data(lines: &mut Lines<'_>) -> Result<Option<Line>, BoardError> {
    while let Some(line) = lines.next()? {
        let text = line.text.trim_start();
        if !text.is_empty() && !text.starts_with(['%', '`']) {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// Returns the first few words of a line, not yet classified.
fn words_of(line: &Line) -> Vec<Field<'_>> {
    let mut words = Vec::new();
    for text in line.text.trim_end_matches(is_separator).split_whitespace().take(5) {
        let before = &line.text[..text.as_ptr().addr() - line.text.as_ptr().addr()];
        let position = Position { line: line.number, column: 1 + before.chars().count() as u64 };
        words.push(Field { text, word: Word::Text, position });
    }
    words
}

/// Reads the number of a row or a column, and returns it counted from 0.
fn index(field: Field<'_>, name: &str, count: usize) -> Result<usize, BoardError> {
    match natural(field.text) {
        Some(number) if (1..=count as u64).contains(&number) => Ok(number as usize - 1),
        _ => Err(field.unexpected(&format!("a {name} from 1 to {count}"))),
    }
}

/// Classifies the real or the imaginary part of a value.
fn classify<'a>(field: Field<'a>, options: &ReadOptions) -> Result<Field<'a>, BoardError> {
    let word = Word::of_number(field.text).unwrap_or_else(|| Word::of(field.text));
    if word.symbols() != Some(Symbols::Bits) {
        return Err(field.unexpected("a number"));
    }
    Ok(Field { word: word.or_chosen(field.text, &options.usable), ..field })
}
