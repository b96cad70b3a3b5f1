//! Conversions to and from the types of num-bigint 0.5, for the feature `num-bigint-05`.

use num_bigint::{BigInt, BigUint};

use crate::count::Count;
use crate::integer::Integer;

impl From<BigUint> for Count {
    fn from(number: BigUint) -> Self {
        Self(number)
    }
}

impl From<Count> for BigUint {
    fn from(count: Count) -> Self {
        count.0
    }
}

impl From<BigInt> for Integer {
    fn from(number: BigInt) -> Self {
        Self(number)
    }
}

impl From<Integer> for BigInt {
    fn from(integer: Integer) -> Self {
        integer.0
    }
}
