//! Forces one way of counting.

use chess_count_engine::matrix::Grid;
use chess_count_engine::meter::Meter;
use chess_count_engine::methods::{Numbers, Window};
use chess_count_engine::plan::Method::{self, *};
use chess_count_engine::plan::{Node, Planner};
use chess_count_engine::settings::Settings;
use chess_count_engine::stop::Stop;

pub const METHODS: [Method; 8] =
    [Degrees, Ferrers, Subsets, Permanent, Glynn, Ryser, Frontier, Complement];

/// The plan that takes one method on the whole board, if it applies.
pub fn force(method: Method, grid: &Grid, (low, high): (usize, usize)) -> Option<Node> {
    let settings = Settings::default();
    Planner::new(&Meter::new(&settings)).force(method, grid, Window { low, high }).unwrap()
}

pub fn run(plan: &Node, settings: &Settings<'_>) -> Result<Numbers, Stop> {
    plan.cost.admit(settings)?;
    plan.run(&Meter::new(settings))
}

/// r_low to r_high, or `None` if the method does not apply.
pub fn count_by(
    method: Method,
    grid: &Grid,
    window: (usize, usize),
    settings: &Settings<'_>,
) -> Option<Result<Numbers, Stop>> {
    force(method, grid, window).map(|plan| run(&plan, settings))
}
