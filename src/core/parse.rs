//! Reads a [`ConstBoard`] from text, and places each fault.

use crate::board::ConstBoard;
use crate::error::{Error, ParseError};
use crate::sizes::MAX_CONST_SIDE;
use crate::symbols::{Cursor, Symbol};
use crate::text::Text;

impl ConstBoard {
    /// Reads one row a line: `#` and `.`, or `1` and `0`, packed or with blanks between all cells.
    ///
    /// # Panics
    ///
    /// Where [`try_parse`](Self::try_parse) returns an error. In a constant, that is a compile
    /// error with the line, the column and the character.
    #[track_caller]
    pub const fn parse(text: &str) -> Self {
        or_panic(lines(text))
    }

    /// Like [`parse`](Self::parse), but returns an error for bad input.
    ///
    /// # Errors
    ///
    /// If the board is malformed or too large.
    pub const fn try_parse(text: &str) -> Result<Self, ParseError> {
        lines(text)
    }

    /// Reads each string as [`parse`](Self::parse) reads a line.
    ///
    /// # Panics
    ///
    /// If the board is malformed or too large.
    #[track_caller]
    pub const fn from_rows(rows: &[&str]) -> Self {
        or_panic(strings(rows))
    }
}

#[inline]
#[track_caller]
pub const fn or_panic(parsed: Result<ConstBoard, ParseError>) -> ConstBoard {
    match parsed {
        Ok(board) => board,
        Err(error) => panic!("{}", error.message().as_str()),
    }
}

/// An n×n board in the format of `count`.
#[inline]
pub const fn square(text: &str, n: usize) -> Result<ConstBoard, ParseError> {
    let mut text = Text::new(text, 1);
    let (mut board, mut cursor) = (ConstBoard::holes(n, n), Cursor::new(n, n));
    while let Some(character) = text.peek() {
        match cursor.feed(Symbol::of(character)) {
            Ok(Some((row, column))) => board.masks[row] |= 1 << column,
            Ok(None) => {}
            Err(error) => return Err(text.fault(error.with_message())),
        }
        text.pass(character);
    }
    if cursor.is_complete() {
        Ok(board)
    } else {
        Err(text.fault(Error::TooFewCells.with_message()))
    }
}

/// One row a line. Only forms that `chess_count::Board` reads as the same board are taken.
const fn lines(text: &str) -> Result<ConstBoard, ParseError> {
    let (mut text, mut reader) = (Text::new(text, 1), Reader::NEW);
    let mut has_ended = false;
    while text.peek().is_some() {
        let indent = text.skip_blanks();
        if text.is_at_line_end() {
            has_ended = reader.board.rows > 0;
        } else if has_ended {
            return Err(text.fault((Error::TooManyCells, "a row follows an empty line")));
        } else if let Err(error) = reader.row(&mut text, indent) {
            return Err(error);
        }
        if let Some(line_end) = text.peek() {
            text.pass(line_end);
        }
    }
    if reader.board.rows == 0 {
        return Err(text.fault((Error::TooFewCells, "the board has no cell")));
    }
    Ok(reader.board)
}

/// One row a string.
const fn strings(rows: &[&str]) -> Result<ConstBoard, ParseError> {
    let mut reader = Reader::NEW;
    while reader.board.rows < rows.len() {
        let mut text = Text::new(rows[reader.board.rows], reader.board.rows + 1);
        text.skip_blanks();
        if let Err(error) = reader.row(&mut text, 0) {
            return Err(error);
        }
        if text.peek().is_some() {
            return Err(text.fault((Error::RaggedRow, "each string must be one row")));
        }
    }
    Ok(reader.board)
}

struct Reader {
    board: ConstBoard,
    /// Whether the first cell was 1 or 0, and the tabs before it.
    has_digits: bool,
    indent: usize,
}

impl Reader {
    const NEW: Self = Self { board: ConstBoard::holes(0, 0), has_digits: false, indent: 0 };

    /// Reads up to the end of the line. `indent` tabs came before it.
    const fn row(&mut self, text: &mut Text<'_>, indent: usize) -> Result<(), ParseError> {
        const RAGGED: (Error, &str) = (Error::RaggedRow, "every row must be as long as the first");
        let row = self.board.rows;
        if row == 0 {
            (self.has_digits, self.indent) = (matches!(text.peek(), Some('0' | '1')), indent);
        }
        let (mut column, mut gaps, mut is_empty_field) = (0, 0, indent != self.indent);
        while let (Some(character), false) = (text.peek(), text.is_at_line_end()) {
            let usable = match (self.has_digits, character, Symbol::of(character)) {
                (true, '1', _) | (false, _, Symbol::Usable) => true,
                (true, '0', _) | (false, _, Symbol::Hole) => false,
                _ => return Err(text.fault((Error::ForeignCharacter, CELLS))),
            };
            if is_empty_field || (gaps != 0 && gaps != column) {
                return Err(text.fault((Error::RaggedRow, "the cells are spaced unevenly")));
            } else if row > 0 && column == self.board.columns {
                return Err(text.fault(RAGGED));
            } else if row == MAX_CONST_SIDE || column == MAX_CONST_SIDE {
                return Err(text.fault(Error::TooLarge.with_message()));
            }
            self.board.masks[row] |= (usable as u16) << column;
            column += 1;

            text.pass(character);
            let after_cell = text.column;
            is_empty_field = text.skip_blanks() > 1;
            gaps += (text.column != after_cell) as usize;
        }
        if row > 0 && column != self.board.columns {
            return Err(text.fault(RAGGED));
        } else if row == MAX_CONST_SIDE {
            return Err(text.fault(Error::TooLarge.with_message()));
        }
        (self.board.rows, self.board.columns) = (row + 1, column);
        Ok(())
    }
}

const CELLS: &str = "the cells must all be '#' and '.', or all 1 and 0";
