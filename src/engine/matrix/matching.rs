//! Maximum matchings: the largest number of rooks that fit, and the cells that such placements use.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::components::{reach, strong_labels};
use super::walk::Walk;
use super::{Grid, bits};
use crate::sort::sort_by;

/// A placement of rooks, indexed both by row and by column.
#[derive(Clone, Debug)]
pub struct Matching {
    pub column_of: Vec<Option<usize>>,
    pub row_of: Vec<Option<usize>>,
}

impl Matching {
    pub fn maximum(grid: &Grid) -> Self {
        let Ok(matching) = Self::try_maximum(grid, |_| Ok::<(), Infallible>(()));
        matching
    }

    /// Finds a maximum matching by adding the rows one at a time along shortest augmenting paths.
    /// This takes at most about n³/64 steps. It reports them to `spend`, and stops if that returns
    /// an error.
    pub fn try_maximum<E>(grid: &Grid, spend: impl Fn(f64) -> Result<(), E>) -> Result<Self, E> {
        let mut matching =
            Self { column_of: vec![None; grid.rows()], row_of: vec![None; grid.columns()] };
        let mut walk = Walk::new(grid);
        let mut taken = bits::empty(grid.columns());
        for start in 0..grid.rows() {
            let mut free = bits::difference(grid.row(start), &taken).next();
            if let Some(column) = free {
                walk.via[column] = start;
            } else {
                free = walk.run(grid, [start], |column, rows| match matching.row_of[column] {
                    Some(row) => {
                        rows.push(row);
                        ControlFlow::Continue(())
                    }
                    None => ControlFlow::Break(()),
                });
                spend((walk.rows.len() * (4 + taken.len())) as f64)?;
                // After a failed search, its columns stay marked as seen, since they cannot lead to
                // a free column.
                if free.is_some() {
                    walk.seen.fill(0);
                }
            }
            if let Some(column) = free {
                bits::insert(&mut taken, column);
                matching.shift(column, &walk.via);
            }
        }
        Ok(matching)
    }

    /// Augments along the path that ends at a free column: each row on the path takes the next
    /// column, and passes its old one back.
    fn shift(&mut self, free: usize, via: &[usize]) {
        let mut vacant = Some(free);
        while let Some(column) = vacant {
            self.row_of[column] = Some(via[column]);
            vacant = self.column_of[via[column]].replace(column);
        }
    }

    pub fn size(&self) -> usize {
        self.column_of.iter().flatten().count()
    }

    /// Returns a set of rows whose usable cells lie in too few columns for each row to get a rook,
    /// and those columns. No other set has a larger deficit (Hall's theorem). This matching must be
    /// maximum.
    pub fn hall_violator(&self, grid: &Grid) -> [Vec<usize>; 2] {
        let mut walk = Walk::new(grid);
        walk.run(
            grid,
            (0..grid.rows()).filter(|&row| self.column_of[row].is_none()),
            |column, rows| {
                rows.extend(self.row_of[column]);
                ControlFlow::Continue(())
            },
        );
        sort_by(&mut walk.rows, &|one, other| one.cmp(&other));
        [walk.rows, bits::members(&walk.seen).collect()]
    }

    /// Returns the cells that some maximum matching uses (Dulmage and Mendelsohn). This matching
    /// must be maximum.
    ///
    /// If a row moves its rook to another column, it displaces the rook there, which must move in
    /// turn. The number of rooks stays the same if this chain can end at the first row's old column
    /// or at a free column. It also does if a chain that starts at an empty row can displace the
    /// first row.
    pub fn essential_cells(&self, grid: &Grid) -> Grid {
        // The graph has a node for each row. The node `free` stands for all free columns, and
        // `spare` has an edge to each empty row.
        let free = grid.rows();
        let spare = grid.rows() + 1;
        let holder = |column: usize| self.row_of[column].unwrap_or(free);
        let mut displaces = Grid::new(spare + 1, spare + 1);
        for row in 0..grid.rows() {
            grid.cells(row).for_each(|column| displaces.insert(row, holder(column)));
            if self.column_of[row].is_none() {
                displaces.insert(spare, row);
            }
        }
        let reversed = displaces.transposed();
        let labels = strong_labels(&displaces, &reversed);
        let reaches_free = reachable(&reversed, free);
        let after_spare = reachable(&displaces, spare);

        let mut essential = grid.clone();
        for row in (0..grid.rows()).filter(|&row| !bits::contains(&after_spare, row)) {
            let is_dead_end = |&column: &usize| {
                labels[holder(column)] != labels[row]
                    && !bits::contains(&reaches_free, holder(column))
            };
            grid.cells(row)
                .filter(is_dead_end)
                .for_each(|column| bits::remove(essential.row_mut(row), column));
        }
        essential
    }
}

/// Returns the set of nodes that can be reached from `start`.
fn reachable(graph: &Grid, start: usize) -> Vec<u64> {
    let mut walk = Walk::new(graph);
    reach(graph, start, &mut walk);
    walk.seen
}
