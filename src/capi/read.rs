//! Turns a C caller's arguments into boards.

use std::ffi::{CStr, c_char, c_int};

use chess_count_core::internal::{HOLE, USABLE, UsableCells};

use super::codes::{self, *};
use crate::board::{Board, board_of};
use crate::grid::{Grid, MAX_SIDE};
use crate::small::SmallBoard;
use crate::text::plain;

pub(super) fn natural(number: c_int) -> Result<usize, c_int> {
    usize::try_from(number).map_err(|_| CHESS_ERR_NEGATIVE)
}

/// # Safety
///
/// `text` is NULL, or a C string that outlives `'a`.
pub(super) unsafe fn string<'a>(text: *const c_char) -> Result<&'a [u8], c_int> {
    if text.is_null() {
        return Err(CHESS_ERR_NULL);
    }
    // SAFETY: the caller vouches for any pointer but NULL.
    Ok(unsafe { CStr::from_ptr(text) }.to_bytes())
}

fn each_usable(mut cells: UsableCells<'_>, mut set: impl FnMut(usize, usize)) -> Result<(), c_int> {
    while let Some((row, column)) = cells.read().map_err(codes::of_text)? {
        set(row, column);
    }
    Ok(())
}

#[inline]
pub(super) fn small_board(text: &[u8], n: usize) -> Result<SmallBoard, c_int> {
    if let Some(board) = plain::board(text, n) {
        return Ok(board);
    }
    let mut board = SmallBoard::new(n);
    each_usable(UsableCells::new(text, n, n), |row, column| board.set(row, column))?;
    Ok(board)
}

/// # Safety
///
/// `cells` is NULL, or is what the header asks for with these sizes.
pub(super) unsafe fn board(
    cells: *const c_char,
    rows: c_int,
    columns: c_int,
    stride: c_int,
) -> Result<Board, c_int> {
    let (rows, columns, stride) = (natural(rows)?, natural(columns)?, natural(stride)?);
    if cells.is_null() {
        return Err(CHESS_ERR_NULL);
    } else if rows.max(columns) > MAX_SIDE {
        return Err(CHESS_ERR_TOO_LARGE);
    } else if (1..columns).contains(&stride) {
        return Err(CHESS_ERR_STRIDE);
    }

    let mut grid = Grid::new(rows, columns);
    if stride == 0 {
        // SAFETY: with no stride, `cells` is a C string.
        let text = unsafe { string(cells) }?;
        each_usable(UsableCells::new(text, rows, columns), |row, column| grid.set(row, column))?;
        return Ok(board_of(grid));
    }
    for row in 0..rows {
        for column in 0..columns {
            // SAFETY: this is a cell of the caller's array. Padding is never read.
            match unsafe { *cells.cast::<u8>().add(row * stride + column) } {
                USABLE => grid.set(row, column),
                HOLE => {}
                0 => return Err(CHESS_ERR_TOO_FEW_CELLS),
                _ => return Err(CHESS_ERR_CHARACTER),
            }
        }
    }
    Ok(board_of(grid))
}
