//! Counts the ways to put `k` rooks on an `n`×`n` board with holes so that no two share a row or
//! a column, at compile time or at run time.
//!
//! ```
//! const _: () = assert!(chess_count_core::count("#.\n.#", 2, 1) == 2);
//! ```
//!
//! This package is `no_std`, allocates nothing and depends on nothing. `chess-count` re-exports it
//! and adds larger boards, a C library and a command line.

#![no_std]
#![forbid(unsafe_code)]

mod cells;
mod dp;
mod error;
mod samples;

pub use error::Error;

/// Shared with `chess-count`, which depends on one exact version. Not part of the interface.
#[doc(hidden)]
pub mod internal {
    pub use crate::cells::*;
    pub use crate::dp::{MAX_SIDE, rook_numbers};
    pub use crate::samples::{SAMPLES, Sample};
}

/// The number of ways to put `k` rooks on the `n`×`n` board `rows`, no two in a row or a column.
///
/// See [`try_count`] for the format, the limit and the cost.
///
/// # Panics
///
/// Where [`try_count`] returns an error. In a constant, that is a compile error naming the cause:
///
/// ```compile_fail,E0080
/// const RAGGED: u64 = chess_count_core::count("#\n.##", 2, 1);
/// ```
#[must_use]
#[track_caller]
pub const fn count(rows: &str, n: usize, k: usize) -> u64 {
    match try_count(rows, n, k) {
        Ok(count) => count,
        Err(error) => panic!("{}", error.message()),
    }
}

/// Like [`count`], but returns an error for bad input.
///
/// `rows` holds `n`×`n` cells: `#` is usable and `.` is a hole. Blanks are skipped, and a line may
/// end wherever a row does. `k` = 0 gives 1, and `k` > `n` gives 0.
///
/// Takes about `n`²·2ⁿ⁻¹ additions. Its tables take 1 KiB of stack up to `n` = 8, and 32 KiB at
/// `n` = 12.
///
/// ```
/// use chess_count_core::{Error, try_count};
///
/// assert_eq!(try_count("## ##", 2, 2), Ok(2));
/// assert_eq!(try_count("#x\n##", 2, 2), Err(Error::ForeignCharacter));
/// ```
///
/// # Errors
///
/// If the board is malformed, or `n` is above 12.
pub const fn try_count(rows: &str, n: usize, k: usize) -> Result<u64, Error> {
    if n > dp::MAX_SIDE {
        return Err(Error::TooLarge);
    }
    let mut masks = [0u16; dp::MAX_SIDE];
    let mut cells = cells::UsableCells::new(rows.as_bytes(), n, n);
    loop {
        match cells.read() {
            Ok(Some((row, column))) => masks[row] |= 1 << column,
            Ok(None) if k > n => return Ok(0),
            Ok(None) => return Ok(dp::rook_numbers(masks.split_at(n).0)[k]),
            Err(error) => return Err(error),
        }
    }
}
