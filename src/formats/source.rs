//! A stream of characters with their places, read through one fixed buffer.
//!
//! It reads only when it has no character to give, so it never waits for input that is not needed.

use std::io::{self, ErrorKind, Read};

use chess_count_core::internal::{CTRL_Z, Symbol, first_char, utf8_width};

use crate::quick::{Buffered, WINDOW};

/// Just under the size for which the allocator would ask the system for a mapping.
const CAPACITY: usize = 120 * 1024;

/// A line and a character in it, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: u64,
    pub column: u64,
}

#[derive(Debug)]
pub enum ReadError {
    Io(io::Error),
    /// What was expected and found.
    Syntax(Place, String),
    /// A board passes the size limit here.
    TooLarge(Place),
}

impl Place {
    pub fn error(self, expected: &str, found: &str) -> ReadError {
        ReadError::Syntax(self, format!("expected {expected}, found {found}"))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    /// Nothing has been read, and a byte-order mark may come.
    Unknown,
    /// UTF-8, with no allowance for a byte-order mark or Ctrl-Z.
    Verbatim,
    Utf8,
    Utf16Little,
    Utf16Big,
}

pub struct Source<R> {
    reader: R,
    /// Has room for a window that starts at any byte of the input.
    buffer: Box<[u8]>,
    start: usize,
    end: usize,
    exhausted: bool,
    encoding: Encoding,
    place: Place,
    after_cr: bool,
}

impl<R: Read> Source<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: vec![0; CAPACITY + WINDOW].into(),
            start: 0,
            end: 0,
            exhausted: false,
            encoding: Encoding::Unknown,
            place: Place { line: 1, column: 1 },
            after_cr: false,
        }
    }

    /// A source that hides nothing that an editor adds.
    pub fn verbatim(reader: R) -> Self {
        Self { encoding: Encoding::Verbatim, ..Self::new(reader) }
    }

    /// The place of the next character.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Whether `peek` may have to wait.
    pub fn is_drained(&self) -> bool {
        self.start == self.end
    }

    /// What a shortcut may read for itself: nothing unless the input is UTF-8, or if an LF would
    /// only finish a CRLF.
    #[inline(always)]
    pub fn buffered(&self) -> Buffered<'_> {
        let is_plain = self.encoding == Encoding::Utf8 && !self.after_cr;
        Buffered {
            bytes: &self.buffer[self.start..],
            real: if is_plain { self.end - self.start } else { 0 },
        }
    }

    /// Passes so many buffered bytes, which hold so many line ends and finish with an LF.
    #[inline(always)]
    pub fn skip_lines(&mut self, (bytes, lines): (usize, usize)) {
        if lines > 0 {
            self.start += bytes;
            self.place = Place { line: self.place.line + lines as u64, column: 1 };
        }
    }

    /// The next character, or `None` at the end.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<char>, ReadError> {
        match self.buffer[self.start..self.end] {
            [byte @ (b'\n' | b' '..=b'~'), ..] if self.encoding == Encoding::Utf8 => {
                Ok(Some(char::from(byte)))
            }
            _ => self.decode(),
        }
    }

    /// Passes the character that `peek` gave.
    #[inline]
    pub fn pass(&mut self, character: char) {
        self.start += self.width(character);
        match character {
            '\n' if self.after_cr => {}
            '\n' | '\r' => self.place = Place { line: self.place.line + 1, column: 1 },
            _ => self.place.column += 1,
        }
        self.after_cr = character == '\r';
    }

    /// Passes the characters whose symbols are `skipped`, and peeks at the next.
    #[inline]
    pub fn skip(&mut self, skipped: impl Fn(Symbol) -> bool) -> Result<Option<char>, ReadError> {
        loop {
            match self.peek()? {
                Some(character) if skipped(Symbol::of(character)) => self.pass(character),
                next => return Ok(next),
            }
        }
    }

    /// The error for finding `found` at the present place.
    pub fn unexpected(&self, expected: &str, found: Option<char>) -> ReadError {
        let found = match found {
            None => "the end of the input".into(),
            Some('\n') => "the end of the line".into(),
            Some('\r') => "the end of the line (CR)".into(),
            Some(' ') => "a space".into(),
            Some('\t') => "a tab".into(),
            Some('\0') => "a NUL byte (UTF-16 needs its byte-order mark)".into(),
            Some('\u{feff}') => "a byte-order mark".into(),
            Some(plain) if plain.is_ascii_graphic() => format!("'{plain}'"),
            Some(other) => format!("{other:?} (U+{:04X})", u32::from(other)),
        };
        self.place.error(expected, &found)
    }

    #[inline]
    fn width(&self, character: char) -> usize {
        match self.encoding {
            Encoding::Utf16Little | Encoding::Utf16Big => 2 * character.len_utf16(),
            _ => character.len_utf8(),
        }
    }

    fn decode(&mut self) -> Result<Option<char>, ReadError> {
        let &[lead, ..] = self.need(1)? else { return Ok(None) };
        let character = match self.encoding {
            Encoding::Unknown => return self.read_mark(lead).and_then(|()| self.decode()),
            Encoding::Utf16Little => self.decode_utf16(u16::from_le_bytes)?,
            Encoding::Utf16Big => self.decode_utf16(u16::from_be_bytes)?,
            Encoding::Utf8 | Encoding::Verbatim => first_char(self.need(utf8_width(lead))?),
        };
        let Some(character) = character else {
            return Err(self.place.error("UTF-8 or UTF-16 text", &format!("the byte {lead:#04x}")));
        };
        if character == char::from(CTRL_Z) && self.encoding != Encoding::Verbatim {
            let width = self.width(character);
            if self.need(width + 1)?.len() == width {
                return Ok(None);
            }
        }
        Ok(Some(character))
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16) -> Result<Option<char>, ReadError> {
        for width in [2, 4] {
            let units = self.need(width)?.as_chunks().0.iter().map(|&pair| unit(pair));
            if let Some(Ok(character)) = char::decode_utf16(units).next() {
                return Ok(Some(character));
            }
        }
        Ok(None)
    }

    fn read_mark(&mut self, lead: u8) -> Result<(), ReadError> {
        let (encoding, length) = match self.need(if lead.is_ascii() { 1 } else { 3 })? {
            [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8, 3),
            [0xff, 0xfe, ..] => (Encoding::Utf16Little, 2),
            [0xfe, 0xff, ..] => (Encoding::Utf16Big, 2),
            _ => (Encoding::Utf8, 0),
        };
        self.encoding = encoding;
        self.start += length;
        Ok(())
    }

    /// The unread bytes: at least `count` of them, unless the input ends first.
    fn need(&mut self, count: usize) -> Result<&[u8], ReadError> {
        while self.end - self.start < count && !self.exhausted {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            match self.reader.read(&mut self.buffer[self.end..CAPACITY]) {
                Ok(0) => self.exhausted = true,
                Ok(length) => self.end += length,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(ReadError::Io(error)),
            }
        }
        Ok(&self.buffer[self.start..self.end])
    }
}
