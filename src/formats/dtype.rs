//! Decides whether a type such as `dtype=int8` keeps the values of a matrix in brackets.

use super::cell::Field;
use super::word::{Symbols, Word, to_ascii};

/// What a type must be able to hold.
#[derive(Default)]
pub struct Values {
    /// Bounds on the numbers. They include 0.
    smallest: i128,
    largest: i128,
    has_fraction: bool,
    has_text: bool,
}

impl Values {
    pub fn add(&mut self, field: Field<'_>, is_quoted: bool) {
        let value = match field.word {
            _ if is_quoted => None,
            Word::Cell(Symbols::Bits, is_one) => Some(is_one.into()),
            _ => self.parse(field.text),
        };
        self.has_text |= value.is_none();
        self.smallest = self.smallest.min(value.unwrap_or(0));
        self.largest = self.largest.max(value.unwrap_or(0));
    }

    fn parse(&mut self, text: &str) -> Option<i128> {
        if let Ok(integer) = text.parse() {
            return Some(integer);
        }
        let float: f64 = to_ascii(text).parse().ok()?;
        self.has_fraction |= float.fract() != 0.0;
        Some(float as i128)
    }

    /// Whether the type with this name, such as `np.int8`, keeps every value. `is_exact` says that
    /// the values matter, and not only which of them are zero.
    pub fn fit(&self, name: &str, is_exact: bool) -> bool {
        let name = name.trim().trim_matches(['"', '\'']);
        let name = name.rsplit('.').next().unwrap_or(name).trim_end_matches('_');
        let within = |smallest: i128, largest: i128| {
            !self.has_text && smallest <= self.smallest && self.largest <= largest
        };
        let integer =
            |smallest: i128, largest: i128| !self.has_fraction && within(smallest, largest);
        let signed = |bits: u32| integer(-1 << (bits - 1), (1 << (bits - 1)) - 1);
        let unsigned = |bits: u32| integer(0, (1 << bits) - 1);
        let float = |bits: u32| within(-1 << bits, 1 << bits) || !is_exact && !self.has_text;
        match name {
            "object" | "str" => true,
            "<U1" | "U1" => self.smallest == 0 && self.largest < 10 && !self.has_fraction,
            "bool" => unsigned(1),
            "int8" => signed(8),
            "int16" => signed(16),
            "int32" => signed(32),
            "int64" | "int" | "long" => signed(64),
            "uint8" => unsigned(8),
            "uint16" => unsigned(16),
            "uint32" => unsigned(32),
            "uint64" => unsigned(64),
            "float16" => float(11),
            "float32" => float(24),
            "float64" | "float" | "double" => float(53),
            _ => false,
        }
    }
}
