//! A string builder for `const fn`s. A panic in a constant can print only a single `&str`.

#[derive(Clone, Copy)]
pub struct Message {
    /// Large enough for the longest message, with three numbers of 20 digits.
    bytes: [u8; 320],
    length: usize,
}

impl Message {
    pub const EMPTY: Self = Self { bytes: [0; 320], length: 0 };

    pub const fn text(mut self, text: &str) -> Self {
        let room = self.bytes.split_at_mut(self.length).1;
        let mut i = 0;
        while i < text.len() {
            room[i] = text.as_bytes()[i];
            i += 1;
        }
        self.length += text.len();
        self
    }

    pub const fn character(self, character: char) -> Self {
        self.text(character.encode_utf8(&mut [0; 4]))
    }

    /// Adds `number` in base `radix`, with at least `digits` digits.
    const fn number(mut self, number: u64, radix: u32, digits: usize) -> Self {
        let higher = number / radix as u64;
        let lowest = (number % radix as u64) as usize;
        if higher > 0 || digits > 1 {
            self = self.number(higher, radix, digits.saturating_sub(1));
        }
        self.character(b"0123456789ABCDEF"[lowest] as char)
    }

    pub const fn decimal(self, number: u64) -> Self {
        self.number(number, 10, 1)
    }

    /// Appends a description of a character that helps the user to find it, even if it is
    /// invisible.
    pub const fn found(self, found: Option<char>) -> Self {
        let Some(character) = found else { return self.text("the end of the input") };
        let code = character as u64;
        match character {
            '\n' => self.text("the end of the line"),
            '\r' => self.text("the end of the line (CR)"),
            ' ' => self.text("a space"),
            '\t' => self.text("a tab"),
            '\0' => self.text("a NUL byte (UTF-16 needs its byte-order mark)"),
            '\u{feff}' => self.text("a byte-order mark"),
            '!'..='~' => self.text("'").character(character).text("'"),
            // Printing these could send commands to a terminal, or reverse the direction of its
            // text.
            ..='\u{a0}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                self.text("U+").number(code, 16, 4)
            }
            _ => self.text("'").character(character).text("' (U+").number(code, 16, 4).text(")"),
        }
    }

    pub const fn as_str(&self) -> &str {
        match core::str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}
