//! Draws random placements. A draw first chooses how many rooks each part of the board gets, and
//! then draws from each part on its own.

pub mod bounded;
mod diagram;
mod methods;
mod minors;
mod planar;
pub(super) mod random;
mod rejection;
mod sampler;

pub use methods::SAMPLERS;

use super::product_tree::{self, ProductTree};
use crate::cost::Cost;
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::plan::{Part, Planner, split};
use crate::settings::Settings;
use crate::stop::Stop;
use crate::task::{Size, Window};
use methods::Choice;
use random::Random;
use sampler::{CHEAP, DrawTask, Sampler};

/// Each row's column, or `None` for an empty row.
type Placement = Vec<Option<usize>>;

/// An endless iterator over uniformly random placements. It is empty if there is no placement.
pub struct RandomPlacements<'a> {
    pub prepared: PreparedDraws,
    settings: Settings<'a>,
}

impl<'a> RandomPlacements<'a> {
    /// Uses the `preferred` sampler where it applies, and otherwise the cheapest for each part.
    pub fn new(
        grid: &Grid,
        k: usize,
        seed: u64,
        settings: &Settings<'a>,
        preferred: Option<&str>,
    ) -> Result<Self, Stop> {
        let meter = Meter::new(settings);
        let mut prepared = PreparedDraws {
            rows: grid.rows(),
            k,
            random: Random::new(seed),
            parts: Vec::new(),
            tree: None,
            setup_steps: 0.0,
            steps_per_draw: 0.0,
        };
        if let Some(parts) = split(grid, Window::only(k), &|steps| meter.spend(steps))? {
            let choices = choose_samplers(grid, k, parts, preferred, &Planner::new(&meter))?;
            prepared.set_up(choices, &meter)?;
        }
        Ok(Self { prepared, settings: *settings })
    }
}

impl Iterator for RandomPlacements<'_> {
    type Item = Result<Placement, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.prepared.draw(&self.settings).transpose()
    }
}

/// Chooses between a sampler for each part, and simple rejection on the whole board.
fn choose_samplers(
    grid: &Grid,
    k: usize,
    parts: Vec<Part>,
    preferred: Option<&str>,
    planner: &Planner<'_>,
) -> Result<Vec<(Part, Choice)>, Stop> {
    // If each part holds a fixed number of rooks, the parts are independent, and drawing from them
    // one by one is never slower.
    let may_use_whole = k == 0 || parts.iter().any(|part| part.window.width() > 1);
    let mut as_whole = Vec::new();
    let mut whole_steps = f64::INFINITY;
    if may_use_whole && preferred.is_none() {
        let whole = Part::whole(grid, Window::only(k));
        let task = DrawTask::new(grid, whole.window, planner);
        let (name, offer) = methods::choose_for_whole_board(&task)?;
        whole_steps = offer.cost.steps;
        as_whole.push((whole, (name, offer)));
    }
    if whole_steps <= CHEAP {
        return Ok(as_whole);
    }

    let mut steps = joining_cost(parts.iter(), k).steps;
    let mut by_part = Vec::new();
    for part in parts {
        let task = DrawTask::new(&part.grid, part.window, planner);
        let (name, offer) = methods::choose(&task, preferred)?;
        steps += offer.cost.steps;
        by_part.push((part, (name, offer)));
    }
    Ok(if whole_steps < steps { as_whole } else { by_part })
}

fn joining_cost<'a>(parts: impl Iterator<Item = &'a Part>, k: usize) -> Cost {
    product_tree::cost(&parts.map(Part::size).collect::<Vec<Size>>(), k).0
}

/// Everything that the draws need, apart from the settings. It borrows nothing, and can move
/// between threads.
pub struct PreparedDraws {
    rows: usize,
    k: usize,
    random: Random,
    parts: Vec<(Part, Box<dyn Sampler>)>,
    /// The parts' rook numbers, or `None` if there is no placement.
    tree: Option<ProductTree>,
    pub setup_steps: f64,
    pub steps_per_draw: f64,
}

impl PreparedDraws {
    /// Checks the limits, and does each sampler's setup.
    fn set_up(&mut self, choices: Vec<(Part, Choice)>, meter: &Meter<'_>) -> Result<(), Stop> {
        let mut setup = joining_cost(choices.iter().map(|(part, _)| part), self.k);
        let mut each = Cost::default();
        for (part, (name, offer)) in &choices {
            let plan = &offer.work;
            meter.explain(|| {
                format!(
                    "{}: {name}, about {:.0e} steps, and {:.0e} a draw",
                    part.grid, plan.setup.steps, plan.each.steps
                )
            });
            setup = setup.and(plan.setup);
            each = each.then(plan.each);
        }
        setup.and(each).admit(meter.settings)?;
        self.setup_steps = setup.steps;
        self.steps_per_draw = each.steps;

        meter.expect(setup.steps);
        let mut numbers = Vec::new();
        for (part, (_, offer)) in choices {
            let (sampler, of_part) = (offer.work.prepare)(&part.grid, meter)?;
            numbers.push((part.size(), of_part));
            self.parts.push((part, sampler));
        }
        self.tree = Some(ProductTree::new(numbers, self.k, meter)?);
        Ok(())
    }

    /// Returns `None` if there is no placement.
    pub fn draw(&mut self, settings: &Settings<'_>) -> Result<Option<Placement>, Stop> {
        let Some(tree) = &self.tree else { return Ok(None) };
        let meter = Meter::new(settings);
        meter.expect(self.steps_per_draw);
        let mut shares = Vec::new();
        tree.draw(self.k, &mut self.random, &mut shares);

        let mut placement = vec![None; self.rows];
        for ((part, sampler), k) in self.parts.iter_mut().zip(shares) {
            if k == 0 {
                continue;
            }
            for (row, column) in sampler.draw(&part.grid, k, &mut self.random, &meter)? {
                placement[part.rows[row]] = Some(part.columns[column]);
            }
        }
        Ok(Some(placement))
    }
}
