//! The sizes of the fixed arrays.

/// The largest number of rows or columns. The DP table for this size takes 512 KiB.
pub const MAX_CONST_SIDE: usize = 16;

/// r_0 to r_16. The largest, r_13 of the full board, is below 2^51.
pub type RookNumbers = [u64; MAX_CONST_SIDE + 1];
