//! Counts the placements through each cell, part by part.

use num_bigint::BigUint;

use super::shares::{self, Shares};
use super::tallies::{Tallier, Tally};
use crate::cost::{Cost, big_addition};
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::methods::Window;
use crate::plan::{Planner, split};
use crate::settings::Settings;
use crate::stop::Stop;

/// What a count takes beside its limbs.
const BYTES_PER_COUNT: f64 = 48.0;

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
    /// Takes the `forced` way where it applies, or else the cheapest for each part.
    pub fn new(
        grid: &Grid,
        k: usize,
        settings: &Settings<'_>,
        forced: Option<Tally>,
    ) -> Result<Self, Stop> {
        let meter = Meter::new(settings);
        let pieces = split(grid, Window::only(k), &|steps| meter.spend(steps))?;
        let Some(pieces) = pieces.filter(|_| k > 0) else {
            let none = Self::zeros(&Grid::new(grid.rows(), grid.columns()));
            return Ok(Self { total: u8::from(k == 0).into(), ..none });
        };
        // Only the cells that are in some part can have a count.
        let mut used = Grid::new(grid.rows(), grid.columns());
        for piece in &pieces {
            for (index, &row) in piece.rows.iter().enumerate() {
                piece.grid.cells(index).for_each(|column| used.insert(row, piece.columns[column]));
            }
        }
        let limbs = limbs_of_count(&used, k);
        let keeping = keeping_cost(&used, limbs);
        if k <= 2 && forced.is_none() {
            meter.explain(|| format!("{grid}: closed form, about {:.0e} steps", keeping.steps));
            keeping.admit(settings)?;
            return Self::of_few_rooks(&used, k, &meter);
        }

        // Handing the weights down takes twice as long as making the tree.
        let joining =
            shares::cost(&pieces.iter().map(|piece| piece.window).collect::<Vec<Window>>(), k).0;
        let mut cost = keeping.and(Cost { steps: 3.0 * joining.steps, ..joining });
        let (planner, mut talliers) = (Planner::new(&meter), Vec::<Tallier>::new());
        for piece in &pieces {
            let weight_limbs = if piece.window.width() > 1 { limbs } else { 0.0 };
            let tallier = Tallier::best(&piece.grid, piece.window, weight_limbs, forced, &planner)?;
            let (tally, steps) = (tallier.tally, tallier.cost.steps);
            meter.explain(|| format!("{}: {tally:?}, about {steps:.0e} steps", piece.grid));
            cost = cost.and(tallier.cost);
            talliers.push(tallier);
        }
        cost.admit(settings)?;

        meter.expect(cost.steps);
        let numbers = pieces
            .iter()
            .zip(&mut talliers)
            .map(|(piece, tallier)| Ok((piece.window, tallier.numbers(&meter)?)));
        let shares = Shares::new(numbers.collect::<Result<_, Stop>>()?, k, &meter)?;
        let mut all = Self { total: shares.number(k).clone(), ..Self::zeros(&used) };
        for ((piece, tallier), weights) in
            pieces.iter().zip(talliers).zip(shares.weights(k, &meter)?)
        {
            let mut put = |(row, column): (usize, usize), count: BigUint| {
                let (kind, index) = all.find(piece.rows[row], piece.columns[column]);
                all.counts[kind][index.expect("the cell is in use")].1 = count;
            };
            tallier.cells(&piece.grid, &weights, &meter, &mut put)?;
        }
        Ok(all)
    }

    /// With room for a count of each kind of cell.
    fn zeros(grid: &Grid) -> Self {
        let (rows, columns) = (grid.twins(), grid.transposed().twins());
        let of_row = |twins: &Vec<usize>| {
            let kinds = (0..columns.len()).filter(|&kind| grid.get(twins[0], columns[kind][0]));
            kinds.map(|kind| (kind, BigUint::ZERO)).collect()
        };
        Self {
            total: BigUint::ZERO,
            zero: BigUint::ZERO,
            kind_of_row: kinds(&rows, grid.rows()),
            kind_of_column: kinds(&columns, grid.columns()),
            counts: rows.iter().map(of_row).collect(),
        }
    }

    /// A second rook may take any cell outside the first one's row and column.
    fn of_few_rooks(grid: &Grid, k: usize, meter: &Meter<'_>) -> Result<Self, Stop> {
        let (mut all, transposed, cells) =
            (Self::zeros(grid), grid.transposed(), grid.cell_count());
        let heights: Vec<usize> =
            (0..grid.columns()).map(|column| transposed.degree(column)).collect();
        let mut sum = 0u64;
        for row in 0..grid.rows() {
            let degree = grid.degree(row);
            for column in grid.cells(row) {
                let count = if k == 1 { 1 } else { (cells + 1 - degree - heights[column]) as u64 };
                let (kind, index) = all.find(row, column);
                all.counts[kind][index.expect("the cell is in use")].1 = count.into();
                sum += count;
            }
            meter.spend(big_addition(0, 0) * degree as f64)?;
        }
        Ok(Self { total: (sum / k as u64).into(), ..all })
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
        let (kind, index) = self.find(row, column);
        index.map_or(&self.zero, |index| &self.counts[kind][index].1)
    }

    /// Where a cell's count is kept.
    fn find(&self, row: usize, column: usize) -> (usize, Option<usize>) {
        let (kind, wanted) = (self.kind_of_row[row], self.kind_of_column[column]);
        (kind, self.counts[kind].binary_search_by_key(&wanted, |(kind, _)| *kind).ok())
    }
}

/// No count passes the product of the choices of each row, nor the cells to the power k.
fn limbs_of_count(grid: &Grid, k: usize) -> f64 {
    let spare = usize::from(k < grid.rows());
    let by_rows: f64 =
        (0..grid.rows()).map(|row| ((grid.degree(row) + spare).max(1) as f64).log2()).sum();
    (by_rows.min(k as f64 * (grid.cell_count() as f64).log2()) / 64.0).ceil()
}

/// The cost of keeping a count for each kind of cell.
fn keeping_cost(grid: &Grid, limbs: f64) -> Cost {
    let firsts = |grid: &Grid| grid.twins().iter().map(|twins| twins[0]).collect::<Vec<usize>>();
    let kinds = grid.select(&firsts(grid), &firsts(&grid.transposed())).cell_count() as f64;
    Cost::of_tables(kinds * (100.0 + limbs), kinds * (BYTES_PER_COUNT + 8.0 * limbs))
}

/// For each line, the number of its group.
fn kinds(groups: &[Vec<usize>], lines: usize) -> Vec<usize> {
    let mut kinds = vec![0; lines];
    for (kind, twins) in groups.iter().enumerate() {
        twins.iter().for_each(|&line| kinds[line] = kind);
    }
    kinds
}
