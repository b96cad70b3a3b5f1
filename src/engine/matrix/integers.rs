//! A matrix of integers, in either form that a caller may have.

use std::borrow::Cow;

use super::Weights;
use crate::stop::Stop;

#[derive(Clone, Copy)]
pub enum Integers<'a> {
    /// Rows of machine integers. Making `Weights` of a small matrix takes longer than counting it.
    Words {
        rows: usize,
        columns: usize,
        row: &'a dyn Fn(usize) -> &'a [i64],
    },
    Big(&'a Weights),
}

impl<'a> Integers<'a> {
    /// The numbers of rows and of columns.
    #[inline]
    pub fn shape(self) -> (usize, usize) {
        match self {
            Self::Words { rows, columns, .. } => (rows, columns),
            Self::Big(weights) => (weights.pattern().rows(), weights.pattern().columns()),
        }
    }

    pub fn to_weights(self) -> Result<Cow<'a, Weights>, Stop> {
        match self {
            Self::Words { rows, columns, row } => {
                Weights::from_fn(rows, columns, &mut |index, column| row(index)[column].into())
                    .map(Cow::Owned)
            }
            Self::Big(weights) => Ok(Cow::Borrowed(weights)),
        }
    }
}
