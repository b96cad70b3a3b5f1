//! The placements that use a cell are those of k − 1 rooks without its row and column.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::minors::{self, Survey};
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::{BoardError, Count, Options};

/// For each cell of a board, how many placements use it. From
/// [`Board::cell_counts`](crate::Board::cell_counts).
#[derive(Clone, Debug)]
pub struct CellCounts {
    total: Count,
    zero: Count,
    /// Equal rows share a kind, and so do equal columns.
    kind_of_row: Vec<usize>,
    kind_of_column: Vec<usize>,
    /// For each kind of row, the kinds of column in which it has cells, rising, with their counts.
    counts: Vec<Vec<(usize, Count)>>,
}

impl CellCounts {
    pub(super) fn new(grid: &Grid, k: usize, options: &Options<'_>) -> Result<Self, BoardError> {
        let (rows, columns) = (grid.twins(), grid.transposed().twins());
        let mut all = Self {
            total: Count::from(u64::from(k == 0)),
            zero: Count::from(0),
            kind_of_row: kinds(&rows, grid.rows()),
            kind_of_column: kinds(&columns, grid.columns()),
            counts: vec![Vec::new(); rows.len()],
        };
        if k == 0 || k > grid.rows().min(grid.columns()) {
            return Ok(all);
        }
        let kinds_in = |row: usize| {
            let firsts = columns.iter().map(|twins| twins[0]).enumerate();
            firsts.filter(move |&(_, column)| grid.get(row, column))
        };

        let meter = Meter::new(options);
        let survey = Survey::new(grid, k, &meter)?;
        survey.plan.admit(&meter)?;
        let minors = rows.iter().map(|twins| kinds_in(twins[0]).count()).sum::<usize>() as f64;
        let cost = survey.cost(minors, if survey.is_exponential() { minors / 2.0 } else { minors });
        if !survey.plan.is_zero() {
            cost.admit(options.unlimited, survey.plan.over_cap)?;
            meter.expect(cost.steps);
            all.total = Count(survey.plan.count(&meter)?.swap_remove(0));
            let without = |line: usize, lines: usize| -> Vec<usize> {
                (0..lines).filter(|&other| other != line).collect()
            };
            for (counts, row) in all.counts.iter_mut().zip(rows.iter().map(|twins| twins[0])) {
                let other_rows = without(row, grid.rows());
                for (kind, column) in kinds_in(row) {
                    let count = minors::count(
                        grid,
                        &other_rows,
                        &without(column, grid.columns()),
                        k - 1,
                        &meter,
                    )?;
                    counts.push((kind, Count(count)));
                }
            }
        }
        Ok(all)
    }

    /// The number of all the placements.
    #[must_use]
    pub fn total(&self) -> &Count {
        &self.total
    }

    /// The number of placements with a rook on this cell. It is 0 for a hole.
    ///
    /// # Panics
    ///
    /// If the cell is outside the board.
    #[must_use]
    pub fn get(&self, row: usize, column: usize) -> &Count {
        let counts = &self.counts[self.kind_of_row[row]];
        let found = counts.binary_search_by_key(&self.kind_of_column[column], |(kind, _)| *kind);
        found.map_or(&self.zero, |index| &counts[index].1)
    }

    /// [`get`](Self::get) over [`total`](Self::total), rounded to a float, even where both are too
    /// large for one. It is NaN if there is no placement.
    ///
    /// # Panics
    ///
    /// If the cell is outside the board.
    #[must_use]
    pub fn probability(&self, row: usize, column: usize) -> f64 {
        // A number's highest 64 bits, and how many lie below them.
        let split = |number: &BigUint| {
            let lower = number.bits().saturating_sub(64);
            ((number >> lower).to_f64().unwrap_or(f64::NAN), lower as i32)
        };
        let (part, whole) = (split(&self.get(row, column).0), split(&self.total.0));
        part.0 / whole.0 * 0.5f64.powi(whole.1 - part.1)
    }
}

/// For each line, the number of its group.
fn kinds(groups: &[Vec<usize>], lines: usize) -> Vec<usize> {
    let mut kinds = vec![0; lines];
    for (kind, twins) in groups.iter().enumerate() {
        twins.iter().for_each(|&line| kinds[line] = kind);
    }
    kinds
}
