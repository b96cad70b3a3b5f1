//! `Count` wraps a big integer, so that no big-integer crate is part of the public API.

use std::cmp::Ordering;
use std::fmt;
use std::num::TryFromIntError;
use std::ops::Rem;

use chess_count_engine::BigUint;
use num_traits::ToPrimitive;

/// An exact, non-negative count of any size. It prints in decimal.
///
/// ```
/// let count = chess_count::Board::from_fn(21, 21, |_, _| true)?.rook_number(21)?;
/// assert_eq!(count.to_string(), "51090942171709440000");
/// assert_eq!(count.to_u64(), None);
/// assert_eq!(&count % 1_000_000, 440_000);
/// # Ok::<(), chess_count::BoardError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The count, if it fits.
    #[must_use]
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The count, if it fits.
    #[must_use]
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// Returns the nearest float. It is inexact above 2⁵³, and infinite above about 1.8·10³⁰⁸.
    #[must_use]
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::INFINITY)
    }

    /// Returns the count as little-endian bytes, which big-integer crates can read.
    #[must_use]
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl PartialOrd<u64> for Count {
    fn partial_cmp(&self, other: &u64) -> Option<Ordering> {
        Some(self.to_u64().map_or(Ordering::Greater, |count| count.cmp(other)))
    }
}

/// Implements `TryFrom` a wrapper of a big integer for these primitive types.
macro_rules! convert_to {
    ($wrapper:ty: $($integer:ty)*) => {$(
        impl TryFrom<&$wrapper> for $integer {
            type Error = TryFromIntError;

            fn try_from(number: &$wrapper) -> Result<Self, TryFromIntError> {
                // `TryFromIntError` has no public constructor, so take one from a failed
                // conversion.
                Self::try_from(&number.0).map_err(|_| u8::try_from(u16::MAX).unwrap_err())
            }
        }

        impl TryFrom<$wrapper> for $integer {
            type Error = TryFromIntError;

            fn try_from(number: $wrapper) -> Result<Self, TryFromIntError> {
                Self::try_from(&number)
            }
        }
    )*};
}
pub(crate) use convert_to;
convert_to!(Count: u32 u64 u128 usize i32 i64 i128);

/// Panics if the modulus is 0.
impl Rem<u64> for &Count {
    type Output = u64;

    fn rem(self, modulus: u64) -> u64 {
        (&self.0 % modulus).iter_u64_digits().next().unwrap_or(0)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, out)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
