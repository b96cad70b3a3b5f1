//! The error codes of the C library. Their numbers never change.

use core::ffi::{CStr, c_int};

use chess_count_core::Error;

/// A pointer that must not be NULL is NULL.
pub const CHESS_ERR_NULL: c_int = -1;
/// A size, a stride, k or a number of threads is negative, or a memory limit is not above 0.
pub const CHESS_ERR_NEGATIVE: c_int = -2;
/// The board has a character that is not allowed.
pub const CHESS_ERR_CHARACTER: c_int = -3;
/// A line ends inside a row: the rows differ in length, or the size given is wrong.
pub const CHESS_ERR_RAGGED_ROW: c_int = -4;
/// The text, or a row of an array, ends too early.
pub const CHESS_ERR_TOO_FEW_CELLS: c_int = -5;
/// A cell follows the last row.
pub const CHESS_ERR_TOO_MANY_CELLS: c_int = -6;
/// The count is above INT64_MAX. chess_rook_number can return it as text.
pub const CHESS_ERR_OVERFLOW: c_int = -7;
/// The board has more than 4096 rows or columns, or more than 12 with the core library.
pub const CHESS_ERR_TOO_LARGE: c_int = -8;
/// The count was not started, because it would exceed the work limit or the memory limit.
pub const CHESS_ERR_TOO_MUCH_WORK: c_int = -9;
/// The system could not allocate the memory that the count needs.
pub const CHESS_ERR_OUT_OF_MEMORY: c_int = -10;
/// The progress callback stopped the count.
pub const CHESS_ERR_CANCELLED: c_int = -11;
/// The stride is above 0 and below the number of columns.
pub const CHESS_ERR_STRIDE: c_int = -12;
/// The library detected a bug in itself, and returned no count.
pub const CHESS_ERR_INTERNAL: c_int = -13;
/// There is no placement to draw, because k rooks do not fit.
pub const CHESS_ERR_NO_PLACEMENT: c_int = -14;

/// Returns the message for any code except `CHESS_ERR_TOO_LARGE`, whose message differs between the
/// two libraries.
pub(super) fn message(code: i64) -> &'static CStr {
    match c_int::try_from(code) {
        _ if code >= 0 => c"no error",
        Ok(CHESS_ERR_NULL) => c"a pointer is NULL",
        Ok(CHESS_ERR_NEGATIVE) => c"an argument is negative, or the memory limit is not above 0",
        Ok(CHESS_ERR_CHARACTER) => c"the board has a character that is not '#' or '.'",
        Ok(CHESS_ERR_RAGGED_ROW) => {
            c"a line ends inside a row: its length and the board's size disagree"
        }
        Ok(CHESS_ERR_TOO_FEW_CELLS) => c"the board has too few cells",
        Ok(CHESS_ERR_TOO_MANY_CELLS) => c"the board has too many cells",
        Ok(CHESS_ERR_OVERFLOW) => c"the count is above INT64_MAX; use chess_rook_number",
        Ok(CHESS_ERR_TOO_MUCH_WORK) => c"the count is over the work limit or the memory limit",
        Ok(CHESS_ERR_OUT_OF_MEMORY) => c"not enough memory",
        Ok(CHESS_ERR_CANCELLED) => c"the count was cancelled",
        Ok(CHESS_ERR_STRIDE) => c"the stride is less than the number of columns",
        Ok(CHESS_ERR_INTERNAL) => c"internal error in chess-count",
        Ok(CHESS_ERR_NO_PLACEMENT) => c"k rooks do not fit on the board",
        _ => c"unknown error code",
    }
}

pub(super) fn of_text(error: Error) -> c_int {
    match error {
        Error::ForeignCharacter => CHESS_ERR_CHARACTER,
        Error::RaggedRow => CHESS_ERR_RAGGED_ROW,
        Error::TooFewCells => CHESS_ERR_TOO_FEW_CELLS,
        Error::TooManyCells => CHESS_ERR_TOO_MANY_CELLS,
        _ => CHESS_ERR_INTERNAL,
    }
}
