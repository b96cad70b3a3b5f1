//! Draws placements as random paths through a decision diagram.

use super::random::Random;
use super::sampler::{
    CHEAP, DrawTask, PrepareFn, Rooks, Sampler, SamplerOffer, SamplerPlan, cost_of_draw,
};
use crate::matrix::{Grid, MAX_SIDE, bits};
use crate::meter::Meter;
use crate::methods::frontier::diagram::{Diagram, DiagramPlan, Edge, NO_CLASS, NO_EDGE};
use crate::num::limbs::to_big;
use crate::stop::Stop;
use crate::task::choice::{Reply, steps_to_beat};

/// Fitted: one row of a draw.
const STEPS_PER_ROW: f64 = 250.0;

pub fn offer(task: &DrawTask<'_>, best: Option<&SamplerOffer>) -> Reply<SamplerPlan> {
    let to_beat = steps_to_beat(best);
    if to_beat <= CHEAP {
        return Ok(None);
    }
    let window = task.window;
    let Some(plan) = DiagramPlan::new(&task.planner.task(task.grid, window, to_beat))? else {
        return Ok(None);
    };
    let setup = plan.cost;
    let each = cost_of_draw(STEPS_PER_ROW * plan.sizes.len() as f64);
    let prepare: PrepareFn = Box::new(move |_, meter| {
        let diagram = plan.build(meter)?;
        let numbers = diagram.rook_numbers(window);
        Ok((Box::new(diagram), numbers))
    });
    Ok(Some(SamplerPlan { setup, each, prepare }.into_offer()))
}

impl Sampler for Diagram {
    /// Walks backwards from the final node with k rooks, which picks a class for each row. Then,
    /// from the first row on, picks a random free column in each class.
    fn draw(
        &mut self,
        _: &Grid,
        k: usize,
        random: &mut Random,
        _: &Meter<'_>,
    ) -> Result<Rooks, Stop> {
        let mut node =
            self.totals.iter().position(|&total| total == k).expect("k rooks fit") as u32;
        let mut classes = vec![NO_CLASS; self.levels.len()];
        for position in (0..self.levels.len()).rev() {
            let edge = random_edge_into(self, position, node, random);
            classes[position] = edge.class;
            node = edge.from;
        }

        let mut rooks = Rooks::new();
        let mut taken = bits::empty(MAX_SIDE);
        for (level, class) in self.levels.iter().zip(classes) {
            if class == NO_CLASS {
                continue;
            }
            let columns = &level.classes[usize::from(class)];
            let column = loop {
                let column = usize::from(columns[random.below(columns.len())]);
                if !bits::contains(&taken, column) {
                    break column;
                }
            };
            bits::insert(&mut taken, column);
            rooks.push(self.on_board(level.row, column));
        }
        Ok(rooks)
    }
}

/// Chooses each edge into a node in proportion to the placements that use it.
fn random_edge_into(diagram: &Diagram, position: usize, node: u32, random: &mut Random) -> Edge {
    let level = &diagram.levels[position];
    let mut edge = level.edges[level.entries[node as usize] as usize];
    if edge.sibling == NO_EDGE {
        return edge;
    }
    let mut rank = random.big_below(&to_big(diagram.ways[position + 1].get(node)));
    while edge.sibling != NO_EDGE {
        let share = to_big(diagram.ways[position].get(edge.from)) * edge.free;
        if rank < share {
            break;
        }
        rank -= share;
        edge = level.edges[edge.sibling as usize];
    }
    edge
}
