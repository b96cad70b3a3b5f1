//! The frontier DP with all its layers kept in memory. This forms a decision diagram: a graph whose
//! paths correspond to the placements.
//!
//! A node is a state together with its number of rooks. An edge either leaves a row empty, or puts
//! a rook in any free column of one class. Each node stores how many placements of the earlier rows
//! lead to it.

use num_bigint::BigUint;

use super::budget::best_schedule;
use super::layer::{Layer, MAX_KEY, Shape};
use super::schedule::Schedule;
use super::states::States;
use super::{classes, estimate};
use crate::cost::Cost;
use crate::matrix::Grid;
use crate::memory::check_available;
use crate::meter::Meter;
use crate::num::BigArray;
use crate::num::limbs::to_big;
use crate::stop::Stop;
use crate::task::{Numbers, Task, Window};

/// Fitted: starting a row.
const STEPS_PER_ROW: f64 = 600.0;
/// Fitted: creating an edge, apart from looking up its target.
const STEPS_PER_EDGE: f64 = 22.0;
/// Fitted: adding one limb.
pub const STEPS_PER_LIMB: f64 = 1.0;
/// Marks the end of a list of edges.
pub const NO_EDGE: u32 = u32::MAX;
/// Marks an edge that leaves its row empty.
pub const NO_CLASS: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    /// The next edge with the same target, in a linked list.
    pub sibling: u32,
    pub class: u16,
    /// The number of free columns in the class, which is how many choices this edge stands for.
    pub free: u16,
}

/// One row, and the nodes after it.
pub struct Level {
    pub row: usize,
    pub classes: Vec<Vec<u16>>,
    pub edges: Vec<Edge>,
    /// For each node, the head of the list of its incoming edges.
    pub entries: Vec<u32>,
}

pub struct Diagram {
    /// Whether its rows are the board's columns.
    is_transposed: bool,
    pub levels: Vec<Level>,
    /// The number of placements that lead to each node, before each level and after the last.
    pub ways: Vec<BigArray>,
    /// The number of rooks at each final node.
    pub totals: Vec<usize>,
}

impl Diagram {
    pub fn rook_numbers(&self, window: Window) -> Numbers {
        let mut numbers = vec![BigUint::ZERO; window.width()];
        for (node, total) in (0..).zip(&self.totals) {
            numbers[total - window.low] = to_big(self.ways[self.levels.len()].get(node));
        }
        numbers
    }

    /// Returns the board's row and column for a cell of the diagram.
    pub fn on_board(&self, row: usize, column: usize) -> (usize, usize) {
        if self.is_transposed { (column, row) } else { (row, column) }
    }
}

/// Upper bounds on the size of one level.
pub struct LevelSize {
    pub nodes: f64,
    pub edges: f64,
    pub limbs: f64,
}

/// The schedule and cost of a diagram that has not been built yet.
pub struct DiagramPlan {
    /// The board, transposed if the schedule is.
    pub grid: Grid,
    schedule: Schedule,
    pub sizes: Vec<LevelSize>,
    pub cost: Cost,
}

impl DiagramPlan {
    /// Up to this side, searching for a good row order would take longer than using a bad one.
    pub const TINY_SIDE: usize = 8;

    pub fn new(task: &Task<'_>) -> Result<Option<Self>, Stop> {
        let grid = task.grid;
        let order = task.grid.rows_by_degree();
        let schedule =
            if grid.rows().max(grid.columns()) <= Self::TINY_SIDE || grid.is_nested(&order) {
                Schedule::new(grid, None, order, task)?
            } else {
                best_schedule(task)?
            };
        let Some(schedule) = schedule else { return Ok(None) };

        let mut sizes: Vec<LevelSize> = Vec::new();
        let mut cost = Cost::default();
        let mut before = 1.0;
        for Layer { shape, moves, .. } in &schedule.layers {
            let rooks: f64 = moves.iter().map(|rook| rook.chance_free()).sum();
            let edges =
                before * (rooks + f64::from(u8::from(task.window.low < schedule.order.len())));
            let limbs = (shape.digits as f64 * f64::from(schedule.digit_bits) / 64.0).ceil();
            let nodes = node_shape(shape).states;
            let table = States::bytes(&node_shape(shape));
            let each = STEPS_PER_EDGE + estimate::lookup_steps(table) + STEPS_PER_LIMB * limbs;
            let kept = nodes * (4.0 + 8.0 * limbs) + edges * size_of::<Edge>() as f64;
            let bytes = if edges < f64::from(NO_EDGE) { kept + table / 8.0 } else { f64::INFINITY };
            cost = cost.and(Cost::of_tables(STEPS_PER_ROW + edges * each, bytes));
            sizes.push(LevelSize { nodes, edges, limbs });
            before = nodes;
        }
        let grid = if schedule.is_transposed { grid.transposed() } else { grid.clone() };
        Ok(Some(Self { grid, schedule, sizes, cost }))
    }

    pub fn order(&self) -> &[usize] {
        &self.schedule.order
    }

    pub fn build(&self, meter: &Meter<'_>) -> Result<Diagram, Stop> {
        let Schedule { order, layers, is_transposed, .. } = &self.schedule;
        let (mut old, mut new) = (States::default(), States::default());
        old.reset(&node_shape(&Shape::START), 1)?;
        old.entry(&[0, 0])?;
        let mut levels: Vec<Level> = Vec::new();
        let mut ways = vec![BigArray::zeros(1, 1)?];
        ways[0].add(0, &[1], 1);

        // The classes list each cell once, in vectors that may have room for twice as many.
        check_available((2 * size_of::<u16>() * self.grid.cell_count()) as f64)?;
        let all_edges: f64 = self.sizes.iter().map(|size| size.edges).sum();
        for (position, classes) in
            classes::members(&self.grid, order, layers)?.into_iter().enumerate()
        {
            let mut level =
                Level { row: order[position], classes, edges: Vec::new(), entries: Vec::new() };
            new.reset(&node_shape(&layers[position].shape), 2 * old.len())?;
            let each = self.cost.steps * self.sizes[position].edges / all_edges / old.len() as f64;
            for (from, (key, _)) in (0..).zip(old.records().flatten()) {
                level.branch(from, key, &layers[position], &mut new)?;
                meter.advance(each)?;
            }
            level.edges.shrink_to_fit();
            // The edges into one node stand for far fewer than 2^64 choices, so one extra limb is
            // enough.
            let mut after = BigArray::zeros(level.entries.len(), ways[position].width + 1)?;
            level
                .edges
                .iter()
                .for_each(|edge| after.add(edge.to, ways[position].get(edge.from), edge.free));
            ways.push(after.trimmed());
            levels.push(level);
            std::mem::swap(&mut old, &mut new);
        }
        let totals = old.records().flatten().map(|(key, _)| key[key.len() - 1] as usize).collect();
        Ok(Diagram { is_transposed: *is_transposed, levels, ways, totals })
    }
}

/// Returns the shape of a table of nodes. The last word of a key is the number of rooks, and the
/// value is the node's index plus one.
fn node_shape(shape: &Shape) -> Shape {
    let states = shape.states * (shape.value_words() / shape.digits) as f64;
    Shape { key_words: shape.key_words + 1, states, ..Shape::START }
}

impl Level {
    /// Adds the edges from one node.
    fn branch(
        &mut self,
        from: u32,
        old_key: &[u64],
        layer: &Layer,
        new: &mut States,
    ) -> Result<(), Stop> {
        let last = layer.shape.key_words;
        let total = old_key[old_key.len() - 1] as usize;
        let key = &mut [0; MAX_KEY + 1][..=last];
        let used = layer.transfer(old_key, key);
        self.edges.try_reserve(layer.moves.len() + 1)?;
        let mut connect = |key: &[u64], class: u16, free: u16| {
            let number = &mut new.entry(key)?[0];
            if *number == 0 {
                self.entries.try_reserve(1)?;
                self.entries.push(NO_EDGE);
                *number = self.entries.len() as u64;
            }
            let to = *number as u32 - 1;
            let sibling =
                std::mem::replace(&mut self.entries[to as usize], self.edges.len() as u32);
            self.edges.push(Edge { from, to, sibling, class, free });
            Ok::<(), Stop>(())
        };

        key[last] = total as u64;
        if layer.shape.totals(used).contains(&total) {
            connect(key, NO_CLASS, 1)?;
        }
        key[last] += 1;
        for (class, rook) in (0..).zip(&layer.moves) {
            let free = rook.free_columns(old_key);
            let used_after = used + usize::from(rook.target.is_some());
            if free > 0 && layer.shape.totals(used_after).contains(&(total + 1)) {
                rook.with_key(key, |key| connect(key, class, free as u16))?;
            }
        }
        Ok(())
    }
}
