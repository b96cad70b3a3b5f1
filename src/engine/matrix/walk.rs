//! The breadth-first walk: from rows to their columns, and on to whichever rows the caller says.

use std::ops::ControlFlow;

use super::{Grid, bits};

/// Buffers that many walks can share.
#[derive(Clone, Debug)]
pub struct Walk {
    /// The rows of the latest walk, in order.
    pub rows: Vec<usize>,
    /// The columns that no walk enters again. The caller may change it between walks.
    pub seen: Vec<u64>,
    /// For each column that was entered, the row that led there.
    pub via: Vec<usize>,
}

impl Walk {
    pub fn new(grid: &Grid) -> Self {
        Self { rows: Vec::new(), seen: bits::empty(grid.columns()), via: vec![0; grid.columns()] }
    }

    /// Calls `enter` for each new column, to add the rows that it leads to. If that breaks, so
    /// does the walk, and gives the column.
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

    /// The rows that `start` is connected to through unseen columns, nearest first. Adds them to
    /// `taken`, and passes over those already there.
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
