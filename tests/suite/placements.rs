//! Listing, drawing, counting by cell and hit numbers, against brute force.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::ControlFlow;

use chess_count::{Board, BoardError, Options};
use chess_count_engine::placements::draws::bounded::{Attempt, Bounded, SCALE};
use chess_count_engine::placements::{ByCell, CELL_METHODS, RandomPlacements, SAMPLERS};
use chess_count_engine::settings::Settings;
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::support::cells::{Cells, Random};
use crate::support::seeded;

type Placement = Vec<Option<usize>>;

/// Every placement of any number of rooks, in ascending order.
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
pub fn assert_valid(placement: &Placement, cells: &Cells, k: usize) {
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

        for (k, method) in (1..=m.min(n)).flat_map(|k| CELL_METHODS.iter().map(move |method| (k, method.name))) {
            let counts = ByCell::new(&cells.grid(), k, &Settings::default(), Some(method)).unwrap();
            let listed: Vec<Placement> = board.placements(k).collect();
            for (row, column) in (0..m * n).map(|cell| (cell / n, cell % n)) {
                let through = listed.iter().filter(|placement| placement[row] == Some(column));
                prop_assert_eq!(counts.get(row, column), &through.count().into(), "{}", method);
            }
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
fn long_lists_are_valid_sorted_and_complete() {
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
fn cells_of_large_boards_equal_the_counts_of_their_minors() {
    let mut random = Random(26);
    let parts = Cells::new(60, 50, |i, j| i / 6 == j / 5 && (i + 2 * j) % 7 > 1);
    for (cells, k) in [
        (Cells::new(60, 60, |i, j| i.abs_diff(j) <= 3), 60),
        (Cells::new(40, 40, |i, j| i.abs_diff(j) <= 2), 25),
        (Cells::new(50, 70, |i, j| j < i + 20), 44),
        (Cells::new(200, 200, |i, j| i / 100 <= j / 100), 200),
        (Cells::random(23, 23, 50, &mut random), 23),
        (Cells::random(18, 16, 60, &mut random), 15),
        (Cells::random(14, 14, 50, &mut random), 7),
        (Cells::random(90, 80, 50, &mut random), 2),
        (parts, 31),
    ] {
        let (cells, m, n) = (cells.shuffled(&mut random), cells.rows.len(), cells.columns);
        let counts = cells.board().cell_counts(k).unwrap();
        assert_eq!(counts.total(), &cells.board().rook_number(k).unwrap());
        for row in (0..12).map(|_| random.below(m)) {
            let Some(column) = (0..n).map(|j| (j + 7 * row) % n).find(|&j| cells.rows[row][j])
            else {
                continue;
            };
            let minor = Cells::new(m, n, |i, j| cells.rows[i][j] && i != row && j != column);
            assert_eq!(counts.get(row, column), &minor.board().rook_number(k - 1).unwrap());
        }
        let chances = (0..m * n).map(|cell| counts.probability(cell / n, cell % n));
        assert!((chances.sum::<f64>() - k as f64).abs() < 1e-8);
    }
}

/// Whether draws pass Pearson's test, at five standard deviations of its statistic.
pub fn seem_uniform(draws: impl Iterator<Item = Placement>, all: &[Placement]) -> bool {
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
fn a_greedy_choice_is_not_uniform() {
    let (arrow, mut random) = (Cells::new(6, 6, |i, j| i < 2 || j == 0 || i == j), Random(27));
    let draws = std::iter::repeat_with(|| greedy(&arrow, 6, &mut random)).flatten();
    assert!(!seem_uniform(draws, &with_rooks(&arrow, 6)));
}

/// With the largest k and smaller ones: rectangles, several parts, and repeated columns.
fn varied_boards() -> Vec<(Cells, usize)> {
    let arrow = Cells::new(6, 6, |i, j| i < 2 || j == 0 || i == j);
    let staircase = Cells::new(5, 4, |i, j| j <= i);
    let parts = Cells::new(6, 5, |i, j| [0, 0, 1, 1, 1, 2][i] == [0, 0, 1, 1, 2][j] && i + j != 7);
    let twins = Cells::new(3, 6, |i, j| j / 2 == i || j / 2 == (i + 1) % 3);
    let ring = Cells::new(9, 9, |i, j| (j + 9 - i) % 9 < 2 || i + j == 4 * (i % 3));
    let boards =
        [(arrow, [6, 1]), (staircase, [4, 2]), (parts, [5, 3]), (twins, [3, 2]), (ring, [9, 1])];
    boards.into_iter().flat_map(|(cells, ks)| ks.map(|k| (cells.clone(), k))).collect()
}

#[test]
fn every_sampler_is_uniform() {
    for (cells, k) in varied_boards() {
        let all: Vec<Placement> = cells.board().placements(k).collect();
        for sampler in SAMPLERS.iter().map(|sampler| Some(sampler.name)).chain([None]) {
            // Simple rejection would take too long on the largest board.
            if cells.columns >= 9 && sampler.is_some_and(|name| name.starts_with("rejecting")) {
                continue;
            }
            // Few of these are planar permanents, so that sampler has its own tests.
            if sampler == Some("planar determinant") {
                continue;
            }
            let explain = |line: &str| assert!(line.contains(sampler.unwrap_or("")), "{line}");
            let settings = Settings { explain: Some(&explain), ..Settings::default() };
            let draws = RandomPlacements::new(&cells.grid(), k, 1321, &settings, sampler).unwrap();
            assert!(
                seem_uniform(draws.map(Result::unwrap), &all),
                "{sampler:?} {k}\n{}",
                cells.text()
            );
        }
    }
}

/// Every way through the columns that are left, with the number of points that lead along it.
fn paths(
    bounded: &Bounded,
    mut attempt: Attempt,
    columns: std::ops::Range<usize>,
) -> Vec<(Vec<usize>, BigUint)> {
    if columns.is_empty() {
        return vec![(Vec::new(), 1u8.into())];
    }
    bounded.find_choices(columns.start, &mut attempt);
    let (mut all, mut point) = (Vec::new(), 0);
    for (row, width) in attempt.choices.clone() {
        let mut next = attempt.clone();
        assert!(
            point + width <= SCALE && next.clone().choose(point + width - 1) == Some((row, width))
        );
        assert_eq!(next.choose(point), Some((row, width)));
        point += width;
        for (rest, points) in paths(bounded, next, columns.start + 1..columns.end) {
            all.push(([vec![row], rest].concat(), points * width));
        }
    }
    assert_eq!(attempt.choose(point), None);
    all
}

#[test]
fn rejection_under_the_bound_gives_every_placement_exactly_the_same_chance() {
    for (cells, k) in varied_boards().into_iter().filter(|(cells, k)| cells.columns < k + 6) {
        let (bounded, rows) = (Bounded::new(&cells.grid(), k), cells.rows.len());
        // Each over the scale to the power of the columns.
        let mut chances: HashMap<Placement, BigUint> = HashMap::new();
        for (path, points) in paths(&bounded, bounded.start.clone(), 0..cells.columns) {
            let placement =
                (0..rows).map(|row| path.iter().position(|&chosen| chosen == row)).collect();
            *chances.entry(placement).or_default() += points.min(bounded.threshold.clone());
        }
        let all: Vec<Placement> = cells.board().placements(k).collect();
        assert_eq!(chances.len(), all.len());
        assert!(all.iter().all(|placement| chances[placement] == chances[&all[0]]));
    }
}

#[test]
fn draws_from_large_structured_boards_are_cheap() {
    let mut random = Random(28);
    let teams = Cells::new(100, 100, |i, j| i / 20 != j / 20 && j != (i + 33) % 100);
    let beside =
        Cells::new(
            230,
            230,
            |i, j| if i < 30 { j < 30 && random.below(2) == 0 } else { i / 2 == j / 2 },
        );
    for (cells, k) in [
        (teams, 100),
        (beside, 230),
        (Cells::random(50, 50, 60, &mut random), 50),
        (Cells::random(50, 60, 60, &mut random), 40),
        (Cells::new(300, 360, |i, j| j < i + 60), 300),
        (Cells::new(400, 400, |i, j| j <= i), 400),
        (Cells::new(300, 300, |i, j| i / 3 == j / 3), 200),
        (Cells::new(100, 100, |i, j| i.abs_diff(j) <= 3), 100),
        (Cells::random(500, 500, 2, &mut random), 12),
    ] {
        let cells = cells.shuffled(&mut random);
        let drawer = |seed| {
            RandomPlacements::new(&cells.grid(), k, seed, &Settings::default(), None).unwrap()
        };
        let prepared = drawer(1).prepared;
        let steps = prepared.setup_steps + prepared.steps_per_draw;
        assert!(steps < 3e7, "{steps} for {k}");
        let draws = |seed| drawer(seed).take(2).map(Result::unwrap).collect::<Vec<_>>();
        let first = draws(1);
        first.iter().for_each(|placement| assert_valid(placement, &cells, k));
        assert!(first == draws(1) && (first != draws(2) || k == 400));
    }
}

#[test]
fn hopeless_work_is_refused() {
    let mut random = Random(29);
    let board: Board = Cells::random(300, 300, 4, &mut random).board();
    // Small parts beside a hopeless one do not hide it.
    let beside =
        Board::from_fn(
            500,
            500,
            |i, j| if i.max(j) < 300 { board.get(i, j) } else { i / 2 == j / 2 },
        )
        .unwrap();
    for board in [board, beside] {
        let k = board.most_rooks();
        assert!(matches!(board.draws(k, 0), Err(BoardError::TooMuchWork { .. })));
        assert!(matches!(board.cell_counts(k), Err(BoardError::TooMuchWork { .. })));
        assert!(matches!(board.hit_numbers(), Err(BoardError::TooMuchWork { .. })));
    }
}

/// Parts of 160 rows with three cells each. Any one of them could take a whole search.
fn hopeless_parts(parts: usize) -> Board {
    let mut random = Random(3);
    let third: Vec<usize> = (0..160 * parts).map(|_| random.below(160)).collect();
    let usable = |i: usize, j: usize| (j + 160 - i) % 160 < 2 || j % 160 == third[i];
    Board::from_fn(160 * parts, 160 * parts, |i, j| i / 160 == j / 160 && usable(i, j)).unwrap()
}

/// Each report stands for some millions of steps, so their number bounds the planning.
#[test]
fn many_hopeless_parts_share_one_search() {
    let (board, calls) = (hopeless_parts(12), Cell::new(0));
    let at_most_400 = |_| {
        calls.set(calls.get() + 1);
        if calls.get() > 400 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = Options::new().progress(&at_most_400);
    let drawing = board.draws_with(board.rows(), 0, &options).err();
    calls.set(0);
    for refusal in [drawing, board.cell_counts_with(board.rows(), &options).err()] {
        // No amount of memory would help, so none is asked for.
        let is_right = matches!(refusal, Some(BoardError::TooMuchWork { table_bytes: None, .. }));
        assert!(is_right, "{refusal:?}");
    }
}

#[test]
fn memory_is_not_blamed_for_hopeless_work() {
    let board = Cells::random(300, 300, 50, &mut Random(7)).board();
    // The counts alone would pass this cap.
    let refusal = board.cell_counts_with(300, &Options::new().memory(0.001)).err();
    assert!(matches!(refusal, Some(BoardError::TooMuchWork { table_bytes: None, .. })));
}

/// The values were recorded on x86-64, and CI also runs this on Arm. Each board takes a different
/// sampler. A release may change them on purpose.
#[test]
fn a_seed_gives_the_same_draws_on_every_machine() {
    for (cells, k, second_draw) in [
        (Cells::new(6, 6, |i, j| i.abs_diff(j) <= 1), 4, "1 0 3 4 0 5"),
        (Cells::new(10, 10, |i, j| i.abs_diff(j) <= 1), 10, "1 2 4 3 5 7 6 8 10 9"),
        (Cells::new(12, 12, |i, j| i != j), 12, "2 6 10 8 3 11 12 9 7 4 5 1"),
        (Cells::new(12, 12, |i, j| i / 2 == j / 2), 5, "0 2 4 0 5 0 7 0 10 0 0 0"),
    ] {
        let drawn = cells.board().draws(k, 1321).unwrap().nth(1).unwrap().unwrap();
        let columns = drawn.iter().map(|column| column.map_or(0, |column| column + 1).to_string());
        assert_eq!(columns.collect::<Vec<_>>().join(" "), second_draw);
    }
}
