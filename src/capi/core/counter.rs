//! Counting for the core C library, which uses the `const fn`.

use core::ffi::{CStr, c_int};

use chess_count_core::internal::{MAX_SMALL_SIDE, rook_numbers_up_to_12, small_rook_number};

use super::fast_path;
use super::read::RawBoard;

/// A larger board's DP table would not fit in the 128 KiB of stack that the header promises.
pub const MAX_SIDE: usize = 12;
pub const TOO_LARGE: &CStr = c"the board has more than 12 rows or columns: link the full library";

pub fn count(board: RawBoard, k: usize) -> Result<i64, c_int> {
    // Transposing a board changes no count, and neither does padding it to a square with holes.
    let side = board.rows.max(board.columns);
    let mut masks = [0u16; MAX_SIDE];
    let is_small = side <= MAX_SMALL_SIDE;
    let cells = if is_small { fast_path::read(board) } else { None };
    if let Some(cells) = cells {
        masks[..8].copy_from_slice(&cells.to_le_bytes().map(u16::from));
    } else if board.columns <= board.rows {
        board.each_usable(|row, column| masks[row] |= 1 << column)?;
    } else {
        board.each_usable(|row, column| masks[column] |= 1 << row)?;
    }

    let shorter_side = board.rows.min(board.columns);
    let count = if k > shorter_side {
        0
    } else if is_small {
        small_rook_number(&masks[..side], side, k)
    } else {
        rook_numbers_up_to_12(&masks[..side], shorter_side)[k]
    };
    // No count on a 12×12 board exceeds 2^34.
    Ok(count as i64)
}
