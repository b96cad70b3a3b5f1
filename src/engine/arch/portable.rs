//! Vectors as plain arrays, for any processor.
//!
//! With debug assertions, this checks the bounds that the other instruction sets only assume. It
//! comes in every vector width, so any machine can test a kernel at each of them.

use super::{Simd, array_of};

/// Vectors of 16, 32 or 64 bytes.
#[derive(Clone, Copy, Debug)]
pub struct Portable<const BYTES: usize>;

impl<const BYTES: usize> Simd for Portable<BYTES> {
    type Bytes = [u8; BYTES];
    const LANE_BITS: usize = BYTES.ilog2() as usize;
    const IS_PORTABLE: bool = true;

    fn name(self) -> &'static str {
        "portable"
    }

    /// Never inlined, so that the kernel's variables do not enlarge the caller's stack frame.
    #[inline(never)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn load(self, bytes: &[u8]) -> Self::Bytes {
        array_of(|lane| bytes[lane])
    }

    fn splat(self, word: i32) -> Self::Bytes {
        array_of(|lane| word.to_le_bytes()[lane % 4])
    }

    fn add(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        debug_assert!(a.iter().zip(b).all(|(a, b)| a.checked_add(b).is_some()), "a lane overflows");
        array_of(|lane| a[lane].wrapping_add(b[lane]))
    }

    fn and(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        array_of(|lane| a[lane] & b[lane])
    }

    fn shuffle(self, vector: Self::Bytes, control: &[u8; 16]) -> Self::Bytes {
        array_of(|lane| match control[lane % 16] {
            128 => 0,
            source => vector[lane / 16 * 16 + usize::from(source)],
        })
    }

    fn move_blocks(self, vector: Self::Bytes, bit: usize, up: bool, keep: i32) -> Self::Bytes {
        let is_target = |lane: usize| (lane >> bit & 1 == 1) == up && keep != 0;
        array_of(|lane| if is_target(lane) { vector[lane ^ 1 << bit] } else { 0 })
    }

    fn add_products(
        self,
        mut sums: Self::Bytes,
        a: Self::Bytes,
        small: Self::Bytes,
    ) -> Self::Bytes {
        let product = |lane: usize| u32::from(a[lane]) * u32::from(small[lane]);
        let pair = |first: usize| product(first) + product(first + 1);
        debug_assert!(small.iter().all(|&byte| byte < 128));
        debug_assert!((0..BYTES).step_by(2).all(|first| pair(first) < 1 << 15));
        for (index, sum) in sums.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            *sum = (u32::from_le_bytes(*sum) + pair(4 * index) + pair(4 * index + 2)).to_le_bytes();
        }
        sums
    }

    fn total(self, sums: Self::Bytes) -> u32 {
        sums.as_chunks().0.iter().map(|&lane| u32::from_le_bytes(lane)).sum()
    }
}
