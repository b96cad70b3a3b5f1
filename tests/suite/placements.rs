//! Listing, drawing, counting by cell and hit numbers, against brute force.

use std::collections::HashMap;

use chess_count::{Board, BoardError};
use chess_count_engine::placements::{Drawer, Sampler};
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::support::cells::{Cells, Random};
use crate::support::oracle::big;
use crate::support::seeded;

type Placement = Vec<Option<usize>>;

/// Every placement of any number of rooks, in rising order.
fn all_placements(cells: &Cells) -> Vec<Placement> {
    cells.rows.iter().fold(vec![Vec::new()], |starts: Vec<Placement>, row| {
        let choices = (0..row.len()).filter(|&column| row[column]).map(Some);
        let mut longer = Vec::new();
        for start in starts {
            let free = choices.clone().filter(|column| !start.contains(column));
            longer.extend(
                [None].into_iter().chain(free).map(|choice| [&start[..], &[choice]].concat()),
            );
        }
        longer
    })
}

fn with_rooks(cells: &Cells, k: usize) -> Vec<Placement> {
    all_placements(cells)
        .into_iter()
        .filter(|placement| placement.iter().flatten().count() == k)
        .collect()
}

#[track_caller]
fn assert_valid(placement: &Placement, cells: &Cells, k: usize) {
    let rooks = placement.iter().enumerate().filter_map(|(row, column)| Some((row, (*column)?)));
    let mut columns: Vec<usize> =
        rooks.filter(|&(row, column)| cells.rows[row][column]).map(|rook| rook.1).collect();
    columns.sort_unstable();
    columns.dedup();
    assert!(columns.len() == k && placement.iter().flatten().count() == k, "{placement:?}");
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn lists_cells_and_hits_equal_brute_force(m in 0..=6usize, n in 0..=6usize, percent in 10..=100usize, seed: u64) {
        let cells = Cells::random(m, n, percent, &mut Random(seed));
        let board = cells.board();
        for k in 0..=m.min(n) + 1 {
            let expected = with_rooks(&cells, k);
            prop_assert_eq!(&board.placements(k).collect::<Vec<_>>(), &expected);
            prop_assert_eq!(board.most_rooks() >= k, !expected.is_empty());
            let drawn = board.draws(k, seed).unwrap().next().map(Result::unwrap);
            prop_assert!(drawn.map_or(expected.is_empty(), |drawn| expected.contains(&drawn)));

            let (counts, mut sum) = (board.cell_counts(k).unwrap(), 0);
            for (row, column) in (0..m * n).map(|cell| (cell / n, cell % n)) {
                let tally = expected.iter().filter(|placement| placement[row] == Some(column)).count();
                prop_assert_eq!(counts.get(row, column), &(tally as u64));
                sum += tally as u64;
            }
            prop_assert_eq!(sum, k as u64 * counts.total().to_u64().unwrap());
        }

        let mut hits = vec![0u64; m.min(n) + 1];
        for placement in with_rooks(&Cells::new(m, n, |_, _| true), m.min(n)) {
            let is_hit = |(column, row): &(&Option<usize>, &Vec<bool>)| column.is_some_and(|column| row[column]);
            hits[placement.iter().zip(&cells.rows).filter(is_hit).count()] += 1;
        }
        prop_assert_eq!(board.hit_numbers().unwrap(), hits);
    }
}

#[test]
fn long_lists_are_valid_rising_and_complete() {
    let mut random = Random(24);
    for (m, n, percent, k) in [(12, 12, 35, 12), (14, 11, 22, 10), (9, 70, 5, 6), (70, 70, 2, 2)] {
        let cells = Cells::random(m, n, percent, &mut random);
        let board = cells.board();
        let all: Vec<Placement> = board.placements(k).collect();
        all.iter().for_each(|placement| assert_valid(placement, &cells, k));
        assert!(all.is_sorted_by(|one, next| one < next));
        assert_eq!(board.rook_number(k).unwrap(), all.len() as u64);
    }
}

#[test]
fn a_list_starts_where_a_search_would_never_return() {
    // The last 100 rows need all of the first 100 columns, which earlier rows would take.
    let mut random = Random(25);
    let cells = Cells::new(200, 200, |i, j| (i < 100 || j < 100) && random.below(2) == 0);
    let first: Vec<Placement> = cells.board().placements(200).take(100).collect();
    assert_eq!(first.len(), 100);
    first.iter().for_each(|placement| assert_valid(placement, &cells, 200));
}

#[test]
fn cells_of_large_boards_sum_to_the_count_in_each_row() {
    let band = Cells::new(30, 30, |i, j| i.abs_diff(j) <= 2).shuffled(&mut Random(26));
    for cells in [
        band,
        Cells::random(15, 15, 50, &mut Random(26)),
        Cells::new(200, 200, |i, j| i / 100 <= j / 100),
    ] {
        let (n, counts) = (cells.columns, cells.board().cell_counts(cells.columns).unwrap());
        for row in 0..n {
            assert_eq!(
                (0..n).map(|column| big(counts.get(row, column))).sum::<BigUint>(),
                big(counts.total())
            );
            assert!(
                ((0..n).map(|column| counts.probability(row, column)).sum::<f64>() - 1.0).abs()
                    < 1e-12
            );
        }
    }
}

/// Whether draws pass Pearson's test, at five standard deviations of its statistic.
fn seem_uniform(draws: impl Iterator<Item = Placement>, all: &[Placement]) -> bool {
    const EACH: usize = 300;
    let mut tallies: HashMap<&Placement, f64> =
        all.iter().map(|placement| (placement, 0.0)).collect();
    for drawn in draws.take(EACH * all.len()) {
        *tallies.get_mut(&drawn).expect("it is a placement") += 1.0;
    }
    let statistic: f64 =
        tallies.values().map(|tally| (tally - EACH as f64).powi(2) / EACH as f64).sum();
    let freedom = (all.len() - 1) as f64;
    statistic < freedom + 5.0 * (2.0 * freedom).sqrt()
}

/// Random rows take random free columns, and start again when stuck.
fn greedy(cells: &Cells, k: usize, random: &mut Random) -> Option<Placement> {
    let mut placement: Placement = vec![None; cells.rows.len()];
    for _ in 0..k {
        let empty: Vec<usize> =
            (0..placement.len()).filter(|&row| placement[row].is_none()).collect();
        let row = empty[random.below(empty.len())];
        let is_free =
            |&column: &usize| cells.rows[row][column] && !placement.contains(&Some(column));
        let free: Vec<usize> = (0..cells.columns).filter(is_free).collect();
        placement[row] = Some(*free.get(random.below(free.len()))?);
    }
    Some(placement)
}

#[test]
fn every_sampler_is_uniform_where_a_greedy_choice_is_not() {
    let arrow = Cells::new(6, 6, |i, j| i < 2 || j == 0 || i == j);
    let staircase = Cells::new(5, 4, |i, j| j <= i);
    for (cells, k) in [(arrow, 6), (staircase, 2)] {
        let (all, board, mut random) = (with_rooks(&cells, k), cells.grid(), Random(27));
        assert!(!seem_uniform(
            std::iter::repeat_with(|| greedy(&cells, k, &mut random)).flatten(),
            &all
        ));
        for sampler in [Sampler::ByCounts, Sampler::RejectingHoles, Sampler::RejectingAttacks] {
            assert!(
                seem_uniform(
                    Drawer::new(&board, k, 1321, &Default::default(), Some(sampler))
                        .unwrap()
                        .map(Result::unwrap),
                    &all
                ),
                "{sampler:?}"
            );
        }
    }
}

#[test]
fn boards_that_cannot_be_counted_or_rejected_on_are_drawn_the_other_way() {
    let mut random = Random(28);
    let gifts =
        Cells::new(60, 60, |i, j| i / 5 != j / 5 && j != (7 * i + 11) % 60 && random.below(50) > 0);
    let band = Cells::new(60, 60, |i, j| i.abs_diff(j) <= 3).shuffled(&mut random);
    for (cells, k) in [(gifts, 60), (band, 60), (Cells::random(500, 500, 2, &mut random), 12)] {
        let board = cells.board();
        let draws =
            |seed| board.draws(k, seed).unwrap().take(2).map(Result::unwrap).collect::<Vec<_>>();
        let first = draws(1);
        first.iter().for_each(|placement| assert_valid(placement, &cells, k));
        assert!(first[0] != first[1] && first == draws(1) && first != draws(2));
    }
}

#[test]
fn hopeless_work_is_refused() {
    let board: Board = Cells::random(100, 100, 30, &mut Random(29)).board();
    assert!(matches!(board.draws(100, 0), Err(BoardError::TooMuchWork { .. })));
    assert!(matches!(board.cell_counts(100), Err(BoardError::TooMuchWork { .. })));
    assert!(matches!(board.hit_numbers(), Err(BoardError::TooMuchWork { .. })));
}
