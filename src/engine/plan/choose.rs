//! Chooses a plan. It splits the board into parts, and takes the cheapest offer for each. Nothing
//! is counted here.

use std::cell::Cell;
use std::rc::Rc;

use super::node::{Kind, Method, Node, Region};
use super::split::{Part, preparation, split};
use super::{complement, product};
use crate::cost::Cost;
use crate::matrix::{Grid, Weights};
use crate::meter::Meter;
use crate::methods::dense::exact::{glynn, ryser};
use crate::methods::dense::{modular, sieve};
use crate::methods::{degrees, ferrers, frontier, planar, subsets};
use crate::stop::Stop;
use crate::task::{Offer, Size, Task, WeightedTask, Window};

/// The steps that one planner may spend on searching, so that a refusal comes within about a
/// second.
const ALLOWANCE: f64 = 5e8;
/// The planner may count a part through its holes, a part of those through its own holes, and so
/// on. This limits the depth.
const MAX_DEPTH: usize = 16;

/// A connected board to count.
struct Subproblem {
    grid: Grid,
    /// Its weights, unless they are all 1. They are transposed if the board is wider than it is
    /// tall.
    weighted: Option<WeightedTask>,
    region: Region,
    window: Window,
    /// How many complements were taken to reach it.
    depth: usize,
}

impl Subproblem {
    fn new(
        grid: Grid,
        weights: Option<Weights>,
        region: Region,
        window: Window,
        depth: usize,
    ) -> Result<Self, Stop> {
        let weights = match weights.filter(|weights| !weights.is_all_ones()) {
            Some(weights) if grid.rows() < grid.columns() => Some(weights.transposed()?),
            weights => weights,
        };
        let weighted = weights.map(|weights| WeightedTask::new(Rc::new(weights), window));
        Ok(Self { grid, weighted, region, window, depth })
    }

    fn size(&self) -> Size {
        match &self.weighted {
            Some(weighted) => Size::of_weights(&weighted.weights, self.window),
            None => Size::of_board(&self.grid, self.window),
        }
    }
}

/// Use one planner for all the planning of a request, so that the searches share one allowance.
pub struct Planner<'a> {
    pub meter: &'a Meter<'a>,
    allowance: Cell<f64>,
    spent: Cell<f64>,
}

impl<'a> Planner<'a> {
    pub fn new(meter: &'a Meter<'a>) -> Self {
        Self { meter, allowance: Cell::new(ALLOWANCE), spent: Cell::new(0.0) }
    }

    /// The steps that planning has taken.
    pub fn spent(&self) -> f64 {
        self.spent.get() + (ALLOWANCE - self.allowance.get())
    }

    /// Returns the cheapest plan. `window.high` must not exceed the board's shorter side.
    pub fn plan(&self, grid: &Grid, window: Window) -> Result<Node, Stop> {
        self.plan_with(grid, None, window)
    }

    /// Like `plan`. If there are weights, `grid` must be their pattern.
    pub fn plan_with(
        &self,
        grid: &Grid,
        weights: Option<&Weights>,
        window: Window,
    ) -> Result<Node, Stop> {
        self.board(grid, weights, Region::all(grid), window, 0, f64::INFINITY)
    }

    /// Plans one method on the whole board without splitting it, if the method applies.
    pub fn force(
        &self,
        method: Method,
        grid: &Grid,
        weights: Option<&Weights>,
        window: Window,
    ) -> Result<Option<Node>, Stop> {
        let part = Subproblem::new(grid.clone(), weights.cloned(), Region::all(grid), window, 0)?;
        self.cheapest([method], &part, f64::INFINITY)
    }

    /// Creates a task for a method, whose search is charged to this planner's allowance.
    pub fn task<'b>(&'b self, grid: &'b Grid, window: Window, to_beat: f64) -> Task<'b> {
        Task {
            grid,
            weighted: None,
            window,
            to_beat,
            allowance: &self.allowance,
            meter: self.meter,
        }
    }

    fn spend(&self, steps: f64) -> Result<(), Stop> {
        self.spent.set(self.spent.get() + steps);
        self.meter.spend(steps)
    }

    /// `rival` is the cost of a known alternative for the same result. There is no point in
    /// searching for a plan that costs more.
    fn board(
        &self,
        grid: &Grid,
        weights: Option<&Weights>,
        region: Region,
        window: Window,
        depth: usize,
        rival: f64,
    ) -> Result<Node, Stop> {
        let Some(parts) = split(grid, window, &|steps| self.spend(steps))? else {
            return Ok(Node::new(region, window, Cost::default(), Kind::Zero));
        };
        let (mut nodes, mut sizes, is_alone) =
            (Vec::<Node>::new(), Vec::<Size>::new(), parts.len() == 1);
        for Part { rows, columns, grid, window } in parts {
            let weights =
                weights.map(|weights| weights.select(&rows, &columns, &grid)).transpose()?;
            let part =
                Subproblem::new(grid, weights, region.select(&rows, &columns), window, depth)?;
            // If the part is the whole of a complement, taking the complement again would only lead
            // back.
            let may_nest = depth == 0 || (part.region != region && depth < MAX_DEPTH);
            let node = self.cheapest(methods(&part, may_nest), &part, rival)?;
            nodes.push(node.expect("Glynn's formula offers whenever nothing else has"));
            // A single part is only multiplied by 1, so its size is not worth computing.
            sizes.push(if is_alone { Size { window, ..Size::ONE } } else { part.size() });
        }

        let joining = Cost::of_steps(product::steps(&sizes, window));
        let cost = nodes.iter().fold(joining, |cost, node| cost.then(node.cost));
        Ok(Node::new(region, window, cost, Kind::Product(nodes, sizes)))
    }

    /// Returns the cheapest offer. If that needs DP tables, the next cheapest becomes its fallback,
    /// and so on.
    fn cheapest(
        &self,
        methods: impl IntoIterator<Item = Method>,
        part: &Subproblem,
        rival: f64,
    ) -> Result<Option<Node>, Stop> {
        let tall = Rc::new(part.grid.clone().into_tall());
        let mut offers: Vec<Node> = Vec::new();
        let (mut to_beat, mut missing_bytes) = (f64::INFINITY, None);
        for method in methods {
            let Some(offer) = self.offer(method, part, &tall, to_beat, rival)? else { continue };
            missing_bytes = missing_bytes.or(offer.cost.memory_to_ask_for(self.meter.settings));
            if !offer.cost.is_over_memory_limit(self.meter.settings) {
                to_beat = to_beat.min(offer.cost.steps);
                let slower = offers.partition_point(|other| other.cost.steps >= offer.cost.steps);
                offers.insert(slower, offer);
            }
        }

        let chain = offers.into_iter().reduce(|slower, cheaper| {
            let fallback = (cheaper.cost.bytes > 0.0).then(|| Box::new(slower));
            Node { fallback, ..cheaper }
        });
        Ok(chain.map(|node| Node { cost: node.cost.with_memory_hint(missing_bytes), ..node }))
    }

    fn offer(
        &self,
        method: Method,
        part: &Subproblem,
        grid: &Rc<Grid>,
        to_beat: f64,
        rival: f64,
    ) -> Result<Option<Node>, Stop> {
        let task =
            Task { weighted: part.weighted.as_ref(), ..self.task(grid, part.window, to_beat) };
        let offer = match method {
            Method::Degrees => degrees::offer(&task),
            Method::Ferrers => ferrers::offer(&task),
            Method::Subsets => subsets::offer(&task),
            Method::Permanent => sieve::offer(&task),
            Method::Glynn => glynn::offer(&task),
            Method::Planar => planar::offer(&task)?,
            Method::Ryser => ryser::offer(&task),
            Method::WeightedPermanent => modular::permanent::offer(&task),
            Method::WeightedGlynn => modular::glynn::offer(&task),
            Method::WeightedRyser => modular::ryser::offer(&task),
            Method::Frontier => frontier::offer(&Task { to_beat: to_beat.min(rival), ..task })?,
            Method::Complement => return self.complement(part, to_beat.min(rival)),
        };
        Ok(offer.map(|Offer { cost, count_fn }| {
            let kind = Kind::Leaf(method, count_fn, Rc::clone(grid));
            Node::new(part.region.clone(), part.window, Cost::default().then(cost), kind)
        }))
    }

    fn complement(&self, part: &Subproblem, to_beat: f64) -> Result<Option<Node>, Stop> {
        let (m, n) = part.region.sides();
        let steps = complement::steps(m, n, part.window.high);
        // Plan the holes only if doing so is cheap compared with the best offer so far.
        if steps + 4.0 * preparation(m, m * n - part.grid.cell_count()) >= to_beat {
            return Ok(None);
        }
        let (holes, window) = (part.grid.complement(), Window::up_to(part.window.high));
        let holes =
            self.board(&holes, None, part.region.clone(), window, part.depth + 1, to_beat)?;
        let (cost, kind) = (holes.cost.then(Cost::of_steps(steps)), Kind::Complement(holes.into()));
        Ok(Some(Node::new(part.region.clone(), part.window, cost, kind)))
    }
}

/// Returns the methods in the order in which to ask them. The two with expensive planning come
/// last, when there is a cost to beat. The more promising of those goes first, which cuts the
/// other's search short.
fn methods(part: &Subproblem, may_nest: bool) -> impl Iterator<Item = Method> {
    use Method::*;
    let is_dense = 2 * part.grid.cell_count() > part.grid.rows() * part.grid.columns();
    let all: &[Method] = match part.weighted {
        Some(_) => &[WeightedPermanent, WeightedGlynn, WeightedRyser, Planar, Frontier],
        None if is_dense => {
            &[Degrees, Ferrers, Subsets, Permanent, Glynn, Ryser, Complement, Frontier]
        }
        None => &[Degrees, Ferrers, Subsets, Permanent, Glynn, Ryser, Planar, Frontier, Complement],
    };
    all.iter().copied().filter(move |&method| may_nest || method != Complement)
}
