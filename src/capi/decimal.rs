//! Prints the result of a weighted count. For a small matrix, num-bigint's conversion would take
//! longer than the count itself.

use chess_count_engine::BigInt;

/// The permanent of a 12×12 matrix of `int64_t` has at most this many words.
const MAX_WORDS: usize = 13;
/// The largest power of ten in a word, and its digits.
const CHUNK: u64 = 10u64.pow(CHUNK_DIGITS as u32);
const CHUNK_DIGITS: usize = 19;

/// Passes the number's decimal text to `use_text`.
pub(super) fn with_decimal<T>(number: &BigInt, use_text: impl FnOnce(&[u8]) -> T) -> T {
    let mut length = number.iter_u64_digits().len();
    if length > MAX_WORDS {
        return use_text(number.to_string().as_bytes());
    }
    let mut words = [0; MAX_WORDS];
    for (word, digit) in words.iter_mut().zip(number.iter_u64_digits()) {
        *word = digit;
    }

    // The text is written from its end, one chunk for each division of the number.
    let mut text = [b'0'; (MAX_WORDS + 2) * CHUNK_DIGITS];
    let mut end = text.len();
    while length > 1 || words[0] >= CHUNK {
        let mut remainder = 0;
        for word in words[..length].iter_mut().rev() {
            (*word, remainder) = divide_by_chunk(remainder, *word);
        }
        length -= usize::from(words[length - 1] == 0);
        write_digits(remainder, &mut text[..end]);
        end -= CHUNK_DIGITS;
    }
    write_digits(words[0], &mut text[..end]);
    let mut start = end - 1 - words[0].checked_ilog10().unwrap_or(0) as usize;
    if *number < BigInt::ZERO {
        start -= 1;
        text[start] = b'-';
    }
    use_text(&text[start..])
}

/// Divides high·2^64 + low by `CHUNK`, which must exceed `high`. It multiplies by the reciprocal, as
/// in Möller and Granlund's "Improved division by invariant integers" (2011).
#[inline(always)]
fn divide_by_chunk(high: u64, low: u64) -> (u64, u64) {
    const RECIPROCAL: u128 = u128::MAX / CHUNK as u128 - (1 << 64);
    let estimate = RECIPROCAL * u128::from(high) + (u128::from(high) << 64 | u128::from(low));
    let mut quotient = ((estimate >> 64) as u64).wrapping_add(1);
    let mut remainder = low.wrapping_sub(quotient.wrapping_mul(CHUNK));
    if remainder > estimate as u64 {
        quotient = quotient.wrapping_sub(1);
        remainder = remainder.wrapping_add(CHUNK);
    }
    if remainder >= CHUNK { (quotient + 1, remainder - CHUNK) } else { (quotient, remainder) }
}

/// Writes a number at the end of `text`, which is all zeros, eight digits at a time.
#[inline(always)]
fn write_digits(mut number: u64, text: &mut [u8]) {
    for eight in text.as_rchunks_mut::<8>().1.iter_mut().rev() {
        let last = number % 100_000_000;
        // Each step divides all the pieces in the word at once, and halves their length.
        let fours = (last / 10_000) | ((last % 10_000) << 32);
        let hundreds = ((fours * 5243) >> 19) & 0x0000_007f_0000_007f;
        let pairs = hundreds | ((fours - 100 * hundreds) << 16);
        let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
        let digits = tens | ((pairs - 10 * tens) << 8);
        *eight = (digits | u64::from_le_bytes([b'0'; 8])).to_le_bytes();
        number /= 100_000_000;
        if number == 0 {
            break;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_text_is_that_of_num_bigint() {
        for (base, powers) in [(2, 900), (10, 270), (-3, 570), (9973, 70)] {
            for (power, offset) in
                (0..powers).flat_map(|power| [-1, 0, 1].map(|offset| (power, offset)))
            {
                let number: BigInt = BigInt::from(base).pow(power) + offset;
                with_decimal(&number, |text| assert_eq!(text, number.to_string().as_bytes()));
            }
        }
    }
}
