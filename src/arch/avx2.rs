//! Vectors of 32 bytes.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Bytes;

/// Proof that the processor has AVX2, FMA, BMI1, BMI2 and POPCNT.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

impl Bytes for Avx2 {
    type Vector = __m256i;
    const LANE_BITS: usize = 5;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn zero(self) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_setzero_si256() }
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> __m256i {
        // SAFETY: `self` proves AVX2, and the slice has the 32 bytes read.
        unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_add_epi8(a, b) }
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn keep(self, vector: __m256i, keep: i32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        self.and(vector, unsafe { _mm256_set1_epi32(keep) })
    }

    #[inline(always)]
    fn shuffle(self, vector: __m256i, control: &[u8; 16]) -> __m256i {
        // SAFETY: `self` proves AVX2, and `control` has the 16 bytes read.
        unsafe {
            let control = _mm_loadu_si128(control.as_ptr().cast());
            _mm256_shuffle_epi8(vector, _mm256_broadcastsi128_si256(control))
        }
    }

    #[inline(always)]
    fn move_blocks(self, vector: __m256i, _bit: usize, up: bool, keep: i32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        let moved = unsafe {
            if up {
                _mm256_permute2x128_si256::<0x08>(vector, vector)
            } else {
                _mm256_permute2x128_si256::<0x81>(vector, vector)
            }
        };
        self.keep(moved, keep)
    }

    #[inline(always)]
    fn add_products(self, sums: __m256i, a: __m256i, small: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let pairs = _mm256_maddubs_epi16(a, small);
            _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
        }
    }

    #[inline(always)]
    fn total(self, sums: __m256i) -> u32 {
        // SAFETY: both types are 32 bytes of plain integers.
        let lanes = unsafe { std::mem::transmute::<__m256i, [u32; 8]>(sums) };
        lanes.iter().sum()
    }
}
