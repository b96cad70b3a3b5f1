//! The Matrix Market format: a banner, comments, a size, and one entry a line.

use std::collections::HashMap;

use chess_count_engine::BigInt;
use chess_count_engine::matrix::{Grid, MAX_SIDE, Weights, bits};
use chess_count_engine::memory::check_room_for;

use super::cell::{Converter, Field, Symbols, Word, natural};
use super::lines::{Line, Lines, is_separator, start_of};
use super::options::{ReadOptions, inapplicable};
use super::reading::Reading;
use super::shown::excerpt;
use super::source::Position;
use super::weight::WeightReader;
use crate::error::BoardError;
use crate::hint::Hint;

pub fn is_banner(line: &Line) -> bool {
    let text = line.text.trim_start().strip_prefix('%').unwrap_or("").trim_start_matches('%');
    text.get(..12).is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symmetry {
    General,
    /// Each entry also stands for its mirror image, whose real and imaginary parts are multiplied
    /// by these signs.
    Mirrored([i8; 2]),
}

const SKEW: Symmetry = Symmetry::Mirrored([-1, -1]);

struct Format {
    /// Whether entries give their row and column, or else come column by column.
    has_coordinates: bool,
    /// The numbers in a value: none for a pattern, and two for a complex number.
    parts: usize,
    symmetry: Symmetry,
}

impl Format {
    fn of(banner: &Line) -> Option<Self> {
        let text = banner.text.to_ascii_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let [_, "matrix", layout @ ("coordinate" | "array"), field, symmetry] = words[..] else {
            return None;
        };
        let parts = match field {
            "pattern" if layout == "coordinate" => 0,
            "real" | "double" | "integer" | "unsigned-integer" => 1,
            "complex" => 2,
            _ => return None,
        };
        let symmetry = match symmetry {
            "general" => Symmetry::General,
            "symmetric" => Symmetry::Mirrored([1, 1]),
            "hermitian" => Symmetry::Mirrored([1, -1]),
            "skew-symmetric" => SKEW,
            _ => return None,
        };
        Some(Self { has_coordinates: layout == "coordinate", parts, symmetry })
    }

    fn check_options(&self, banner: &Line, options: &ReadOptions) -> Result<(), BoardError> {
        // A usable word can be compared only with values that are written in the file.
        let is_zero = |word: &String| Word::of(word) == Word::Cell(Symbols::Bits, false);
        let has_implied_values = self.parts == 2
            || self.symmetry == SKEW
            || self.has_coordinates && options.usable.iter().any(is_zero);
        if options.has_usable_words() && has_implied_values {
            Err(inapplicable(
                "usable",
                start_of(banner.number),
                "a matrix that does not list each value as one word",
            ))
        } else if self.symmetry == SKEW && !options.allows_numbers() {
            Err(banner.error("a matrix of 1 and 0", "a skew-symmetric one").hint(Hint::Weights))
        } else {
            Ok(())
        }
    }

    /// Returns the cells that the array format lists, in its order.
    fn array_cells(&self, rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..columns).flat_map(move |column| {
            let first = match self.symmetry {
                Symmetry::General => 0,
                SKEW => column + 1,
                Symmetry::Mirrored(_) => column,
            };
            (first..rows).map(move |row| (row, column))
        })
    }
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
    let (rows, columns, count) = size(&format, lines)?;
    check_room_for(3, rows, columns)?;
    let mut matrix = Matrix { grid: Grid::new(rows, columns), sums: HashMap::new(), zeros: None };
    let mut weights =
        options.weights.then(|| (Weights::new(rows, columns), WeightReader::default()));
    let mut array_cells = format.array_cells(rows, columns);
    let coordinates = if format.has_coordinates { 2 } else { 0 };

    for entry in 1..=count {
        let Some(line) = next_data(lines)? else {
            return Err(lines.source.unexpected(&format!("entry {entry} of {count}"), None));
        };
        let fields = fields(&line);
        if fields.len() != coordinates + format.parts {
            let expected = format!("an entry of {} numbers", coordinates + format.parts);
            return Err(line.error(&expected, &excerpt(&line.text)));
        }
        let cell = match &fields[..coordinates] {
            [row, column] => (index(row, "row", rows)?, index(column, "column", columns)?),
            _ => array_cells.next().expect("an array has as many entries as cells"),
        };
        let parts = parts_of_value(&fields[coordinates..], options)?;
        match &mut weights {
            Some((weights, reader)) => {
                add_weight(weights, cell, weight(&parts, &line, reader)?, format.symmetry)?
            }
            None => matrix.add(cell, value(&parts, &line, options)?, &format, &line, options)?,
        }
    }
    if let Some(line) = next_data(lines)? {
        return Err(line.error(&format!("only the {count} entries declared"), "more"));
    }
    if let Some((weights, _)) = weights {
        let reading = Reading::new(weights.pattern().clone());
        return Ok(Reading { weights: Some(weights), ..reading });
    }
    // Some programs count every stored entry as part of the pattern, so say that this one does not.
    let notice = matrix
        .zeros
        .map(|(line, count)| (line, format!("took the entries of 0 for holes ({count} in all)")));
    Ok(Reading { notices: notice.into_iter().collect(), ..Reading::new(matrix.grid) })
}

/// Adds an entry, and its mirror image if it has one.
fn add_weight(
    weights: &mut Weights,
    (row, column): (usize, usize),
    weight: BigInt,
    symmetry: Symmetry,
) -> Result<(), BoardError> {
    if let Symmetry::Mirrored([sign, _]) = symmetry
        && row != column
    {
        weights.set(column, row, weights.get(column, row) + &weight * sign)?;
    }
    Ok(weights.set(row, column, weights.get(row, column) + weight)?)
}

/// The entries so far, if their weights are not wanted.
struct Matrix {
    grid: Grid,
    /// The values other than 0 and 1. They are kept because an entry that is given twice is summed.
    sums: HashMap<(usize, usize), [f64; 2]>,
    /// The line of the first stored zero, and how many there are.
    zeros: Option<(u64, usize)>,
}

impl Matrix {
    fn add(
        &mut self,
        (mut row, mut column): (usize, usize),
        mut value: [f64; 2],
        format: &Format,
        line: &Line,
        options: &ReadOptions,
    ) -> Result<(), BoardError> {
        // Sum a symmetric matrix in its lower triangle.
        if let Symmetry::Mirrored(signs) = format.symmetry
            && row < column
        {
            (row, column) = (column, row);
            value = [0, 1].map(|part| value[part] * f64::from(signs[part]));
        }
        let before = self
            .sums
            .remove(&(row, column))
            .unwrap_or([f64::from(self.grid.get(row, column)), 0.0]);
        let sum = [0, 1].map(|part| before[part] + value[part]);
        if format.has_coordinates && sum == [0.0; 2] {
            self.zeros =
                self.zeros.or(Some((line.number, 0))).filter(|_| !options.has_usable_words());
            self.zeros.iter_mut().for_each(|(_, count)| *count += 1);
        } else if format.has_coordinates && sum != [1.0, 0.0] {
            if !options.allows_numbers() {
                return Err(line
                    .error("1 or 0", "a sum of 2, as this entry came before")
                    .hint(Hint::Weights));
            }
            self.sums.try_reserve(1).map_err(|_| BoardError::OutOfMemory)?;
            self.sums.insert((row, column), sum);
        }

        let mirror = (format.symmetry != Symmetry::General).then_some((column, row));
        for (row, column) in mirror.into_iter().chain([(row, column)]) {
            if sum == [0.0; 2] {
                bits::remove(self.grid.row_mut(row), column);
            } else {
                self.grid.insert(row, column);
            }
        }
        Ok(())
    }
}

/// Reads the size line. Returns the numbers of rows, of columns and of entries.
fn size(format: &Format, lines: &mut Lines<'_>) -> Result<(usize, usize, u64), BoardError> {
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
    Ok((rows, columns, entries.unwrap_or_else(|| format.array_cells(rows, columns).count() as u64)))
}

/// The next line that is not empty, a comment or a Markdown fence.
fn next_data(lines: &mut Lines<'_>) -> Result<Option<Line>, BoardError> {
    loop {
        match lines.next()? {
            Some(line)
                if line.text.trim_start().chars().next().is_none_or(|c| "%`".contains(c)) => {}
            line => return Ok(line),
        }
    }
}

fn fields(line: &Line) -> Vec<(&str, Position)> {
    let position = |word: &str| {
        let before = &line.text[..word.as_ptr().addr() - line.text.as_ptr().addr()];
        Position { line: line.number, column: 1 + before.chars().count() as u64 }
    };
    line.text
        .trim_end_matches(is_separator)
        .split_whitespace()
        .take(5)
        .map(|word| (word, position(word)))
        .collect()
}

fn index(
    &(text, position): &(&str, Position),
    name: &str,
    count: usize,
) -> Result<usize, BoardError> {
    match natural(text) {
        Some(number) if (1..=count as u64).contains(&number) => Ok(number as usize - 1),
        _ => Err(position.error(&format!("a {name} from 1 to {count}"), &excerpt(text))),
    }
}

/// Classifies an entry's real and imaginary parts. A pattern's entries have no value, and count as
/// 1.
fn parts_of_value(
    parts: &[(&str, Position)],
    options: &ReadOptions,
) -> Result<Vec<Field>, BoardError> {
    let classify = |(part, &(original, position)): (usize, &(&str, Position))| {
        // Fortran writes an exponent with D.
        let text = original.replace(['d', 'D'], "e");
        let word = match Word::of_number(&text)
            .or(Some(Word::of(&text)).filter(|word| word.is_in(Symbols::Bits)))
        {
            // An imaginary 1 is not the cell 1.
            Some(Word::Cell(_, true)) if part == 1 => Word::Number,
            Some(word) => word.or_chosen(&text, options),
            None => return Err(position.error("a number", &excerpt(original))),
        };
        Ok(Field { text, word, column: position.column })
    };
    let implied = [("1", start_of(1))];
    if parts.is_empty() { &implied } else { parts }.iter().enumerate().map(classify).collect()
}

/// Returns an entry's real and imaginary parts as floats.
fn value(parts: &[Field], line: &Line, options: &ReadOptions) -> Result<[f64; 2], BoardError> {
    let mut value = [0.0; 2];
    for (part, field) in value.iter_mut().zip(parts) {
        if Converter::new(options, Some(Symbols::Bits)).convert(field, line.number)? {
            // A tiny number must not round to 0.
            let rounded: f64 =
                if field.word == Word::Number { field.text.parse().unwrap_or(1.0) } else { 1.0 };
            *part = rounded.abs().max(f64::MIN_POSITIVE).copysign(rounded);
        }
    }
    Ok(value)
}

fn weight(parts: &[Field], line: &Line, reader: &mut WeightReader) -> Result<BigInt, BoardError> {
    match parts {
        [_, Field { word: Word::Number, column, .. }] => {
            Err(Position { line: line.number, column: *column }
                .error("an integer", "a complex value"))
        }
        [Field { word: Word::Cell(_, false), .. }, ..] => Ok(BigInt::ZERO),
        _ => reader.read(&parts[0], line.number),
    }
}
