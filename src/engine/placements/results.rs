//! What each way of drawing, or of counting by cell, gives.

use num_bigint::BigUint;

/// The row and the column of each rook.
pub type Rooks = Vec<(usize, usize)>;

/// Takes the count of a cell. One cell will do for all that are in equal rows and equal columns.
pub type Put<'a> = &'a mut dyn FnMut((usize, usize), BigUint);
