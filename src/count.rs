//! `Count` wraps a big integer, so that the public API need not include a big-integer crate.

use std::cmp::Ordering;
use std::fmt;
use std::num::{ParseIntError, TryFromIntError};
use std::str::FromStr;

use chess_count_engine::BigUint;
use num_traits::ToPrimitive;

/// An exact, non-negative count of any size. It prints and parses in decimal.
///
/// It has `+` and `*`, with a `Count` or a `u64` on the right, and `%` by a `u64`. With the feature
/// `num-bigint-05`, it converts to and from `BigUint`. To subtract counts, convert them to
/// [`Integer`](crate::Integer).
///
/// ```
/// use chess_count::{Board, Count, Integer};
///
/// let polynomial = Board::from_fn(3, 3, |_, _| true)?.rook_polynomial()?;
/// assert_eq!(polynomial.iter().sum::<Count>(), 1 + 9 + 18 + 6);
/// let difference = Integer::from(&polynomial[2]) - Integer::from(&polynomial[1]);
/// assert_eq!(Count::try_from(difference), Ok(Count::from(9)));
///
/// let count = Board::from_fn(21, 21, |_, _| true)?.rook_number(21)?;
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

/// `TryFromIntError` has no public constructor, so this takes one from a failed conversion.
pub(crate) fn out_of_range() -> TryFromIntError {
    u8::try_from(u16::MAX).unwrap_err()
}

/// Implements `TryFrom` a wrapper of a big integer for these primitive types.
macro_rules! convert_to {
    ($wrapper:ty: $($integer:ty)*) => {$(
        impl TryFrom<&$wrapper> for $integer {
            type Error = TryFromIntError;

            fn try_from(number: &$wrapper) -> Result<Self, TryFromIntError> {
                Self::try_from(&number.0).map_err(|_| out_of_range())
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

/// Reads decimal digits after an optional `+`, as the unsigned primitive integers do.
impl FromStr for Count {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        parse_decimal(text, &['+']).map(Self)
    }
}

/// Parses a big integer that has only digits after one of these signs. num-bigint alone would also
/// accept underscores.
pub(crate) fn parse_decimal<T: FromStr>(text: &str, signs: &[char]) -> Result<T, ParseIntError> {
    let digits = text.strip_prefix(signs).unwrap_or(text);
    if digits.bytes().all(|byte| byte.is_ascii_digit())
        && let Ok(number) = text.parse()
    {
        return Ok(number);
    }
    // `ParseIntError` has no public constructor, so take one from a failed parse.
    Err(if text.is_empty() { "" } else { "?" }.parse::<i8>().unwrap_err())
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
