//! Helpers for the command-line program and the Python package, which reach the engine only through
//! here. Not public API: any release may change them.

use std::marker::PhantomData;

use chess_count_engine::matrix::Integers;
pub use chess_count_engine::memory::{check_available, expect_allocation};
use chess_count_engine::placements::PreparedDraws;
use chess_count_engine::settings::Settings;
use chess_count_engine::{BigInt, weighted_rook_number};

pub use crate::error::{limit_advice, reader_advice, without_options};
pub use crate::formats::cell_range::CellRange;
use crate::formats::options::Mode;
use crate::formats::reading::NoticeKind;
pub use crate::formats::shown::{escaped, shortened};
pub use crate::no_placement::why_no_placement;
use crate::{BoardError, Draws, Integer, Options, Placements, Table, TableReader, WeightedBoard};

#[cfg(feature = "cli")]
pub mod judge {
    pub use crate::judge::*;
}

/// Makes a reader keep each cell's integer weight, for [`take_weights`].
pub fn with_weights(mut reader: TableReader, weights: bool) -> TableReader {
    if weights {
        reader.0.mode = Mode::Weights;
    }
    reader
}

pub fn take_weights(table: &mut Table) -> Option<WeightedBoard> {
    table.weights.take()
}

/// Returns the notices that mention something in the file that is not in the board.
pub fn omissions(table: &Table) -> impl Iterator<Item = (u64, &str)> {
    let notices = table.notices.iter().filter(|notice| notice.kind == NoticeKind::Omission);
    notices.map(|notice| (notice.line, notice.text.as_str()))
}

/// Makes a count pass each line of its plan to `explain` before it starts.
pub fn with_explanations<'a>(mut options: Options<'a>, explain: &'a dyn Fn(&str)) -> Options<'a> {
    options.0.explain = Some(explain);
    options
}

/// Returns the permanent of a matrix in row-major order, without making a [`WeightedBoard`].
#[inline]
pub fn permanent_of_words(
    rows: usize,
    columns: usize,
    words: &[i64],
) -> Result<Integer, BoardError> {
    let row = |index: usize| &words[index * columns..][..columns];
    let matrix = Integers::Words { rows, columns, row: &row };
    Ok(Integer(weighted_rook_number(matrix, rows.min(columns), &Settings::default())?))
}

/// Reads little-endian bytes in two's complement.
pub fn integer_from_bytes(bytes: &[u8]) -> Integer {
    Integer(BigInt::from_signed_bytes_le(bytes))
}

/// Returns an iterator that does not borrow its board.
pub fn owned_placements(placements: Placements<'_>) -> Placements<'static> {
    Placements(placements.0, PhantomData)
}

/// [`Draws`] that do not borrow their options, but take them for each draw.
pub struct OwnedDraws(PreparedDraws);

impl OwnedDraws {
    pub fn new(draws: Draws<'_>) -> Self {
        Self(draws.0.prepared)
    }

    /// The estimated work. A step takes about a nanosecond.
    pub fn steps_per_draw(&self) -> f64 {
        self.0.steps_per_draw
    }

    pub fn draw(
        &mut self,
        options: &Options<'_>,
    ) -> Result<Option<Vec<Option<usize>>>, BoardError> {
        Ok(self.0.draw(&options.0)?)
    }
}
