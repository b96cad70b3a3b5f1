//! Makes a failing input smaller: fewer cases, smaller boards, fewer rooks and fewer cells.

use crate::failure::Failure;
use crate::tools::case::Case;

/// Calls `still_fails` with smaller and smaller inputs, continuing from each one that still fails.
pub fn minimise(
    mut cases: Vec<Case>,
    mut still_fails: impl FnMut(&[Case]) -> Result<bool, Failure>,
) -> Result<(), Failure> {
    'smaller: loop {
        let current = cases.clone();
        for candidate in fewer_cases(&current).chain(simpler_cases(&current)) {
            if still_fails(&candidate)? {
                cases = candidate;
                continue 'smaller;
            }
        }
        return Ok(());
    }
}

/// Returns the first case alone, then the input without each half, without each quarter, and so on.
fn fewer_cases(cases: &[Case]) -> impl Iterator<Item = Vec<Case>> {
    let lengths = std::iter::successors(Some(cases.len() / 2), |length| Some(length / 2));
    let gaps = lengths.take_while(|&length| length > 0).flat_map(move |length| {
        (0..cases.len()).step_by(length).map(move |start| start..cases.len().min(start + length))
    });
    let first = (cases.len() > 2).then(|| cases[..1].to_vec());
    first.into_iter().chain(gaps.map(|gap| [&cases[..gap.start], &cases[gap.end..]].concat()))
}

/// First shrinks all boards at once, which preserves a bug that depends on their relative sizes.
/// Then simplifies each case on its own.
fn simpler_cases(cases: &[Case]) -> impl Iterator<Item = Vec<Case>> {
    let together: Option<Vec<Case>> = cases.iter().map(|case| without(case, 0, 0)).collect();
    let alone = (0..cases.len()).flat_map(move |index| {
        simpler(&cases[index])
            .map(move |case| [&cases[..index], &[case], &cases[index + 1..]].concat())
    });
    together.into_iter().chain(alone)
}

fn simpler(case: &Case) -> impl Iterator<Item = Case> {
    let n = case.side();
    let positions = move || (0..n * n).rev().map(move |cell| (cell / n, cell % n));
    let tiny = (n > 1).then(|| Case::full(1, 1));
    let smaller = positions().filter_map(|(row, column)| without(case, row, column));
    let fewer_rooks = (1..case.k).map(|k| Case { k, ..*case });
    let usable = positions().filter(|&(row, column)| case.board.get(row, column));
    let fewer_cells =
        usable.map(|(row, column)| Case { board: case.board.with(row, column, false), ..*case });
    tiny.into_iter().chain(smaller).chain(fewer_rooks).chain(fewer_cells)
}

/// Returns the case without one row and one column, unless that would leave it empty.
fn without(case: &Case, row: usize, column: usize) -> Option<Case> {
    let n = case.side() - 1;
    let usable = |i: usize, j: usize| {
        case.board.get(i + usize::from(i >= row), j + usize::from(j >= column))
    };
    (n > 0).then(|| Case::from_fn(n, case.k.min(n), usable))
}
