//! Arithmetic on [`Count`] and [`Integer`], by value and by reference.

use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Rem, Sub, SubAssign};

use crate::count::Count;
use crate::integer::Integer;

/// Implements an operator and its assigning form. The right side is the same type, a reference to
/// it, or a primitive integer.
macro_rules! operator {
    ($number:ty, $primitive:ty, $Op:ident::$op:ident, $OpAssign:ident::$op_assign:ident) => {
        operator!($number, $Op::$op, $OpAssign::$op_assign, |right: $number| right.0);
        operator!($number, $Op::$op, $OpAssign::$op_assign, |right: &$number| &right.0);
        operator!($number, $Op::$op, $OpAssign::$op_assign, |right: $primitive| right);
    };
    (
        $number:ty, $Op:ident::$op:ident, $OpAssign:ident::$op_assign:ident,
        |$right:ident: $Right:ty| $operand:expr
    ) => {
        impl $OpAssign<$Right> for $number {
            #[inline]
            fn $op_assign(&mut self, $right: $Right) {
                self.0.$op_assign($operand);
            }
        }

        impl $Op<$Right> for $number {
            type Output = $number;

            #[inline]
            fn $op(mut self, right: $Right) -> $number {
                self.$op_assign(right);
                self
            }
        }

        impl $Op<$Right> for &$number {
            type Output = $number;

            #[inline]
            fn $op(self, right: $Right) -> $number {
                self.clone().$op(right)
            }
        }
    };
}

operator!(Count, u64, Add::add, AddAssign::add_assign);
operator!(Count, u64, Mul::mul, MulAssign::mul_assign);
operator!(Integer, i64, Add::add, AddAssign::add_assign);
operator!(Integer, i64, Sub::sub, SubAssign::sub_assign);
operator!(Integer, i64, Mul::mul, MulAssign::mul_assign);

/// Implements `Sum` and `Product`.
macro_rules! folds {
    ($($number:ty)*) => {$(
        impl Sum for $number {
            fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
                Self(numbers.map(|number| number.0).sum())
            }
        }

        impl<'a> Sum<&'a Self> for $number {
            fn sum<I: Iterator<Item = &'a Self>>(numbers: I) -> Self {
                Self(numbers.map(|number| &number.0).sum())
            }
        }

        impl Product for $number {
            fn product<I: Iterator<Item = Self>>(numbers: I) -> Self {
                Self(numbers.map(|number| number.0).product())
            }
        }

        impl<'a> Product<&'a Self> for $number {
            fn product<I: Iterator<Item = &'a Self>>(numbers: I) -> Self {
                Self(numbers.map(|number| &number.0).product())
            }
        }
    )*};
}

folds!(Count Integer);

impl Neg for Integer {
    type Output = Integer;

    fn neg(self) -> Integer {
        Integer(-self.0)
    }
}

impl Neg for &Integer {
    type Output = Integer;

    fn neg(self) -> Integer {
        Integer(-&self.0)
    }
}

/// Panics if the modulus is 0.
impl Rem<u64> for &Count {
    type Output = u64;

    fn rem(self, modulus: u64) -> u64 {
        (&self.0 % modulus).iter_u64_digits().next().unwrap_or(0)
    }
}

/// Panics if the modulus is 0.
impl Rem<u64> for Count {
    type Output = u64;

    fn rem(self, modulus: u64) -> u64 {
        &self % modulus
    }
}
