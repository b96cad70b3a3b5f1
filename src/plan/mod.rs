//! The planner: splits a board, takes the cheapest method for each part, and multiplies.

mod matching;
mod product;
mod split;

use std::cell::Cell;
use std::rc::Rc;

use crate::error::BoardError;
use crate::grid::Grid;
use crate::meter::Meter;
use crate::methods::{Job, Method, Numbers, Task, Window};
use matching::Matching;

/// The steps that one plan may spend on searching for row orders, beyond a first try for each.
const ALLOWANCE: f64 = 5e8;
/// How deep complements of parts of complements may nest.
const MAX_DEPTH: usize = 16;

pub struct Plan {
    job: Job,
    window: Window,
}

impl Plan {
    /// `window` ends at the board's shorter side, or before.
    pub fn new(grid: &Grid, window: Window) -> Self {
        Self { job: Planner::new().board(grid, window, 0), window }
    }

    /// One method on the board as it is, if it applies.
    pub fn forced(method: Method, grid: &Grid, window: Window) -> Option<Self> {
        let job =
            Planner::new().cheapest([method], split::upright(grid.clone()), window, Some(1))?;
        Some(Self { job, window })
    }

    pub fn window(&self) -> Window {
        self.window
    }

    pub fn cost(&self) -> f64 {
        self.job.cost
    }

    pub fn run(&self, meter: &Meter<'_>) -> Result<Numbers, BoardError> {
        self.job.run(meter)
    }

    /// A line for each job, with its inputs indented below it.
    pub fn describe(&self) -> Vec<String> {
        describe(&self.job)
    }
}

fn describe(job: &Job) -> Vec<String> {
    let (rows, columns) = job.shape;
    let mut lines = vec![format!("{rows}x{columns}: {}, about {:.0e} steps", job.name, job.cost)];
    let mut inputs: Vec<Vec<String>> = job.inputs.iter().map(describe).collect();
    inputs.sort();
    for alike in inputs.chunk_by_mut(|a, b| a == b) {
        if let times @ 2.. = alike.len() {
            alike[0][0] += &format!(" ({times} times)");
        }
        lines.extend(alike[0].iter().map(|line| format!("  {line}")));
    }
    lines
}

struct Planner {
    allowance: Cell<f64>,
}

impl Planner {
    fn new() -> Self {
        Self { allowance: Cell::new(ALLOWANCE) }
    }

    /// Plans a board that lies `depth` complements deep.
    fn board(&self, grid: &Grid, window: Window, depth: usize) -> Job {
        let matching = Matching::maximum(grid);
        if window.low > matching.size() {
            return product::zeros(grid, window);
        }
        // The most rooks that fit use only some cells, and without the others the board may split.
        let essential = (window.low == matching.size()).then(|| matching.essential_cells(grid));
        let parts = split::parts(essential.as_ref().unwrap_or(grid));

        let plan_part = |(rows, part): (Vec<usize>, Grid)| {
            let most = rows.iter().filter(|&&row| matching.covers(row)).count();
            // The part must hold the rooks that all the others cannot.
            let low = window.low.saturating_sub(matching.size() - most);
            let window = Window { low, high: window.high.min(most) };
            // The complement of a whole complement is the board that it came from.
            let is_whole = part.rows() + part.columns() == grid.rows() + grid.columns();
            let may_nest = depth == 0 || (!is_whole && depth < MAX_DEPTH);

            let mut methods = Method::ALL;
            if 2 * part.cell_count() > part.rows() * part.columns() {
                // The complement is likelier to win, and then cuts the search for an order short.
                methods[Method::ALL.len() - 2..].reverse();
            }
            let job = self.cheapest(methods, part, window, may_nest.then_some(depth + 1));
            (job.expect("Glynn's formula always makes an offer"), window)
        };
        product::multiply(grid, window, parts.into_iter().map(plan_part).collect())
    }

    /// The best offer. The complement may make one if it is given a depth.
    fn cheapest(
        &self,
        methods: impl IntoIterator<Item = Method>,
        grid: Grid,
        window: Window,
        complement_depth: Option<usize>,
    ) -> Option<Job> {
        let plan = complement_depth
            .map(|depth| move |holes: &Grid, window: Window| self.board(holes, window, depth));
        let mut task = Task {
            grid: &Rc::new(grid),
            window,
            to_beat: f64::INFINITY,
            allowance: &self.allowance,
            plan: plan.as_ref().map(|plan| plan as _),
        };
        let mut best = None;
        for method in methods {
            if let Some(job) = method.offer(&task).filter(|job| job.cost < task.to_beat) {
                task.to_beat = job.cost;
                best = Some(job);
            }
        }
        best
    }
}
