//! A matrix in brackets, as Python, JSON, NumPy, SageMath, MATLAB and Mathematica print it.
//!
//! Cells lie one or two brackets deep. A closing bracket or a semicolon ends a row. One deep, so
//! does the end of a line or of a quoted row, and a further group may follow. The text may be one
//! long line, so it is read a word at a time.

use std::io::Read;

use chess_count_core::internal::Symbol;

use super::fields::is_blank;
use super::lines::{Line, Lines, is_opening};
use super::shown::excerpt;
use super::source::{Place, Source};
use super::words::{CELLS, Cells, Packing, Rows, Word};
use crate::error::BoardError;
use chess_count_engine::matrix::{Grid, MAX_SIDE};

const MAX_DEPTH: usize = 2;

/// Reads the matrix whose first brackets end `opening`, and the rest of its last line.
pub fn read(opening: Line, lines: &mut Lines<impl Read>, cells: Cells) -> Result<Grid, BoardError> {
    let lead = opening.text.trim_end_matches(|last| is_opening(last) || is_blank(last));
    let brackets = &opening.text[lead.len()..];
    // The parenthesis of a call is no part of the matrix.
    let brackets = if lead.is_empty() { brackets } else { brackets.trim_start_matches(['(', ' ']) };
    let place = lines.source.place();
    let mut matrix = Matrix {
        cells,
        rows: Rows::default(),
        row: Vec::new(),
        place,
        open: Vec::new(),
        depth: None,
    };
    for bracket in brackets.chars().filter(|&character| is_opening(character)) {
        matrix.open(bracket, place)?;
    }
    let last_line = matrix.read(&mut lines.source)?;

    if lines.source.place().line == last_line
        && let Some(tail) = lines.next()?
    {
        let text = tail.text.trim_matches(|end| is_blank(end) || ",;".contains(end));
        if !text.is_empty() && (lead.is_empty() || text.contains(['[', ']', '{'])) {
            return Err(tail.error("nothing after the last bracket", &excerpt(text)));
        }
    }
    let grid = matrix.rows.grid();
    if grid.rows() == 0 { Err(opening.error(CELLS, "empty brackets")) } else { Ok(grid) }
}

struct Matrix {
    cells: Cells,
    rows: Rows,
    /// The row so far, and where it starts.
    row: Vec<bool>,
    place: Place,
    /// The closing brackets still to come.
    open: Vec<char>,
    /// How deep the cells lie.
    depth: Option<usize>,
}

impl Matrix {
    /// Gives the line of the last closing bracket.
    fn read(&mut self, source: &mut Source<impl Read>) -> Result<u64, BoardError> {
        let (mut may_take_comma, mut last_line) = (false, 0);
        loop {
            let (place, next) = (source.place(), source.peek()?);
            let Some(&closing) = self.open.last() else {
                // SageMath prints each row as a group of its own.
                let is_between = |symbol: Symbol| self.depth == Some(1) && symbol.is_gap();
                match source.skip(is_between)? {
                    Some(',') if self.depth == Some(1) => source.pass(','),
                    Some(bracket @ ('[' | '{')) if self.depth == Some(1) => {
                        self.open(bracket, source.place())?;
                        source.pass(bracket);
                    }
                    _ => return Ok(last_line),
                }
                may_take_comma = false;
                continue;
            };
            let character = match next {
                Some(comma @ (',' | '，')) => {
                    if !std::mem::take(&mut may_take_comma) {
                        self.cells.single(Word::Empty, "", place)?;
                    }
                    comma
                }
                Some(bracket) if is_opening(bracket) => {
                    self.open(bracket, place)?;
                    may_take_comma = false;
                    bracket
                }
                Some(bracket) if bracket == closing => {
                    self.end_row()?;
                    self.open.pop();
                    last_line = place.line;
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
                Some(blank) if is_blank(blank) => blank,
                Some(_) => {
                    self.word(source)?;
                    may_take_comma = true;
                    continue;
                }
            };
            source.pass(character);
        }
    }

    fn open(&mut self, bracket: char, place: Place) -> Result<(), BoardError> {
        if self.open.len() == self.depth.unwrap_or(MAX_DEPTH) {
            return Err(place.error("a list of rows", "brackets that nest deeper"));
        }
        self.open.push(match bracket {
            '[' => ']',
            '{' => '}',
            _ => ')',
        });
        Ok(())
    }

    fn word(&mut self, source: &mut Source<impl Read>) -> Result<(), BoardError> {
        let (place, mut text) = (source.place(), String::new());
        let is_inside = |&next: &char| !Symbol::of(next).is_gap() && !",，;[]{}()".contains(next);
        while let Some(character) = source.peek()?.filter(is_inside) {
            if text.len() > 4 * MAX_SIDE {
                return Err(BoardError::TooLarge);
            }
            text.push(character);
            source.pass(character);
        }
        if *self.depth.get_or_insert(self.open.len()) != self.open.len() {
            return Err(place.error("a row in brackets", &excerpt(&text)));
        }
        if self.row.is_empty() {
            self.place = place;
        }

        let unquote = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
        let quoted = unquote('"').or_else(|| unquote('\''));
        let is_row = quoted.is_some() && self.open.len() == 1 && self.row.is_empty();
        let packing = if is_row { Packing::Any } else { Packing::None };
        self.cells.push(quoted.unwrap_or(&text), place, packing, &mut self.row)?;
        if self.row.len() > MAX_SIDE {
            return Err(BoardError::TooLarge);
        }
        if is_row && self.row.len() > 1 { self.end_row() } else { Ok(()) }
    }

    fn end_row(&mut self) -> Result<(), BoardError> {
        let row = std::mem::take(&mut self.row);
        if row.is_empty() { Ok(()) } else { self.rows.push(row, self.place) }
    }
}
