//! What each character means in a board of `#` and `.`. Readers that know other cells, such as
//! digits, add them to these rules.

use core::fmt;

use crate::error::Error;

/// A cell that may hold a rook.
pub const USABLE: u8 = b'#';
/// A cell that may not hold a rook.
pub const HOLE: u8 = b'.';
/// Some DOS tools end a file with Ctrl-Z. It is ignored only as the last character.
pub const CTRL_Z: u8 = 0x1a;

/// What a character means in a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Usable,
    Hole,
    Space,
    LineEnd,
    Foreign,
}

impl Symbol {
    #[inline]
    pub const fn of(character: char) -> Self {
        match character {
            '#' | '＃' => Self::Usable,
            '.' | '．' => Self::Hole,
            // `scanf` skips vertical tabs and form feeds, so existing judge data may contain them.
            ' ' | '\t' | '\u{a0}' | '\u{3000}' | '\u{b}' | '\u{c}' => Self::Space,
            '\n' | '\r' => Self::LineEnd,
            _ => Self::Foreign,
        }
    }

    /// Whether it is a space or a line end.
    #[inline]
    pub const fn is_whitespace(self) -> bool {
        matches!(self, Self::Space | Self::LineEnd)
    }
}

/// Classifies eight characters at once. In the first word returned, a byte is 1 if the cell is
/// usable. In the second, a byte is non-zero if the character is not a cell.
#[inline(always)]
pub const fn eight_cells(bytes: u64) -> (u64, u64) {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // `#` and `.` differ in their lowest bit, so that bit determines what the other seven must be.
    let usable = bytes & ONES;
    (usable, bytes ^ (ONES * HOLE as u64) ^ (usable * (USABLE ^ HOLE) as u64))
}

/// How many bytes the UTF-8 sequence that starts with `lead` claims to have.
#[inline]
pub const fn utf8_width(lead: u8) -> usize {
    match lead {
        0xc0..=0xdf => 2,
        0xe0..=0xef => 3,
        0xf0..=0xf7 => 4,
        _ => 1,
    }
}

/// The first character of `bytes`, if they start with valid UTF-8.
#[inline]
pub const fn first_char(bytes: &[u8]) -> Option<char> {
    let &[lead, ..] = bytes else { return None };
    if lead.is_ascii() {
        return Some(lead as char);
    }
    let width = utf8_width(lead);
    if bytes.len() < width || core::str::from_utf8(bytes.split_at(width).0).is_err() {
        return None;
    }
    let mut code = (lead & (0x7f >> width)) as u32;
    let mut i = 1;
    while i < width {
        code = code * 64 + (bytes[i] & 0x3f) as u32;
        i += 1;
    }
    char::from_u32(code)
}

/// Returns `text` without a leading byte-order mark or a trailing Ctrl-Z.
#[inline]
pub const fn without_bom_and_ctrl_z(text: &[u8]) -> &[u8] {
    let ([0xef, 0xbb, 0xbf, text @ ..] | text) = text;
    let ([text @ .., CTRL_Z] | text) = text;
    text
}

/// Writes each row on its own line, with no newline after the last.
pub fn write_cells(
    out: &mut fmt::Formatter<'_>,
    rows: usize,
    columns: usize,
    usable: impl Fn(usize, usize) -> bool,
) -> fmt::Result {
    for row in 0..rows {
        out.write_str(if row == 0 { "" } else { "\n" })?;
        for column in 0..columns {
            out.write_str(if usable(row, column) { "#" } else { "." })?;
        }
    }
    Ok(())
}

/// Tracks the position in a board of known size while its symbols are read.
#[derive(Debug)]
pub struct Cursor {
    rows: usize,
    columns: usize,
    /// Where the next cell goes.
    pub row: usize,
    pub column: usize,
}

impl Cursor {
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, row: 0, column: 0 }
    }

    #[inline]
    pub const fn is_complete(&self) -> bool {
        self.row == self.rows || self.columns == 0
    }

    /// Consumes one symbol. If it is a usable cell, returns its row and column.
    #[inline]
    pub const fn feed(&mut self, symbol: Symbol) -> Result<Option<(usize, usize)>, Error> {
        match symbol {
            Symbol::Foreign => Err(Error::ForeignCharacter),
            Symbol::LineEnd if self.column != 0 => Err(Error::RaggedRow),
            Symbol::LineEnd | Symbol::Space => Ok(None),
            Symbol::Usable | Symbol::Hole if self.is_complete() => Err(Error::TooManyCells),
            Symbol::Usable | Symbol::Hole => {
                let position = (self.row, self.column);
                self.column += 1;
                if self.column == self.columns {
                    self.row += 1;
                    self.column = 0;
                }
                Ok(if matches!(symbol, Symbol::Usable) { Some(position) } else { None })
            }
        }
    }
}
