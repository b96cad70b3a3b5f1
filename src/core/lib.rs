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
//! To read the source, start with `dp.rs`, which opens with the whole method in ten lines.
//!
//! This package is `no_std`, allocates nothing and depends on nothing. `chess-count` re-exports it
//! and adds larger boards, a C library and a command line.

#![no_std]
#![forbid(unsafe_code)]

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

/// Shared with `chess-count`, which depends on one exact version. Not part of the interface.
#[doc(hidden)]
pub mod internal {
    pub use crate::cases::Link;
    pub use crate::dp::rook_numbers;
    pub use crate::error::cause_of;
    pub use crate::message::Message;
    pub use crate::parse::RowReader;
    pub use crate::samples::{SAMPLES, Sample};
    pub use crate::symbols::*;

    /// The first argument of the three-argument `const_assert_count!`. Text there means that an
    /// argument is missing, and this trait makes the compiler say so.
    #[diagnostic::on_unimplemented(
        message = "const_assert_count! expects (text, n, k, expected) or (ConstBoard, k, expected)",
        label = "with three arguments, the first must be a ConstBoard"
    )]
    pub trait BoardArgument {
        /// Always `Self`. Returning it keeps the compiler from reporting a type mismatch as well.
        type Itself;
    }

    impl BoardArgument for crate::ConstBoard {
        type Itself = Self;
    }

    #[diagnostic::do_not_recommend]
    impl<T: BoardArgument> BoardArgument for &T {
        type Itself = Self;
    }

    pub const fn as_board<T: BoardArgument<Itself = T>>(board: &T) -> &T::Itself {
        board
    }

    #[track_caller]
    pub const fn assert_count(count: u64, expected: u64) {
        let message = Message::EMPTY.text("expected ").decimal(expected);
        assert!(
            count == expected,
            "{}",
            message.text(", but the count is ").decimal(count).as_str()
        );
    }
}

/// Fails the build unless a board has the expected count, and then shows both numbers.
///
/// ```
/// use chess_count_core::{ConstBoard, const_assert_count};
///
/// const_assert_count!("#.\n.#", 2, 1, 2); // rows, n, k, expected
/// const_assert_count!(ConstBoard::full(2, 3), 2, 6); // board, k, expected
/// ```
#[macro_export]
macro_rules! const_assert_count {
    ($rows:expr, $n:expr, $k:expr, $expected:expr $(,)?) => {
        const _: () = $crate::internal::assert_count($crate::count($rows, $n, $k), $expected);
    };
    ($board:expr, $k:expr, $expected:expr $(,)?) => {
        const _: () = $crate::internal::assert_count(
            $crate::ConstBoard::rook_number($crate::internal::as_board(&$board), $k),
            $expected,
        );
    };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "const_assert_count! expects (text, n, k, expected) or (ConstBoard, k, expected)"
        );
    };
}

/// The number of ways to put `k` rooks on the `n`×`n` board `rows`, no two in a row or a column.
///
/// See [`try_count`] for the format, the limit and the cost.
///
/// # Panics
///
/// Where [`try_count`] returns an error. In a constant, that is a compile error with the line,
/// the column and the character:
///
/// ```compile_fail,E0080
/// const RAGGED: u64 = chess_count_core::count("#\n.##", 2, 1);
/// ```
#[must_use]
#[track_caller]
pub const fn count(rows: &str, n: usize, k: usize) -> u64 {
    parse::or_panic(parse::square(rows, n)).rook_number(k)
}

/// Like [`count`], but returns an error for bad input.
///
/// `rows` holds `n`×`n` cells: `#` is usable and `.` is a hole. Blanks are skipped, and a line may
/// end wherever a row does. `k` = 0 gives 1, and `k` > `n` gives 0.
///
/// [`ConstBoard`] gives the cost in time and stack.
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
