//! Draws a graph in the plane, by the method of Demoucron, Malgrange and Pertuiset (1964).
//!
//! A *fragment* is a connected piece of the graph that is not drawn yet. It must go inside a face
//! whose boundary has all the drawn vertices that it is attached to.
//!
//! ```text
//! draw one edge
//! while there are fragments:
//!     take the one that fits in the fewest faces; if it fits in none, the graph is not planar
//!     draw a path through it across such a face, which splits that face in two
//! ```
//!
//! The path is taken from a depth-first search. It is usually long, so fragments shrink quickly.

use super::graph::Graph;
use crate::stop::Stop;

/// Fitted: looking at one vertex, or at one fragment.
const STEPS_PER_VISIT: f64 = 3.0;

/// The vertices around a face, in order.
pub type Face = Vec<usize>;

struct Fragment {
    attachments: Vec<usize>,
    /// A path through the fragment, from one attachment to another.
    path: Vec<usize>,
    /// The faces that it fits in.
    faces: Vec<usize>,
}

/// Returns the faces of a connected graph. Returns `None` if it is not planar, or if removing a
/// single vertex would disconnect it.
pub fn find(
    graph: &Graph,
    spend: &dyn Fn(f64) -> Result<(), Stop>,
) -> Result<Option<Vec<Face>>, Stop> {
    let vertices = graph.neighbours.len();
    let first_edge = vec![0, graph.neighbours[0][0]];
    let mut drawing = Drawing {
        graph,
        faces: vec![first_edge.clone()],
        fragments: Vec::new(),
        is_drawn: vec![false; vertices],
        marks: vec![0; vertices],
        mark: 0,
        visits: 0,
    };
    let mut may_be_planar = drawing.add_vertices(&first_edge, 0..2, 0).is_some();
    while may_be_planar && !drawing.fragments.is_empty() {
        may_be_planar = drawing.draw_next_path().is_some();
        spend(STEPS_PER_VISIT * std::mem::take(&mut drawing.visits) as f64)?;
    }
    Ok(may_be_planar.then_some(drawing.faces))
}

struct Drawing<'a> {
    graph: &'a Graph,
    faces: Vec<Face>,
    fragments: Vec<Fragment>,
    is_drawn: Vec<bool>,
    /// A vertex is marked if its entry equals `mark`, so incrementing that clears all marks.
    marks: Vec<usize>,
    mark: usize,
    visits: usize,
}

impl Drawing<'_> {
    fn draw_next_path(&mut self) -> Option<()> {
        let index =
            (0..self.fragments.len()).min_by_key(|&index| self.fragments[index].faces.len())?;
        let Fragment { path, faces, .. } = self.fragments.swap_remove(index);
        let old = *faces.first()?;
        let new = self.split_face(old, &path);
        self.add_vertices(&path, 1..path.len() - 1, old)?;

        let affected: Vec<usize> = (0..self.fragments.len())
            .filter(|&index| self.fragments[index].faces.contains(&old))
            .collect();
        affected.iter().for_each(|&index| self.fragments[index].faces.retain(|&face| face != old));
        for face in [old, new] {
            self.mark += 1;
            self.faces[face].iter().for_each(|&vertex| self.marks[vertex] = self.mark);
            for &index in &affected {
                let fragment = &mut self.fragments[index];
                if fragment.attachments.iter().all(|&vertex| self.marks[vertex] == self.mark) {
                    fragment.faces.push(face);
                }
            }
            self.visits += self.faces[face].len() + self.fragments.len();
        }
        Some(())
    }

    /// Replaces a face with one side of the path across it. Returns the index of the other side.
    fn split_face(&mut self, index: usize, path: &[usize]) -> usize {
        let face = &mut self.faces[index];
        let position = |face: &Face, vertex: usize| {
            face.iter().position(|&other| other == vertex).expect("the path fits")
        };
        let start = position(face, path[0]);
        face.rotate_left(start);
        let mut other = face.split_off(position(face, path[path.len() - 1]));
        face.extend(path[1..].iter().rev());
        // Otherwise each small face could keep the memory of the large one that it was cut from.
        face.shrink_to_fit();
        other.extend(&path[..path.len() - 1]);
        self.faces.push(other);
        self.faces.len() - 1
    }

    /// Draws the vertices at these positions of a path, and adds the fragments that are attached to
    /// them. Those can only lie in the face that the path crossed.
    fn add_vertices(
        &mut self,
        path: &[usize],
        positions: std::ops::Range<usize>,
        face: usize,
    ) -> Option<()> {
        let graph = self.graph;
        let mut explored: Vec<usize> = Vec::new();
        self.mark += 1;
        for position in positions.clone() {
            let vertex = path[position];
            let previous = path[position.saturating_sub(1)];
            let next = path.get(position + 1);
            // An edge between two new vertices is found from the later one.
            for &other in &graph.neighbours[vertex] {
                if self.is_drawn[other] && other != previous && Some(&other) != next {
                    self.fragments.push(Fragment {
                        attachments: vec![vertex, other],
                        path: vec![vertex, other],
                        faces: vec![face],
                    });
                }
            }
            self.is_drawn[vertex] = true;
            explored.push(vertex);
        }
        for vertex in explored {
            for &other in &graph.neighbours[vertex] {
                if !self.is_drawn[other] && self.marks[other] != self.mark {
                    let fragment = self.explore(vertex, other, face)?;
                    self.fragments.push(fragment);
                }
            }
        }
        Some(())
    }

    /// Marks the fragment that the edge from `start` leads into. Returns `None` if it has no other
    /// attachment.
    fn explore(&mut self, start: usize, first: usize, face: usize) -> Option<Fragment> {
        // Each reached vertex, with the index of the one that it was reached from.
        let mut tree: Vec<(usize, usize)> = Vec::new();
        let mut stack: Vec<(usize, usize, usize)> = vec![(first, 0, 1)];
        // The depth, the index in the tree and the attachment of the longest path so far.
        let mut longest: Option<(usize, usize, usize)> = None;
        let mut attachments = Vec::new();
        while let Some((vertex, parent, depth)) = stack.pop() {
            self.visits += 1;
            if self.is_drawn[vertex] {
                attachments.push(vertex);
                longest = longest.max((vertex != start).then_some((depth, parent, vertex)));
            } else if std::mem::replace(&mut self.marks[vertex], self.mark) != self.mark {
                stack.extend(
                    self.graph.neighbours[vertex]
                        .iter()
                        .map(|&other| (other, tree.len(), depth + 1)),
                );
                tree.push((vertex, parent));
            }
        }
        let (_, last, end) = longest?;
        let indices =
            std::iter::successors(Some(last), |&index| (index > 0).then(|| tree[index].1));
        let path =
            [end].into_iter().chain(indices.map(|index| tree[index].0)).chain([start]).collect();
        Some(Fragment { attachments, path, faces: vec![face] })
    }
}
