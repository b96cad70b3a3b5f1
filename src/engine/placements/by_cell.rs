//! Counts the placements through each cell, part by part.

use num_bigint::BigUint;

use super::cell_methods::{CellMethod, CellPlan};
use super::product_tree::{self, ProductTree};
use super::slots::Slots;
use crate::cost::{Cost, big_addition};
use crate::matrix::{DistinctLines, Grid};
use crate::meter::Meter;
use crate::methods::Window;
use crate::plan::{Planner, split};
use crate::settings::Settings;
use crate::stop::Stop;

/// What a count takes beside its limbs.
const BYTES_PER_COUNT: f64 = 48.0;

/// For each cell, how many placements use it.
pub struct ByCell {
    pub total: BigUint,
    /// One for each slot.
    pub counts: Vec<BigUint>,
    pub slots: Slots,
}

impl ByCell {
    /// Takes the `forced` way where it applies, or else the cheapest for each part.
    pub fn new(
        grid: &Grid,
        k: usize,
        settings: &Settings<'_>,
        forced: Option<CellMethod>,
    ) -> Result<Self, Stop> {
        let meter = Meter::new(settings);
        let parts = split(grid, Window::only(k), &|steps| meter.spend(steps))?;
        let Some(parts) = parts.filter(|_| k > 0) else {
            let none = Self::zeros(&DistinctLines::of(&Grid::new(grid.rows(), grid.columns())));
            return Ok(Self { total: u8::from(k == 0).into(), ..none });
        };
        // Only the cells that are in some part can have a count.
        let mut used = Grid::new(grid.rows(), grid.columns());
        for part in &parts {
            for (index, &row) in part.rows.iter().enumerate() {
                part.grid.cells(index).for_each(|column| used.insert(row, part.columns[column]));
            }
        }
        let (kinds, limbs) = (DistinctLines::of(&used), limbs_of_count(&used, k));
        let kept = kinds.grid.cell_count() as f64;
        let keeping =
            Cost::of_tables(kept * (100.0 + limbs), kept * (BYTES_PER_COUNT + 8.0 * limbs));
        if k <= 2 && forced.is_none() {
            meter.explain(|| format!("{grid}: closed form, about {:.0e} steps", keeping.steps));
            keeping.admit(settings)?;
            return Self::of_few_rooks(&used, &kinds, k, &meter);
        }

        // Handing the weights down takes twice as long as making the tree.
        let joining =
            product_tree::cost(&parts.iter().map(|part| part.window).collect::<Vec<Window>>(), k).0;
        let mut cost = keeping.and(Cost { steps: 3.0 * joining.steps, ..joining });
        let (planner, mut plans) = (Planner::new(&meter), Vec::<CellPlan>::new());
        for part in &parts {
            let weight_limbs = if part.window.width() > 1 { limbs } else { 0.0 };
            let plan = CellPlan::best(&part.grid, part.window, weight_limbs, forced, &planner)?;
            let (method, steps) = (plan.method, plan.cost.steps);
            meter.explain(|| format!("{}: {method:?}, about {steps:.0e} steps", part.grid));
            cost = cost.and(plan.cost);
            plans.push(plan);
        }
        cost.admit(settings)?;

        meter.expect(cost.steps);
        let numbers = parts
            .iter()
            .zip(&mut plans)
            .map(|(part, plan)| Ok((part.window, plan.numbers(&meter)?)));
        let shares = ProductTree::new(numbers.collect::<Result<_, Stop>>()?, k, &meter)?;
        let mut all = Self { total: shares.number(k).clone(), ..Self::zeros(&kinds) };
        for ((part, plan), weights) in parts.iter().zip(plans).zip(shares.weights(k, &meter)?) {
            let mut put = |(row, column): (usize, usize), count: BigUint| {
                let slot = all.slots.of(part.rows[row], part.columns[column]);
                assert!(slot > 0, "a hole has no count");
                all.counts[slot] = count;
            };
            plan.cells(&part.grid, &weights, &meter, &mut put)?;
        }
        Ok(all)
    }

    pub fn get(&self, row: usize, column: usize) -> &BigUint {
        &self.counts[self.slots.of(row, column)]
    }

    fn zeros(kinds: &DistinctLines) -> Self {
        let slots = Slots::new(kinds);
        Self { total: BigUint::ZERO, counts: vec![BigUint::ZERO; slots.length], slots }
    }

    /// A second rook may take any cell outside the first one's row and column.
    fn of_few_rooks(
        grid: &Grid,
        kinds: &DistinctLines,
        k: usize,
        meter: &Meter<'_>,
    ) -> Result<Self, Stop> {
        let (mut all, cells) = (Self::zeros(kinds), grid.cell_count() as u64);
        let (lengths, heights) = (grid.degrees(), grid.transposed().degrees());
        for ((row, column), count) in kinds.cells().zip(&mut all.counts[1..]) {
            let attacked = (lengths[row] + heights[column] - 1) as u64;
            *count = if k == 1 { 1 } else { cells - attacked }.into();
            meter.spend(big_addition(0, 0))?;
        }
        let pairs = |cells: u64| cells * cells.saturating_sub(1) / 2;
        let attacking: u64 = lengths.iter().chain(&heights).map(|&line| pairs(line as u64)).sum();
        Ok(Self { total: if k == 1 { cells } else { pairs(cells) - attacking }.into(), ..all })
    }
}

/// No count passes the product of the choices of each row, nor the cells to the power k.
fn limbs_of_count(grid: &Grid, k: usize) -> f64 {
    let spare = usize::from(k < grid.rows());
    let by_rows: f64 =
        (0..grid.rows()).map(|row| ((grid.degree(row) + spare).max(1) as f64).log2()).sum();
    (by_rows.min(k as f64 * (grid.cell_count() as f64).log2()) / 64.0).ceil()
}
