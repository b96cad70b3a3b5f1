//! Splits a board into independent parts.

use crate::matrix::matching::Matching;
use crate::matrix::{Grid, components};
use crate::memory::check_room_for;
use crate::stop::Stop;
use crate::task::{Size, Window};

/// Fitted: the matching, the split and the offers that need no search, for each cell.
const STEPS_PER_CELL: f64 = 8.0;
/// Fitted: the same for each row.
const STEPS_PER_ROW: f64 = 300.0;

/// At most this many copies of a board exist while it is split and planned.
const WORKING_COPIES: usize = 14;

/// A set of rows and columns that share no usable cell with the other rows and columns.
pub struct Part {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    /// The part's cells, without those that no wanted placement can use.
    pub grid: Grid,
    /// The numbers of rooks that the part can hold when the whole board's number is within its
    /// window.
    pub window: Window,
}

impl Part {
    /// Treats a whole board as one part, even if it is not connected.
    pub fn whole(grid: &Grid, window: Window) -> Self {
        let rows = Vec::from_iter(0..grid.rows());
        let columns = Vec::from_iter(0..grid.columns());
        Self { rows, columns, grid: grid.clone(), window }
    }

    pub fn size(&self) -> Size {
        Size::of_board(&self.grid, self.window)
    }
}

/// Returns the connected parts, or `None` if not even `window.low` rooks fit.
pub fn split(
    grid: &Grid,
    window: Window,
    spend: &dyn Fn(f64) -> Result<(), Stop>,
) -> Result<Option<Vec<Part>>, Stop> {
    check_room_for(WORKING_COPIES, grid.rows(), grid.columns())?;
    let matching = Matching::try_maximum(grid, spend)?;
    let fitting = matching.size();
    if window.low > fitting {
        return Ok(None);
    }
    // Maximum placements cannot use every cell. Removing the other cells may split the board
    // further.
    let half = preparation(grid.rows(), grid.cell_count()) / 2.0;
    let essential = (window.low == fitting).then(|| matching.essential_cells(grid));
    let grid = essential.as_ref().unwrap_or(grid);
    spend(half)?;
    let parts = components::parts(grid);
    spend(half)?;

    let part = |(rows, columns): (Vec<usize>, Vec<usize>)| {
        let most = rows.iter().filter(|&&row| matching.column_of[row].is_some()).count();
        // The part must hold the rooks that all the others cannot.
        let window =
            Window { low: window.low.saturating_sub(fitting - most), high: window.high.min(most) };
        Part { grid: grid.select(&rows, &columns), rows, columns, window }
    };
    Ok(Some(parts.into_iter().map(part).collect()))
}

/// The steps of planning a board, apart from any search.
pub fn preparation(rows: usize, cells: usize) -> f64 {
    STEPS_PER_ROW * rows as f64 + STEPS_PER_CELL * cells as f64
}
