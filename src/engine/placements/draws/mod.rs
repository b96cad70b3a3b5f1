//! Draws random placements. A draw first chooses how many rooks each part of the board gets, and
//! then draws from each part on its own.

pub mod bounded;
pub(super) mod random;
mod rejection;
mod samplers;

use super::product_tree::{self, ProductTree};
use crate::cost::Cost;
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::plan::{Part, Planner, split};
use crate::settings::Settings;
use crate::stop::Stop;
use crate::task::{Size, Window};
use random::Random;
pub use samplers::Sampler;
use samplers::{CHEAP, Prepared, SamplerPlan};

/// An endless iterator over uniformly random placements. It is empty if there is no placement.
pub struct RandomPlacements<'a> {
    pub prepared: PreparedDraws,
    settings: Settings<'a>,
}

/// Everything that the draws need, apart from the settings. It borrows nothing, and can move
/// between threads.
pub struct PreparedDraws {
    rows: usize,
    k: usize,
    random: Random,
    parts: Vec<(Part, Prepared)>,
    /// The parts' rook numbers, or `None` if there is no placement.
    tree: Option<ProductTree>,
    /// The estimated steps for the setup, and for each draw.
    pub steps: [f64; 2],
}

/// Every part of the board, with the plan for drawing from it.
type Plans = Vec<(Part, SamplerPlan)>;
type Chooser<'a> = &'a dyn Fn(Vec<Part>, &Planner<'_>) -> Result<Plans, Stop>;

impl<'a> RandomPlacements<'a> {
    /// Uses the cheapest sampler for each part.
    pub fn new(grid: &Grid, k: usize, seed: u64, settings: &Settings<'a>) -> Result<Self, Stop> {
        Self::prepare(grid, k, seed, settings, &|parts, planner| cheapest(grid, k, parts, planner))
    }

    /// Uses one sampler for every part. This is for tests and benchmarks.
    pub fn with_sampler(
        sampler: Sampler,
        grid: &Grid,
        k: usize,
        seed: u64,
        settings: &Settings<'a>,
    ) -> Result<Self, Stop> {
        Self::prepare(grid, k, seed, settings, &|parts, planner| {
            plan_each(parts, &|part| {
                SamplerPlan::for_sampler(sampler, &part.grid, part.window, planner)
            })
        })
    }

    /// Splits the board, lets `choose` plan the parts, checks the limits and does the setup.
    fn prepare(
        grid: &Grid,
        k: usize,
        seed: u64,
        settings: &Settings<'a>,
        choose: Chooser<'_>,
    ) -> Result<Self, Stop> {
        let meter = Meter::new(settings);
        let mut draws = PreparedDraws {
            rows: grid.rows(),
            k,
            random: Random::new(seed),
            parts: Vec::new(),
            tree: None,
            steps: [0.0; 2],
        };
        let Some(parts) = split(grid, Window::only(k), &|steps| meter.spend(steps))? else {
            return Ok(Self { prepared: draws, settings: *settings });
        };
        let plans = choose(parts, &Planner::new(&meter))?;

        let mut setup = joining_cost(plans.iter().map(|(part, _)| part), k);
        let mut each = Cost::default();
        for (part, plan) in &plans {
            meter.explain(|| {
                format!(
                    "{}: {:?}, about {:.0e} steps, and {:.0e} a draw",
                    part.grid, plan.sampler, plan.setup.steps, plan.each.steps
                )
            });
            (setup, each) = (setup.and(plan.setup), each.then(plan.each));
        }
        setup.and(each).admit(settings)?;

        meter.expect(setup.steps);
        let mut numbers = Vec::new();
        for (part, plan) in plans {
            let (prepared, of_part) = plan.prepare(&part.grid, part.window, &meter)?;
            numbers.push((part.size(), of_part));
            draws.parts.push((part, prepared));
        }
        draws.tree = Some(ProductTree::new(numbers, k, &meter)?);
        draws.steps = [setup.steps, each.steps];
        Ok(Self { prepared: draws, settings: *settings })
    }
}

fn joining_cost<'a>(parts: impl Iterator<Item = &'a Part>, k: usize) -> Cost {
    product_tree::cost(&parts.map(Part::size).collect::<Vec<Size>>(), k).0
}

fn plan_each(
    parts: Vec<Part>,
    plan: &dyn Fn(&Part) -> Result<SamplerPlan, Stop>,
) -> Result<Plans, Stop> {
    parts.into_iter().map(|part| plan(&part).map(|plan| (part, plan))).collect()
}

/// Chooses between the cheapest sampler for each part, and simple rejection on the whole board.
fn cheapest(grid: &Grid, k: usize, parts: Vec<Part>, planner: &Planner<'_>) -> Result<Plans, Stop> {
    // If each part holds a fixed number of rooks, the parts are independent, and drawing from them
    // one by one is never slower.
    let may_use_whole = k == 0 || parts.iter().any(|part| part.window.width() > 1);
    let mut whole = may_use_whole.then(|| {
        let (rows, columns) = ((0..grid.rows()).collect(), (0..grid.columns()).collect());
        let part = Part { rows, columns, grid: grid.clone(), window: Window::only(k) };
        (part, SamplerPlan::rejection(grid, k))
    });
    if let Some(whole) = whole.take_if(|(_, plan)| plan.price() <= CHEAP) {
        return Ok(vec![whole]);
    }

    let joining = joining_cost(parts.iter(), k);
    let plans = plan_each(parts, &|part| SamplerPlan::cheapest(&part.grid, part.window, planner))?;
    let price = joining.steps + plans.iter().map(|(_, plan)| plan.price()).sum::<f64>();
    Ok(whole.filter(|(_, plan)| plan.price() < price).map_or(plans, |whole| vec![whole]))
}

impl Iterator for RandomPlacements<'_> {
    type Item = Result<Vec<Option<usize>>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.prepared.draw(&self.settings)
    }
}

impl PreparedDraws {
    /// Returns `None` if there is no placement.
    pub fn draw(&mut self, settings: &Settings<'_>) -> Option<Result<Vec<Option<usize>>, Stop>> {
        let (meter, mut shares) = (Meter::new(settings), Vec::new());
        meter.expect(self.steps[1]);
        self.tree.as_ref()?.draw(self.k, &mut self.random, &mut shares);
        let mut placement = vec![None; self.rows];
        for ((part, prepared), k) in self.parts.iter_mut().zip(shares).filter(|(_, k)| *k > 0) {
            match prepared.draw(&part.grid, k, &mut self.random, &meter) {
                Ok(rooks) => rooks.iter().for_each(|&(row, column)| {
                    placement[part.rows[row]] = Some(part.columns[column])
                }),
                Err(stop) => return Some(Err(stop)),
            }
        }
        Some(Ok(placement))
    }
}
