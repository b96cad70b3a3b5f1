//! What this package's own program, tests and benchmarks need beyond the interface, of which it is
//! no part.

// For the program: the judge format, and the words of `--verbose`.
pub use chess_count_core::internal::{SAMPLES, Symbol};

pub use crate::arch::Isa;
pub use crate::cost::DAYS;
// For tests and benchmarks: plans.
pub use crate::cases::{Cases, Item};
pub use crate::formats::source::{Place, ReadError, Source};
pub use crate::methods::{Method, Window};
pub use crate::placements::Sampler;
pub use crate::plan::{Candidate, Kind, Node};
pub use crate::small::{Batch, SmallBoard};

use crate::meter::Meter;
use crate::plan::Planner;
use crate::{Board, BoardError, Count, Draws, Options};

/// Passes each line of the plan to `explain` before the count starts.
pub fn explained<'a>(options: Options<'a>, explain: &'a dyn Fn(&str)) -> Options<'a> {
    Options { explain: Some(explain), ..options }
}

/// Runs the vector kernels on `isa` in place of the best instruction set.
pub fn on_isa(options: Options<'_>, isa: Isa) -> Options<'_> {
    Options { isa, ..options }
}

/// The plan that a count would follow, and the steps that choosing it took.
pub fn plan(board: &Board, window: Window) -> (Node, f64) {
    let options = Options::new();
    let meter = Meter::new(&options);
    let planner = Planner::new(&meter);
    (planner.plan(&board.0, window).expect("nothing cancels it"), planner.spent())
}

/// The plan that takes one candidate on the whole board, if it applies.
pub fn force(candidate: Candidate, board: &Board, window: Window) -> Option<Node> {
    let options = Options::new();
    Planner::new(&Meter::new(&options))
        .force(candidate, &board.0, window)
        .expect("nothing cancels it")
}

/// The counts in a plan's window.
pub fn run(plan: &Node, options: &Options<'_>) -> Result<Vec<Count>, BoardError> {
    let meter = Meter::new(options);
    plan.admit(&meter)?;
    Ok(plan.run(&meter)?.into_iter().map(Count).collect())
}

/// Draws by one sampler, whatever it costs.
pub fn draws_by(sampler: Sampler, board: &Board, k: usize, seed: u64) -> Draws<'_> {
    Draws::new(&board.0, k, seed, &Options::new(), Some(sampler)).expect("nothing refuses it")
}
