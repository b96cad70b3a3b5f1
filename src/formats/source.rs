//! A stream of characters that tracks their position, and reads through one fixed buffer.
//!
//! It reads only when the buffer is empty, so it never waits for input that is not needed yet.

use std::io::{ErrorKind, Read};

use chess_count_core::internal::{CTRL_Z, Message, Symbol, first_char, utf8_width};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::BoardError;
use crate::hint::Hint;

/// Just below the size at which the allocator would ask the system for a separate mapping.
const CAPACITY: usize = 120 * 1024;
/// How many bytes beyond the end of the input a fast path may read.
pub const LOOKAHEAD: usize = 128;

/// Converts a stream to UTF-8 without a byte-order mark. The source encoding is the one that its
/// byte-order mark names, or else `encoding`. Without either, the bytes pass through unchecked.
pub fn decoded<'a>(
    reader: Box<dyn Read + 'a>,
    encoding: Option<&'static Encoding>,
) -> Box<dyn Read + 'a> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(encoding).bom_override(true).utf8_passthru(encoding.is_none());
    Box::new(builder.strip_bom(true).build(reader))
}

/// A line number and a position in that line, in characters. Both are from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

impl Position {
    pub fn error(self, expected: &str, found: &str) -> BoardError {
        self.problem(format!("expected {expected}, found {found}"))
    }

    pub fn problem(self, message: String) -> BoardError {
        BoardError::Syntax { line: self.line, column: self.column, message, hints: Vec::new() }
    }

    /// The error for a row that starts here.
    pub fn ragged(self, first: usize, length: usize) -> BoardError {
        self.error(
            &format!("a row as long as the first ({first})"),
            &format!("one of length {length}"),
        )
    }
}

/// The buffered input: `real` valid bytes, followed by at least [`LOOKAHEAD`] arbitrary ones.
#[derive(Clone, Copy)]
#[cfg(feature = "cli")]
pub struct Buffered<'a> {
    pub bytes: &'a [u8],
    pub real: usize,
}

pub struct Source<R> {
    pub reader: R,
    buffer: Box<[u8]>,
    start: usize,
    end: usize,
    exhausted: bool,
    /// Whether a final Ctrl-Z is returned like any other character.
    is_verbatim: bool,
    /// Whether the error for invalid UTF-8 should suggest choosing an encoding.
    pub may_choose_encoding: bool,
    /// Whether the stream was converted from another encoding, in which case U+FFFD marks invalid
    /// bytes.
    pub is_recoded: bool,
    position: Position,
    after_cr: bool,
}

impl<R: Read> Source<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: vec![0; CAPACITY + LOOKAHEAD].into(),
            start: 0,
            end: 0,
            exhausted: false,
            is_verbatim: false,
            may_choose_encoding: false,
            is_recoded: false,
            position: Position { line: 1, column: 1 },
            after_cr: false,
        }
    }

    #[cfg(feature = "cli")]
    pub fn verbatim(reader: R) -> Self {
        Self { is_verbatim: true, ..Self::new(reader) }
    }

    /// Returns the position of the next character.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Whether `peek` may have to wait.
    #[cfg(feature = "cli")]
    pub fn is_drained(&self) -> bool {
        self.start == self.end
    }

    /// Returns the bytes that a fast path may read directly. There are none just after a CR,
    /// because an LF there would not start a new line.
    #[inline(always)]
    #[cfg(feature = "cli")]
    pub fn buffered(&self) -> Buffered<'_> {
        let real = if self.after_cr { 0 } else { self.end - self.start };
        Buffered { bytes: &self.buffer[self.start..], real }
    }

    /// Consumes `bytes` buffered bytes, which hold `lines` whole lines.
    #[inline(always)]
    #[cfg(feature = "cli")]
    pub fn skip_lines(&mut self, bytes: usize, lines: usize) {
        if lines > 0 {
            self.start += bytes;
            self.position = Position { line: self.position.line + lines as u64, column: 1 };
        }
    }

    /// The next character, or `None` at the end.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<char>, BoardError> {
        match self.buffer[self.start..self.end] {
            [byte @ (b'\n' | b' '..=b'~'), ..] => Ok(Some(char::from(byte))),
            _ => self.decode(),
        }
    }

    /// Consumes the character that `peek` returned.
    #[inline]
    pub fn advance(&mut self, character: char) {
        self.start += character.len_utf8();
        match character {
            '\n' if self.after_cr => {}
            '\n' | '\r' => self.position = Position { line: self.position.line + 1, column: 1 },
            _ => self.position.column += 1,
        }
        self.after_cr = character == '\r';
    }

    /// Consumes characters while their symbols are `skipped`, and peeks at the next.
    #[inline]
    pub fn skip(&mut self, skipped: impl Fn(Symbol) -> bool) -> Result<Option<char>, BoardError> {
        loop {
            match self.peek()? {
                Some(character) if skipped(Symbol::of(character)) => self.advance(character),
                next => return Ok(next),
            }
        }
    }

    /// Consumes and returns the buffered ASCII bytes, for as long as they are `wanted`. A line end
    /// must not be wanted.
    #[inline]
    pub fn take_plain(&mut self, wanted: impl Fn(u8) -> bool) -> &str {
        let buffered = &self.buffer[self.start..self.end];
        let length = buffered.iter().take_while(|&&byte| byte.is_ascii() && wanted(byte)).count();
        self.start += length;
        self.position.column += length as u64;
        str::from_utf8(&buffered[..length]).expect("it is ASCII")
    }

    pub fn is_next(&mut self, bytes: &[u8]) -> Result<bool, BoardError> {
        Ok(self.need(bytes.len())?.starts_with(bytes))
    }

    /// Returns the error for finding `found` at the current position.
    pub fn unexpected(&self, expected: &str, found: Option<char>) -> BoardError {
        self.position.error(expected, Message::EMPTY.found(found).as_str())
    }

    fn decode(&mut self) -> Result<Option<char>, BoardError> {
        let &[lead, ..] = self.need(1)? else { return Ok(None) };
        if lead == CTRL_Z && !self.is_verbatim && self.need(2)?.len() == 1 {
            return Ok(None);
        }
        match first_char(self.need(utf8_width(lead))?) {
            None => {
                let error =
                    self.position.error("UTF-8 or UTF-16 text", &format!("the byte {lead:#04x}"));
                Err(if self.may_choose_encoding { error.hint(Hint::Encoding) } else { error })
            }
            Some(char::REPLACEMENT_CHARACTER) if self.is_recoded => {
                Err(self.position.error("text in the encoding given", "bytes that are not"))
            }
            character => Ok(character),
        }
    }

    /// The unread bytes: at least `count` of them, unless the input ends first.
    fn need(&mut self, count: usize) -> Result<&[u8], BoardError> {
        while self.end - self.start < count && !self.exhausted {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
            match self.reader.read(&mut self.buffer[self.end..CAPACITY]) {
                Ok(0) => self.exhausted = true,
                Ok(length) => self.end += length,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    return Err(BoardError::Io { kind: error.kind(), message: error.to_string() });
                }
            }
        }
        Ok(&self.buffer[self.start..self.end])
    }
}
