//! Instruction sets, chosen at run time.
//!
//! A value of `Avx2` or `Avx512` exists only if the processor has that set, which makes its
//! methods safe to call. The algorithms live elsewhere, each written once. The compiler vectorises
//! most of their array code well, and the primitives here are those that it does not.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;

use std::sync::OnceLock;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;

pub const LANES: usize = 8;
pub type Floats = [f64; LANES];
pub type Words = [u64; LANES];

/// `array::from_fn` for vector code. The compiler may keep the standard one out of line, where it
/// loses the instruction set and runs ten times slower. `item` must have no side effects.
#[inline(always)]
pub fn array_of<T: Copy, const N: usize>(item: impl Fn(usize) -> T) -> [T; N] {
    let mut array = [item(0); N];
    let mut index = 1;
    while index < N {
        array[index] = item(index);
        index += 1;
    }
    array
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
}

impl Isa {
    /// Every usable set, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
        ];
        sets.into_iter().flatten()
    }

    #[inline]
    pub fn best() -> Self {
        static BEST: OnceLock<Isa> = OnceLock::new();
        *BEST.get_or_init(|| Self::available().last().unwrap_or(Self::Portable))
    }

    #[cfg(target_arch = "x86_64")]
    pub fn avx2(self) -> Option<Avx2> {
        match self {
            Self::Portable => None,
            Self::Avx2(set) => Some(set),
            Self::Avx512(set) => Some(set.narrower()),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "AVX-512",
        }
    }

    /// Compiles `work` once for each set, so that its loops over arrays use that set's vectors.
    /// `work` and all that it calls must be `inline(always)`. It gets `self` as a constant.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        match self {
            Self::Portable => work(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(set) => set.run(
                #[inline(always)]
                || work(Self::Avx2(set)),
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(set) => set.run(
                #[inline(always)]
                || work(Self::Avx512(set)),
            ),
        }
    }

    /// a·b + c in each lane. The product may be rounded or not, so it must be exact.
    #[inline(always)]
    pub fn mul_add(self, a: Floats, b: Floats, c: Floats) -> Floats {
        match self {
            Self::Portable => array_of(|lane| a[lane] * b[lane] + c[lane]),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(set) => set.mul_add(a, b, c),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(set) => set.mul_add(a, b, c),
        }
    }

    #[inline(always)]
    pub fn and_words(self, a: Words, b: Words) -> Words {
        match self {
            Self::Portable => array_of(|lane| a[lane] & b[lane]),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(set) => set.and_words(a, b),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(set) => set.and_words(a, b),
        }
    }

    /// Four numbers with the product of the 32 `factors`.
    #[inline(always)]
    pub fn multiply_down(self, factors: [i8; 32]) -> [i64; 4] {
        match self {
            Self::Portable => array_of(|i| (0..8).map(|j| i64::from(factors[8 * i + j])).product()),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(set) => set.multiply_down(factors),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(set) => set.narrower().multiply_down(factors),
        }
    }
}

/// Operations on a vector of bytes, made of 16-byte blocks. A `keep` argument is 0 or −1.
#[cfg(target_arch = "x86_64")]
pub trait Bytes: Copy {
    type Vector: Copy;
    /// The vector has 2^`LANE_BITS` bytes.
    const LANE_BITS: usize;

    /// Runs `work` with this set enabled.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
    fn zero(self) -> Self::Vector;
    /// The first vector of `bytes`.
    fn load(self, bytes: &[u8]) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `word` in every four bytes.
    fn splat(self, word: i32) -> Self::Vector;
    /// `a + b`, or just `a` if `keep` is 0. No byte of the sum may overflow.
    fn add_if(self, a: Self::Vector, b: Self::Vector, keep: i32) -> Self::Vector;
    /// In each block, byte `i` becomes byte `control[i]`, or 0 if that is 128.
    fn shuffle(self, vector: Self::Vector, control: &[u8; 16]) -> Self::Vector;
    /// Moves bytes from the lanes that lack `bit` (4 or more) to those that have it, or the other
    /// way if not `up`. The lanes left behind become 0, and all do if `keep` is 0.
    fn move_blocks(self, vector: Self::Vector, bit: usize, up: bool, keep: i32) -> Self::Vector;
    /// Adds the products of bytes to the 32-bit lanes of `sums`. Bytes of `small` are below 128,
    /// and the products of two neighbours sum to less than 2^15.
    fn add_products(self, sums: Self::Vector, a: Self::Vector, small: Self::Vector)
    -> Self::Vector;
    /// The sum of the 32-bit lanes.
    fn total(self, sums: Self::Vector) -> u32;
}
