//! Counts the placements through each cell, part by part.

mod counter;
mod diagram;
mod methods;
mod minors;
mod one_pass;
mod slots;

use num_bigint::BigUint;

use super::product_tree::{self, ProductTree};
use crate::cost::{Cost, big_addition};
use crate::matrix::{DistinctLines, Grid};
use crate::memory::{check_available, filled};
use crate::meter::Meter;
use crate::plan::{Part, Planner, split};
use crate::settings::Settings;
use crate::stop::Stop;
use crate::task::{Size, Window};
use counter::CellCounter;
pub use methods::CELL_METHODS;
pub use slots::Slots;

/// The bytes that a big integer takes in addition to its limbs.
const BYTES_PER_COUNT: f64 = 48.0;

/// For each cell, how many placements use it.
pub struct ByCell {
    pub total: BigUint,
    /// The distinct counts, indexed by `slots`.
    pub counts: Vec<BigUint>,
    pub slots: Slots,
    /// The steps that the work was estimated at.
    pub steps: f64,
}

impl ByCell {
    /// Uses the `preferred` method where it applies, and otherwise the cheapest for each part.
    pub fn new(
        grid: &Grid,
        k: usize,
        settings: &Settings<'_>,
        preferred: Option<&str>,
    ) -> Result<Self, Stop> {
        let meter = Meter::new(settings);
        let parts = split(grid, Window::only(k), &|steps| meter.spend(steps))?;
        let (Some(parts), 1..) = (parts, k) else {
            let zeros = Self::zeros(&DistinctLines::of(&Grid::new(grid.rows(), grid.columns())))?;
            return Ok(Self { total: u8::from(k == 0).into(), ..zeros });
        };

        let used = cells_in_parts(grid, &parts);
        let distinct = DistinctLines::of(&used);
        let limbs = (Size::of_board(&used, Window::only(k)).bits / 64.0).ceil();
        let results = cost_of_results(&distinct, limbs);
        if k <= 2 && preferred.is_none() {
            meter.explain(|| format!("{grid}: closed form, about {:.0e} steps", results.steps));
            results.admit(settings)?;
            return Self::of_few_rooks(&used, &distinct, k, &meter);
        }

        let planner = Planner::new(&meter);
        let mut cost = results.and(cost_of_joining(&parts, k));
        let mut counters: Vec<Box<dyn CellCounter>> = Vec::new();
        for part in &parts {
            let scale_limbs = if part.window.width() > 1 { limbs } else { 0.0 };
            let offer = methods::choose(part, scale_limbs, preferred, &planner)?;
            cost = cost.and(offer.cost);
            counters.push(offer.work);
        }
        cost.admit(settings)?;
        check_available(results.bytes + cost_of_joining(&parts, k).bytes)?;
        meter.expect(cost.steps);
        Ok(Self { steps: cost.steps, ..Self::count_parts(&parts, counters, &distinct, k, &meter)? })
    }

    /// Counts the rook numbers of each part, and from those how many ways the other parts can hold
    /// the remaining rooks. Then counts the cells of each part with these numbers as its scales.
    fn count_parts(
        parts: &[Part],
        mut counters: Vec<Box<dyn CellCounter>>,
        distinct: &DistinctLines,
        k: usize,
        meter: &Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut numbers = Vec::new();
        for (part, counter) in parts.iter().zip(&mut counters) {
            numbers.push((part.size(), counter.rook_numbers(&part.grid, meter)?));
        }
        let tree = ProductTree::new(numbers, k, meter)?;
        let mut all = Self { total: tree.number(k).clone(), ..Self::zeros(distinct)? };
        for ((part, counter), mut scales) in parts.iter().zip(counters).zip(tree.scales(k, meter)?)
        {
            // A single scale is applied at the end, to keep the intermediate numbers small.
            let mut final_scale = BigUint::from(1u8);
            if let [scale] = &mut scales[..] {
                std::mem::swap(scale, &mut final_scale);
            }
            counter.count_cells(&part.grid, &scales, meter, &mut |row, column, count| {
                let slot = all.slots.of(part.rows[row], part.columns[column]);
                assert!(slot > 0, "a hole has no count");
                all.counts[slot] = count * &final_scale;
            })?;
        }
        Ok(all)
    }

    pub fn get(&self, row: usize, column: usize) -> &BigUint {
        &self.counts[self.slots.of(row, column)]
    }

    fn zeros(distinct: &DistinctLines) -> Result<Self, Stop> {
        let slots = Slots::new(distinct);
        Ok(Self {
            total: BigUint::ZERO,
            counts: filled(BigUint::ZERO, slots.length)?,
            slots,
            steps: 0.0,
        })
    }

    /// The closed form for k ≤ 2. The second rook may take any cell outside the first one's row and
    /// column.
    fn of_few_rooks(
        grid: &Grid,
        distinct: &DistinctLines,
        k: usize,
        meter: &Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut all = Self::zeros(distinct)?;
        let cells = grid.cell_count() as u64;
        let lengths = grid.degrees();
        let heights = grid.transposed().degrees();
        for ((row, column), count) in distinct.cells().zip(&mut all.counts[1..]) {
            let attacked = (lengths[row] + heights[column] - 1) as u64;
            *count = if k == 1 { 1 } else { cells - attacked }.into();
            meter.spend(big_addition(0, 0))?;
        }
        let pairs = |cells: u64| cells * cells.saturating_sub(1) / 2;
        let attacking: u64 = lengths.iter().chain(&heights).map(|&line| pairs(line as u64)).sum();
        Ok(Self { total: if k == 1 { cells } else { pairs(cells) - attacking }.into(), ..all })
    }
}

/// Returns the board with only the cells that are in some part. No placement uses the others.
fn cells_in_parts(grid: &Grid, parts: &[Part]) -> Grid {
    let mut used = Grid::new(grid.rows(), grid.columns());
    for part in parts {
        for (index, &row) in part.rows.iter().enumerate() {
            part.grid.cells(index).for_each(|column| used.insert(row, part.columns[column]));
        }
    }
    used
}

/// Returns the cost of storing one count of `limbs` limbs for each distinct cell.
fn cost_of_results(distinct: &DistinctLines, limbs: f64) -> Cost {
    let counts = distinct.grid.cell_count() as f64;
    Cost::of_tables(counts * (100.0 + limbs), counts * (BYTES_PER_COUNT + 8.0 * limbs))
}

/// Returns the cost of building the product tree, and of its scales, which take twice as long.
fn cost_of_joining(parts: &[Part], k: usize) -> Cost {
    let (building, _) = product_tree::cost(&parts.iter().map(Part::size).collect::<Vec<Size>>(), k);
    Cost { steps: 3.0 * building.steps, ..building }
}
