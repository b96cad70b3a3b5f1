//! Chooses how to draw, by the estimated cost of one draw.

use super::by_counts::ByCounts;
use super::minors::Survey;
use super::random::Random;
use super::rejection::{self, Rejection};
use crate::cost::Cost;
use crate::matrix::Grid;
use crate::matrix::matching::Matching;
use crate::meter::Meter;
use crate::settings::Settings;
use crate::stop::Stop;

/// Up to this side every count is soon remembered, and a draw takes about so many steps for
/// each cell.
const REMEMBERED_SIDE: usize = 14;
const STEPS_PER_CELL: f64 = 30.0;
/// Rejection at this cost is not worth planning a count against.
const CHEAP: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampler {
    ByCounts,
    RejectingHoles,
    RejectingAttacks,
}

pub struct Drawer<'a> {
    grid: &'a Grid,
    k: usize,
    settings: Settings<'a>,
    random: Random,
    /// `None` if there is no placement.
    state: Option<State>,
    steps: f64,
}

#[derive(Debug)]
enum State {
    ByCounts(ByCounts),
    Rejection(Rejection),
}

impl<'a> Drawer<'a> {
    /// Takes the `forced` sampler, or else the cheapest.
    pub fn new(
        grid: &'a Grid,
        k: usize,
        seed: u64,
        settings: &Settings<'a>,
        forced: Option<Sampler>,
    ) -> Result<Self, Stop> {
        let meter = Meter::new(settings);
        let mut draws = Self {
            grid,
            k,
            settings: *settings,
            random: Random::new(seed),
            state: None,
            steps: 0.0,
        };
        if Matching::try_maximum(grid, |steps| meter.spend(steps))?.size() < k {
            return Ok(draws);
        }
        let (sampler, steps) =
            forced.map_or_else(|| choose(grid, k, &meter), |sampler| Ok((sampler, 0.0)))?;
        let (name, state) = match sampler {
            Sampler::ByCounts => ("odds from counts", State::ByCounts(ByCounts::default())),
            Sampler::RejectingHoles => {
                ("rejecting holes", State::Rejection(Rejection::of_holes(grid)))
            }
            Sampler::RejectingAttacks => {
                ("rejecting attacks", State::Rejection(Rejection::of_attacks(grid)))
            }
        };
        meter.explain(|| format!("{grid}: {name}, about {steps:.0e} steps a draw"));
        (draws.state, draws.steps) = (Some(state), steps);
        Ok(draws)
    }
}

/// The cheapest sampler and its steps for a draw, unless they pass the limit.
fn choose(grid: &Grid, k: usize, meter: &Meter<'_>) -> Result<(Sampler, f64), Stop> {
    let [holes, attacks] = rejection::costs(grid, k);
    let (sampler, steps) = if holes <= attacks {
        (Sampler::RejectingHoles, holes)
    } else {
        (Sampler::RejectingAttacks, attacks)
    };
    let cells = grid.cell_count() as f64;
    if grid.rows().max(grid.columns()) <= REMEMBERED_SIDE && STEPS_PER_CELL * cells < steps {
        return Ok((Sampler::ByCounts, STEPS_PER_CELL * cells));
    } else if steps <= CHEAP {
        return Ok((sampler, steps));
    }

    // A draw counts for half of the cells, on boards that cost a third of the whole on average.
    let (survey, minors) = (Survey::new(grid, k, meter)?, cells / 6.0);
    let counting = survey
        .cost(minors, if survey.is_exponential() { cells / grid.rows() as f64 } else { minors });
    // As for any count, 2^64 tries are refused even with no limit.
    let rejecting = Cost { steps, bytes: 0.0, terms: steps };
    let (sampler, cost) =
        if counting.steps < steps { (Sampler::ByCounts, counting) } else { (sampler, rejecting) };
    cost.admit(meter.settings.unlimited, survey.plan.over_cap)?;
    Ok((sampler, cost.steps))
}

impl Iterator for Drawer<'_> {
    type Item = Result<Vec<Option<usize>>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let meter = Meter::new(&self.settings);
        meter.expect(self.steps);
        Some(match self.state.as_mut()? {
            State::ByCounts(counts) => counts.draw(self.grid, self.k, &mut self.random, &meter),
            State::Rejection(rejection) => {
                rejection.draw(self.grid, self.k, &mut self.random, &meter)
            }
        })
    }
}
