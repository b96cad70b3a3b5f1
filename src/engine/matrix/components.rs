//! The connected parts of a board, and the strongly connected ones of a directed graph.

use std::ops::ControlFlow;

use super::walk::Walk;
use super::{Grid, bits};
use crate::sort::sort_by;

/// The rows and the columns of each connected part, in rising order. Empty lines are in none.
pub fn parts(grid: &Grid) -> Vec<(Vec<usize>, Vec<usize>)> {
    let transposed = grid.transposed();
    let (mut walk, mut taken) = (Walk::new(grid), bits::empty(grid.rows()));
    let mut parts = Vec::new();
    for first in 0..grid.rows() {
        if !bits::contains(&taken, first) && grid.degree(first) > 0 {
            walk.seen.fill(0);
            let mut rows = walk.connected(grid, &transposed, first, &mut taken).to_vec();
            sort_by(&mut rows, &|one, other| one.cmp(&other));
            parts.push((rows, bits::members(&walk.seen).collect()));
        }
    }
    parts
}

/// Adds to `walk.seen` the nodes that `start` reaches, in a graph whose row `i` holds the nodes
/// that `i` leads to. Gives those that are new.
pub fn reach<'a>(graph: &Grid, start: usize, walk: &'a mut Walk) -> &'a [usize] {
    bits::insert(&mut walk.seen, start);
    walk.run(graph, [start], |node, nodes| {
        nodes.push(node);
        ControlFlow::Continue(())
    });
    &walk.rows
}

/// For each node, a label that it shares with just the nodes that it reaches and is reached by.
/// This is Kosaraju's method: walk the reversed graph, from the nodes that finish last.
pub fn strong_labels(graph: &Grid, reversed: &Grid) -> Vec<usize> {
    let (mut labels, mut walk) = (vec![0; graph.rows()], Walk::new(graph));
    for &root in finishing_order(graph).iter().rev() {
        if !bits::contains(&walk.seen, root) {
            reach(reversed, root, &mut walk).iter().for_each(|&node| labels[node] = root);
        }
    }
    labels
}

/// The nodes, as a depth-first walk leaves them.
fn finishing_order(graph: &Grid) -> Vec<usize> {
    let (mut seen, mut path, mut finished) = (bits::empty(graph.rows()), Vec::new(), Vec::new());
    let mut roots = 0..graph.rows();
    while finished.len() < graph.rows() {
        let onward = match path.last() {
            Some(&node) => bits::difference(graph.row(node), &seen).next(),
            None => roots.find(|&root| !bits::contains(&seen, root)),
        };
        match onward {
            Some(node) => {
                bits::insert(&mut seen, node);
                path.push(node);
            }
            None => finished.extend(path.pop()),
        }
    }
    finished
}
