//! The functions that are in both the full and the core C library.

use core::ffi::{c_char, c_int};
use core::mem::MaybeUninit;

use super::codes::{CHESS_ERR_TOO_LARGE, message};
use super::counter::{MAX_SIDE, TOO_LARGE, count};
use super::read::{RawBoard, ReadError, non_negative};

/// Counts the ways to put k rooks on an n x n board so that no two share a row or a column.
///
/// `rows` is the board itself, as a NUL-terminated string of n*n cells: '#' is usable and '.' is a
/// hole. Spaces are skipped, and a newline may follow any row, so "#..#" and "#.\n.#\n" are the
/// same board. The count is 1 for k = 0, and 0 for k > n. n is at most 4096. Up to n = 8, the
/// function allocates no memory.
///
/// Returns the count, or a negative CHESS_ERR_* code.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_count(rows: *const c_char, n: c_int, k: c_int) -> i64 {
    // SAFETY: `rows` is NULL or a C string.
    unsafe { chess_count_array(rows, n, n, 0, k) }
}

/// Like chess_count, for a rectangular board or a two-dimensional array. `cells` and `stride` are
/// as in chess_rook_number. For example, for an n x n board stored in char b[10][10], call
/// chess_count_array(&b[0][0], n, n, 10, k).
///
/// Up to 8 x 8, it allocates no memory. Returns the count, or a negative CHESS_ERR_* code.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_count_array(
    cells: *const c_char,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    k: c_int,
) -> i64 {
    // SAFETY: `cells` is NULL or what these sizes describe.
    let board = unsafe { RawBoard::new(cells, rows, columns, stride, MAX_SIDE) };
    non_negative(k).and_then(|k| count(board?, k)).unwrap_or_else(i64::from)
}

/// Finds the first error in a board. The board is passed as in chess_count_array.
///
/// Returns 0 if the board is valid, and otherwise the code that a count would return. Sets *row and
/// *column to the position of the error, from 0, or to -1 if it has no position. Either pointer may
/// be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_check_board(
    cells: *const c_char,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    row: Option<&mut MaybeUninit<c_int>>,
    column: Option<&mut MaybeUninit<c_int>>,
) -> c_int {
    // SAFETY: `cells` is NULL or what these sizes describe.
    let board = unsafe { RawBoard::new(cells, rows, columns, stride, MAX_SIDE) };
    let (code, position) = match board.map(|board| board.each_usable(|_, _| {})) {
        Ok(Ok(())) => (0, [-1, -1]),
        Ok(Err(ReadError(code, row, column))) => (code, [row as c_int, column as c_int]),
        Err(code) => (code, [-1, -1]),
    };
    for (out, index) in [row, column].into_iter().zip(position) {
        if let Some(out) = out {
            out.write(index);
        }
    }
    code
}

/// Returns a message for a code from any function in this header. The string is static, and never
/// NULL.
#[unsafe(no_mangle)]
pub extern "C" fn chess_strerror(code: i64) -> *const c_char {
    let is_too_large = code == CHESS_ERR_TOO_LARGE.into();
    if is_too_large { TOO_LARGE } else { message(code) }.as_ptr()
}

/// Returns the library's version, such as "1.2.3". The string is static, and never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn chess_version() -> *const c_char {
    chess_count_core::internal::VERSION_WITH_NUL.as_ptr().cast()
}
