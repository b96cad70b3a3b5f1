//! Forces one way of counting.

use chess_count::internal::Method::*;
use chess_count::internal::{Candidate, Window, force, run};
use chess_count::{Board, BoardError, Count, Options};

pub const CANDIDATES: [Candidate; 8] = [
    Candidate::Method(Degrees),
    Candidate::Method(Ferrers),
    Candidate::Method(Subsets),
    Candidate::Method(Permanent),
    Candidate::Method(Glynn),
    Candidate::Method(Ryser),
    Candidate::Method(Frontier),
    Candidate::Complement,
];

/// r_low to r_high, or `None` if the candidate does not apply.
pub fn count_by(
    candidate: Candidate,
    board: &Board,
    (low, high): (usize, usize),
    options: &Options<'_>,
) -> Option<Result<Vec<Count>, BoardError>> {
    force(candidate, board, Window { low, high }).map(|plan| run(&plan, options))
}
