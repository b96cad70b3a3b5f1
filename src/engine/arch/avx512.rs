//! AVX-512, with vectors of 64 bytes.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx2::Avx2;
use super::{Floats, Simd, Words};

/// A value of this type exists only if the processor has AVX-512 F, BW, DQ and VL, as well as
/// everything that [`Avx2`] needs.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        if present { Avx2::detect().map(Self) } else { None }
    }
}

impl Simd for Avx512 {
    type Bytes = __m512i;
    const LANE_BITS: usize = 6;

    fn name(self) -> &'static str {
        "AVX-512"
    }

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,fma,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn narrow(self) -> impl Simd {
        self.0
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> __m512i {
        // SAFETY: `self` proves AVX-512, and the slice has the 64 bytes read.
        unsafe { _mm512_loadu_si512(bytes[..64].as_ptr().cast()) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_add_epi8(a, b) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn splat(self, word: i32) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_set1_epi32(word) }
    }

    #[inline(always)]
    fn add_if(self, a: __m512i, b: __m512i, keep: i32) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_add_epi64(a, keep as u8, a, b) }
    }

    #[inline(always)]
    fn shuffle(self, vector: __m512i, control: &[u8; 16]) -> __m512i {
        // SAFETY: `self` proves AVX-512, and `control` has the 16 bytes read.
        unsafe {
            let control = _mm_loadu_si128(control.as_ptr().cast());
            _mm512_shuffle_epi8(vector, _mm512_broadcast_i32x4(control))
        }
    }

    #[inline(always)]
    fn move_blocks(self, vector: __m512i, bit: usize, up: bool, keep: i32) -> __m512i {
        // The mask has one bit for each 8 bytes.
        let upper_lanes: u8 = if bit == 4 { 0b1100_1100 } else { 0b1111_0000 };
        let targets = if up { upper_lanes } else { !upper_lanes } & keep as u8;
        // SAFETY: `self` proves AVX-512.
        unsafe {
            if bit == 4 {
                _mm512_maskz_shuffle_i64x2::<0b10_11_00_01>(targets, vector, vector)
            } else {
                _mm512_maskz_shuffle_i64x2::<0b01_00_11_10>(targets, vector, vector)
            }
        }
    }

    #[inline(always)]
    fn add_products(self, sums: __m512i, a: __m512i, small: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let pairs = _mm512_maddubs_epi16(a, small);
            _mm512_add_epi32(sums, _mm512_madd_epi16(pairs, _mm512_set1_epi16(1)))
        }
    }

    #[inline(always)]
    fn total(self, sums: __m512i) -> u32 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_reduce_add_epi32(sums) as u32 }
    }

    #[inline(always)]
    fn mul_add(self, a: Floats, b: Floats, c: Floats) -> Floats {
        // SAFETY: `self` proves AVX-512, and both types are eight plain floats.
        unsafe {
            let [a, b, c] = transmute::<[Floats; 3], [__m512d; 3]>([a, b, c]);
            transmute::<__m512d, Floats>(_mm512_fmadd_pd(a, b, c))
        }
    }

    #[inline(always)]
    fn and_words(self, a: Words, b: Words) -> Words {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe {
            let [a, b] = transmute::<[Words; 2], [__m512i; 2]>([a, b]);
            transmute::<__m512i, Words>(self.and(a, b))
        }
    }

    #[inline(always)]
    fn add_shorts_where(self, sum: [u16; 32], more: [u16; 32], mask: [u16; 32]) -> [u16; 32] {
        // SAFETY: `self` proves AVX-512, and both types are 64 bytes of plain integers.
        unsafe {
            let [sum, more, mask] = transmute::<[[u16; 32]; 3], [__m512i; 3]>([sum, more, mask]);
            transmute::<__m512i, [u16; 32]>(_mm512_add_epi16(sum, self.and(more, mask)))
        }
    }

    #[inline(always)]
    fn multiply_down(self, factors: [i8; 32]) -> [i64; 4] {
        self.0.multiply_down(factors)
    }
}
