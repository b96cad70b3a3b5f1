//! A matrix in brackets, as Python, JSON, NumPy, SageMath, MATLAB and Mathematica print it.
//!
//! Cells are one or two brackets deep. A closing bracket or a semicolon ends a row. If cells are
//! one bracket deep, a line end or a quoted row such as '##.' also ends a row, and another
//! bracketed group may follow. The whole matrix may be on one long line, so it is read one word at
//! a time.

use std::io::Read;

use chess_count_core::internal::Symbol;
use chess_count_engine::matrix::{Grid, MAX_SIDE};

use super::cell::{CELLS, Field};
use super::cells::Cells;
use super::code;
use super::dtype::Values;
use super::lines::{Line, Lines, is_opening, is_space};
use super::options::ReadOptions;
use super::reading::{NoticeKind, Reading};
use super::shown::{could_be_either, excerpt};
use super::source::{Position, Source};
use super::weight::{MAX_DIGITS, Notation};
use super::word::is_made_of;
use crate::error::BoardError;

const MAX_DEPTH: usize = 2;
/// Enough for the longest weight, or for a quoted row of full-width cells.
const MAX_WORD_BYTES: usize = 4 * MAX_SIDE;

/// Reads the matrix whose first brackets end `opening`, and the rest of its last line.
pub fn read(
    opening: &Line,
    lines: &mut Lines<'_>,
    options: &ReadOptions,
) -> Result<Reading, BoardError> {
    code::check_prefix(opening)?;
    let mut matrix = Matrix::new(opening, lines.source.position(), options)?;
    let last_line = matrix.read(&mut lines.source)?;
    let values = std::mem::take(&mut matrix.values);
    let reading = matrix.finish(opening)?;

    lines.may_open_matrix = false;
    let rest = if lines.source.position().line == last_line { lines.next()? } else { None };
    let suffix =
        rest.unwrap_or(Line { number: last_line, text: String::new(), opens_matrix: false });
    let keeps_values = |name: &str| values.fit(name, options.has_weights());
    code::check_suffix(opening, &suffix, is_flat(opening, &reading.grid), &keeps_values)?;
    Ok(reading)
}

/// Whether the matrix was a single list of cells, to which the surrounding code might give another
/// shape.
pub fn is_flat(opening: &Line, grid: &Grid) -> bool {
    let before = opening.text.trim_end().strip_suffix(is_opening).unwrap_or("");
    grid.rows() == 1 && !before.trim_end().ends_with(['[', '{'])
}

struct Matrix<'a> {
    options: &'a ReadOptions,
    cells: Cells<'a>,
    values: Values,
    /// The shape of the rows that have ended.
    rows: usize,
    columns: usize,
    /// Whether the latest bracket has had no cell yet.
    is_empty: bool,
    /// The cells in the current row so far, and where it starts.
    row_length: usize,
    position: Position,
    /// The closing brackets still to come.
    open: Vec<char>,
    /// How deep the cells lie.
    depth: Option<usize>,
}

impl<'a> Matrix<'a> {
    /// Starts a matrix inside the brackets that end `opening`.
    fn new(
        opening: &Line,
        position: Position,
        options: &'a ReadOptions,
    ) -> Result<Self, BoardError> {
        let mut matrix = Self {
            options,
            cells: Cells::new(MAX_SIDE, MAX_SIDE, Notation::Brackets, options)?,
            values: Values::default(),
            rows: 0,
            columns: 0,
            is_empty: true,
            row_length: 0,
            position,
            open: Vec::new(),
            depth: None,
        };
        let prefix = code::before_brackets(&opening.text);
        let mut brackets = &opening.text[prefix.len()..];
        if !prefix.is_empty() {
            // The parenthesis of a call is no part of the matrix.
            brackets = brackets.trim_start_matches(['(', ' ']);
        }
        for bracket in brackets.chars().filter(|&character| is_opening(character)) {
            matrix.open(bracket, position)?;
        }
        Ok(matrix)
    }

    fn finish(mut self, opening: &Line) -> Result<Reading, BoardError> {
        if self.rows == 0 {
            return Err(opening.error(CELLS, "empty brackets"));
        }
        self.cells.keep(&Vec::from_iter(0..self.rows), &Vec::from_iter(0..self.columns))?;
        let hole_words = self.cells.describe_hole_words();
        let mut reading = self.cells.finish()?;
        if let Some(remark) = hole_words {
            reading.add_notice(NoticeKind::Summary, opening.number, remark);
        }
        Ok(reading)
    }

    /// Reads to the end of the matrix, and returns the line of its last closing bracket.
    fn read(&mut self, source: &mut Source<impl Read>) -> Result<u64, BoardError> {
        let mut may_take_comma = false;
        let mut last_line = 0;
        loop {
            let position = source.position();
            let next = source.peek()?;
            let Some(&closing) = self.open.last() else {
                // SageMath prints each row as a group of its own.
                let is_between = |symbol: Symbol| self.depth == Some(1) && symbol.is_whitespace();
                match source.skip(is_between)? {
                    Some(',') if self.depth == Some(1) => source.advance(','),
                    Some(bracket @ ('[' | '{')) if self.depth == Some(1) => {
                        self.open(bracket, source.position())?;
                        source.advance(bracket);
                    }
                    _ => return Ok(last_line),
                }
                may_take_comma = false;
                continue;
            };
            let character = match next {
                Some(comma @ (',' | '，')) => {
                    if !std::mem::take(&mut may_take_comma) {
                        return Err(position.error("a cell in every field", "an empty field"));
                    }
                    comma
                }
                Some(bracket) if is_opening(bracket) => {
                    self.open(bracket, position)?;
                    may_take_comma = false;
                    bracket
                }
                Some(bracket) if bracket == closing => {
                    if self.is_empty {
                        return Err(position.error(CELLS, "empty brackets"));
                    }
                    self.end_row()?;
                    self.open.pop();
                    last_line = position.line;
                    may_take_comma = true;
                    bracket
                }
                None | Some(']' | '}' | ')') => {
                    return Err(source.unexpected(&format!("'{closing}'"), next));
                }
                Some(end @ (';' | '\n' | '\r')) => {
                    if end == ';' || self.open.len() == 1 {
                        self.end_row()?;
                    }
                    end
                }
                Some(space) if is_space(space) => space,
                Some(_) => {
                    self.word(source)?;
                    may_take_comma = true;
                    continue;
                }
            };
            source.advance(character);
        }
    }

    fn open(&mut self, bracket: char, position: Position) -> Result<(), BoardError> {
        if self.open.len() == self.depth.unwrap_or(MAX_DEPTH) {
            return Err(position.error("a list of rows", "brackets that nest deeper"));
        }
        self.is_empty = true;
        self.open.push(match bracket {
            '[' => ']',
            '{' => '}',
            _ => ')',
        });
        Ok(())
    }

    fn word(&mut self, source: &mut Source<impl Read>) -> Result<(), BoardError> {
        let position = source.position();
        let text = read_word(source)?;
        if *self.depth.get_or_insert(self.open.len()) != self.open.len() {
            return Err(position.error("a row in brackets", &excerpt(&text)));
        }
        if self.row_length == 0 {
            self.position = position;
        }

        let unquote = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
        let quoted = unquote('"').or_else(|| unquote('\''));
        let is_row = quoted.is_some() && self.open.len() == 1 && self.row_length == 0;
        let text = quoted.unwrap_or(&text);
        let is_packed =
            is_row && !text.is_empty() && (is_made_of(text, "#.") || is_made_of(text, "10"));
        if is_packed && self.options.has_weights() && text.len() > 1 && text.starts_with('1') {
            let found = could_be_either(text);
            return Err(position.error("one weight or a row of cells", &found));
        }
        let cells: Vec<&str> =
            if is_packed { text.matches(|_| true).collect() } else { vec![text] };
        for cell in cells {
            if self.rows.max(self.row_length) == MAX_SIDE {
                return Err(BoardError::TooLarge);
            }
            let field = Field::new(cell, position, self.options);
            self.cells.put(self.rows, self.row_length, field)?;
            self.values.add(field, quoted.is_some());
            self.row_length += 1;
        }
        self.is_empty = false;
        if is_row && self.row_length > 1 { self.end_row() } else { Ok(()) }
    }

    fn end_row(&mut self) -> Result<(), BoardError> {
        let length = std::mem::take(&mut self.row_length);
        if length == 0 {
            return Ok(());
        } else if self.rows > 0 && length != self.columns {
            return Err(self.position.ragged(self.columns, length));
        }
        self.rows += 1;
        self.columns = length;
        Ok(())
    }
}

/// Reads up to the next space, separator or bracket.
fn read_word(source: &mut Source<impl Read>) -> Result<String, BoardError> {
    let position = source.position();
    let mut text = String::new();
    while let Some(character) = source.peek()?
        && !Symbol::of(character).is_whitespace()
        && !",，;[]{}()".contains(character)
    {
        if text.len() > MAX_WORD_BYTES {
            if text.starts_with(['"', '\'']) && is_made_of(&text[1..], "#.10") {
                return Err(BoardError::TooLarge);
            }
            let expected = format!("a cell or a number of at most {MAX_DIGITS} digits");
            return Err(position.error(&expected, &format!("a longer one: {}", excerpt(&text))));
        }
        text.push(character);
        source.advance(character);
    }
    Ok(text)
}
