//! `Integer` wraps a signed big integer, so that the public API need not include a big-integer
//! crate.

use std::cmp::Ordering;
use std::fmt;
use std::num::{ParseIntError, TryFromIntError};
use std::str::FromStr;

use chess_count_engine::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::count::{Count, convert_to, out_of_range, parse_decimal};

/// An exact integer of any size: a weight, or a weighted count. It is the signed twin of [`Count`].
///
/// It has `+`, `-` and `*`, with an `Integer` or an `i64` on the right. With the feature
/// `num-bigint-05`, it converts to and from `BigInt`.
///
/// ```
/// use chess_count::Integer;
///
/// let large: Integer = "-123456789012345678901234567890".parse()?;
/// assert!(large < Integer::from(-7));
/// assert_eq!(large.to_i64(), None);
/// assert_eq!(large.rem_euclid(1000), 110);
/// assert_eq!(-&large + &large - 1, -1);
/// # Ok::<(), std::num::ParseIntError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(pub(crate) BigInt);

impl Integer {
    /// The integer, if it fits.
    #[must_use]
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }

    /// The integer, if it fits.
    #[must_use]
    pub fn to_i128(&self) -> Option<i128> {
        self.0.to_i128()
    }

    /// Returns the nearest float. It is inexact above 2⁵³ in size, and infinite above about
    /// 1.8·10³⁰⁸.
    #[must_use]
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().expect("every integer has a nearest float")
    }

    /// Returns the integer as little-endian bytes in two's complement, which big-integer crates can
    /// read.
    #[must_use]
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_signed_bytes_le()
    }

    /// Returns the residue from 0 to `modulus` − 1.
    ///
    /// # Panics
    ///
    /// If the modulus is 0.
    #[must_use]
    pub fn rem_euclid(&self, modulus: u64) -> u64 {
        let rest = (self.0.magnitude() % modulus).iter_u64_digits().next().unwrap_or(0);
        if self.0.is_negative() && rest != 0 { modulus - rest } else { rest }
    }
}

macro_rules! convert_from {
    ($($primitive:ty)*) => {$(
        impl From<$primitive> for Integer {
            fn from(number: $primitive) -> Self {
                Self(number.into())
            }
        }
    )*};
}
convert_from!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
convert_to!(Integer: u32 u64 u128 usize i32 i64 i128);

impl From<Count> for Integer {
    fn from(count: Count) -> Self {
        Self(count.0.into())
    }
}

impl From<&Count> for Integer {
    fn from(count: &Count) -> Self {
        count.clone().into()
    }
}

/// Fails if the integer is negative.
impl TryFrom<Integer> for Count {
    type Error = TryFromIntError;

    fn try_from(integer: Integer) -> Result<Self, TryFromIntError> {
        integer.0.try_into().map(Self).map_err(|_| out_of_range())
    }
}

/// Fails if the integer is negative.
impl TryFrom<&Integer> for Count {
    type Error = TryFromIntError;

    fn try_from(integer: &Integer) -> Result<Self, TryFromIntError> {
        integer.clone().try_into()
    }
}

/// Reads decimal digits after an optional sign, as the primitive integers do.
impl FromStr for Integer {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        parse_decimal(text, &['+', '-']).map(Self)
    }
}

impl PartialEq<i64> for Integer {
    fn eq(&self, other: &i64) -> bool {
        self.to_i64() == Some(*other)
    }
}

impl PartialOrd<i64> for Integer {
    fn partial_cmp(&self, other: &i64) -> Option<Ordering> {
        self.0.partial_cmp(&BigInt::from(*other))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, out)
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
