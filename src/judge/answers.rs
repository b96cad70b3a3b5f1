//! Formats counts in decimal, one on each line.

use std::num::NonZeroU64;

/// Answers that have not been written yet. They are flushed before each read, which bounds their
/// size.
pub struct Answers {
    pub text: Vec<u8>,
    modulus: Option<NonZeroU64>,
}

impl Answers {
    pub fn new(modulus: Option<NonZeroU64>) -> Self {
        Self { text: Vec::new(), modulus }
    }

    /// Appends counts below 10^6, after reducing them by the modulus if there is one.
    pub fn push_small(&mut self, counts: &mut [u32]) {
        if let Some(modulus) = self.modulus {
            counts.iter_mut().for_each(|count| *count = (u64::from(*count) % modulus) as u32);
        }
        let mut end = self.text.len();
        self.text.resize(end + 8 * counts.len(), 0);
        let text = self.text.as_mut_slice();
        for &mut count in counts {
            let (bytes, length) = line(count);
            text[end..end + 8].copy_from_slice(&bytes);
            end += length;
        }
        self.text.truncate(end);
    }

    pub fn push(&mut self, count: &str) {
        self.text.extend_from_slice(count.as_bytes());
        self.text.push(b'\n');
    }
}

/// The three digits of each number below 1000, one in each byte, with the first digit in the lowest
/// byte.
static DIGITS: [u32; 1000] = {
    let mut digits = [0; 1000];
    let mut number = 0;
    while number < 1000 {
        digits[number as usize] = (number / 100) | (number / 10 % 10) << 8 | (number % 10) << 16;
        number += 1;
    }
    digits
};

/// Returns a count's digits followed by a newline, and their length. It has no branches to
/// mispredict.
#[inline(always)]
fn line(count: u32) -> ([u8; 8], usize) {
    let [thousands, units] =
        [count / 1000, count % 1000].map(|part| u64::from(DIGITS[part as usize]));
    let digits = thousands | units << 24;
    let line = digits | u64::from_le_bytes(*b"000000\n\0");
    let zeros = (digits | 1 << 40).trailing_zeros() as usize / 8;
    ((line >> (8 * zeros)).to_le_bytes(), 7 - zeros)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_counts_print_as_the_standard_library_prints_them() {
        for count in (0..=564_480).chain([999_999]) {
            let mut answers = Answers::new(None);
            answers.push_small(&mut [count, 7]);
            assert_eq!(answers.text, format!("{count}\n7\n").as_bytes());
        }
    }
}
