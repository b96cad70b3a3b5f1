//! A bare board: one row a line, as people draw it or as programs save a 0/1 matrix.
//!
//! A line is cut into fields at blanks, commas and semicolons. Text that could mean two different
//! boards is refused.

use std::io::Read;

use chess_count_core::internal::Symbol;

use super::source::{ReadError, Source};
use crate::grid::{Grid, MAX_SIDE};

/// Reads the one board that is the whole of the input.
pub fn read_board(reader: impl Read) -> Result<Grid, ReadError> {
    let mut reader = Reader { source: Source::new(reader), alphabet: None, indent: None };
    let mut rows: Vec<Vec<bool>> = Vec::new();
    let (mut last_line, mut spacing) = (0, None);
    while reader.source.peek()?.is_some() {
        let place = reader.source.place();
        let row = reader.line()?;
        if row.is_empty() {
            continue;
        }
        if let Some(first) = rows.first() {
            if row.len() != first.len() {
                let expected = format!("a row as long as the first ({})", first.len());
                return Err(place.error(&expected, &format!("one of length {}", row.len())));
            }
            // Double spacing is harmless, but a lone gap may part two boards.
            if *spacing.get_or_insert(place.line - last_line) != place.line - last_line {
                return Err(place.error("one board", "rows parted by an empty line"));
            }
        }
        if rows.len() == MAX_SIDE {
            return Err(ReadError::TooLarge(place));
        }
        last_line = place.line;
        rows.push(row);
    }
    let Some(first) = rows.first() else { return Err(reader.source.unexpected("a board", None)) };
    Ok(Grid::from_fn(rows.len(), first.len(), |row, column| rows[row][column]))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Alphabet {
    Marks,
    Digits,
}

/// What lies before, between or after the fields of a line.
#[derive(Default)]
struct Gap {
    tabs: usize,
    /// The first comma or semicolon.
    separator: Option<char>,
    /// Whether another follows it.
    repeated: bool,
}

struct Reader<R> {
    source: Source<R>,
    /// The alphabet of the first field, and the tabs before it.
    alphabet: Option<Alphabet>,
    indent: Option<usize>,
}

impl<R: Read> Reader<R> {
    /// The cells of one line, which may have none.
    fn line(&mut self) -> Result<Vec<bool>, ReadError> {
        let mut row: Vec<bool> = Vec::new();
        let mut separator: Option<Option<char>> = None;
        let mut packed = false;
        loop {
            let gap_place = self.source.place();
            let gap = self.gap()?;
            match self.source.peek()? {
                None => return Ok(row),
                Some(end) if Symbol::of(end) == Symbol::LineEnd => {
                    self.source.pass(end);
                    return Ok(row);
                }
                Some(_) => {}
            }

            // A spreadsheet saves an empty cell as nothing, which would shift the cells after it.
            let first = row.is_empty();
            let skips_a_field = if first {
                gap.separator.is_some() || *self.indent.get_or_insert(gap.tabs) != gap.tabs
            } else {
                gap.repeated || gap.tabs > 1
            };
            if skips_a_field {
                return Err(gap_place.error("a cell in every field", "an empty field"));
            }
            // "1,0;0,1" may be two rows, or have decimal commas.
            if !first && *separator.get_or_insert(gap.separator) != gap.separator {
                return Err(gap_place.error("one kind of separator in a row", "a second kind"));
            }

            let (place, before) = (self.source.place(), row.len());
            self.field(&mut row)?;
            if row.len() > MAX_SIDE {
                return Err(ReadError::TooLarge(place));
            }
            // "10 11" may be two numbers, and "#.,.#" two rows.
            packed |= row.len() > before + 1;
            let is_matrix = gap.separator.is_some() || self.alphabet == Some(Alphabet::Digits);
            if packed && !first && is_matrix {
                return Err(place.error("one cell in each field of the row", "a longer field"));
            }
        }
    }

    fn gap(&mut self) -> Result<Gap, ReadError> {
        let mut gap = Gap::default();
        while let Some(character) = self.source.peek()? {
            match character {
                ',' | ';' => gap.repeated |= gap.separator.replace(character).is_some(),
                '\t' => gap.tabs += 1,
                _ if Symbol::of(character) == Symbol::Blank => {}
                _ => break,
            }
            self.source.pass(character);
        }
        Ok(gap)
    }

    /// Adds the cells of one field to `row`.
    fn field(&mut self, row: &mut Vec<bool>) -> Result<(), ReadError> {
        const EXPECTED: &str = "'#' and '.', or 1 and 0";
        let place = self.source.place();
        let mut text = String::new();
        while let Some(character) = self.source.peek()? {
            match (Symbol::of(character), character) {
                (Symbol::Blank | Symbol::LineEnd, _) | (_, ',' | ';') => break,
                (Symbol::Usable, _) => text.push('#'),
                (Symbol::Hole, _) => text.push('.'),
                (_, '0'..='9' | '"') => text.push(character),
                (_, 'e' | 'E' | '+' | '-') if text.starts_with(['0', '1']) => text.push(character),
                _ => return Err(self.source.unexpected(EXPECTED, Some(character))),
            }
            if text.len() > MAX_SIDE + "\"\"".len() {
                return Err(ReadError::TooLarge(place));
            }
            self.source.pass(character);
        }

        let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let text = quoted.filter(|inner| !inner.is_empty()).unwrap_or(&text);
        let cells = without_zero_fraction(text);
        let alphabet = if cells.bytes().all(|byte| b"#.".contains(&byte)) {
            Some(Alphabet::Marks)
        } else {
            cells.bytes().all(|byte| b"10".contains(&byte)).then_some(Alphabet::Digits)
        };
        if alphabet.is_none() || self.alphabet.is_some_and(|first| Some(first) != alphabet) {
            let expected = match self.alphabet {
                None => EXPECTED,
                Some(Alphabet::Marks) => "'#' or '.'",
                Some(Alphabet::Digits) => "1 or 0",
            };
            return Err(place.error(expected, &format!("'{text:.40}'")));
        }
        self.alphabet = alphabet;
        row.extend(cells.bytes().map(|byte| b"#1".contains(&byte)));
        Ok(())
    }
}

/// Turns `1.`, `1.0`, `1E+00` or `1.000e+00` into `1`, and likewise for 0. Other text stays.
fn without_zero_fraction(text: &str) -> &str {
    let Some((whole @ ("0" | "1"), rest)) = text.split_at_checked(1) else { return text };
    let exponent = rest.strip_prefix('.').map_or(rest, |fraction| fraction.trim_start_matches('0'));
    let is_zero = match exponent.strip_prefix(['e', 'E']) {
        Some(power) => power.parse() == Ok(0),
        None => exponent.is_empty(),
    };
    if is_zero { whole } else { text }
}
