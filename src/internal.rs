//! What this package's own program needs beyond the interface, of which it is no part.

use chess_count_engine::matrix::Grid;
use chess_count_engine::matrix::matching::Matching;

pub use crate::formats::shown::{escaped, shortened};
pub use crate::formats::source::{Buffered, LOOKAHEAD, Position, Source, decoded};
use crate::{Board, Options};

/// Passes each line of the plan to `explain` before the count starts.
pub fn with_explanations<'a>(mut options: Options<'a>, explain: &'a dyn Fn(&str)) -> Options<'a> {
    options.0.explain = Some(explain);
    options
}

pub fn board_of(grid: Grid) -> Board {
    Board(grid)
}

/// Rows that have too few columns between them, and those columns.
pub fn hall_violator(board: &Board) -> [Vec<usize>; 2] {
    Matching::maximum(&board.0).hall_violator(&board.0)
}
