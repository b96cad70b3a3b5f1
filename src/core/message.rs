//! Text that a `const fn` puts together, since a const panic can print only one `&str`.

#[derive(Clone, Copy)]
pub struct Message {
    /// Holds the longest cause, three numbers of 20 digits and the words between them.
    bytes: [u8; 256],
    length: usize,
}

impl Message {
    pub const EMPTY: Self = Self { bytes: [0; 256], length: 0 };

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
        let (higher, lowest) = (number / radix as u64, (number % radix as u64) as usize);
        if higher > 0 || digits > 1 {
            self = self.number(higher, radix, digits.saturating_sub(1));
        }
        self.character(b"0123456789ABCDEF"[lowest] as char)
    }

    pub const fn decimal(self, number: u64) -> Self {
        self.number(number, 10, 1)
    }

    /// Names a character so that people can find it, even if it cannot be seen.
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
            // These could drive a terminal, or turn its text around.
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
