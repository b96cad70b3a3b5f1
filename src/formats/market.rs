//! The Matrix Market format: a banner, comments, a size, and one entry a line.

use std::collections::HashMap;

use chess_count_engine::matrix::{Grid, MAX_SIDE, bits};

use super::lines::{Line, Lines, is_gap};
use super::reading::Reading;
use super::shown::excerpt;
use super::source::Position;
use super::words::{Choices, PATTERN, Pair, Word, natural};
use crate::error::BoardError;

pub fn is_banner(line: &Line) -> bool {
    let text = line.text.trim_start().strip_prefix('%').unwrap_or("").trim_start_matches('%');
    text.get(..12).is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symmetry {
    General,
    /// Each entry stands for its mirror image too, whose two parts have these signs.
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

    /// The cells that an array gives, in its order.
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
    choices: &Choices,
) -> Result<Reading, BoardError> {
    let Some(format) = Format::of(banner) else {
        let expected = "a banner such as '%%MatrixMarket matrix coordinate pattern general'";
        return Err(banner.error(expected, "another kind"));
    };
    if format.symmetry == SKEW && !choices.pattern {
        return Err(
            banner.error("a matrix of 1 and 0", &format!("a skew-symmetric one; {PATTERN}"))
        );
    }
    let (rows, columns, entries) = size(&format, lines)?;
    let mut grid = Grid::new(rows, columns);
    // Entries that are given twice are summed. Those that are not here are 1 or 0, as in the grid.
    let mut weights: HashMap<(usize, usize), [f64; 2]> = HashMap::new();
    let mut zeros: Option<(u64, usize)> = None;
    let mut in_order = format.array_cells(rows, columns);

    for entry in 1..=entries {
        let Some(line) = next_data(lines)? else {
            return Err(lines.source.unexpected(&format!("entry {entry} of {entries}"), None));
        };
        let fields = fields(&line);
        let coordinates = if format.has_coordinates { 2 } else { 0 };
        if fields.len() != coordinates + format.parts {
            let expected = format!("an entry of {} numbers", coordinates + format.parts);
            return Err(line.error(&expected, &excerpt(&line.text)));
        }
        let (row, column) = match &fields[..coordinates] {
            [row, column] => (index(row, "row", rows)?, index(column, "column", columns)?),
            _ => in_order.next().expect("an array has as many entries as cells"),
        };
        let mut value = value(&fields[coordinates..], choices)?;
        let mut cell = (row, column);
        if let Symmetry::Mirrored(signs) = format.symmetry
            && row < column
        {
            (cell, value) =
                ((column, row), [0, 1].map(|part| value[part] * f64::from(signs[part])));
        }
        let before = weights.remove(&cell).unwrap_or([f64::from(grid.get(row, column)), 0.0]);
        let sum = [0, 1].map(|part| before[part] + value[part]);
        if sum == [0.0; 2] && format.has_coordinates {
            zeros.get_or_insert((line.number, 0)).1 += 1;
        } else if sum != [0.0; 2] && sum != [1.0, 0.0] && format.has_coordinates {
            if !choices.pattern {
                return Err(line.error(
                    "1 or 0",
                    &format!("a sum of 2, as this entry came before; {PATTERN}"),
                ));
            }
            weights.insert(cell, sum);
        }
        let mirror = (format.symmetry != Symmetry::General).then_some((column, row));
        for (row, column) in mirror.into_iter().chain([(row, column)]) {
            if sum == [0.0; 2] {
                bits::remove(grid.row_mut(row), column)
            } else {
                grid.insert(row, column)
            }
        }
    }
    if let Some(line) = next_data(lines)? {
        return Err(line.error(&format!("only the {entries} entries declared"), "more"));
    }
    // Some programs count every stored entry as part of the pattern.
    let notice = zeros
        .map(|(line, count)| (line, format!("took the entries of 0 for holes ({count} in all)")));
    Ok(Reading { notices: notice.into_iter().collect(), ..Reading::new(grid) })
}

/// The rows, the columns and the number of entries.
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
    let place = |word: &str| {
        let before = &line.text[..word.as_ptr().addr() - line.text.as_ptr().addr()];
        Position { line: line.number, column: 1 + before.chars().count() as u64 }
    };
    line.text
        .trim_end_matches(is_gap)
        .split_whitespace()
        .take(5)
        .map(|word| (word, place(word)))
        .collect()
}

fn index(&(text, place): &(&str, Position), name: &str, count: usize) -> Result<usize, BoardError> {
    match natural(text) {
        Some(number) if (1..=count as u64).contains(&number) => Ok(number as usize - 1),
        _ => Err(place.error(&format!("a {name} from 1 to {count}"), &excerpt(text))),
    }
}

/// The real and the imaginary part. No number but 0 rounds to 0.
fn value(parts: &[(&str, Position)], choices: &Choices) -> Result<[f64; 2], BoardError> {
    let mut value = [1.0, 0.0];
    for (part, &(text, place)) in parts.iter().enumerate() {
        value[part] = match Word::of(text) {
            Word::Cell(Pair::Bits, one) if part == 0 || !one => f64::from(one),
            Word::Cell(Pair::Bits, _) | Word::Number if choices.pattern => {
                let rounded: f64 = text.parse().unwrap_or(1.0);
                rounded.abs().max(f64::MIN_POSITIVE).copysign(rounded)
            }
            Word::Cell(Pair::Bits, _) | Word::Number => {
                return Err(Word::Number.error(text, place, PATTERN));
            }
            _ => return Err(place.error("a number", &excerpt(text))),
        };
    }
    Ok(value)
}
