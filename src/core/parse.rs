//! Reads a [`ConstBoard`] from text, and reports the position of any error.

use core::slice::from_mut;
use core::str::FromStr;

use crate::alignment::Alignment;
use crate::board::ConstBoard;
use crate::error::{Error, ParseError, attempt};
use crate::sizes::MAX_CONST_SIDE;
use crate::symbols::{Cursor, Symbol};
use crate::text::Text;

impl ConstBoard {
    /// Reads a board with one row on each line, written with `#` and `.` or with `1` and `0`.
    /// Either all the cells in a row are separated by spaces, or none are. A space is never a hole,
    /// so rows of only `#` must line up.
    ///
    /// # Panics
    ///
    /// If [`try_parse`](Self::try_parse) would return an error. In a constant, the panic is a
    /// compile error that shows the line, the column and the character.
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

    /// Creates a board from one string for each row, in the format of [`parse`](Self::parse).
    ///
    /// # Panics
    ///
    /// If the board is malformed or too large.
    #[track_caller]
    pub const fn from_rows(rows: &[&str]) -> Self {
        or_panic(strings(rows))
    }
}

impl FromStr for ConstBoard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        lines(text)
    }
}

#[inline]
#[track_caller]
const fn or_panic(parsed: Result<ConstBoard, ParseError>) -> ConstBoard {
    match parsed {
        Ok(board) => board,
        Err(error) => panic!("{}", error.message().as_str()),
    }
}

/// Like [`square`], but panics. If the text is a rectangle, the message says what can read it.
#[inline]
#[track_caller]
pub const fn square_or_panic(text: &str, n: usize) -> ConstBoard {
    const ADVICE: &str = "\nTo count a rectangle, use ConstBoard::parse(text), as in \
        const_assert_count!(ConstBoard::parse(text), k, expected)";
    match square(text, n) {
        Ok(board) => board,
        Err(error) => {
            let is_rectangle = matches!(lines(text), Ok(board) if board.rows != board.columns);
            panic!("{}", error.message().text(if is_rectangle { ADVICE } else { "" }).as_str())
        }
    }
}

/// Reads an n×n board in the format of `count`.
#[inline]
pub const fn square(text: &str, n: usize) -> Result<ConstBoard, ParseError> {
    let mut text = Text::new(text, 1);
    let board = attempt!(cells(&mut text, n));
    text.skip_whitespace();
    let Some(next) = text.peek() else { return Ok(board) };
    let is_cell = !matches!(Symbol::of(next), Symbol::Foreign);
    Err(text
        .error(if is_cell { Error::TooManyCells } else { Error::ForeignCharacter }.with_message()))
}

/// Reads an n×n board, and stops after its last cell.
#[inline]
pub const fn cells(text: &mut Text<'_>, n: usize) -> Result<ConstBoard, ParseError> {
    let mut board = ConstBoard::holes(n, n);
    let mut cursor = Cursor::new(n, n);
    // Take whole rows for as long as that is possible, and the rest one character at a time.
    while cursor.row < n {
        text.skip_whitespace();
        let cells = text.peek_cells();
        if cells.count < n {
            break;
        }
        board.masks[cursor.row] = cells.first(n) as u16;
        text.skip_cells(n);
        cursor.row += 1;
    }
    while !cursor.is_complete() {
        let Some(character) = text.peek() else {
            return Err(text.error(Error::TooFewCells.with_message()));
        };
        match cursor.feed(Symbol::of(character)) {
            Ok(Some((row, column))) => board.masks[row] |= 1 << column,
            Ok(None) => {}
            Err(error) => return Err(text.error(error.with_message())),
        }
        text.advance(character);
    }
    Ok(board)
}

/// Reads one row from each line. It accepts only text that `chess_count::Board` reads as the same
/// board.
const fn lines(text: &str) -> Result<ConstBoard, ParseError> {
    let mut text = Text::new(text, 1);
    let mut reader = RowReader::new(MAX_CONST_SIDE);
    let mut masks = [0; MAX_CONST_SIDE + 1];
    let mut has_ended = false;
    while let [_, ..] = text.rest {
        let indent = text.skip_spaces();
        if text.is_at_line_end() {
            has_ended = reader.rows > 0;
        } else if has_ended {
            return Err(text.error((Error::TooManyCells, "a row follows an empty line")));
        } else {
            let mask = from_mut(&mut masks[reader.rows]);
            attempt!(reader.row(&mut text, indent, mask));
        }
        text.skip_line_end();
    }
    if reader.rows == 0 {
        return Err(text.error((Error::TooFewCells, "the board has no cell")));
    }
    attempt!(reader.finish());
    Ok(ConstBoard::from_masks(masks.split_at(reader.rows).0, reader.columns))
}

/// Reads one row from each string.
const fn strings(rows: &[&str]) -> Result<ConstBoard, ParseError> {
    let mut masks = [0; MAX_CONST_SIDE + 1];
    let mut reader = RowReader::new(MAX_CONST_SIDE);
    while reader.rows < rows.len() {
        attempt!(reader.string(rows[reader.rows], from_mut(&mut masks[reader.rows])));
    }
    attempt!(reader.finish());
    Ok(ConstBoard::from_masks(masks.split_at(reader.rows).0, reader.columns))
}

/// Reads rows one at a time, and checks that all have the same length and use the same two symbols.
pub struct RowReader<'a> {
    /// The size so far.
    pub rows: usize,
    pub columns: usize,
    max_side: usize,
    /// Whether the first cell was a digit, and how many tabs came before it.
    has_digits: bool,
    indent: usize,
    /// It is kept for as long as every cell has been `#`.
    alignment: Option<Alignment<'a>>,
}

impl<'a> RowReader<'a> {
    pub const fn new(max_side: usize) -> Self {
        let alignment = Some(Alignment::START);
        Self { rows: 0, columns: 0, max_side, has_digits: false, indent: 0, alignment }
    }

    /// Checks the board as a whole, after its last row.
    pub const fn finish(&self) -> Result<(), ParseError> {
        match self.alignment {
            Some(Alignment { error: Some(error), .. }) => Err(error),
            _ => Ok(()),
        }
    }

    /// Reads a string that is one row, perhaps with its line end, and sets the bits of its usable cells.
    pub const fn string(&mut self, row: &'a str, bits: &mut [u64]) -> Result<(), ParseError> {
        let mut text = Text::new(row, self.rows + 1);
        text.skip_spaces();
        attempt!(self.row(&mut text, 0, bits));
        text.skip_line_end();
        match text.peek() {
            None => Ok(()),
            Some(_) => Err(text.error((Error::RaggedRow, "each string must be one row"))),
        }
    }

    /// Reads one row, up to the end of the line. `indent` is the number of tabs that came before
    /// it.
    const fn row(
        &mut self,
        text: &mut Text<'a>,
        indent: usize,
        bits: &mut [u64],
    ) -> Result<(), ParseError> {
        if self.rows == 0 {
            self.has_digits = matches!(text.rest, [b'0' | b'1', ..]);
            self.indent = indent;
        }
        let start = *text;
        let mut column = 0;
        // How many cells had spaces after them. It must be none or all.
        let mut gaps = 0;
        let mut follows_empty_field = indent != self.indent;
        while !text.is_at_line_end() {
            let cells = text.peek_cells();
            let is_plain = gaps == 0 && !follows_empty_field && !self.has_digits;
            if is_plain && cells.count > 0 && self.has_room_for(column, cells.count) {
                bits[column / 64] |= cells.first(cells.count) << (column % 64);
                column += cells.count;
                text.skip_cells(cells.count);
            } else {
                let is_uneven = follows_empty_field || (gaps != 0 && gaps != column);
                let is_usable = attempt!(self.cell(text, column, is_uneven));
                bits[column / 64] |= (is_usable as u64) << (column % 64);
                column += 1;
            }
            let after_cell = text.column;
            follows_empty_field = text.skip_spaces() > 1;
            gaps += (text.column != after_cell) as usize;
        }
        if self.rows > 0 && column != self.columns {
            return Err(text.error(RAGGED));
        } else if self.rows == self.max_side {
            return Err(text.error(Error::TooLarge.with_message()));
        }
        if let Some(alignment) = &mut self.alignment {
            if !self.has_digits && is_full(bits, column) {
                alignment.add(self.rows, &start, text);
            } else {
                self.alignment = None;
            }
        }
        self.rows += 1;
        self.columns = column;
        Ok(())
    }

    /// Whether this many more cells fit in the board, and in one word of the row's bits.
    const fn has_room_for(&self, column: usize, count: usize) -> bool {
        let width = if self.rows == 0 { self.max_side } else { self.columns };
        self.rows < self.max_side && column + count <= width && column % 64 + count <= 64
    }

    /// Reads one cell, and returns whether it is usable.
    const fn cell(
        &self,
        text: &mut Text<'_>,
        column: usize,
        is_uneven: bool,
    ) -> Result<bool, ParseError> {
        let Some(character) = text.peek() else { return Err(text.error(RAGGED)) };
        let is_usable = match (self.has_digits, character, Symbol::of(character)) {
            (true, '1', _) | (false, _, Symbol::Usable) => true,
            (true, '0', _) | (false, _, Symbol::Hole) => false,
            _ => return Err(text.error((Error::ForeignCharacter, CELLS))),
        };
        if is_uneven {
            return Err(text.error((Error::RaggedRow, "the cells are spaced unevenly")));
        } else if self.rows > 0 && column == self.columns {
            return Err(text.error(RAGGED));
        } else if self.rows == self.max_side || column == self.max_side {
            return Err(text.error(Error::TooLarge.with_message()));
        }
        text.advance(character);
        Ok(is_usable)
    }
}

/// Whether the first `count` bits are set, given that no others are.
const fn is_full(mut bits: &[u64], count: usize) -> bool {
    let mut ones = 0;
    while let [word, rest @ ..] = bits {
        ones += word.count_ones() as usize;
        bits = rest;
    }
    ones == count
}

const RAGGED: (Error, &str) = (Error::RaggedRow, "every row must be as long as the first");
const CELLS: &str = "the cells must all be '#' and '.', or all 1 and 0";
