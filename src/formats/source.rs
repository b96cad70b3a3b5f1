//! A stream of characters with their places, read through one fixed buffer.
//!
//! It reads only when it has no character to give, so it never waits for input that is not needed.

use std::io::{ErrorKind, Read};

use chess_count_core::internal::{CTRL_Z, Message, Symbol, first_char, utf8_width};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::BoardError;

/// Just under the size for which the allocator would ask the system for a mapping.
const CAPACITY: usize = 120 * 1024;
/// The bytes past the end of the input that a quick reader may look at.
pub const LOOKAHEAD: usize = 128;

/// Gives UTF-8 with no byte-order mark, from the encoding that such a mark names, or else from
/// this one. Bytes that should be UTF-8 already are passed on as they are.
pub fn decoded<'a>(
    reader: Box<dyn Read + 'a>,
    encoding: Option<&'static Encoding>,
) -> Box<dyn Read + 'a> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(encoding).bom_override(true).utf8_passthru(encoding.is_none());
    Box::new(builder.strip_bom(true).build(reader))
}

/// A line and a character in it, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

impl Position {
    pub fn error(self, expected: &str, found: &str) -> BoardError {
        let message = format!("expected {expected}, found {found}");
        BoardError::Syntax { line: self.line, column: self.column, message }
    }

    /// The error for a row that starts here.
    pub fn ragged(self, first: usize, length: usize) -> BoardError {
        self.error(
            &format!("a row as long as the first ({first})"),
            &format!("one of length {length}"),
        )
    }
}

/// So many `real` bytes of input, followed by at least [`LOOKAHEAD`] left-overs.
#[derive(Clone, Copy)]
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
    /// Whether a final Ctrl-Z is given like any other character.
    is_verbatim: bool,
    /// What to add to the error for a byte that is not text.
    pub advice: &'static str,
    /// Whether U+FFFD is such a byte, replaced in decoding.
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
            advice: "",
            is_recoded: false,
            position: Position { line: 1, column: 1 },
            after_cr: false,
        }
    }

    pub fn verbatim(reader: R) -> Self {
        Self { is_verbatim: true, ..Self::new(reader) }
    }

    /// The place of the next character.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Whether `peek` may have to wait.
    pub fn is_drained(&self) -> bool {
        self.start == self.end
    }

    /// What a quick reader may read for itself. That is nothing if an LF would only finish a CRLF.
    #[inline(always)]
    pub fn buffered(&self) -> Buffered<'_> {
        let real = if self.after_cr { 0 } else { self.end - self.start };
        Buffered { bytes: &self.buffer[self.start..], real }
    }

    /// Passes so many buffered bytes, which hold so many line ends and finish with an LF.
    #[inline(always)]
    pub fn skip_lines(&mut self, (bytes, lines): (usize, usize)) {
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

    /// Passes the character that `peek` gave.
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

    /// Passes the characters whose symbols are `skipped`, and peeks at the next.
    #[inline]
    pub fn skip(&mut self, skipped: impl Fn(Symbol) -> bool) -> Result<Option<char>, BoardError> {
        loop {
            match self.peek()? {
                Some(character) if skipped(Symbol::of(character)) => self.advance(character),
                next => return Ok(next),
            }
        }
    }

    /// Passes, and gives, the ASCII bytes that are buffered and `wanted`. None may be a line end.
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

    /// The error for finding `found` at the present place.
    pub fn unexpected(&self, expected: &str, found: Option<char>) -> BoardError {
        self.position.error(expected, Message::EMPTY.found(found).as_str())
    }

    fn decode(&mut self) -> Result<Option<char>, BoardError> {
        let &[lead, ..] = self.need(1)? else { return Ok(None) };
        if lead == CTRL_Z && !self.is_verbatim && self.need(2)?.len() == 1 {
            return Ok(None);
        }
        match first_char(self.need(utf8_width(lead))?) {
            None => Err(self
                .position
                .error("UTF-8 or UTF-16 text", &format!("the byte {lead:#04x}{}", self.advice))),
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
            (self.start, self.end) = (0, self.end - self.start);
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
