//! The most rooks that fit on a board, and the cells that so many can use.

use crate::grid::{Grid, contains, difference, insert, unite};

/// A largest placement of rooks.
pub struct Matching {
    column_of: Vec<Option<usize>>,
    row_of: Vec<Option<usize>>,
}

impl Matching {
    /// Adds the rows one by one, along shortest augmenting paths. Cost: about n³/64 steps at most.
    pub fn maximum(grid: &Grid) -> Self {
        let mut matching =
            Self { column_of: vec![None; grid.rows()], row_of: vec![None; grid.columns()] };
        let mut taken = vec![0u64; grid.columns().div_ceil(64)];
        let mut seen = taken.clone();
        // For each column seen, the row that would move there.
        let mut claimant = vec![0usize; grid.columns()];
        let mut queue: Vec<usize> = Vec::new();
        for start in 0..grid.rows() {
            seen.fill(0);
            queue.clear();
            queue.push(start);
            let mut next = 0;
            while let Some(&row) = queue.get(next) {
                let free = difference(grid.row(row), &taken).next();
                if let Some(free) = free {
                    insert(&mut taken, free);
                    claimant[free] = row;
                    matching.shift(free, &claimant);
                    break;
                }
                for column in difference(grid.row(row), &seen) {
                    claimant[column] = row;
                    queue.extend(matching.row_of[column]);
                }
                unite(&mut seen, grid.row(row));
                next += 1;
            }
        }
        matching
    }

    /// Gives a free column to its claimant, that row's old column to its claimant, and so on.
    fn shift(&mut self, free: usize, claimant: &[usize]) {
        let mut vacant = Some(free);
        while let Some(column) = vacant {
            self.row_of[column] = Some(claimant[column]);
            vacant = self.column_of[claimant[column]].replace(column);
        }
    }

    pub fn size(&self) -> usize {
        self.column_of.iter().flatten().count()
    }

    /// Whether the row holds a rook.
    pub fn covers(&self, row: usize) -> bool {
        self.column_of[row].is_some()
    }

    /// The cells that some largest placement uses (Dulmage and Mendelsohn).
    ///
    /// A row that moves to a column displaces the rook there. The move keeps the size if the chain
    /// of displacements can end at the column given up or at a free one, or if a chain from a row
    /// with no rook can displace the first row.
    pub fn essential_cells(&self, grid: &Grid) -> Grid {
        // One more node stands for every free column, and leads to every row with no rook.
        let outside = grid.rows();
        let holder = |column: usize| self.row_of[column].unwrap_or(outside);
        let mut reaches = Grid::from_fn(outside + 1, outside + 1, |from, to| {
            from == to || (from == outside && !self.covers(to))
        });
        for row in 0..grid.rows() {
            grid.cells(row).for_each(|column| reaches.insert(row, holder(column)));
        }
        // No chain leads from a row with no rook to a free column, as the placement is largest.
        for via in 0..=outside {
            let onward = reaches.row(via).to_vec();
            for from in 0..=outside {
                if contains(reaches.row(from), via) {
                    unite(reaches.row_mut(from), &onward);
                }
            }
        }
        Grid::from_fn(grid.rows(), grid.columns(), |row, column| {
            let displaced = holder(column);
            grid.get(row, column)
                && (reaches.get(displaced, row)
                    || reaches.get(displaced, outside)
                    || reaches.get(outside, row))
        })
    }
}
