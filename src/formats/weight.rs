//! Reads a number as an exact integer.

use chess_count_engine::BigInt;

use super::cell::{Decimal, Field, Word, to_ascii};
use super::shown::excerpt;
use super::source::Position;
use crate::error::BoardError;

const MAX_DIGITS: i128 = 10_000;
/// A short text such as 1e9999 is a large number, so their total size has a limit too.
const MAX_TOTAL_DIGITS: i128 = 500_000_000;

/// Reads the weights of one board.
#[derive(Default)]
pub struct WeightReader {
    total_digits: i128,
    /// Whether there was a weight such as "2.000", and one with nothing but digits.
    has_three_zeros: bool,
    has_plain_integer: bool,
}

impl WeightReader {
    /// Returns the weight in a field, which must be a usable cell or a number other than 0.
    pub fn read(&mut self, field: &Field, line: u64) -> Result<BigInt, BoardError> {
        self.check_separators(field, line)?;
        if field.word != Word::Number {
            return Ok(1.into());
        } else if let Ok(small) = field.text.parse::<i64>() {
            return Ok(small.into());
        }
        let error = |expected: &str| {
            Position { line, column: field.column }.error(expected, &excerpt(&field.text))
        };
        // The splitter takes a field with a comma for a number only if it is a decimal comma.
        let text = to_ascii(&field.text).replace(',', ".");
        let Decimal { whole, fraction, exponent } =
            Decimal::parse(&text).ok_or_else(|| error("an integer"))?;

        let digits = [whole, fraction].concat();
        let without_zeros = digits.trim_end_matches('0');
        let zeros = i128::from(exponent) + (digits.len() - without_zeros.len()) as i128
            - fraction.len() as i128;
        let significant = without_zeros.trim_start_matches('0');
        let length = significant.len() as i128 + zeros;
        self.total_digits += length;
        if zeros < 0 {
            return Err(error("an integer"));
        } else if length > MAX_DIGITS {
            return Err(error(&format!("an integer of at most {MAX_DIGITS} digits")));
        } else if self.total_digits > MAX_TOTAL_DIGITS {
            return Err(error(&format!("weights of at most {MAX_TOTAL_DIGITS} digits in all")));
        }
        let magnitude = significant.parse::<BigInt>().expect("it has only digits")
            * BigInt::from(10).pow(zeros as u32);
        Ok(if text.starts_with('-') { -magnitude } else { magnitude })
    }

    /// "2.000" is 2 if all weights have decimals. Beside a plain "5", it may also be two thousand.
    fn check_separators(&mut self, field: &Field, line: u64) -> Result<(), BoardError> {
        self.has_three_zeros |= field.text.ends_with(".000") || field.text.ends_with(",000");
        self.has_plain_integer |= field.text.parse::<i64>().is_ok();
        if self.has_three_zeros && self.has_plain_integer {
            let found = "plain integers beside one such as 2.000, which may mean thousands";
            return Err(Position { line, column: field.column }.error("one style of number", found));
        }
        Ok(())
    }
}
