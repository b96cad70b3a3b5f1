//! Reads a number as an exact integer, and refuses one that may not be what its author meant.

use chess_count_engine::BigInt;

use super::cell::Field;
use super::shown::excerpt;
use super::word::{Decimal, Symbols, Word, to_ascii};
use crate::error::BoardError;

pub const MAX_DIGITS: usize = 10_000;
/// A short text such as 1e9999 is a large number, so their total size has a limit too.
const MAX_TOTAL_DIGITS: usize = 500_000_000;
/// A double holds every integer of up to this many bits.
const DOUBLE_BITS: u64 = 53;

/// Where numbers were written, which decides the spellings that can be trusted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// A spreadsheet may round a number to fit its column, and may separate thousands.
    Sheet,
    /// A program may round a number when it prints it.
    Brackets,
    /// Writers of Matrix Market files print the shortest form that gives the same double.
    Market,
}

/// Reads the weights of one board.
pub struct WeightReader {
    notation: Notation,
    total_digits: usize,
    /// The error for the first weight such as "2.000", whose point may separate thousands.
    may_be_thousands: Option<BoardError>,
    /// Whether there was a weight without a point, such as "5".
    has_plain_integer: bool,
    /// Whether there was one whose point cannot separate thousands, such as "0.000" or "2.0".
    has_decimal_point: bool,
}

impl WeightReader {
    pub fn new(notation: Notation) -> Self {
        Self {
            notation,
            total_digits: 0,
            may_be_thousands: None,
            has_plain_integer: false,
            has_decimal_point: false,
        }
    }

    /// Returns the weight in a field, which must be a cell or a number.
    pub fn read(&mut self, field: Field<'_>) -> Result<BigInt, BoardError> {
        if let Ok(small) = field.text.parse::<i64>() {
            self.has_plain_integer = true;
            return self.check_leading_zero(field).map(|()| small.into());
        }
        // The splitter takes a field with a comma for a number only if it is a decimal comma.
        let text = to_ascii(field.text).replace(',', ".");
        let Some(number) = Decimal::parse(&text) else {
            return Ok(u8::from(matches!(field.word, Word::Cell(_, true))).into());
        };
        self.note_style(&number, field);
        if field.word == Word::Cell(Symbols::Bits, false) {
            return Ok(BigInt::ZERO);
        }
        let weight = self.integer(&number, field)?;
        if self.may_be_rounded(&number, &text, &weight) {
            let found = format!("{}, which may have been rounded", excerpt(field.text));
            return Err(field.position.error("an integer with all its digits", &found));
        }
        Ok(weight)
    }

    /// In "8 050", the second field is more likely the end of a number than a weight.
    fn check_leading_zero(&self, field: Field<'_>) -> Result<(), BoardError> {
        if self.notation == Notation::Sheet && field.text.len() == 3 && field.text.starts_with('0')
        {
            let found = format!("{}, which may follow a thousands separator", excerpt(field.text));
            return Err(field.position.error("an integer", &found));
        }
        Ok(())
    }

    fn integer(&mut self, number: &Decimal<'_>, field: Field<'_>) -> Result<BigInt, BoardError> {
        let digits = [number.whole, number.fraction].concat();
        let without_zeros = digits.trim_end_matches('0');
        let significant = without_zeros.trim_start_matches('0');
        let zeros =
            i128::from(number.exponent) + number.whole.len() as i128 - without_zeros.len() as i128;
        let length = significant.len() as i128 + zeros;
        if zeros < 0 {
            return Err(field.unexpected("an integer"));
        } else if length > MAX_DIGITS as i128 {
            return Err(field.unexpected(&format!("an integer of at most {MAX_DIGITS} digits")));
        }
        self.total_digits += length as usize;
        if self.total_digits > MAX_TOTAL_DIGITS {
            let expected = format!("weights of at most {MAX_TOTAL_DIGITS} digits in all");
            return Err(field.unexpected(&expected));
        }
        let magnitude = significant.parse::<BigInt>().expect("it has only digits")
            * BigInt::from(10).pow(zeros as u32);
        Ok(if number.is_negative { -magnitude } else { magnitude })
    }

    /// Programs switch to an exponent when they drop digits, as in 1.2346e+09 or a spreadsheet's
    /// 1E+11. People who type an exponent write few digits, as in 1.5e3.
    fn may_be_rounded(&self, number: &Decimal<'_>, text: &str, weight: &BigInt) -> bool {
        let is_inexact_double = !number.fraction.is_empty() && weight.bits() > DOUBLE_BITS;
        let hides_digits = number.exponent > number.fraction.len() as i64;
        let is_printed = number.fraction.len() >= 2 || text.contains("E+");
        is_inexact_double || hides_digits && is_printed && self.notation != Notation::Market
    }

    fn note_style(&mut self, number: &Decimal<'_>, field: Field<'_>) {
        let could_be_group = (1..=3).contains(&number.whole.len())
            && !number.whole.starts_with('0')
            && number.fraction.len() == 3
            && !field.text.contains(['e', 'E']);
        if number.fraction.is_empty() {
            self.has_plain_integer = true;
        } else if !could_be_group {
            self.has_decimal_point = true;
        } else if self.notation == Notation::Sheet && self.may_be_thousands.is_none() {
            let found = format!("{}, which may mean thousands", excerpt(field.text));
            self.may_be_thousands =
                Some(field.position.error("an integer in plain digits", &found));
        }
    }

    /// "2.000" is 2 only if all weights have decimals, and one of them cannot be thousands.
    pub fn finish(self) -> Result<(), BoardError> {
        match self.may_be_thousands {
            Some(error) if self.has_plain_integer || !self.has_decimal_point => Err(error),
            _ => Ok(()),
        }
    }
}
