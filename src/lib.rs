//! Counts, exactly, the ways to put `k` rooks on a board with holes so that no two share a row or
//! a column.
//!
//! [`count`], [`ConstBoard`], [`const_assert_count!`] and [`const_assert_cases!`] work at compile
//! time, up to 16×16:
//!
//! ```
//! const _: () = assert!(chess_count::count("#.\n.#", 2, 1) == 2);
//! chess_count::const_assert_count!(chess_count::ConstBoard::parse("##.\n.##"), 2, 3);
//! ```
//!
//! [`Board`] takes any rectangle up to 4096×4096 at run time, and returns counts of any size. It
//! can also list the placements, or draw them at random:
//!
//! ```
//! let derangements = chess_count::Board::from_fn(25, 25, |row, column| row != column)?;
//! assert_eq!(derangements.rook_number(25)?.to_string(), "5706255282633466762357224");
//! # Ok::<(), chess_count::BoardError>(())
//! ```
//!
//! [`WeightedBoard`] does the same counts for a matrix of integers, such as its permanent.
//!
//! The default features add the C library and the command-line program. Rust callers can turn them
//! off. The feature `num-bigint-05` converts [`Count`] and [`Integer`] to and from the types of
//! num-bigint 0.5.
//!
//! Counting is about 75 times slower in an unoptimised build. To keep debug builds fast, put this
//! in the `Cargo.toml` of your workspace:
//!
//! ```toml
//! [profile.dev.package.chess-count-engine]
//! opt-level = 3
//! debug-assertions = false
//! overflow-checks = false
//! ```

mod board;
#[cfg(feature = "capi")]
mod capi;
mod count;
mod error;
mod formats;
mod hint;
mod integer;
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "cli")]
mod judge;
mod no_placement;
#[cfg(feature = "num-bigint-05")]
mod num_bigint_05;
mod operators;
mod options;
mod placements;
mod table;
mod weighted;

pub use board::Board;
pub use chess_count_core::{
    ConstBoard, Error, ParseError, const_assert_cases, const_assert_count, count, try_count,
};
pub use count::Count;
pub use error::BoardError;
pub use integer::Integer;
pub use options::Options;
pub use placements::{CellCounts, Draws, Placements};
pub use table::{Table, TableReader};
pub use weighted::WeightedBoard;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/quick-start.zh.md")]
struct ManualExamples;
