//! Standard output.

use std::io;

use crate::failure::Failure;
use crate::streams::write;

pub fn print(text: &str) -> Result<(), Failure> {
    write(text.as_bytes()).map_err(Failure::Unwritable)
}

/// Long output, written a buffer at a time.
#[derive(Default)]
pub struct Lines(String);

impl Lines {
    pub fn push(&mut self, text: &str) -> Result<(), Failure> {
        self.0 += text;
        if self.0.len() >= 32 * 1024 { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        let printed = print(&self.0);
        self.0.clear();
        printed
    }
}

/// Answers that wait to be written. They are flushed before each read, which bounds their size.
#[derive(Default)]
pub struct Answers {
    text: Vec<u8>,
}

impl Answers {
    /// Adds counts below 10^7.
    pub fn push_small(&mut self, counts: &[u32]) {
        let mut end = self.text.len();
        self.text.resize(end + 8 * counts.len(), 0);
        let text = self.text.as_mut_slice();
        for &count in counts {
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

    pub fn flush(&mut self) -> io::Result<()> {
        let result = write(&self.text);
        self.text.clear();
        result
    }
}

/// A count's digits and a line end, with their length. It has no branch to mispredict.
#[inline(always)]
fn line(count: u32) -> ([u8; 8], usize) {
    // Splits into two groups of 4 digits, then four of 2, then eight of 1, first digit lowest.
    // 5243/2^19 divides by 100 exactly below 10^4, and 103/2^10 by 10 below 100.
    let fours = u64::from(count / 10_000) | u64::from(count % 10_000) << 32;
    let hundreds = ((fours * 5243) >> 19) & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = tens | (twos - 10 * tens) << 8;

    // The first digit is 0, and gives its place to the line end.
    let line = (digits >> 8) | u64::from_le_bytes(*b"0000000\n");
    let zeros = (digits >> 8 | 1 << 48).trailing_zeros() as usize / 8;
    ((line >> (8 * zeros)).to_le_bytes(), 8 - zeros)
}

#[cfg(test)]
mod tests {
    use super::Answers;

    #[test]
    fn small_counts_print_as_the_standard_library_prints_them() {
        for count in (0..=564_480).chain([9_999_999]) {
            let mut answers = Answers::default();
            answers.push_small(&[count, 7]);
            assert_eq!(answers.text, format!("{count}\n7\n").as_bytes());
        }
    }
}
