//! The C library. cbindgen copies the doc comments of public items into the header, so they are
//! written for C programmers. The contracts there are what makes each `unsafe` here sound, and the
//! `chess_` prefix keeps the unmangled names apart from all others.

#![allow(unsafe_code)]

mod codes;
mod options;
mod placements;
mod read;
/// cbindgen:ignore
mod strings;

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::arch::Isa;
use codes::{CHESS_ERR_INTERNAL, CHESS_ERR_NULL, CHESS_ERR_OUT_OF_MEMORY, CHESS_ERR_OVERFLOW};
use options::{chess_options, with_options};
use read::{RawBoard, natural};

/// Counts the ways to put k rooks on an n x n board so that no two share a row or a column.
///
/// `rows` is a NUL-terminated string of n*n cells: '#' is usable and '.' is a hole. Blanks are
/// skipped, and a line may end wherever a row does, so "#..#" and "#.\n.#\n" are one board.
/// k = 0 gives 1, and k > n gives 0. n is at most 4096; up to 8, nothing is allocated.
///
/// Returns the count, or a negative CHESS_ERR_* code.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_count(rows: *const c_char, n: c_int, k: c_int) -> i64 {
    // SAFETY: `rows` is NULL or a C string.
    unsafe { count_in_word(rows, n, n, 0, k) }
}

/// Like chess_count, for a rectangle or an array. `cells` and `stride` are as in chess_rook_number.
/// For an n x n board in char b[10][10], call chess_count_array(&b[0][0], n, n, 10, k).
///
/// Up to 8 x 8, nothing is allocated. Returns the count, or a negative CHESS_ERR_* code.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_count_array(
    cells: *const c_char,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    k: c_int,
) -> i64 {
    // SAFETY: `cells` is NULL or what these sizes describe.
    unsafe { count_in_word(cells, rows, columns, stride, k) }
}

/// # Safety
///
/// That of [`RawBoard::new`].
#[inline(always)]
unsafe fn count_in_word(
    cells: *const c_char,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    k: c_int,
) -> i64 {
    let counted = guarded(|| {
        // SAFETY: the caller vouches for `cells`.
        let (k, cells) = (natural(k)?, unsafe { RawBoard::new(cells, rows, columns, stride) }?);
        if let Some(board) = cells.small_board()? {
            return Ok(board.count(k, Isa::best()).into());
        }
        let count = cells.board()?.rook_number(k).map_err(codes::of_count)?;
        i64::try_from(&count.0).map_err(|_| CHESS_ERR_OVERFLOW)
    });
    counted.unwrap_or_else(i64::from)
}

/// Describes a result of any function here. The text is static, and never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn chess_strerror(code: i64) -> *const c_char {
    codes::message(code).as_ptr()
}

/// The library's version, such as "1.2.3". The text is static, and never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn chess_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Like chess_count, for a rectangular board and a count of any size.
///
/// If `stride` is 0, `cells` is a NUL-terminated string of rows*columns cells, read as
/// chess_count reads it. Otherwise it is an array, and row i is the `columns` bytes at
/// cells + i*stride, each '#' or '.'. No other byte is read, and no NUL is needed. For
/// char b[10][10], pass &b[0][0] and a stride of 10. `options` may be NULL.
///
/// Returns 0 and sets *out to the count in decimal, which the caller frees with
/// chess_string_free. Or returns a negative CHESS_ERR_* code and sets *out to NULL.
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
    deliver(out, || {
        // SAFETY: `cells` is NULL or what these sizes describe.
        let (board, k) =
            (unsafe { RawBoard::new(cells, rows, columns, stride) }?.board()?, natural(k)?);
        let count = with_options(options, |options| board.rook_number_with(k, options));
        Ok(strings::table([[&count.map_err(codes::of_count)?]]))
    })
}

/// Like chess_rook_number, for every k from 0 to the smaller of `rows` and `columns`.
/// The counts come in one string, with single spaces between them: "1 4 2".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_rook_polynomial(
    cells: *const c_char,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    options: Option<&chess_options>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> c_int {
    deliver(out, || {
        // SAFETY: `cells` is NULL or what these sizes describe.
        let board = unsafe { RawBoard::new(cells, rows, columns, stride) }?.board()?;
        let counts = with_options(options, |options| board.rook_polynomial_with(options));
        Ok(strings::table([&counts.map_err(codes::of_count)?]))
    })
}

/// Frees a string that a function here put in *out. NULL is allowed.
/// The caller may have changed its bytes, as strtok does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_string_free(text: *mut c_char) {
    // SAFETY: `text` is NULL or comes from `strings::copy`, and is freed once.
    unsafe { strings::free(text.cast()) }
}

/// Stores the text in `out`, or NULL, and returns the code. No text means that memory ran out.
fn deliver(
    out: Option<&mut MaybeUninit<*mut c_char>>,
    count: impl FnOnce() -> Result<Option<String>, c_int>,
) -> c_int {
    let Some(out) = out else { return CHESS_ERR_NULL };
    let text =
        guarded(|| count()?.and_then(|text| strings::copy(&text)).ok_or(CHESS_ERR_OUT_OF_MEMORY));
    out.write(text.unwrap_or(std::ptr::null_mut()));
    text.err().unwrap_or(0)
}

/// Keeps a panic from reaching C.
#[inline(always)]
fn guarded<T>(work: impl FnOnce() -> Result<T, c_int>) -> Result<T, c_int> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(CHESS_ERR_INTERNAL))
}
