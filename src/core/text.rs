//! A character reader for `const fn`s.

use crate::error::{Error, ParseError};
use crate::symbols::{Symbol, first_char, without_bom_and_ctrl_z};

/// The unread text, with the line and column of its first character.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub rest: &'a [u8],
    pub line: usize,
    pub column: usize,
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
        matches!(self.peek(), None | Some('\n' | '\r'))
    }

    /// Consumes the character that `peek` returned. CRLF is consumed as one line end.
    #[inline]
    pub const fn advance(&mut self, character: char) {
        (self.rest, self.line, self.column) = match self.rest {
            [b'\r', b'\n', rest @ ..] | [b'\r' | b'\n', rest @ ..] => (rest, self.line + 1, 1),
            _ => (self.rest.split_at(character.len_utf8()).1, self.line, self.column + 1),
        };
    }

    /// Skips spaces and tabs. Returns the number of tabs, because a spreadsheet saves an empty
    /// field as an extra tab.
    pub const fn skip_spaces(&mut self) -> usize {
        let mut tabs = 0;
        while let Some(character) = self.peek() {
            if !matches!(Symbol::of(character), Symbol::Space) {
                break;
            }
            tabs += (character == '\t') as usize;
            self.advance(character);
        }
        tabs
    }

    /// Skips spaces, tabs and line ends.
    pub const fn skip_whitespace(&mut self) {
        while let Some(character) = self.peek() {
            if !Symbol::of(character).is_whitespace() {
                break;
            }
            self.advance(character);
        }
    }

    pub const fn error(&self, (kind, cause): (Error, &'static str)) -> ParseError {
        ParseError { kind, cause, line: self.line, column: self.column, found: self.peek() }
    }
}
