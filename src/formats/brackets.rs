//! A matrix in brackets, as Python, JSON, NumPy, SageMath, MATLAB and Mathematica print it.
//!
//! Cells are one or two brackets deep. A closing bracket or a semicolon ends a row. If cells are
//! one bracket deep, a line end or a quoted row such as '##.' also ends a row, and another
//! bracketed group may follow. The whole matrix may be on one long line, so it is read one word at
//! a time.

use std::io::Read;

use chess_count_core::internal::Symbol;
use chess_count_engine::matrix::{Grid, MAX_SIDE};

use super::cell::{CELLS, Field, is_made_of};
use super::cells::Cells;
use super::lines::{Line, Lines, is_opening, is_space, start_of};
use super::options::ReadOptions;
use super::reading::Reading;
use super::shown::{could_be_either, excerpt};
use super::source::{Position, Source};
use crate::error::BoardError;

pub const ONE_LIST_A_ROW: &str = "what may be its shape; write one list for each row";
const MAX_DEPTH: usize = 2;

/// Reads the matrix whose first brackets end `opening`, and the rest of its last line.
pub fn read(
    opening: &Line,
    lines: &mut Lines<'_>,
    options: &ReadOptions,
) -> Result<Reading, BoardError> {
    let lead = opening.text.trim_end_matches(|last| is_opening(last) || is_space(last));
    let brackets = &opening.text[lead.len()..];
    // The parenthesis of a call is no part of the matrix.
    let brackets = if lead.is_empty() { brackets } else { brackets.trim_start_matches(['(', ' ']) };
    let position = lines.source.position();
    let mut matrix = Matrix {
        options,
        cells: Cells::new(MAX_SIDE, MAX_SIDE, None, options)?,
        rows: 0,
        columns: 0,
        row_length: 0,
        position,
        open: Vec::new(),
        depth: None,
        is_empty: true,
    };
    for bracket in brackets.chars().filter(|&character| is_opening(character)) {
        matrix.open(bracket, position)?;
    }
    let last_line = matrix.read(&mut lines.source)?;
    if matrix.rows == 0 {
        return Err(opening.error(CELLS, "empty brackets"));
    }
    let [rows, columns] = [matrix.rows, matrix.columns].map(|count| Vec::from_iter(0..count));
    let reading = matrix.cells.select(&rows, &columns)?;
    let grid = &reading.grid;

    lines.may_open_matrix = false;
    let tail = if lines.source.position().line == last_line { lines.next()? } else { None };
    let text = tail
        .as_ref()
        .map_or("", |tail| tail.text.trim_matches(|end| is_space(end) || ",;".contains(end)));
    // Ignore comments, and settings such as dtype=int8. Any other numbers must be the matrix's
    // shape.
    let code = text.split(['#', '%']).next().unwrap_or("");
    let loose = code
        .split(',')
        .filter(|part| !part.contains(['=', ':']) && !code.contains("shape="))
        .collect::<Vec<&str>>()
        .join(",");
    let shape = [grid.rows(), grid.columns()].map(|side| side.to_string());
    let has_other_shape = has_numbers(&loose) && !numbers_in(&loose).eq(&shape);
    if !text.is_empty() && (lead.is_empty() || text.contains(['[', ']', '{']) || has_other_shape) {
        return Err(start_of(last_line).error("nothing after the last bracket", &excerpt(text)));
    }
    let may_have_shape = lead.ends_with(',') || code.contains('(');
    if is_flat(opening, grid) && (may_have_shape || has_numbers(lead) || has_numbers(code)) {
        return Err(opening.error("a flat list alone", ONE_LIST_A_ROW));
    }
    Ok(reading)
}

/// Whether the matrix was a single list of cells, to which the surrounding code might give another
/// shape.
pub fn is_flat(opening: &Line, grid: &Grid) -> bool {
    let before = opening.text.trim_end().strip_suffix(is_opening).unwrap_or("");
    opening.opens_matrix && grid.rows() == 1 && !before.trim_end().ends_with(['[', '{'])
}

pub fn has_numbers(text: &str) -> bool {
    numbers_in(text).next().is_some()
}

/// Returns the whole numbers in the text, except those that are part of a name.
fn numbers_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|next: char| !next.is_alphanumeric() && next != '_')
        .filter(|word| word.parse::<u64>().is_ok())
}

struct Matrix<'a> {
    options: &'a ReadOptions,
    cells: Cells<'a>,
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

impl Matrix<'_> {
    /// Reads to the end of the matrix, and returns the line of its last closing bracket.
    fn read(&mut self, source: &mut Source<impl Read>) -> Result<u64, BoardError> {
        let (mut may_take_comma, mut last_line) = (false, 0);
        loop {
            let (position, next) = (source.position(), source.peek()?);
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
        let (position, mut text) = (source.position(), String::new());
        let is_inside =
            |&next: &char| !Symbol::of(next).is_whitespace() && !",，;[]{}()".contains(next);
        while let Some(character) = source.peek()?.filter(is_inside) {
            if text.len() > 4 * MAX_SIDE {
                return Err(BoardError::TooLarge);
            }
            text.push(character);
            source.advance(character);
        }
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
        if is_packed && self.options.weights && text.len() > 1 && text.starts_with('1') {
            let found = could_be_either(text);
            return Err(position.error("one weight or a row of cells", &found));
        }
        let cells: Vec<&str> =
            if is_packed { text.matches(|_| true).collect() } else { vec![text] };
        for cell in cells {
            if self.rows.max(self.row_length) == MAX_SIDE {
                return Err(BoardError::TooLarge);
            }
            let field = Field::new(cell, position.column, self.options);
            self.cells.put((self.rows, self.row_length), &field, position.line)?;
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
        (self.rows, self.columns) = (self.rows + 1, length);
        Ok(())
    }
}
