//! A character reader for `const fn`s.

use crate::error::{Error, ParseError};
use crate::symbols::{Symbol, eight_cells, first_char, without_bom_and_ctrl_z};

/// The unread text, with the line and column of its first character.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub rest: &'a [u8],
    pub line: usize,
    pub column: usize,
}

/// Cells that follow each other in the text.
pub struct CellRun {
    /// Bit i is set if cell i is usable. Bits from `count` up mean nothing.
    usable: u64,
    pub count: usize,
}

impl CellRun {
    /// The bit mask of the usable cells among the first `count`.
    #[inline(always)]
    pub const fn first(&self, count: usize) -> u64 {
        self.usable & ((1 << count) - 1)
    }
}

impl<'a> Text<'a> {
    #[inline]
    pub const fn new(text: &'a str, line: usize) -> Self {
        Self { rest: without_bom_and_ctrl_z(text.as_bytes()), line, column: 1 }
    }

    #[inline]
    pub const fn peek(&self) -> Option<char> {
        first_char(self.rest)
    }

    pub const fn is_at_line_end(&self) -> bool {
        matches!(self.rest, [] | [b'\n' | b'\r', ..])
    }

    /// Looks at up to eight cells at once, for as long as the text has only `#` and `.`.
    #[inline(always)]
    pub const fn peek_cells(&self) -> CellRun {
        let bytes = match *self.rest {
            [a, b, c, d, e, f, g, h, ..] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
            _ => short_word(self.rest),
        };
        let (usable, foreign) = eight_cells(bytes);
        // The multiplication moves the lowest bit of byte i to bit 56 + i.
        let usable = (usable as u128 * 0x0102_0408_1020_4080) as u64 >> 56u32;
        CellRun { usable, count: foreign.trailing_zeros() as usize / 8 }
    }

    /// Consumes some of the cells that `peek_cells` returned.
    #[inline(always)]
    pub const fn skip_cells(&mut self, count: usize) {
        self.rest = self.rest.split_at(count).1;
        self.column += count;
    }

    /// Consumes the character that `peek` returned. CRLF is consumed as one line end.
    #[inline]
    pub const fn advance(&mut self, character: char) {
        if let '\n' | '\r' = character {
            self.skip_line_end();
        } else {
            self.rest = self.rest.split_at(character.len_utf8()).1;
            self.column += 1;
        }
    }

    /// Consumes LF, CRLF or CR, if one is next.
    #[inline]
    pub const fn skip_line_end(&mut self) {
        if let [b'\r', b'\n', rest @ ..] | [b'\r' | b'\n', rest @ ..] = self.rest {
            *self = Self { rest, line: self.line + 1, column: 1 };
        }
    }

    /// Skips spaces and tabs. Returns the number of tabs, because a spreadsheet saves an empty
    /// field as an extra tab.
    #[inline]
    pub const fn skip_spaces(&mut self) -> usize {
        let mut tabs = 0;
        // Testing one byte is much faster than decoding a character, and usually enough.
        while !matches!(self.rest, [b'!'..=b'~' | b'\n', ..]) {
            let Some(character) = self.peek() else { break };
            if !matches!(Symbol::of(character), Symbol::Space) {
                break;
            }
            tabs += (character == '\t') as usize;
            self.advance(character);
        }
        tabs
    }

    /// Skips spaces, tabs and line ends.
    #[inline(always)]
    pub const fn skip_whitespace(&mut self) {
        loop {
            match self.rest {
                [] | [b'!'..=b'~', ..] => return,
                [b'\n' | b'\r', ..] => self.skip_line_end(),
                [b' ', rest @ ..] => {
                    *self = Self { rest, line: self.line, column: self.column + 1 }
                }
                _ => match self.peek() {
                    Some(next) if Symbol::of(next).is_whitespace() => self.advance(next),
                    _ => return,
                },
            }
        }
    }

    pub const fn error(&self, (kind, cause): (Error, &'static str)) -> ParseError {
        ParseError { kind, cause, line: self.line, column: self.column, found: self.peek() }
    }
}

/// Returns fewer than eight bytes as a little-endian number.
#[inline(always)]
const fn short_word(mut bytes: &[u8]) -> u64 {
    let mut word = 0;
    while let [earlier @ .., last] = bytes {
        word = word << 8u32 | *last as u64;
        bytes = earlier;
    }
    word
}
