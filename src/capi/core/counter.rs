//! Counting for the core C library, which uses the `const fn`.

use core::ffi::{CStr, c_int};

use chess_count_core::ConstBoard;

use super::read::RawBoard;

/// A larger board's DP table would not fit in the 128 KiB of stack that the header promises.
pub const MAX_SIDE: usize = 12;
pub const TOO_LARGE: &CStr = c"the board has more than 12 rows or columns: link the full library";

pub fn count(board: RawBoard, k: usize) -> Result<i64, c_int> {
    let mut masks = [0u64; MAX_SIDE];
    board.each_usable(|row, column| masks[row] |= 1 << column)?;
    // No count on a 12×12 board exceeds 2^34.
    Ok(ConstBoard::from_masks(&masks[..board.rows], board.columns).rook_number(k) as i64)
}
