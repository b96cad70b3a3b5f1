//! The Matrix Market format: a banner, comments, a size, and one entry a line.

use std::io::Read;

use super::Reading;
use super::fields::{Delimiter, Field};
use super::lines::{Line, Lines};
use super::shown::excerpt;
use super::words::{Cells, Word, natural};
use crate::error::BoardError;
use chess_count_engine::matrix::{Grid, MAX_SIDE};

pub fn is_banner(line: &Line) -> bool {
    let text = line.text.trim_start().strip_prefix('%').unwrap_or("").trim_start_matches('%');
    text.get(..12).is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symmetry {
    General,
    /// Each entry stands for its mirror image too.
    Mirrored,
    /// The same with the sign changed, so an array leaves out the diagonal.
    Skew,
}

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
            "symmetric" | "hermitian" => Symmetry::Mirrored,
            "skew-symmetric" => Symmetry::Skew,
            _ => return None,
        };
        Some(Self { has_coordinates: layout == "coordinate", parts, symmetry })
    }

    /// The cells that an array gives, in its order.
    fn array_cells(&self, rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..columns).flat_map(move |column| {
            let first = match self.symmetry {
                Symmetry::General => 0,
                Symmetry::Mirrored => column,
                Symmetry::Skew => column + 1,
            };
            (first..rows).map(move |row| (row, column))
        })
    }
}

/// Reads to the end of the input.
pub fn read(
    banner: &Line,
    lines: &mut Lines<impl Read>,
    cells: Cells,
) -> Result<Reading, BoardError> {
    let Some(format) = Format::of(banner) else {
        let expected = "a banner such as '%%MatrixMarket matrix coordinate pattern general'";
        return Err(banner.error(expected, "another kind"));
    };
    if format.symmetry == Symmetry::Skew && !cells.pattern {
        let found = "a skew-symmetric one; --pattern takes any number but zero for a usable cell";
        return Err(banner.error("a matrix of 1 and 0", found));
    }
    let (rows, columns, entries) = size(&format, lines)?;
    let (mut grid, mut given) = (Grid::new(rows, columns), Grid::new(rows, columns));
    let mut zeros: Option<(u64, usize)> = None;
    let mut in_order = format.array_cells(rows, columns);

    for entry in 1..=entries {
        let Some(line) = next_data(lines)? else {
            return Err(lines.source.unexpected(&format!("entry {entry} of {entries}"), None));
        };
        let fields = Delimiter::Blanks.split(&line);
        let coordinates = if format.has_coordinates { 2 } else { 0 };
        if fields.len() != coordinates + format.parts {
            let expected = format!("an entry of {} numbers", coordinates + format.parts);
            return Err(line.error(&expected, &excerpt(&line.text)));
        }
        let (row, column) = match &fields[..coordinates] {
            [row, column] => (index(row, "row", rows)?, index(column, "column", columns)?),
            _ => in_order.next().expect("an array has as many entries as cells"),
        };
        // Readers differ on whether a repeated entry adds to the first.
        if given.get(row, column) {
            return Err(line.error("each entry once", "one that was given before"));
        }
        let usable = is_usable(&fields[coordinates..], cells)?;
        if format.has_coordinates && !usable {
            zeros.get_or_insert((line.number, 0)).1 += 1;
        }
        let mirror = (format.symmetry != Symmetry::General).then_some((column, row));
        for (row, column) in mirror.into_iter().chain([(row, column)]) {
            given.insert(row, column);
            if usable {
                grid.insert(row, column);
            }
        }
    }
    if let Some(line) = next_data(lines)? {
        return Err(line.error(&format!("only the {entries} entries declared"), "more"));
    }
    // Some programs count every stored entry as part of the pattern.
    let notice = zeros
        .map(|(line, count)| (line, format!("took the entries of 0 for holes ({count} in all)")));
    Ok(Reading { notices: notice.into_iter().collect(), ..grid.into() })
}

/// The rows, the columns and the number of entries.
fn size(format: &Format, lines: &mut Lines<impl Read>) -> Result<(usize, usize, u64), BoardError> {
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
fn next_data(lines: &mut Lines<impl Read>) -> Result<Option<Line>, BoardError> {
    loop {
        match lines.next()? {
            Some(line)
                if line.text.trim_start().chars().next().is_none_or(|c| "%`".contains(c)) => {}
            line => return Ok(line),
        }
    }
}

fn index(field: &Field<'_>, name: &str, count: usize) -> Result<usize, BoardError> {
    match natural(&field.text) {
        Some(number) if (1..=count as u64).contains(&number) => Ok(number as usize - 1),
        _ => Err(field.place.error(&format!("a {name} from 1 to {count}"), &excerpt(&field.text))),
    }
}

fn is_usable(value: &[Field<'_>], cells: Cells) -> Result<bool, BoardError> {
    let mut usable = value.is_empty();
    for (part, field) in value.iter().enumerate() {
        let word = match Word::of(&field.text) {
            Word::Mark(_) => Word::Text,
            // An imaginary part of 1 makes the number other than 1.
            Word::Bit(true) if part > 0 => Word::Weight,
            word => word,
        };
        usable |= cells.single(word, &field.text, field.place)?;
    }
    Ok(usable)
}
