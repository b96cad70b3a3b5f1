//! The vector operations that the compiler cannot generate by itself from loops over arrays.

use super::array_of;

pub const LANES: usize = 8;
pub type Floats = [f64; LANES];
pub type Words = [u64; LANES];

/// An instruction set.
///
/// The methods up to `add_if` work on the instruction set's own byte vectors, which consist of
/// 16-byte blocks. A `keep` argument is 0 or −1. The later methods work on fixed-size arrays. Their
/// default bodies define what they do, and serve as the portable code.
pub trait Simd: Copy {
    type Bytes: Copy;
    /// A vector has 2^`LANE_BITS` bytes.
    const LANE_BITS: usize;
    /// Whether this is the portable code, for which long unrolled kernels are not worth their
    /// compile time.
    const IS_PORTABLE: bool = false;

    fn name(self) -> &'static str;
    /// Runs `work` with this instruction set enabled.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    /// Returns the instruction set to use for 32-byte vectors. AVX-512 returns AVX2, so that such
    /// kernels are compiled only once.
    #[inline(always)]
    fn narrow(self) -> impl Simd {
        self
    }

    /// Loads a vector from the start of `bytes`.
    fn load(self, bytes: &[u8]) -> Self::Bytes;
    /// Repeats `word` in every four bytes.
    fn splat(self, word: i32) -> Self::Bytes;
    /// Adds byte by byte. No byte may overflow.
    fn add(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn and(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    /// In each block, byte `i` becomes byte `control[i]`, or 0 if that is 128.
    fn shuffle(self, vector: Self::Bytes, control: &[u8; 16]) -> Self::Bytes;
    /// Moves each byte from a lane whose index lacks `bit` to the lane whose index has it, or the
    /// other way if not `up`. `bit` is at least 4 and below `LANE_BITS`. The source lanes become 0,
    /// and all lanes do if `keep` is 0.
    fn move_blocks(self, vector: Self::Bytes, bit: usize, up: bool, keep: i32) -> Self::Bytes;
    /// Multiplies `a` and `small` byte by byte, and adds each four products to a 32-bit lane of
    /// `sums`. The bytes of `small` must be below 128, and two neighbouring products must sum to
    /// less than 2^15.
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

    /// Returns a·b + c in each lane. It is fused, which means rounded only once, except in the
    /// portable code.
    #[inline(always)]
    fn mul_add(self, a: Floats, b: Floats, c: Floats) -> Floats {
        array_of(|lane| a[lane] * b[lane] + c[lane])
    }

    /// This and `mul_floats` are written as multiply-adds, so that each instruction set has only one
    /// function to implement. The compiler removes the unneeded half.
    #[inline(always)]
    fn add_floats(self, a: Floats, b: Floats) -> Floats {
        self.mul_add(a, [1.0; LANES], b)
    }

    #[inline(always)]
    fn mul_floats(self, a: Floats, b: Floats) -> Floats {
        self.mul_add(a, b, [-0.0; LANES])
    }

    #[inline(always)]
    fn and_words(self, a: Words, b: Words) -> Words {
        array_of(|lane| a[lane] & b[lane])
    }

    #[inline(always)]
    fn or_words(self, a: Words, b: Words) -> Words {
        array_of(|lane| a[lane] | b[lane])
    }

    /// Returns the product of each group of eight factors.
    #[inline(always)]
    fn multiply_down(self, factors: [i8; 32]) -> [i64; 4] {
        array_of(|i| (0..8).map(|j| i64::from(factors[8 * i + j])).product())
    }

    /// Divides each group's product by each of its eight factors. The products must be below 2^51,
    /// and no factor may be 0.
    #[inline(always)]
    fn divide_out(self, products: [i64; 4], factors: [i8; 32]) -> [i64; 32] {
        // The quotients are exact, and floats divide faster than integers.
        array_of(|i| (products[i / 8] as f64 / f64::from(factors[i])) as i64)
    }

    /// Returns the index of the first byte that is 0, or 32 if there is none.
    #[inline(always)]
    fn first_zero(self, bytes: [i8; 32]) -> usize {
        bytes.iter().position(|&byte| byte == 0).unwrap_or(32)
    }

    /// Transposes bytes: entry `[i][w]` is byte i of word w, counting from the lowest byte.
    #[inline(always)]
    fn transpose_bytes(self, words: &[u64; 32]) -> [[u8; 32]; 8] {
        array_of(|position| array_of(|word| (words[word] >> (8 * position)) as u8))
    }

    /// Whether every byte that `mask` selects with 255 equals the same byte of one of the two
    /// patterns.
    #[inline(always)]
    fn matches_either(
        self,
        bytes: &[u8; 96],
        [one, other]: [&[u8; 96]; 2],
        mask: &[u8; 96],
    ) -> bool {
        (0..96).fold(0, |any, i| any | (bytes[i] ^ one[i]).min(bytes[i] ^ other[i]) & mask[i]) == 0
    }

    /// Packs the lowest bit of each byte of an 8×8 square into one word. The result may be
    /// transposed.
    #[inline(always)]
    fn lowest_bits(self, rows: [[u8; 8]; 8]) -> u64 {
        let ones = u64::from_le_bytes([1; 8]);
        (0..8).map(|row| (u64::from_le_bytes(rows[row]) & ones) << row).sum()
    }

    /// Returns one mask for each bit, with 255 in the bytes that have that bit and 0 in the others.
    #[inline(always)]
    fn bit_masks(self, bytes: [u8; 32]) -> [[u8; 32]; 8] {
        array_of(|bit| array_of(|lane| if bytes[lane] >> bit & 1 == 1 { u8::MAX } else { 0 }))
    }

    /// `sum + (more & mask)` in each byte. None may overflow.
    #[inline(always)]
    fn add_where(self, sum: [u8; 32], more: [u8; 32], mask: [u8; 32]) -> [u8; 32] {
        debug_assert!(!overflows(&sum, &more, &mask), "a lane overflows");
        // Since no lane overflows, eight lanes can be added as one word.
        let [sum, more, mask] = [sum.as_chunks().0, more.as_chunks().0, mask.as_chunks().0];
        let mut result = [0; 32];
        for (i, bytes) in result.as_chunks_mut().0.iter_mut().enumerate() {
            let added = u64::from_ne_bytes(more[i]) & u64::from_ne_bytes(mask[i]);
            *bytes = u64::from_ne_bytes(sum[i]).wrapping_add(added).to_ne_bytes();
        }
        result
    }

    /// Like `add_where`, for 16-bit lanes.
    #[inline(always)]
    fn add_shorts_where(self, sum: [u16; 32], more: [u16; 32], mask: [u16; 32]) -> [u16; 32] {
        array_of(|lane| sum[lane] + (more[lane] & mask[lane]))
    }

    /// Returns the dot product of the pairs in each lane, which must fit 16 bits. The first byte of
    /// a pair must be below 128, and each product below 2^14.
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
