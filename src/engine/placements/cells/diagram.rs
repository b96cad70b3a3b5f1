//! Counts the placements through each cell from the paths of a decision diagram.
//!
//! The columns of a class have the same later rows, but may differ in earlier ones, so they are not
//! equally likely to be free. Each distinct column therefore gets its own pass, which counts the
//! partial placements that leave it free.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::counter::{CellCounter, CellReply, CellTask, Put};
use crate::cost::Cost;
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::methods::frontier::diagram::{Diagram, DiagramPlan, STEPS_PER_LIMB};
use crate::num::BigArray;
use crate::num::limbs::{add_scaled, to_big};
use crate::stop::Stop;
use crate::task::choice::Offer;
use crate::task::{Numbers, Task, Window};

/// Fitted: following an edge, apart from its arithmetic.
const STEPS_PER_EDGE: f64 = 4.0;
/// Fitted: starting a level in one pass.
const STEPS_PER_LEVEL: f64 = 100.0;
/// The search for a row order estimates a single count. Cell counts take at least this many times
/// as long.
const MIN_COUNTS: f64 = 5.0;

pub fn offer(part: &CellTask<'_>) -> CellReply {
    let search = Task { to_beat: part.task.to_beat / MIN_COUNTS, ..part.task };
    let Some(plan) = DiagramPlan::new(&search)? else { return Ok(None) };
    let passes = cost_of_passes(&plan, part.scale_limbs);
    let cost = plan.cost.and(passes);
    let counter = ByDiagram { plan, window: search.window, steps: passes.steps, diagram: None };
    Ok(Some(Offer { cost, work: Box::new(counter) }))
}

/// One of a group of equal columns.
struct Column {
    index: usize,
    /// The positions in the row order at which it has a cell.
    positions: Vec<usize>,
}

impl Column {
    fn all(plan: &DiagramPlan) -> impl Iterator<Item = Self> {
        plan.grid.transposed().groups_of_equal_rows().into_iter().map(|equal_columns| {
            let index = equal_columns[0];
            let has_cell = |&position: &usize| plan.grid.get(plan.order()[position], index);
            Self { index, positions: (0..plan.order().len()).filter(has_cell).collect() }
        })
    }

    /// The positions from its first cell to its last.
    fn span(&self) -> RangeInclusive<usize> {
        self.positions[0]..=self.positions[self.positions.len() - 1]
    }
}

/// Returns the cost of the backward pass, and of the pass for each column.
fn cost_of_passes(plan: &DiagramPlan, scale_limbs: f64) -> Cost {
    let sizes = &plan.sizes;
    let widest = sizes.iter().fold(0.0, |widest, size| size.limbs.max(widest));
    let later_limbs = |position: usize| 1.0 + scale_limbs + widest - sizes[position].limbs;
    let level_steps = |position: usize, limbs: f64| {
        STEPS_PER_LEVEL + sizes[position].edges * (STEPS_PER_EDGE + STEPS_PER_LIMB * limbs)
    };
    let mut cost = Cost::default();
    for (position, size) in sizes.iter().enumerate() {
        let bytes = 8.0 * size.nodes * later_limbs(position);
        cost = cost.and(Cost::of_tables(level_steps(position, later_limbs(position)), bytes));
    }
    for column in Column::all(plan) {
        for position in column.span() {
            cost.steps += level_steps(position, sizes[position].limbs);
        }
        for position in column.positions {
            let size = &sizes[position];
            cost.steps += STEPS_PER_LIMB * size.nodes * size.limbs * later_limbs(position);
        }
    }
    cost
}

struct ByDiagram {
    plan: DiagramPlan,
    window: Window,
    /// The steps of the passes.
    steps: f64,
    diagram: Option<Diagram>,
}

impl CellCounter for ByDiagram {
    fn rook_numbers(&mut self, _: &Grid, meter: &Meter<'_>) -> Result<Numbers, Stop> {
        Ok(self.diagram.insert(self.plan.build(meter)?).rook_numbers(self.window))
    }

    fn count_cells(
        self: Box<Self>,
        _: &Grid,
        scales: &[BigUint],
        meter: &Meter<'_>,
        put: Put<'_>,
    ) -> Result<(), Stop> {
        let diagram = self.diagram.expect("`rook_numbers` built it");
        let later = completions(&diagram, scales, self.window, meter)?;
        let columns: Vec<Column> = Column::all(&self.plan).collect();
        let levels: usize = columns.iter().map(|column| column.span().count()).sum();
        for column in columns {
            let mut leaving_free: Option<BigArray> = None;
            for position in column.span() {
                // Before its first cell, every placement leaves the column free.
                let before = leaving_free.as_ref().unwrap_or(&diagram.ways[position]);
                let after =
                    pass_level(&diagram, position, column.index, before, &later[position], put)?;
                leaving_free = Some(after);
                meter.advance(self.steps / levels as f64)?;
            }
        }
        Ok(())
    }
}

/// Takes the numbers of placements that leave a column free `before` a level, and returns them for
/// after it. If the level's row has a cell in that column, its count goes to `put`.
fn pass_level(
    diagram: &Diagram,
    position: usize,
    column: usize,
    before: &BigArray,
    completions: &BigArray,
    put: Put<'_>,
) -> Result<BigArray, Stop> {
    let level = &diagram.levels[position];
    let class =
        level.classes.iter().position(|class| class.binary_search(&(column as u16)).is_ok());
    let mut after = BigArray::zeros(level.entries.len(), diagram.ways[position + 1].width)?;
    let mut through_cell = vec![0u64; before.width + completions.width + 1];
    for edge in &level.edges {
        let ways = before.get(edge.from);
        if class == Some(edge.class.into()) {
            // One of the edge's choices takes the column, and the others leave it free.
            for (shift, &limb) in ways.iter().enumerate() {
                add_scaled(&mut through_cell[shift..], completions.get(edge.to), limb);
            }
            after.add(edge.to, ways, edge.free - 1);
        } else {
            after.add(edge.to, ways, edge.free);
        }
    }
    if class.is_some() {
        let (row, column) = diagram.on_board(level.row, column);
        put(row, column, to_big(&through_cell));
    }
    Ok(after)
}

/// For each node after each level, returns the scaled number of ways to complete the placement.
fn completions(
    diagram: &Diagram,
    scales: &[BigUint],
    window: Window,
    meter: &Meter<'_>,
) -> Result<Vec<BigArray>, Stop> {
    let width = scales.iter().map(|scale| scale.iter_u64_digits().len()).max().unwrap_or(0);
    let mut all = vec![BigArray::zeros(diagram.totals.len(), width.max(1))?];
    for (node, total) in (0..).zip(&diagram.totals) {
        all[0].add(node, &scales[total - window.low].to_u64_digits(), 1);
    }
    for (position, level) in diagram.levels.iter().enumerate().skip(1).rev() {
        let after = &all[all.len() - 1];
        let mut before = BigArray::zeros(diagram.ways[position].length(), after.width + 1)?;
        level.edges.iter().for_each(|edge| before.add(edge.from, after.get(edge.to), edge.free));
        meter.spend((level.edges.len() * before.width) as f64)?;
        all.push(before.trimmed());
    }
    all.reverse();
    Ok(all)
}
