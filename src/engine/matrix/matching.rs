//! The most rooks that fit on a board, and the cells that so many can use.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::components::{reach, strong_labels};
use super::walk::Walk;
use super::{Grid, bits};
use crate::sort::sort_by;

/// A placement of rooks, seen from both sides.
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

    /// Adds the rows one by one, along shortest augmenting paths. Tells `spend` its steps, which
    /// are about n³/64 at most, and stops if that fails.
    pub fn try_maximum<E>(grid: &Grid, spend: impl Fn(f64) -> Result<(), E>) -> Result<Self, E> {
        let mut matching =
            Self { column_of: vec![None; grid.rows()], row_of: vec![None; grid.columns()] };
        let (mut walk, mut taken) = (Walk::new(grid), bits::empty(grid.columns()));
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
                // The columns of a failed walk lead to no free one, and stay seen.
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

    /// Gives a free column to the row that led there, that row's old column likewise, and so on.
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

    /// Rows that have too few columns between them to hold a rook each, given that this placement
    /// is a largest, and those columns. No other set falls short by more (Hall).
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

    /// The cells that some largest placement uses (Dulmage and Mendelsohn), given that this is one.
    ///
    /// A row that moves to a column displaces the rook there. The move keeps the size if the chain
    /// of displacements can end at the column given up or at a free one, or if a chain from a row
    /// with no rook can displace the first row.
    pub fn essential_cells(&self, grid: &Grid) -> Grid {
        // Two more nodes stand for every free column, and lead to every row with no rook.
        let (free, spare) = (grid.rows(), grid.rows() + 1);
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
        let [reaches_free, after_spare] =
            [(&reversed, free), (&displaces, spare)].map(|(graph, start)| {
                let mut walk = Walk::new(graph);
                reach(graph, start, &mut walk);
                walk.seen
            });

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
