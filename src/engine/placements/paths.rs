//! Draws placements and counts them for each cell, using the paths of a decision diagram.

use num_bigint::BigUint;

use super::draws::random::Random;
use super::results::{Put, Rooks};
use crate::cost::Cost;
use crate::matrix::{MAX_SIDE, bits};
use crate::meter::Meter;
use crate::methods::frontier::diagram::{Diagram, DiagramPlan, NO_CLASS, NO_EDGE, STEPS_PER_LIMB};
use crate::num::BigArray;
use crate::num::limbs::{add_scaled, to_big};
use crate::stop::Stop;
use crate::task::{Numbers, Window};

/// Fitted: one row of a draw, and following an edge, apart from its arithmetic.
pub const STEPS_PER_ROW: f64 = 250.0;
const STEPS_PER_EDGE: f64 = 4.0;

pub fn numbers(diagram: &Diagram, window: Window) -> Numbers {
    let mut numbers = vec![BigUint::ZERO; window.width()];
    for (node, total) in (0..).zip(&diagram.totals) {
        numbers[total - window.low] = to_big(diagram.ways[diagram.levels.len()].get(node));
    }
    numbers
}

/// Walks backwards from the final node with k rooks, choosing each edge in proportion to the
/// placements that use it. This picks a class for each row. Then, from the first row on, picks a
/// random free column in each class.
pub fn draw(diagram: &Diagram, k: usize, random: &mut Random) -> Rooks {
    let mut node = diagram.totals.iter().position(|&total| total == k).expect("k rooks fit") as u32;
    let mut classes = vec![NO_CLASS; diagram.levels.len()];
    for (position, level) in diagram.levels.iter().enumerate().rev() {
        let mut edge = level.edges[level.entries[node as usize] as usize];
        if edge.sibling != NO_EDGE {
            let mut rank = random.big_below(&to_big(diagram.ways[position + 1].get(node)));
            while edge.sibling != NO_EDGE {
                let share = to_big(diagram.ways[position].get(edge.from)) * edge.free;
                if rank < share {
                    break;
                }
                rank -= share;
                edge = level.edges[edge.sibling as usize];
            }
        }
        (classes[position], node) = (edge.class, edge.from);
    }

    let (mut rooks, mut taken) = (Rooks::new(), bits::empty(MAX_SIDE));
    for (level, class) in diagram.levels.iter().zip(classes).filter(|(_, class)| *class != NO_CLASS)
    {
        let columns = &level.classes[usize::from(class)];
        let mut tries =
            std::iter::repeat_with(|| usize::from(columns[random.below(columns.len())]));
        let column =
            tries.find(|&column| !bits::contains(&taken, column)).expect("tries never end");
        bits::insert(&mut taken, column);
        rooks.push(if diagram.is_transposed { (column, level.row) } else { (level.row, column) });
    }
    rooks
}

/// For each distinct column, returns it with the positions in the row order at which it has a cell.
fn columns_with_positions(diagram_plan: &DiagramPlan) -> impl Iterator<Item = (usize, Vec<usize>)> {
    let positions = |column: usize| {
        (0..diagram_plan.order().len())
            .filter(|&position| diagram_plan.grid.get(diagram_plan.order()[position], column))
            .collect()
    };
    diagram_plan
        .grid
        .transposed()
        .groups_of_equal_rows()
        .into_iter()
        .map(move |equal_lines| (equal_lines[0], positions(equal_lines[0])))
}

/// Returns the cost of [`cells`], if each weight has `weight_limbs` limbs.
pub fn cells_cost(diagram_plan: &DiagramPlan, weight_limbs: f64) -> Cost {
    let sizes = &diagram_plan.sizes;
    let widest = sizes.iter().fold(0.0, |widest, size| size.limbs.max(widest));
    let later_limbs = |position: usize| 1.0 + weight_limbs + widest - sizes[position].limbs;
    let pass = |position: usize, limbs: f64| {
        100.0 + sizes[position].edges * (STEPS_PER_EDGE + STEPS_PER_LIMB * limbs)
    };
    let mut cost = Cost::default();
    for (position, size) in sizes.iter().enumerate() {
        let bytes = 8.0 * size.nodes * later_limbs(position);
        cost = cost.and(Cost::of_tables(pass(position, later_limbs(position)), bytes));
    }
    for (_, positions) in columns_with_positions(diagram_plan) {
        let live = positions[0]..=positions[positions.len() - 1];
        cost.steps += live.map(|position| pass(position, sizes[position].limbs)).sum::<f64>();
        let product = |&position: &usize| {
            sizes[position].nodes * sizes[position].limbs * later_limbs(position)
        };
        cost.steps += STEPS_PER_LIMB * positions.iter().map(product).sum::<f64>();
    }
    cost
}

/// Counts the placements through each cell. A placement of j rooks has weight `weights[j −
/// window.low]`.
///
/// The columns of a class have the same later rows, but may differ in earlier ones, so they are not
/// equally likely to be free. Each distinct column therefore gets its own pass, which counts the
/// partial placements that leave it free.
pub fn cells(
    diagram_plan: &DiagramPlan,
    diagram: &Diagram,
    (weights, window): (&[BigUint], Window),
    steps: f64,
    meter: &Meter<'_>,
    put: Put<'_>,
) -> Result<(), Stop> {
    let later = completions(diagram, weights, window, meter)?;
    let columns: Vec<(usize, Vec<usize>)> = columns_with_positions(diagram_plan).collect();
    let spans =
        columns.iter().map(|(_, positions)| positions[positions.len() - 1] + 1 - positions[0]);
    let each = steps / spans.sum::<usize>() as f64;
    for (column, positions) in columns {
        let mut marked: Option<BigArray> = None;
        for position in positions[0]..=positions[positions.len() - 1] {
            let (level, later) = (&diagram.levels[position], &later[position]);
            let before = marked.as_ref().unwrap_or(&diagram.ways[position]);
            let has_column = |columns: &Vec<u16>| columns.binary_search(&(column as u16)).is_ok();
            let class = level.classes.iter().position(has_column);
            let mut after = BigArray::zeros(level.entries.len(), diagram.ways[position + 1].width)?;
            let mut through = vec![0u64; before.width + later.width + 1];
            for edge in &level.edges {
                let (ways, is_its_class) =
                    (before.get(edge.from), class == Some(edge.class.into()));
                after.add(edge.to, ways, edge.free - u16::from(is_its_class));
                for (shift, &limb) in ways.iter().enumerate().filter(|_| is_its_class) {
                    add_scaled(&mut through[shift..], later.get(edge.to), limb);
                }
            }
            if class.is_some() {
                let cell =
                    if diagram.is_transposed { (column, level.row) } else { (level.row, column) };
                put(cell, to_big(&through));
            }
            marked = Some(after);
            meter.advance(each)?;
        }
    }
    Ok(())
}

/// For each node after each level, returns the weighted number of ways to complete the placement.
fn completions(
    diagram: &Diagram,
    weights: &[BigUint],
    window: Window,
    meter: &Meter<'_>,
) -> Result<Vec<BigArray>, Stop> {
    let width = weights.iter().map(|weight| weight.iter_u64_digits().len()).max().unwrap_or(0);
    let mut all = vec![BigArray::zeros(diagram.totals.len(), width.max(1))?];
    for (node, total) in (0..).zip(&diagram.totals) {
        all[0].add(node, &weights[total - window.low].to_u64_digits(), 1);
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
