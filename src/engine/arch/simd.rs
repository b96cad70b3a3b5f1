//! The operations that the compiler does not find by itself in loops over arrays.

use super::array_of;

pub const LANES: usize = 8;
pub type Floats = [f64; LANES];
pub type Words = [u64; LANES];

/// An instruction set.
///
/// The first group of methods works on its own vectors of bytes, which are made of 16-byte blocks.
/// A `keep` argument is 0 or −1. The second group works on arrays of one size everywhere, and each
/// default is both the definition and the portable code.
pub trait Simd: Copy {
    type Bytes: Copy;
    /// A vector has 2^`LANE_BITS` bytes.
    const LANE_BITS: usize;
    /// Whether it is plain code, on which long unrolled kernels do not repay the time to build.
    const IS_PORTABLE: bool = false;

    fn name(self) -> &'static str;
    /// Runs `work` with this instruction set enabled.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    /// The least instruction set that is as good for 32 bytes. Sharing its kernel saves a copy.
    #[inline(always)]
    fn narrow(self) -> impl Simd {
        self
    }

    /// The first vector of `bytes`.
    fn load(self, bytes: &[u8]) -> Self::Bytes;
    /// `word` in every four bytes.
    fn splat(self, word: i32) -> Self::Bytes;
    /// No byte may overflow.
    fn add(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn and(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    /// In each block, byte `i` becomes byte `control[i]`, or 0 if that is 128.
    fn shuffle(self, vector: Self::Bytes, control: &[u8; 16]) -> Self::Bytes;
    /// Moves bytes from the lanes that lack `bit`, from 4 to below `LANE_BITS`, to those that have
    /// it, or the other way if not `up`. The lanes left behind become 0, and all do if `keep` is 0.
    fn move_blocks(self, vector: Self::Bytes, bit: usize, up: bool, keep: i32) -> Self::Bytes;
    /// Adds the products of bytes to the 32-bit lanes of `sums`. Bytes of `small` are below 128,
    /// and the products of two neighbours sum to less than 2^15.
    fn add_products(self, sums: Self::Bytes, a: Self::Bytes, small: Self::Bytes) -> Self::Bytes;
    /// The sum of the 32-bit lanes.
    fn total(self, sums: Self::Bytes) -> u32;

    #[inline(always)]
    fn zero(self) -> Self::Bytes {
        self.splat(0)
    }

    /// `a + b`, or just `a` if `keep` is 0.
    #[inline(always)]
    fn add_if(self, a: Self::Bytes, b: Self::Bytes, keep: i32) -> Self::Bytes {
        self.add(a, self.and(b, self.splat(keep)))
    }

    /// a·b + c in each lane. The product may be rounded or not, so it must be exact.
    #[inline(always)]
    fn mul_add(self, a: Floats, b: Floats, c: Floats) -> Floats {
        array_of(|lane| a[lane] * b[lane] + c[lane])
    }

    #[inline(always)]
    fn and_words(self, a: Words, b: Words) -> Words {
        array_of(|lane| a[lane] & b[lane])
    }

    /// Four numbers with the product of the 32 `factors`.
    #[inline(always)]
    fn multiply_down(self, factors: [i8; 32]) -> [i64; 4] {
        array_of(|i| (0..8).map(|j| i64::from(factors[8 * i + j])).product())
    }

    /// `[place][word]` is that byte of that word, lowest first.
    #[inline(always)]
    fn transpose_bytes(self, words: &[u64; 32]) -> [[u8; 32]; 8] {
        array_of(|position| array_of(|word| (words[word] >> (8 * position)) as u8))
    }

    /// Whether each byte in which `mask` is 255 is as in one of the two patterns.
    #[inline(always)]
    fn matches_either(
        self,
        bytes: &[u8; 96],
        [one, other]: [&[u8; 96]; 2],
        mask: &[u8; 96],
    ) -> bool {
        (0..96).fold(0, |any, i| any | (bytes[i] ^ one[i]).min(bytes[i] ^ other[i]) & mask[i]) == 0
    }

    /// The lowest bit of each byte of a square, in one word. It may come out transposed.
    #[inline(always)]
    fn lowest_bits(self, rows: [[u8; 8]; 8]) -> u64 {
        let ones = u64::from_le_bytes([1; 8]);
        (0..8).map(|row| (u64::from_le_bytes(rows[row]) & ones) << row).sum()
    }

    /// For each bit, 255 in the bytes that have it and 0 in the others.
    #[inline(always)]
    fn bit_masks(self, bytes: [u8; 32]) -> [[u8; 32]; 8] {
        array_of(|bit| array_of(|lane| if bytes[lane] >> bit & 1 == 1 { u8::MAX } else { 0 }))
    }

    /// `sum + (more & mask)` in each byte. None may overflow.
    #[inline(always)]
    fn add_where(self, sum: [u8; 32], more: [u8; 32], mask: [u8; 32]) -> [u8; 32] {
        debug_assert!(!overflows(&sum, &more, &mask), "a lane overflows");
        // So eight lanes can be added as one word.
        let [sum, more, mask] = [sum.as_chunks().0, more.as_chunks().0, mask.as_chunks().0];
        let mut result = [0; 32];
        for (i, bytes) in result.as_chunks_mut().0.iter_mut().enumerate() {
            let added = u64::from_ne_bytes(more[i]) & u64::from_ne_bytes(mask[i]);
            *bytes = u64::from_ne_bytes(sum[i]).wrapping_add(added).to_ne_bytes();
        }
        result
    }

    /// The same in 16-bit lanes.
    #[inline(always)]
    fn add_shorts_where(self, sum: [u16; 32], more: [u16; 32], mask: [u16; 32]) -> [u16; 32] {
        array_of(|lane| sum[lane] + (more[lane] & mask[lane]))
    }

    /// The sum of the pairs' products in each lane, which must fit. The first of a pair is below
    /// 128, and a product is below 2^14.
    #[inline(always)]
    fn dot_by_lane(self, pairs: impl Iterator<Item = [[u8; 32]; 2]>) -> [u16; 32] {
        let mut sums = [0; 32];
        for [a, b] in pairs {
            sums = array_of(|lane| sums[lane] + u16::from(a[lane]) * u16::from(b[lane]));
        }
        sums
    }
}

#[inline(never)]
fn overflows(sum: &[u8; 32], more: &[u8; 32], mask: &[u8; 32]) -> bool {
    (0..32).any(|lane| sum[lane].checked_add(more[lane] & mask[lane]).is_none())
}
