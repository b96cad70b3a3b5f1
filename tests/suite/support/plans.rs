//! Forces one way of counting.

use chess_count_engine::matrix::{Grid, Weights};
use chess_count_engine::meter::Meter;
use chess_count_engine::plan::{METHODS, Node, Planner};
use chess_count_engine::settings::Settings;
use chess_count_engine::stop::Stop;
use chess_count_engine::task::{Numbers, Window};

pub fn method_names() -> impl Iterator<Item = &'static str> {
    METHODS.iter().map(|method| method.name)
}

/// The plan that takes one method on the whole board, if it applies.
pub fn force(method: &str, grid: &Grid, (low, high): (usize, usize)) -> Option<Node> {
    let settings = Settings::default();
    Planner::new(&Meter::new(&settings)).force(method, grid, None, Window { low, high }).unwrap()
}

pub fn force_weighted(
    method: &str,
    weights: &Weights,
    (low, high): (usize, usize),
) -> Option<Node> {
    let (settings, window) = (Settings::default(), Window { low, high });
    Planner::new(&Meter::new(&settings))
        .force(method, weights.pattern(), Some(weights), window)
        .unwrap()
}

pub fn run(plan: &Node, settings: &Settings<'_>) -> Result<Numbers, Stop> {
    plan.cost.admit(settings)?;
    let numbers = plan.run(&Meter::new(settings))?;
    Ok(numbers.into_iter().map(|number| number.try_into().unwrap()).collect())
}

/// r_low to r_high, or `None` if the method does not apply.
pub fn count_by(
    method: &str,
    grid: &Grid,
    window: (usize, usize),
    settings: &Settings<'_>,
) -> Option<Result<Numbers, Stop>> {
    force(method, grid, window).map(|plan| run(&plan, settings))
}
