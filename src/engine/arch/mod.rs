//! Vector instruction sets, chosen at run time. This is the only folder with processor-specific
//! code.
//!
//! Each kernel is written once, against the trait [`Simd`]. A value of a type that implements it
//! exists only if the processor has that instruction set, which makes its methods safe to call.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
mod simd;

use std::sync::OnceLock;

pub use portable::Portable;
pub use simd::{Floats, LANES, Simd, Words};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(neon::Neon),
}

/// `with_simd!(isa, |simd| work)` compiles `work` once for each instruction set, and runs the copy
/// for `isa`. Every function that `work` calls must be `inline(always)`, or it is compiled without
/// that instruction set. Set-up code is better kept out with `inline(never)`, which saves build time.
#[macro_export]
macro_rules! with_simd {
    ($isa:expr, |$simd:ident| $work:expr) => {
        match $isa {
            $crate::arch::Isa::Portable => {
                let $simd = $crate::arch::Portable::<16>;
                $crate::arch::with_simd!(@enabled $simd, $work)
            }
            #[cfg(target_arch = "x86_64")]
            $crate::arch::Isa::Avx2($simd) => $crate::arch::with_simd!(@enabled $simd, $work),
            #[cfg(target_arch = "x86_64")]
            $crate::arch::Isa::Avx512($simd) => $crate::arch::with_simd!(@enabled $simd, $work),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            $crate::arch::Isa::Neon($simd) => $crate::arch::with_simd!(@enabled $simd, $work),
        }
    };
    (@enabled $simd:ident, $work:expr) => {
        $crate::arch::Simd::enable($simd, #[inline(always)] || $work)
    };
}
pub use with_simd;

impl Isa {
    /// Every usable instruction set, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Some(Self::Neon(neon::Neon)),
        ];
        all.into_iter().flatten()
    }

    #[inline]
    pub fn best() -> Self {
        static BEST: OnceLock<Isa> = OnceLock::new();
        *BEST.get_or_init(|| Self::available().last().unwrap_or(Self::Portable))
    }

    pub fn name(self) -> &'static str {
        with_simd!(self, |simd| simd.name())
    }
}

/// A replacement for `array::from_fn` in vector code. The compiler may not inline the standard
/// function, which then runs without vector instructions, ten times slower. `item` must have no
/// side effects.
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
