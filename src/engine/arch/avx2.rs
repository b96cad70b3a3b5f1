//! AVX2, with vectors of 32 bytes.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Floats, Simd, Words};

/// A value of this type exists only if the processor has AVX2, FMA, BMI1, BMI2 and POPCNT.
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

impl Simd for Avx2 {
    type Bytes = __m256i;
    const LANE_BITS: usize = 5;

    fn name(self) -> &'static str {
        "AVX2"
    }

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves these features.
        unsafe { enabled(work) }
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
    fn splat(self, word: i32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi32(word) }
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
        self.and(moved, self.splat(keep))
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
        let lanes = unsafe { transmute::<__m256i, [u32; 8]>(sums) };
        lanes.iter().sum()
    }

    #[inline(always)]
    fn mul_add(self, a: Floats, b: Floats, c: Floats) -> Floats {
        // SAFETY: `self` proves FMA, and both types are eight plain floats.
        unsafe {
            let halves = transmute::<[Floats; 3], [[__m256d; 2]; 3]>([a, b, c]);
            let [[a0, a1], [b0, b1], [c0, c1]] = halves;
            let sums = [_mm256_fmadd_pd(a0, b0, c0), _mm256_fmadd_pd(a1, b1, c1)];
            transmute::<[__m256d; 2], Floats>(sums)
        }
    }

    #[inline(always)]
    fn and_words(self, a: Words, b: Words) -> Words {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe {
            let [[a0, a1], [b0, b1]] = transmute::<[Words; 2], [[__m256i; 2]; 2]>([a, b]);
            transmute::<[__m256i; 2], Words>([self.and(a0, b0), self.and(a1, b1)])
        }
    }

    #[inline(always)]
    fn matches_either(
        self,
        bytes: &[u8; 96],
        [one, other]: [&[u8; 96]; 2],
        mask: &[u8; 96],
    ) -> bool {
        let mut errors = self.zero();
        // SAFETY: `self` proves AVX2.
        unsafe {
            for at in [0, 32, 64] {
                let bytes = self.load(&bytes[at..]);
                let is_one = _mm256_cmpeq_epi8(bytes, self.load(&one[at..]));
                let is_any =
                    _mm256_or_si256(is_one, _mm256_cmpeq_epi8(bytes, self.load(&other[at..])));
                errors =
                    _mm256_or_si256(errors, _mm256_andnot_si256(is_any, self.load(&mask[at..])));
            }
            _mm256_testz_si256(errors, errors) == 1
        }
    }

    #[inline(always)]
    fn lowest_bits(self, rows: [[u8; 8]; 8]) -> u64 {
        // SAFETY: `self` proves AVX2, and both types are 64 bytes of plain integers.
        unsafe {
            let [low, high] = transmute::<[[u8; 8]; 8], [__m256i; 2]>(rows);
            let low = _mm256_movemask_epi8(_mm256_slli_epi64::<7>(low)) as u32;
            let high = _mm256_movemask_epi8(_mm256_slli_epi64::<7>(high)) as u32;
            u64::from(low) | u64::from(high) << 32
        }
    }

    #[inline(always)]
    fn bit_masks(self, bytes: [u8; 32]) -> [[u8; 32]; 8] {
        let mut masks = [self.zero(); 8];
        let mut bytes = self.load(&bytes);
        // SAFETY: `self` proves AVX2, and both types are 256 bytes of plain integers.
        unsafe {
            for mask in masks.iter_mut().rev() {
                *mask = _mm256_cmpgt_epi8(self.zero(), bytes);
                bytes = self.add(bytes, bytes);
            }
            transmute::<[__m256i; 8], [[u8; 32]; 8]>(masks)
        }
    }

    #[inline(always)]
    fn add_where(self, sum: [u8; 32], more: [u8; 32], mask: [u8; 32]) -> [u8; 32] {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe {
            let [sum, more, mask] = transmute::<[[u8; 32]; 3], [__m256i; 3]>([sum, more, mask]);
            transmute::<__m256i, [u8; 32]>(self.add(sum, self.and(more, mask)))
        }
    }

    /// `maddubs` adds the products of each two neighbouring lanes. To separate them again, the even
    /// lanes are also summed on their own.
    #[inline(always)]
    fn dot_by_lane(self, pairs: impl Iterator<Item = [[u8; 32]; 2]>) -> [u16; 32] {
        let mut both = self.zero();
        let mut even = self.zero();
        // SAFETY: `self` proves AVX2, and both types are 64 bytes of plain integers.
        unsafe {
            for [a, b] in pairs {
                let (a, b) = (self.load(&a), self.load(&b));
                let even_b = self.and(b, self.splat(0x00ff_00ff));
                both = _mm256_add_epi16(both, _mm256_maddubs_epi16(b, a));
                even = _mm256_add_epi16(even, _mm256_maddubs_epi16(even_b, a));
            }
            let odd = _mm256_sub_epi16(both, even);
            let low = _mm256_unpacklo_epi16(even, odd);
            let high = _mm256_unpackhi_epi16(even, odd);
            let first = _mm256_permute2x128_si256::<0x20>(low, high);
            let second = _mm256_permute2x128_si256::<0x31>(low, high);
            transmute::<[__m256i; 2], [u16; 32]>([first, second])
        }
    }

    /// Multiplies as a tree. The product of two bytes fits 16 bits, of four 32 bits, and of eight
    /// 64 bits.
    #[inline(always)]
    fn multiply_down(self, factors: [i8; 32]) -> [i64; 4] {
        // SAFETY: `self` proves AVX2, and all three types are 32 bytes of plain integers.
        unsafe {
            let ones = transmute::<[i8; 32], __m256i>(factors);
            let even = _mm256_srai_epi16::<8>(_mm256_slli_epi16::<8>(ones));
            let twos = _mm256_mullo_epi16(even, _mm256_srai_epi16::<8>(ones));
            let fours = _mm256_madd_epi16(twos, _mm256_srli_epi32::<16>(twos));
            transmute::<__m256i, [i64; 4]>(_mm256_mul_epi32(fours, _mm256_srli_epi64::<32>(fours)))
        }
    }

    #[inline(always)]
    fn divide_out(self, products: [i64; 4], factors: [i8; 32]) -> [i64; 32] {
        // SAFETY: `self` proves AVX2, and each transmute is between arrays of plain integers.
        unsafe {
            // Near this constant, consecutive floats are consecutive integers.
            let offset = _mm256_set1_pd((3u64 << 51) as f64);
            let mut quotients = [_mm256_setzero_si256(); 8];
            for (index, four) in transmute::<[i8; 32], [i32; 8]>(factors).into_iter().enumerate() {
                let divisors = _mm256_cvtepi32_pd(_mm_cvtepi8_epi32(_mm_cvtsi32_si128(four)));
                let exact = _mm256_div_pd(_mm256_set1_pd(products[index / 2] as f64), divisors);
                let shifted = _mm256_castpd_si256(_mm256_add_pd(exact, offset));
                quotients[index] = _mm256_sub_epi64(shifted, _mm256_castpd_si256(offset));
            }
            transmute::<[__m256i; 8], [i64; 32]>(quotients)
        }
    }

    #[inline(always)]
    fn first_zero(self, bytes: [i8; 32]) -> usize {
        // SAFETY: `self` proves AVX2, and both types are 32 bytes of plain integers.
        unsafe {
            let zeros = _mm256_cmpeq_epi8(transmute::<[i8; 32], __m256i>(bytes), self.zero());
            _mm256_movemask_epi8(zeros).trailing_zeros() as usize
        }
    }

    #[inline(always)]
    fn add_shorts_where(self, sum: [u16; 32], more: [u16; 32], mask: [u16; 32]) -> [u16; 32] {
        // SAFETY: `self` proves AVX2, and both types are 64 bytes of plain integers.
        unsafe {
            let halves = transmute::<[[u16; 32]; 3], [[__m256i; 2]; 3]>([sum, more, mask]);
            let [[s0, s1], [a0, a1], [m0, m1]] = halves;
            let sums =
                [_mm256_add_epi16(s0, self.and(a0, m0)), _mm256_add_epi16(s1, self.and(a1, m1))];
            transmute::<[__m256i; 2], [u16; 32]>(sums)
        }
    }

    /// Each half of a vector transposes sixteen words, by interleaving runs of 1, 2, 4 and then 8
    /// bytes.
    #[inline(always)]
    fn transpose_bytes(self, words: &[u64; 32]) -> [[u8; 32]; 8] {
        const PAIRS: [u8; 16] = [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15];
        let mut twos = [self.zero(); 8];
        let mut fours = [self.zero(); 8];
        let mut eights = [self.zero(); 8];
        let mut all = [self.zero(); 8];
        // SAFETY: `self` proves AVX2, and each pair of types is as many bytes of plain integers.
        unsafe {
            let pairs = transmute::<[u64; 32], [__m128i; 16]>(*words);
            for i in 0..8 {
                twos[i] = self.shuffle(_mm256_set_m128i(pairs[8 + i], pairs[i]), &PAIRS);
            }
            for i in 0..4 {
                fours[i] = _mm256_unpacklo_epi16(twos[2 * i], twos[2 * i + 1]);
                fours[4 + i] = _mm256_unpackhi_epi16(twos[2 * i], twos[2 * i + 1]);
            }
            for (i, to) in [0, 1, 4, 5].into_iter().enumerate() {
                eights[to] = _mm256_unpacklo_epi32(fours[2 * i], fours[2 * i + 1]);
                eights[2 + to] = _mm256_unpackhi_epi32(fours[2 * i], fours[2 * i + 1]);
            }
            for i in 0..4 {
                all[2 * i] = _mm256_unpacklo_epi64(eights[2 * i], eights[2 * i + 1]);
                all[2 * i + 1] = _mm256_unpackhi_epi64(eights[2 * i], eights[2 * i + 1]);
            }
            transmute::<[__m256i; 8], [[u8; 32]; 8]>(all)
        }
    }
}
