//! The planner through `Board`: its answers, the structure that it finds, and its limits.

use std::cell::RefCell;
use std::ops::ControlFlow;

use chess_count::internal::explained;
use chess_count::{Board, BoardError, Count, Options};
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::support::cells::{Cells, Random};
use crate::support::oracle::{all_big, big, by_map, factorial};
use crate::support::seeded;

fn assert_every_count(board: &Board, expected: &[BigUint]) {
    assert_eq!(all_big(&board.rook_polynomial().unwrap()), expected);
    for k in 0..=expected.len() {
        let expected = expected.get(k).cloned().unwrap_or_default();
        assert_eq!(big(&board.rook_number(k).unwrap()), expected, "k = {k}");
    }
}

/// Blocks along the diagonal, with `between` deciding the other cells.
fn blocks(sizes: &[(usize, usize)], percent: usize, between: bool, random: &mut Random) -> Cells {
    let owners = |side: fn(&(usize, usize)) -> usize| -> Vec<usize> {
        sizes.iter().enumerate().flat_map(|(index, size)| vec![index; side(size)]).collect()
    };
    let (rows, columns) = (owners(|size| size.0), owners(|size| size.1));
    Cells::new(rows.len(), columns.len(), |row, column| {
        if rows[row] == columns[column] { random.below(100) < percent } else { between }
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_board(m in 0..=16usize, n in 0..=8usize, percent in 0..=100usize, seed: u64) {
        let cells = Cells::random(m, n, percent * percent / 100, &mut Random(seed));
        let expected = by_map(&cells);
        assert_every_count(&cells.board(), &expected);
        assert_every_count(&cells.transposed().board(), &expected);
    }

    #[test]
    fn boards_of_several_parts(
        sizes in prop::collection::vec((0..=6usize, 0..=6usize), 1..6),
        percent in 20..=100usize,
        seed: u64,
    ) {
        let mut random = Random(seed);
        let cells = blocks(&sizes, percent, false, &mut random);
        assert_every_count(&cells.shuffled(&mut random).board(), &by_map(&cells));
    }

    #[test]
    fn boards_whose_holes_have_several_parts(
        sizes in prop::collection::vec((0..=7usize, 0..=2usize), 1..5),
        percent in 0..=60usize,
        seed: u64,
    ) {
        let mut random = Random(seed);
        let cells = blocks(&sizes, percent, true, &mut random);
        assert_every_count(&cells.shuffled(&mut random).board(), &by_map(&cells));
    }
}

/// The lines of the plan for r_k or the polynomial, if the default limit admits it.
fn plan(cells: &Cells, k: Option<usize>) -> Result<String, BoardError> {
    let lines = RefCell::new(String::new());
    let explain = |line: &str| *lines.borrow_mut() += &format!("{line}\n");
    let options = explained(Options::new().progress(&|_| ControlFlow::Break(())), &explain);
    let board = cells.shuffled(&mut Random(5)).board();
    let error = match k {
        Some(k) => board.rook_number_with(k, &options).err(),
        None => board.rook_polynomial_with(&options).err(),
    };
    error.filter(|error| *error != BoardError::Cancelled).map_or(Ok(lines.take()), Err)
}

#[test]
fn structure_is_found_in_shuffled_boards() {
    let mut random = Random(6);
    let dense = Cells::random(200, 200, 50, &mut random);
    let mut ferrers = dense.clone();
    ferrers.rows.iter_mut().for_each(|row| row.sort());
    let square = |usable: fn(usize, usize) -> bool| Cells::new(200, 200, usable);
    for (cells, k, method) in [
        (ferrers, None, "Ferrers"),
        (square(|i, j| i.abs_diff(j) <= 3), None, "frontier"),
        (square(|i, j| i.abs_diff(j) > 3), None, "complement"),
        (square(|i, j| i / 4 == j / 4 && i != j), None, "(50 times)"),
        (blocks(&[(22, 22); 4], 50, false, &mut random), None, "Glynn"),
        (blocks(&[(22, 22); 4], 50, true, &mut random), None, "Glynn"),
        (Cells::random(28, 28, 50, &mut random), Some(28), "permanent"),
        (Cells::random(60, 60, 50, &mut random), Some(5), "Ryser"),
        (dense, Some(3), "closed form"),
    ] {
        let plan = plan(&cells, k).unwrap();
        assert!(plan.contains(method), "{method} is not in\n{plan}");
    }
}

#[test]
fn complements_nest() {
    // Each level is the complement of two copies of the last, so only nesting can take it apart.
    let mut cells = Cells::random(7, 7, 50, &mut Random(12));
    for n in [7, 14, 28, 56] {
        cells = Cells::new(2 * n, 2 * n, |i, j| i / n != j / n || !cells.rows[i % n][j % n]);
    }
    let (board, plan) = (cells.board(), plan(&cells, None).unwrap());
    assert!(plan.matches("complement").count() >= 3 && plan.contains("product of parts"), "{plan}");
    // Alone, these take the closed forms.
    let few: Vec<Count> = (0..=3).map(|k| board.rook_number(k).unwrap()).collect();
    assert_eq!(board.rook_polynomial().unwrap()[..=3], few);
}

#[test]
fn easy_k_are_counted_on_hopeless_boards() {
    let mut random = Random(7);
    // The first 30 rows share 20 columns, so 10 of them stay empty.
    let cells = Cells::new(1024, 1024, |i, j| (i >= 30 || j < 20) && random.below(2) == 0);
    let (board, usable) = (cells.board(), cells.text().matches('#').count() as u64);
    let counts = [0, 1, 1015, 1024, 1025, usize::MAX].map(|k| board.rook_number(k).unwrap());
    assert_eq!(counts, [1, usable, 0, 0, 0, 0]);
    assert!(board.rook_number(1014).is_err());
}

#[test]
fn cells_that_no_largest_placement_uses_are_dropped() {
    let mut random = Random(8);
    let cells = Cells::new(100, 100, |i, j| i / 5 == j / 5 || (i < j && random.below(2) == 0));
    let count = cells.shuffled(&mut random).board().rook_number(100).unwrap();
    assert_eq!(big(&count), factorial(5).pow(20));
}

#[test]
fn the_limit_admits_every_density_at_32x32() {
    for percent in [20, 35, 50, 65, 80, 90] {
        let cells = Cells::random(32, 32, percent, &mut Random(9));
        for k in [None, Some(16), Some(24), Some(32)] {
            assert_eq!(plan(&cells, k).err(), None, "{percent}% {k:?}");
        }
    }
}

#[test]
fn hopeless_boards_are_refused_with_their_excess() {
    for (n, percent, at_least) in [(36, 50, 2.0), (60, 50, 1e7), (200, 3, 1e7)] {
        let refusal = plan(&Cells::random(n, n, percent, &mut Random(10)), None).unwrap_err();
        let BoardError::TooMuchWork { times_limit, .. } = refusal else { panic!("{refusal}") };
        assert!(times_limit > at_least && times_limit.is_finite(), "{times_limit}");
    }
    let board = Cells::random(90, 90, 50, &mut Random(10)).board();
    for k in [30, 80] {
        let refusal = board.rook_number_with(k, &Options::new().unlimited(true));
        assert!(matches!(refusal, Err(BoardError::TooMuchWork { .. })));
    }
    assert_eq!(Board::from_fn(1, 4097, |_, _| unreachable!()), Err(BoardError::TooLarge));
    assert_eq!(Board::from_fn(usize::MAX, 0, |_, _| true), Err(BoardError::TooLarge));
}

#[test]
fn progress_rises_steadily_to_the_end() {
    let dense = Cells::random(21, 21, 50, &mut Random(11));
    for cells in [dense, Cells::new(150, 150, |i, j| i.abs_diff(j) <= 4)] {
        let seen = RefCell::new(vec![0.0]);
        let report = |fraction| {
            seen.borrow_mut().push(fraction);
            ControlFlow::Continue(())
        };
        cells.board().rook_polynomial_with(&Options::new().progress(&report)).unwrap();
        seen.borrow_mut().push(1.0);
        let seen = seen.take();
        assert!(seen.windows(2).all(|two| (0.0..0.25).contains(&(two[1] - two[0]))), "{seen:?}");
    }
}

#[test]
fn counts_convert_and_print() {
    let count = Board::from_fn(22, 22, |_, _| true).unwrap().rook_number(22).unwrap();
    assert_eq!(format!("{count:>23}|{count:?}"), " 1124000727777607680000|1124000727777607680000");
    // Wilson's theorem gives the remainder.
    assert_eq!((count.to_u64(), &count % 23, &count % 2), (None, 22, 0));
    assert!(Count::from(u64::MAX).cmp(&count).is_lt() && Count::from(7).to_u64() == Some(7));
}
