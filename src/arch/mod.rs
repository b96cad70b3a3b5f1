//! Instruction sets, chosen at run time.
//!
//! A value of `Avx2` or `Avx512` exists only if the processor has that set, which makes its
//! methods safe to call. The algorithms live elsewhere, each written once.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;

use std::sync::OnceLock;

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
    /// `work` and all that it calls must be `inline(always)`. Its argument says whether a fused
    /// multiply-add is one instruction.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce(bool) -> T) -> T {
        match self {
            Self::Portable => work(cfg!(target_arch = "aarch64")),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(set) => set.run(
                #[inline(always)]
                || work(true),
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(set) => set.run(
                #[inline(always)]
                || work(true),
            ),
        }
    }
}

/// Operations on a vector of bytes, made of 16-byte blocks. A `keep` argument is 0 or −1, and 0
/// clears the result.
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
    fn keep(self, vector: Self::Vector, keep: i32) -> Self::Vector;
    /// In each block, byte `i` becomes byte `control[i]`, or 0 if that is 128.
    fn shuffle(self, vector: Self::Vector, control: &[u8; 16]) -> Self::Vector;
    /// Moves bytes from the lanes that lack `bit` (4 or more) to those that have it, or the other
    /// way if not `up`. The lanes left behind become 0.
    fn move_blocks(self, vector: Self::Vector, bit: usize, up: bool, keep: i32) -> Self::Vector;
    /// Adds the products of bytes to the 32-bit lanes of `sums`. Bytes of `small` are below 128,
    /// and the products of two neighbours sum to less than 2^15.
    fn add_products(self, sums: Self::Vector, a: Self::Vector, small: Self::Vector)
    -> Self::Vector;
    /// The sum of the 32-bit lanes.
    fn total(self, sums: Self::Vector) -> u32;
}
