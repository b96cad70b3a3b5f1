//! Helpers for the command-line program and the Python package, which reach the engine only through
//! here. Not public API: any release may change them.

use chess_count_engine::BigInt;
pub use chess_count_engine::arch::{Isa, Simd, array_of, with_simd};
pub use chess_count_engine::cost::{DAYS_OF_STEPS, WORK_LIMIT};
pub use chess_count_engine::matrix::{Grid, MAX_SIDE, bits};
pub use chess_count_engine::memory::{check_available, expect_allocation};
pub use chess_count_engine::placements::{AllPlacements, PreparedDraws};
#[cfg(feature = "cli")]
pub use chess_count_engine::small::Batch;
pub use chess_count_engine::small::weighted::permanent as small_weighted_permanent;
pub use chess_count_engine::small::{MAX_MEDIUM_SIDE, MAX_SMALL_SIDE, SmallBoard};

pub use crate::error::advice;
pub use crate::formats::cell_range::CellRange;
use crate::formats::options::Mode;
use crate::formats::reading::NoticeKind;
pub use crate::formats::shown::{escaped, shortened};
pub use crate::formats::source::{Buffered, LOOKAHEAD, Position, Source, decoded};
pub use crate::no_placement::why_no_placement;
use crate::{
    Board, BoardError, Draws, Integer, Options, Placements, Table, TableReader, WeightedBoard,
};

/// Makes a reader keep each cell's integer weight, for [`weights_of`].
pub fn with_weights(mut reader: TableReader, weights: bool) -> TableReader {
    if weights {
        reader.0.mode = Mode::Weights;
    }
    reader
}

/// Returns the notices that mention something in the file that is not in the board.
pub fn omissions(table: &Table) -> impl Iterator<Item = (u64, &str)> {
    let notices = table.notices.iter().filter(|notice| notice.kind == NoticeKind::Omission);
    notices.map(|notice| (notice.line, notice.text.as_str()))
}

pub fn weights_of(table: &Table) -> Option<&WeightedBoard> {
    table.weights.as_ref()
}

/// Like [`weights_of`], without a copy.
pub fn take_weights(table: &mut Table) -> Option<WeightedBoard> {
    table.weights.take()
}

/// Makes a count pass each line of its plan to `explain` before it starts.
pub fn with_explanations<'a>(mut options: Options<'a>, explain: &'a dyn Fn(&str)) -> Options<'a> {
    options.0.explain = Some(explain);
    options
}

pub fn board_of(grid: Grid) -> Board {
    Board(grid)
}

/// Reads little-endian bytes in two's complement.
pub fn integer_from_bytes(bytes: &[u8]) -> Integer {
    Integer(BigInt::from_signed_bytes_le(bytes))
}

/// Returns the iterator without its lifetime.
pub fn owned_placements(placements: Placements<'_>) -> AllPlacements {
    placements.0
}

/// Returns the iterator without its options, which [`draw`] takes instead.
pub fn owned_draws(draws: Draws<'_>) -> PreparedDraws {
    draws.0.prepared
}

pub fn draw(
    draws: &mut PreparedDraws,
    options: &Options<'_>,
) -> Result<Option<Vec<Option<usize>>>, BoardError> {
    Ok(draws.draw(&options.0).transpose()?)
}
