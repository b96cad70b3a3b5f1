//! The connected parts of a board, and the strongly connected components of a directed graph.

use std::ops::ControlFlow;

use super::walk::Walk;
use super::{Grid, bits};
use crate::sort::sort_by;

/// Returns the rows and columns of each connected part, in ascending order. Rows and columns with
/// no usable cell belong to no part.
pub fn parts(grid: &Grid) -> Vec<(Vec<usize>, Vec<usize>)> {
    let transposed = grid.transposed();
    let mut walk = Walk::new(grid);
    let mut taken = bits::empty(grid.rows());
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

/// Adds the nodes that are reachable from `start` to `walk.seen`, and returns the new ones. Row `i`
/// of `graph` holds the successors of node `i`.
pub fn reach<'a>(graph: &Grid, start: usize, walk: &'a mut Walk) -> &'a [usize] {
    bits::insert(&mut walk.seen, start);
    walk.run(graph, [start], |node, nodes| {
        nodes.push(node);
        ControlFlow::Continue(())
    });
    &walk.rows
}

/// Labels each node with its strongly connected component. This is Kosaraju's algorithm: it
/// searches the reversed graph, starting from the nodes that a depth-first search finishes last.
pub fn strong_labels(graph: &Grid, reversed: &Grid) -> Vec<usize> {
    let mut labels = vec![0; graph.rows()];
    let mut walk = Walk::new(graph);
    for &root in finishing_order(graph).iter().rev() {
        if !bits::contains(&walk.seen, root) {
            reach(reversed, root, &mut walk).iter().for_each(|&node| labels[node] = root);
        }
    }
    labels
}

/// Returns the nodes in the order in which a depth-first search finishes them.
fn finishing_order(graph: &Grid) -> Vec<usize> {
    let mut seen = bits::empty(graph.rows());
    let mut path = Vec::new();
    let mut finished = Vec::new();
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
