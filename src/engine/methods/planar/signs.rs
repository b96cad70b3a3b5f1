//! Kasteleyn's signs. Around a face with 2l edges, the number of minus signs must have the parity
//! of l + 1. One face is exempt, as the outside of the drawing.

use super::faces::Face;
use super::graph::Graph;

/// Returns whether each edge is negative.
///
/// A breadth-first search from the outer face enters every other face through one edge. Going
/// through the faces in reverse order, that edge corrects the face's parity and affects no finished
/// face.
pub fn choose(graph: &Graph, faces: &[Face]) -> Vec<bool> {
    let edges_of = |face: usize| {
        let vertices = &faces[face];
        vertices
            .iter()
            .zip(vertices.iter().cycle().skip(1))
            .map(|(&one, &next)| graph.edge(one, next))
    };
    // Each edge has two faces, so their XOR and one of them yield the other.
    let mut both_faces = vec![0; graph.edges];
    (0..faces.len()).for_each(|face| edges_of(face).for_each(|edge| both_faces[edge] ^= face));

    let mut entries = vec![(0, 0)];
    let mut is_entered = vec![false; faces.len()];
    is_entered[0] = true;
    for index in 0..faces.len() {
        let (face, _) = entries[index];
        let beyond = edges_of(face).map(|edge| (both_faces[edge] ^ face, edge));
        entries
            .extend(beyond.filter(|&(other, _)| !std::mem::replace(&mut is_entered[other], true)));
    }

    let mut is_negative = vec![false; graph.edges];
    for &(face, entry) in entries[1..].iter().rev() {
        let negatives = edges_of(face).filter(|&edge| is_negative[edge]).count();
        is_negative[entry] = (negatives + faces[face].len() / 2).is_multiple_of(2);
    }
    is_negative
}
