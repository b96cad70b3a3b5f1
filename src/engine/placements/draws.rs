//! Draws part by part: first how many rooks each part gets, then each part alone.

use super::product_tree::{self, ProductTree};
use super::random::Random;
use super::samplers::{CHEAP, Prepared, Sampler, SamplerPlan};
use crate::cost::Cost;
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::methods::Window;
use crate::plan::{Part, Planner, split};
use crate::settings::Settings;
use crate::stop::Stop;

pub struct RandomPlacements<'a> {
    rows: usize,
    k: usize,
    settings: Settings<'a>,
    random: Random,
    parts: Vec<(Part, Prepared)>,
    /// `None` if there is no placement.
    shares: Option<ProductTree>,
    /// The estimates: for the work done once, and for each draw.
    pub steps: [f64; 2],
}

impl<'a> RandomPlacements<'a> {
    /// Takes the `forced` sampler for every part, or else the cheapest for each.
    pub fn new(
        grid: &Grid,
        k: usize,
        seed: u64,
        settings: &Settings<'a>,
        forced: Option<Sampler>,
    ) -> Result<Self, Stop> {
        let (meter, random) = (Meter::new(settings), Random::new(seed));
        let mut draws = Self {
            rows: grid.rows(),
            k,
            settings: *settings,
            random,
            parts: Vec::new(),
            shares: None,
            steps: [0.0; 2],
        };
        let Some(parts) = split(grid, Window::only(k), &|steps| meter.spend(steps))? else {
            return Ok(draws);
        };
        let parts = choose(grid, k, parts, forced, &meter)?;

        let (mut setup, mut each) = (joining(parts.iter().map(|part| &part.0), k), Cost::default());
        for (part, plan) in &parts {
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
        for (part, plan) in parts {
            let (prepared, of_part) = plan.prepare(&part.grid, part.window, &meter)?;
            numbers.push((part.window, of_part));
            draws.parts.push((part, prepared));
        }
        (draws.shares, draws.steps) =
            (Some(ProductTree::new(numbers, k, &meter)?), [setup.steps, each.steps]);
        Ok(draws)
    }
}

fn joining<'a>(parts: impl Iterator<Item = &'a Part>, k: usize) -> Cost {
    product_tree::cost(&parts.map(|part| part.window).collect::<Vec<Window>>(), k).0
}

/// A way for each part, or one plain rejection for the whole board.
fn choose(
    grid: &Grid,
    k: usize,
    parts: Vec<Part>,
    forced: Option<Sampler>,
    meter: &Meter<'_>,
) -> Result<Vec<(Part, SamplerPlan)>, Stop> {
    let whole = || {
        let (rows, columns) = ((0..grid.rows()).collect(), (0..grid.columns()).collect());
        (
            Part { rows, columns, grid: grid.clone(), window: Window::only(k) },
            SamplerPlan::plain(grid, k, None),
        )
    };
    // With the most rooks that fit, the parts are independent, and never worse than the whole.
    let has_choice = parts.iter().any(|part| part.window.width() > 1) && forced.is_none();
    let mut whole = (has_choice || k == 0).then(whole);
    if let Some(whole) = whole.take_if(|whole| whole.1.price() <= CHEAP) {
        return Ok(vec![whole]);
    }
    let (planner, joining) = (Planner::new(meter), joining(parts.iter(), k));
    let propose = |part: Part| {
        let plan = SamplerPlan::best(&part.grid, part.window, forced, &planner)?;
        Ok((part, plan))
    };
    let parts =
        parts.into_iter().map(propose).collect::<Result<Vec<(Part, SamplerPlan)>, Stop>>()?;
    let price = joining.steps + parts.iter().map(|part| part.1.price()).sum::<f64>();
    Ok(whole.filter(|whole| whole.1.price() < price).map_or(parts, |whole| vec![whole]))
}

impl Iterator for RandomPlacements<'_> {
    type Item = Result<Vec<Option<usize>>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let (meter, mut shares) = (Meter::new(&self.settings), Vec::new());
        meter.expect(self.steps[1]);
        self.shares.as_ref()?.draw(self.k, &mut self.random, &mut shares);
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
