//! The placements that use a cell are those of k − 1 rooks without its row and column.

use num_bigint::BigUint;

use super::minors::{self, Survey};
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::settings::Settings;
use crate::stop::Stop;

/// For each cell, how many placements use it.
#[derive(Clone, Debug)]
pub struct ByCell<T = BigUint> {
    pub total: T,
    zero: T,
    /// Equal rows share a kind, and so do equal columns.
    kind_of_row: Vec<usize>,
    kind_of_column: Vec<usize>,
    /// For each kind of row, the kinds of column in which it has cells, rising, with their counts.
    counts: Vec<Vec<(usize, T)>>,
}

impl ByCell {
    pub fn new(grid: &Grid, k: usize, settings: &Settings<'_>) -> Result<Self, Stop> {
        let (rows, columns) = (grid.twins(), grid.transposed().twins());
        let mut all = Self {
            total: BigUint::from(u64::from(k == 0)),
            zero: BigUint::ZERO,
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

        let meter = Meter::new(settings);
        let survey = Survey::new(grid, k, &meter)?;
        survey.plan.cost.admit(settings.unlimited, survey.plan.over_cap)?;
        let minors = rows.iter().map(|twins| kinds_in(twins[0]).count()).sum::<usize>() as f64;
        let cost = survey.cost(minors, if survey.is_exponential() { minors / 2.0 } else { minors });
        if !survey.plan.is_zero() {
            cost.admit(settings.unlimited, survey.plan.over_cap)?;
            meter.expect(cost.steps);
            all.total = survey.plan.count(&meter)?.swap_remove(0);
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
                    counts.push((kind, count));
                }
            }
        }
        Ok(all)
    }

    pub fn map<T>(self, change: impl Fn(BigUint) -> T) -> ByCell<T> {
        let of_row =
            |row: Vec<_>| row.into_iter().map(|(kind, count)| (kind, change(count))).collect();
        let counts = self.counts.into_iter().map(of_row).collect();
        let Self { kind_of_row, kind_of_column, .. } = self;
        ByCell {
            total: change(self.total),
            zero: change(self.zero),
            kind_of_row,
            kind_of_column,
            counts,
        }
    }
}

impl<T> ByCell<T> {
    pub fn get(&self, row: usize, column: usize) -> &T {
        let counts = &self.counts[self.kind_of_row[row]];
        let found = counts.binary_search_by_key(&self.kind_of_column[column], |(kind, _)| *kind);
        found.map_or(&self.zero, |index| &counts[index].1)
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
