//! The C functions for counts of any size.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;

use chess_count_engine::{rook_number, rook_polynomial};

use super::counter::{code_of, grid_at};
use super::options::{chess_options, with_settings};
use super::read::non_negative;
use super::strings::{Number, format_rows, return_string};

/// Like chess_count, for a rectangular board and a count of any size.
///
/// If `stride` is 0, `cells` is a NUL-terminated string of rows*columns cells in the format of
/// chess_count. Otherwise `cells` is an array in which row i starts at cells + i*stride and has
/// `columns` bytes, each '#' or '.'. No other byte is read, and no NUL is needed. For example, for
/// char b[10][10], pass &b[0][0] and a stride of 10. `options` may be NULL.
///
/// On success, returns 0 and sets *out to the count in decimal. Free it with chess_string_free. On
/// failure, returns a negative CHESS_ERR_* code and sets *out to NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_rook_number(
    cells: *const c_char,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    k: c_int,
    options: Option<&chess_options>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> c_int {
    return_string(out, || {
        // SAFETY: `cells` is NULL or what these sizes describe.
        let grid = unsafe { grid_at(cells, rows, columns, stride) }?;
        let k = non_negative(k)?;
        with_settings(options, |settings| {
            let count = rook_number(&grid, k, settings).map_err(code_of)?;
            Ok(count.to_string())
        })
    })
}

/// Like chess_rook_number, for every k from 0 to the smaller of `rows` and `columns`. The counts
/// are returned in one string, separated by single spaces: "1 4 2".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_rook_polynomial(
    cells: *const c_char,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    options: Option<&chess_options>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> c_int {
    return_string(out, || {
        // SAFETY: `cells` is NULL or what these sizes describe.
        let grid = unsafe { grid_at(cells, rows, columns, stride) }?;
        with_settings(options, |settings| {
            let counts = rook_polynomial(&grid, settings).map_err(code_of)?;
            format_rows(&|_| counts.iter().map(Number::from).collect(), 1, settings)
        })
    })
}
