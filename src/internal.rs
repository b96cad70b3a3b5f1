//! Helpers for the command-line program and the Python package, which reach the engine only through
//! here. Not public API: any release may change them.

pub use chess_count_engine::arch::{Isa, Simd, array_of, with_simd};
pub use chess_count_engine::cost::{DAYS_OF_STEPS, WORK_LIMIT};
use chess_count_engine::matrix::matching::Matching;
pub use chess_count_engine::matrix::{Grid, MAX_SIDE, bits};
#[cfg(feature = "cli")]
pub use chess_count_engine::small::Batch;
pub use chess_count_engine::small::{MAX_SMALL_SIDE, SmallBoard};

pub use crate::error::advice;
pub use crate::formats::shown::{escaped, shortened};
pub use crate::formats::source::{Buffered, LOOKAHEAD, Position, Source, decoded};
pub use crate::formats::table::CellRange;
use crate::{Board, Options, Table, TableReader, WeightedBoard};

/// Makes a reader keep each cell's integer weight, for [`weights_of`].
pub fn with_weights(mut reader: TableReader, weights: bool) -> TableReader {
    reader.0.weights = weights;
    reader
}

pub fn weights_of(table: &Table) -> Option<&WeightedBoard> {
    table.weights.as_ref()
}

/// Makes a count pass each line of its plan to `explain` before it starts.
pub fn with_explanations<'a>(mut options: Options<'a>, explain: &'a dyn Fn(&str)) -> Options<'a> {
    options.0.explain = Some(explain);
    options
}

pub fn board_of(grid: Grid) -> Board {
    Board(grid)
}

/// Returns some rows whose usable cells lie in too few columns for each row to get a rook, and those
/// columns.
pub fn hall_violator(board: &Board) -> [Vec<usize>; 2] {
    Matching::maximum(&board.0).hall_violator(&board.0)
}
