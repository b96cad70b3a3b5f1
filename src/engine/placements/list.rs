//! Lists placements in lexicographic order, keeping only the current one in memory.
//!
//! ```text
//! to get the next placement:
//!     find the last row that can take a higher column, with the rows below it rearranged
//!     give each row below it, in turn, the lowest choice that leaves room for the others
//! ```
//!
//! The current rooks in the lower rows show that a partial placement can be completed, so the
//! search never backtracks. One breadth-first walk from the free columns finds every column that
//! those rooks can give up by moving along an alternating path. If the walk reaches an empty row,
//! the lower rows can even take one more rook.

use std::ops::ControlFlow;

use crate::matrix::matching::Matching;
use crate::matrix::walk::Walk;
use crate::matrix::{Grid, bits};

/// An iterator over all placements. Each has every row's column, or `None` for an empty row.
#[derive(Clone, Debug)]
pub struct AllPlacements {
    grid: Grid,
    transposed: Grid,
    rooks: Matching,
    /// The columns with no rook.
    free: Vec<u64>,
    /// The columns used by the rows above the one that is being changed.
    above: Vec<u64>,
    /// A walk on `transposed`, which goes from columns to the rows that could move there.
    walk: Walk,
    k: usize,
    stage: Stage,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    First,
    Later,
    Ended,
}

impl AllPlacements {
    pub fn new(grid: &Grid, k: usize) -> Self {
        let rooks = Matching::maximum(grid);
        let transposed = grid.transposed();
        let mut free = bits::empty(grid.columns());
        let unused = (0..grid.columns()).filter(|&column| rooks.row_of[column].is_none());
        unused.for_each(|column| bits::insert(&mut free, column));
        let most = rooks.size();
        let mut all = Self {
            grid: grid.clone(),
            walk: Walk::new(&transposed),
            transposed,
            rooks,
            free,
            above: bits::empty(grid.columns()),
            k,
            stage: if k <= most { Stage::First } else { Stage::Ended },
        };
        // Remove rooks from the first rows until k are left.
        let mut extra = most.saturating_sub(k);
        for row in 0..grid.rows() {
            if extra > 0 && all.lift(row).is_some() {
                extra -= 1;
            }
        }
        all
    }

    fn lift(&mut self, row: usize) -> Option<usize> {
        let column = self.rooks.column_of[row].take()?;
        self.rooks.row_of[column] = None;
        bits::insert(&mut self.free, column);
        Some(column)
    }

    fn put(&mut self, row: usize, column: usize) {
        self.rooks.column_of[row] = Some(column);
        self.rooks.row_of[column] = Some(row);
        bits::remove(&mut self.free, column);
    }

    /// Returns the row's first usable column from `start` on that no higher row uses.
    fn first_open(&self, row: usize, start: usize) -> Option<usize> {
        bits::first_of_difference(self.grid.row(row), &self.above, start)
    }

    /// Follows the latest walk back to a free column: `row` moves to the column from which it was
    /// reached, the rook there moves on in the same way, and so on.
    fn shift(&mut self, row: usize) {
        let mut moving = Some(row);
        while let Some(row) = moving {
            let column = self.walk.via[row];
            self.lift(row);
            moving = self.rooks.row_of[column];
            moving.and_then(|holder| self.lift(holder));
            self.put(row, column);
        }
    }

    /// Walks from the free columns through the rooks below `row`. Stops at the row `goal` or at an
    /// empty row, and returns it.
    fn explore(&mut self, row: usize, goal: Option<usize>) -> Option<usize> {
        bits::fill_below(&mut self.walk.seen, row + 1);
        let column_of = &self.rooks.column_of;
        self.walk.run(&self.transposed, bits::members(&self.free), |reached, columns| {
            match column_of[reached] {
                Some(column) if Some(reached) != goal => columns.push(column),
                _ => return ControlFlow::Break(()),
            }
            ControlFlow::Continue(())
        })
    }

    /// Moves the rook of `row` to its lowest possible column from `start` on. Returns false, and
    /// changes nothing, if there is no such column.
    fn move_to_lowest_column(&mut self, row: usize, start: usize) -> bool {
        let Some(first) = self.first_open(row, start) else { return false };
        let current = self.lift(row).expect("the row holds a rook");
        let column =
            if self.vacate(first, row) { Some(first) } else { self.vacate_lowest(row, first) };
        self.put(row, column.unwrap_or(current));
        column.is_some()
    }

    /// Moves the rook of `row` to the choice that sorts first. That is to stay empty if the
    /// lower rows, which hold `below` rooks, can take one more. Otherwise it is its lowest column.
    fn take_first_choice(&mut self, row: usize, below: usize) {
        let has_empty_row_below = row + 1 + below < self.grid.rows();
        if !has_empty_row_below {
            self.move_to_lowest_column(row, 0);
            return;
        }
        let current = self.lift(row).expect("the row holds a rook");
        match self.explore(row, None) {
            Some(empty_row) => self.shift(empty_row),
            None => {
                let column = self.vacate_lowest(row, 0);
                self.put(row, column.unwrap_or(current));
            }
        }
    }

    /// Frees the lowest usable column of `row`, from `start` on, that the rooks below can give up.
    /// The latest walk must have failed, which means that it visited every such column.
    fn vacate_lowest(&mut self, row: usize, start: usize) -> Option<usize> {
        let is_choice = |&column: &usize| column >= start && self.grid.get(row, column);
        let column = self.walk.rows.iter().copied().filter(is_choice).min()?;
        if let Some(holder) = self.rooks.row_of[column] {
            self.shift(holder);
        }
        Some(column)
    }

    /// Tries to free a column by moving rooks below `row`. Returns whether it succeeded.
    fn vacate(&mut self, column: usize, row: usize) -> bool {
        let Some(holder) = self.rooks.row_of[column] else { return true };
        let Some(reached) = self.explore(row, Some(holder)) else { return false };
        self.shift(reached);
        if reached != holder {
            // An empty row has gained a rook, so this one can be removed.
            self.lift(holder);
        }
        true
    }

    /// Moves the last row that can take a higher column. Returns that row, and the number of rooks
    /// below it.
    fn raise(&mut self) -> Option<(usize, usize)> {
        let mut below = 0;
        let mut nearest = None;
        for row in (0..self.grid.rows()).rev() {
            if let Some(column) = self.rooks.column_of[row] {
                bits::remove(&mut self.above, column);
                if self.move_to_lowest_column(row, column + 1) {
                    return Some((row, below));
                }
                below += 1;
                nearest = Some(row);
            } else if let Some(nearest) = nearest
                && let Some(column) = self.first_open(row, 0)
            {
                self.lift(self.rooks.row_of[column].unwrap_or(nearest));
                self.put(row, column);
                return Some((row, below - 1));
            }
        }
        None
    }
}

impl Iterator for AllPlacements {
    type Item = Vec<Option<usize>>;

    fn next(&mut self) -> Option<Self::Item> {
        // The row that was raised, and the rooks below it.
        let rest = match self.stage {
            Stage::First => Some((None, self.k)),
            Stage::Later => self.raise().map(|(row, below)| (Some(row), below)),
            Stage::Ended => None,
        };
        self.stage = if rest.is_some() { Stage::Later } else { Stage::Ended };
        let (raised, mut rooks) = rest?;
        for row in raised.unwrap_or(0)..self.grid.rows() {
            if raised != Some(row) && self.rooks.column_of[row].is_some() {
                self.take_first_choice(row, rooks - 1);
                rooks -= usize::from(self.rooks.column_of[row].is_some());
            }
            if let Some(column) = self.rooks.column_of[row] {
                bits::insert(&mut self.above, column);
            }
        }
        Some(self.rooks.column_of.clone())
    }
}
