//! A square board as a graph. Row i is vertex i, and column j is vertex n + j.

use crate::matrix::Grid;

pub struct Graph {
    /// Each vertex's neighbours, in ascending order.
    pub neighbours: Vec<Vec<usize>>,
    /// The number of each row's first edge. Edges are numbered in row-major order.
    first_edges: Vec<usize>,
    pub edges: usize,
}

impl Graph {
    pub fn new(grid: &Grid) -> Self {
        let n = grid.rows();
        let mut graph =
            Self { neighbours: vec![Vec::new(); 2 * n], first_edges: Vec::new(), edges: 0 };
        for row in 0..n {
            graph.first_edges.push(graph.edges);
            for column in grid.cells(row) {
                graph.neighbours[row].push(n + column);
                graph.neighbours[n + column].push(row);
                graph.edges += 1;
            }
        }
        graph
    }

    /// Returns the number of the edge between two adjacent vertices.
    pub fn edge(&self, one: usize, other: usize) -> usize {
        let (row, column) = (one.min(other), one.max(other));
        self.first_edges[row] + self.neighbours[row].partition_point(|&earlier| earlier < column)
    }

    /// Returns the vertices that are connected to `start`, nearest first.
    pub fn breadth_first(&self, start: usize) -> Vec<usize> {
        let mut order = vec![start];
        let mut is_seen = vec![false; self.neighbours.len()];
        let mut next = 0;
        is_seen[start] = true;
        while let Some(&vertex) = order.get(next) {
            let neighbours = self.neighbours[vertex].iter();
            order
                .extend(neighbours.filter(|&&other| !std::mem::replace(&mut is_seen[other], true)));
            next += 1;
        }
        order
    }
}
