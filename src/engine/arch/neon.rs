//! NEON on 64-bit Arm, with vectors of 16 bytes.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Floats, Simd, array_of};

/// This file is compiled only for targets that always have NEON, so no run-time check is needed.
#[derive(Clone, Copy, Debug)]
pub struct Neon;

impl Simd for Neon {
    type Bytes = uint8x16_t;
    const LANE_BITS: usize = 4;

    fn name(self) -> &'static str {
        "NEON"
    }

    /// Never inlined, so that the kernel's variables do not enlarge the caller's stack frame.
    #[inline(never)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> uint8x16_t {
        // SAFETY: the target has NEON, and the slice has the 16 bytes read.
        unsafe { vld1q_u8(bytes[..16].as_ptr()) }
    }

    #[inline(always)]
    fn splat(self, word: i32) -> uint8x16_t {
        // SAFETY: the target has NEON.
        unsafe { vreinterpretq_u8_s32(vdupq_n_s32(word)) }
    }

    #[inline(always)]
    fn add(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: the target has NEON.
        unsafe { vaddq_u8(a, b) }
    }

    #[inline(always)]
    fn and(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: the target has NEON.
        unsafe { vandq_u8(a, b) }
    }

    #[inline(always)]
    fn shuffle(self, vector: uint8x16_t, control: &[u8; 16]) -> uint8x16_t {
        // SAFETY: the target has NEON.
        unsafe { vqtbl1q_u8(vector, self.load(control)) }
    }

    fn move_blocks(self, _: uint8x16_t, _: usize, _: bool, _: i32) -> uint8x16_t {
        unreachable!("a vector is one block")
    }

    #[inline(always)]
    fn add_products(self, sums: uint8x16_t, a: uint8x16_t, small: uint8x16_t) -> uint8x16_t {
        // SAFETY: the target has NEON.
        unsafe {
            let lower = vmull_u8(vget_low_u8(a), vget_low_u8(small));
            let sums = vpadalq_u16(vreinterpretq_u32_u8(sums), lower);
            vreinterpretq_u8_u32(vpadalq_u16(sums, vmull_high_u8(a, small)))
        }
    }

    #[inline(always)]
    fn total(self, sums: uint8x16_t) -> u32 {
        // SAFETY: the target has NEON.
        unsafe { vaddvq_u32(vreinterpretq_u32_u8(sums)) }
    }

    #[inline(always)]
    fn mul_add(self, a: Floats, b: Floats, c: Floats) -> Floats {
        // SAFETY: the target has NEON, and both types are eight plain floats.
        unsafe {
            let [a, b, c] = transmute::<[Floats; 3], [[float64x2_t; 4]; 3]>([a, b, c]);
            transmute::<[float64x2_t; 4], Floats>(array_of(|i| vfmaq_f64(c[i], a[i], b[i])))
        }
    }

    #[inline(always)]
    fn add_where(self, sum: [u8; 32], more: [u8; 32], mask: [u8; 32]) -> [u8; 32] {
        let half = |at: usize| {
            self.add(
                self.load(&sum[at..]),
                self.and(self.load(&more[at..]), self.load(&mask[at..])),
            )
        };
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { transmute::<[uint8x16_t; 2], [u8; 32]>([half(0), half(16)]) }
    }
}
