//! Chooses a plan. It splits the board into parts, and takes the cheapest offer for each. Nothing
//! is counted here.

use std::cell::Cell;

use super::methods::{self, CountMethod, METHODS, Request};
use super::node::{Kind, Node};
use super::product;
use super::split::{Part, split};
use super::subproblem::{Context, Subproblem};
use crate::cost::Cost;
use crate::matrix::{Grid, Weights};
use crate::meter::Meter;
use crate::stop::Stop;
use crate::task::choice::{Offer, named, rank, steps_to_beat};
use crate::task::{Size, Task, Window};

/// The steps that one planner may spend on searching, so that a refusal comes within about a
/// second.
const ALLOWANCE: f64 = 5e8;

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
        self.board(grid, weights, window, &Context::of_whole(grid))
    }

    /// Plans the method with this name on the whole board without splitting it, if the method applies.
    pub fn force(
        &self,
        method: &str,
        grid: &Grid,
        weights: Option<&Weights>,
        window: Window,
    ) -> Result<Option<Node>, Stop> {
        let whole = Subproblem::new(
            grid.clone(),
            weights.cloned(),
            window,
            Context::of_whole(grid),
            self.meter,
        )?;
        self.cheapest(&[named(METHODS, method)], &whole)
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

    /// Plans a board as the product of its parts.
    pub(super) fn board(
        &self,
        grid: &Grid,
        weights: Option<&Weights>,
        window: Window,
        context: &Context,
    ) -> Result<Node, Stop> {
        let node = |name: &'static str, cost: Cost, kind: Kind| Node {
            name,
            region: context.region.clone(),
            window,
            cost,
            kind,
            fallback: None,
        };
        let Some(parts) = split(grid, window, &|steps| self.spend(steps))? else {
            return Ok(node("more rooks than fit", Cost::default(), Kind::Zero));
        };
        let is_alone = parts.len() == 1;
        let mut nodes: Vec<Node> = Vec::new();
        let mut sizes: Vec<Size> = Vec::new();
        for Part { rows, columns, grid, window } in parts {
            let spend = |steps: f64| self.meter.spend(steps);
            let weights = weights
                .map(|weights| weights.select(&rows, &columns, &grid, &spend))
                .transpose()?;
            let part = Subproblem::new(
                grid,
                weights,
                window,
                context.of_part(&rows, &columns),
                self.meter,
            )?;
            let cheapest = self.cheapest(&methods::in_order(&part), &part)?;
            nodes.push(cheapest.expect("Glynn's formula offers whenever nothing else has"));
            // A single part is only multiplied by 1, so its size is not worth computing.
            sizes.push(if is_alone { Size { window, ..Size::ONE } } else { part.size() });
        }

        let joining = Cost::of_steps(product::steps(&sizes, window));
        let cost = nodes.iter().fold(joining, |cost, node| cost.then(node.cost));
        let name = if is_alone { "one part" } else { "product of parts" };
        Ok(node(name, cost, Kind::Product(nodes, sizes)))
    }

    /// Returns the cheapest offer. If that needs DP tables, the next cheapest becomes its fallback,
    /// and so on.
    fn cheapest(
        &self,
        methods: &[&CountMethod],
        subproblem: &Subproblem,
    ) -> Result<Option<Node>, Stop> {
        let window = subproblem.window;
        let ranking = rank(methods, self.meter.settings, &|offer, best| {
            let mut task = self.task(&subproblem.grid, window, steps_to_beat(best));
            task.weighted = subproblem.weighted.as_ref();
            offer(&Request { planner: self, subproblem, task })
        })?;

        let mut cheapest: Option<Node> = None;
        for (name, Offer { cost, work }) in ranking.offers {
            let fallback = if cost.bytes > 0.0 { cheapest.map(Box::new) } else { None };
            let region = subproblem.context.region.clone();
            cheapest = Some(Node { name, region, window, cost, kind: work, fallback });
        }
        if let Some(node) = &mut cheapest {
            node.cost = node.cost.with_memory_hint(ranking.missing_memory);
        }
        Ok(cheapest)
    }
}
