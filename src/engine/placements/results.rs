//! The result types that the samplers and the cell-counting methods share.

use num_bigint::BigUint;

/// The row and the column of each rook.
pub type Rooks = Vec<(usize, usize)>;

/// Receives the count of a cell. Cells in equal rows and equal columns have equal counts, so one
/// call covers them all.
pub type Put<'a> = &'a mut dyn FnMut((usize, usize), BigUint);
