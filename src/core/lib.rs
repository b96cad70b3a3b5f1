//! Counts the ways to put `k` rooks on a board with holes so that no two share a row or a
//! column, at compile time or at run time.
//!
//! ```
//! use chess_count_core::{ConstBoard, const_assert_count, count};
//!
//! const _: () = assert!(count("#.\n.#", 2, 1) == 2);
//! const_assert_count!(ConstBoard::parse("##.\n.##"), 2, 3);
//! ```
//!
//! # The cost of a constant
//!
//! The compiler runs a `const fn` in an interpreter, each time that it builds the crate that has the
//! constant. These figures are for [`count`] on a board without holes, which is the slowest kind.
//!
//! | Side | 8 | 10 | 12 | 14 | 16 |
//! |---|---|---|---|---|---|
//! | Time for one count | 3 ms | 20 ms | 0.1 s | 0.6 s | 3 s |
//! | Counts that fit in one constant | 3000 | 300 | 150 | 30 | 7 |
//!
//! After two million loop iterations and calls in one constant, rustc's `long_running_const_eval`
//! lint fails the build. This package's macros never reach that limit. A constant of your own
//! does if it has more counts than the table shows. Then split it into several constants, or call
//! [`ConstBoard::rook_polynomial`] once instead of looping over k. You can also put
//! `#[allow(long_running_const_eval)]` on the constant, though rustc may still print a warning.
//!
//! # The source
//!
//! To read the source, start with `dp.rs`, which opens with the whole method in ten lines.
//!
//! This package is `no_std`, never allocates and has no dependencies. `chess-count` re-exports it,
//! and adds larger boards, a C library and a command-line program.

#![no_std]
#![forbid(unsafe_code)]

mod alignment;
mod blocks;
mod board;
mod cases;
mod dp;
mod error;
mod message;
mod parse;
mod samples;
mod sizes;
mod symbols;
mod text;

pub use board::ConstBoard;
pub use error::{Error, ParseError};

/// Helpers for the macros and for `chess-count`, which depends on one exact version. Not public
/// API.
#[doc(hidden)]
pub mod internal {
    /// The version that the C libraries report.
    pub const VERSION_WITH_NUL: &str = concat!(env!("CARGO_PKG_VERSION"), "\0");

    pub use crate::alignment::LITERAL_INDENT;
    pub use crate::blocks::rook_numbers_up_to_12;
    pub use crate::cases::Link;
    pub use crate::dp::{MAX_SMALL_SIDE, rook_number as small_rook_number};
    pub use crate::error::cause_of;
    pub use crate::message::Message;
    pub use crate::parse::RowReader;
    pub use crate::samples::{SAMPLES, Sample};
    pub use crate::symbols::*;

    /// The first argument of the three-argument `const_assert_count!`. A named `&str` constant
    /// there means that an argument is missing, and this trait makes the compiler say so.
    #[diagnostic::on_unimplemented(
        message = "const_assert_count! expects (text, n, k, expected) or (ConstBoard, k, expected)",
        label = "with three arguments, the first must be a ConstBoard"
    )]
    pub trait BoardArgument {}

    impl BoardArgument for crate::ConstBoard {}

    #[diagnostic::do_not_recommend]
    impl<T: BoardArgument> BoardArgument for &T {}

    pub const fn require_board(_: &impl BoardArgument) {}

    #[track_caller]
    pub const fn assert_count(count: u64, expected: u64) {
        if count != expected {
            let message = Message::EMPTY.text("expected ").decimal(expected);
            panic!("{}", message.text(", but the count is ").decimal(count).as_str());
        }
    }
}

/// Fails the build unless a board has the expected count. The error shows both numbers.
///
/// ```
/// use chess_count_core::{ConstBoard, const_assert_count};
///
/// const_assert_count!("#.\n.#", 2, 1, 2); // text, n, k, expected
/// const_assert_count!(ConstBoard::parse("##.\n.##"), 2, 3); // board, k, expected
/// ```
///
/// The first form takes a square. For a rectangle, use the second.
#[macro_export]
macro_rules! const_assert_count {
    ($rows:expr, $n:expr, $k:expr, $expected:expr $(,)?) => {
        const _: () = $crate::internal::assert_count($crate::count($rows, $n, $k), $expected);
    };
    ($text:literal, $first:expr, $second:expr $(,)?) => {
        $crate::const_assert_count!();
    };
    ($board:expr, $k:expr, $expected:expr $(,)?) => {
        const _: () = {
            let board = &$board;
            $crate::internal::require_board(board);
            $crate::internal::assert_count($crate::ConstBoard::rook_number(board, $k), $expected)
        };
    };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "const_assert_count! expects (text, n, k, expected) or (ConstBoard, k, expected)"
        );
    };
}

/// Returns the number of ways to put `k` rooks on an `n`×`n` board, no two in the same row or
/// column. `rows` is the text of the board, such as `"#.\n.#"`.
///
/// See [`try_count`] for the format, the limit and the cost.
///
/// # Panics
///
/// If [`try_count`] would return an error. In a constant, the panic is a compile error that shows
/// the line, the column and the character:
///
/// ```compile_fail,E0080
/// const RAGGED: u64 = chess_count_core::count("#\n.##", 2, 1);
/// ```
#[must_use]
#[track_caller]
pub const fn count(rows: &str, n: usize, k: usize) -> u64 {
    parse::square_or_panic(rows, n).rook_number(k)
}

/// Like [`count`], but returns an error for bad input.
///
/// `rows` is the text of the board, with `n`×`n` cells: `#` is usable and `.` is a hole. Spaces are
/// skipped, and a newline may follow any row. The count is 1 for `k` = 0, and 0 for `k` > `n`.
///
/// See [`ConstBoard`] for the time and stack space that a count takes.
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
/// If the board is malformed, or `n` is above 16.
pub const fn try_count(rows: &str, n: usize, k: usize) -> Result<u64, Error> {
    if n > sizes::MAX_CONST_SIDE {
        return Err(Error::TooLarge);
    }
    match parse::square(rows, n) {
        Ok(board) => Ok(board.rook_number(k)),
        Err(error) => Err(error.kind),
    }
}

#[cfg(doctest)]
#[doc = include_str!("README.md")]
struct ReadmeExample;
