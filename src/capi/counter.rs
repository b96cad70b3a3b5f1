//! Counting for the full C library, which uses the engine.

use std::ffi::{CStr, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use chess_count_engine::arch::Isa;
use chess_count_engine::matrix::Grid;
pub use chess_count_engine::matrix::MAX_SIDE;
use chess_count_engine::memory::check_room_for;
use chess_count_engine::rook_number;
use chess_count_engine::settings::Settings;
use chess_count_engine::small::{MAX_SMALL_SIDE, SmallBoard};
use chess_count_engine::stop::Stop;

use super::codes::*;
use super::fast_path;
use super::read::RawBoard;

pub const TOO_LARGE: &CStr = c"the board has more than 4096 rows or columns";

#[inline(always)]
pub fn count(board: RawBoard, k: usize) -> Result<i64, c_int> {
    catch_panics(|| {
        if board.rows.max(board.columns) <= MAX_SMALL_SIDE {
            return Ok(small_board(board)?.count(k, Isa::best()).into());
        }
        let count = rook_number(&grid(board)?, k, &Settings::default()).map_err(code_of)?;
        i64::try_from(count).map_err(|_| CHESS_ERR_OVERFLOW)
    })
}

/// Reads a board of up to 8×8 without allocating, and pads it to a square with holes.
#[inline(always)]
fn small_board(board: RawBoard) -> Result<SmallBoard, c_int> {
    let mut small = SmallBoard::new(board.rows.max(board.columns));
    match fast_path::read(board) {
        Some(cells) => small.cells = cells,
        None => board.each_usable(|row, column| small.insert(row, column))?,
    }
    Ok(small)
}

fn grid(board: RawBoard) -> Result<Grid, c_int> {
    // Listing keeps two copies.
    check_room_for(3, board.rows, board.columns).map_err(code_of)?;
    let mut grid = Grid::new(board.rows, board.columns);
    board.each_usable(|row, column| grid.insert(row, column))?;
    Ok(grid)
}

/// # Safety
///
/// The requirements of [`RawBoard::new`] apply.
pub unsafe fn grid_at(
    cells: *const c_char,
    rows: c_int,
    columns: c_int,
    stride: c_int,
) -> Result<Grid, c_int> {
    // SAFETY: the caller vouches for `cells`.
    grid(unsafe { RawBoard::new(cells, rows, columns, stride, MAX_SIDE) }?)
}

pub fn code_of(stop: Stop) -> c_int {
    match stop {
        Stop::TooMuchWork { .. } => CHESS_ERR_TOO_MUCH_WORK,
        Stop::OutOfMemory => CHESS_ERR_OUT_OF_MEMORY,
        Stop::Cancelled => CHESS_ERR_CANCELLED,
    }
}

/// Turns a panic into an error code, because it must not unwind into C.
#[inline(always)]
pub fn catch_panics<T>(work: impl FnOnce() -> Result<T, c_int>) -> Result<T, c_int> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(CHESS_ERR_INTERNAL))
}
