//! Breadth-first search, from rows to their columns and from there to rows that the caller chooses.

use std::ops::ControlFlow;

use super::{Grid, bits};

/// The buffers of a search, which can be reused for the next.
#[derive(Clone, Debug)]
pub struct Walk {
    /// The rows that the latest search visited, in order.
    pub rows: Vec<usize>,
    /// The columns that have been visited, which later searches skip. The caller may change it
    /// between searches.
    pub seen: Vec<u64>,
    /// For each visited column, the row from which it was reached.
    pub via: Vec<usize>,
}

impl Walk {
    pub fn new(grid: &Grid) -> Self {
        Self { rows: Vec::new(), seen: bits::empty(grid.columns()), via: vec![0; grid.columns()] }
    }

    /// Calls `enter` for each new column, which pushes the rows to visit from there. If `enter`
    /// breaks, the search stops and returns that column.
    #[inline]
    pub fn run(
        &mut self,
        grid: &Grid,
        starts: impl IntoIterator<Item = usize>,
        mut enter: impl FnMut(usize, &mut Vec<usize>) -> ControlFlow<()>,
    ) -> Option<usize> {
        self.rows.clear();
        self.rows.extend(starts);
        let mut next = 0;
        while let Some(&row) = self.rows.get(next) {
            for (index, (&cells, seen)) in grid.row(row).iter().zip(&mut self.seen).enumerate() {
                let unseen = cells & !*seen;
                *seen |= cells;
                for column in bits::of_word(unseen).map(|bit| 64 * index + bit) {
                    self.via[column] = row;
                    if enter(column, &mut self.rows).is_break() {
                        return Some(column);
                    }
                }
            }
            next += 1;
        }
        None
    }

    /// Returns the rows that are connected to `start` through unseen columns, nearest first. It
    /// skips the rows in `taken`, and adds the new ones to it.
    pub fn connected(
        &mut self,
        grid: &Grid,
        transposed: &Grid,
        start: usize,
        taken: &mut [u64],
    ) -> &[usize] {
        bits::insert(taken, start);
        self.run(grid, [start], |column, rows| {
            rows.extend(bits::difference(transposed.row(column), taken));
            bits::unite(taken, transposed.row(column));
            ControlFlow::Continue(())
        });
        &self.rows
    }
}
