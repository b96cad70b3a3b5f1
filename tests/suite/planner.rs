//! The planner through `Board`: its answers, the structure that it finds, and its limits.

use std::cell::RefCell;
use std::ops::ControlFlow;

use chess_count::{Board, BoardError, Count, Options};
use chess_count_engine::matrix::Grid;
use chess_count_engine::meter::Meter;
use chess_count_engine::plan::{Kind, Node, Planner};
use chess_count_engine::settings::Settings;
use chess_count_engine::task::Window;
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::support::cells::{Cells, Random};
use crate::support::oracle::{all_big, big, by_map, factorial};
use crate::support::plans::run;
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

fn plan_for(grid: &Grid, window: Window) -> Node {
    Planner::new(&Meter::new(&Settings::default())).plan(grid, window).unwrap()
}

/// The plan for r_k or the polynomial of the shuffled board.
fn planned(cells: &Cells, k: Option<usize>) -> Node {
    let window = k.map_or(Window::up_to(cells.shorter_side()), Window::only);
    plan_for(&cells.shuffled(&mut Random(5)).grid(), window)
}

/// Why the plan is refused, if it is.
fn refusal(cells: &Cells, k: Option<usize>, unlimited: bool) -> Option<BoardError> {
    let plan = planned(cells, k);
    plan.cost.admit(&Settings { unlimited, ..Settings::default() }).err().map(BoardError::from)
}

fn nodes(node: &Node) -> Vec<&Node> {
    [node].into_iter().chain(node.children().iter().flat_map(nodes)).collect()
}

fn method_of(node: &Node) -> Option<&'static str> {
    matches!(node.kind, Kind::Leaf(..)).then_some(node.name)
}

fn complements(plan: &Node) -> usize {
    nodes(plan).iter().filter(|node| node.name == "complement").count()
}

fn band(n: usize, reach: usize) -> Cells {
    Cells::new(n, n, |i, j| i.abs_diff(j) <= reach)
}

#[test]
fn structure_is_found_in_shuffled_boards() {
    let mut random = Random(6);
    let dense = Cells::random(200, 200, 50, &mut random);
    let mut ferrers = dense.clone();
    ferrers.rows.iter_mut().for_each(|row| row.sort());
    let square = |usable: fn(usize, usize) -> bool| Cells::new(200, 200, usable);
    let four_kinds = Cells::new(40, 40, |i, j| dense.rows[i % 4][j]);
    for (cells, k, method, parts, needs_complement) in [
        (ferrers, None, "Ferrers recurrence", 1, false),
        (band(200, 3), None, "frontier DP", 1, false),
        (square(|i, j| i.abs_diff(j) > 3), None, "frontier DP", 1, true),
        (square(|i, j| i / 4 == j / 4 && i != j), None, "subset DP", 50, false),
        (four_kinds, None, "frontier DP", 1, false),
        (blocks(&[(22, 22); 4], 50, false, &mut random), None, "Glynn's formula", 4, false),
        (blocks(&[(22, 22); 4], 50, true, &mut random), None, "Glynn's formula", 4, true),
        (Cells::random(28, 28, 50, &mut random), Some(28), "sieved permanent", 1, false),
        (Cells::random(60, 60, 50, &mut random), Some(5), "Ryser's formula", 1, false),
        (dense, Some(4), "closed form", 1, false),
    ] {
        let plan = planned(&cells, k);
        let methods: Vec<&'static str> = nodes(&plan).into_iter().filter_map(method_of).collect();
        assert_eq!(methods, vec![method; parts], "{:#?}", plan.describe());
        assert!(complements(&plan) > 0 || !needs_complement, "{:#?}", plan.describe());
    }
}

#[test]
fn trees_are_admitted_with_or_without_hubs() {
    let mut random = Random(31);
    let mut grown = Cells::new(600, 600, |i, j| i + j == 0);
    for line in 1..600 {
        grown.rows[line][random.below(line)] = true;
        grown.rows[random.below(line + 1)][line] = true;
    }
    let hubs =
        Cells::new(300, 300, |i, j| i == j || (i == 0 && j % 2 == 1) || (j == 0 && i % 2 == 0));
    for cells in [grown, hubs] {
        assert!(planned(&cells, None).cost.steps < 1e9);
    }
}

#[test]
fn nodes_map_back_to_the_board() {
    // The last row and column are empty, and the others alternate between two full parts.
    let board = Grid::from_fn(7, 5, |i, j| i < 6 && j < 4 && i % 2 == j % 2);
    let plan = plan_for(&board, Window { low: 3, high: 4 });
    let Kind::Product(parts, _) = &plan.kind else { panic!("{:?}", plan.describe()) };
    let found: Vec<_> =
        parts.iter().map(|part| (&*part.region.rows, &*part.region.columns, part.window)).collect();
    let window = Window { low: 1, high: 2 };
    assert_eq!(found, [(&[0, 2, 4][..], &[0, 2][..], window), (&[1, 3, 5], &[1, 3], window)]);
    assert!(plan.cost.steps > parts[0].cost.steps + parts[1].cost.steps);
    assert!(plan_for(&board, Window::only(5)).is_zero());
}

#[test]
fn a_plan_with_tables_has_a_fallback_without() {
    let plan = planned(&band(26, 6), None);
    let part = &plan.children()[0];
    let chain: Vec<&Node> =
        std::iter::successors(Some(part), |node| node.fallback.as_deref()).collect();
    assert_eq!(method_of(part), Some("frontier DP"));
    assert!(part.cost.bytes > 0.0 && chain[chain.len() - 1].cost.bytes == 0.0);
}

/// The reports of a polynomial, with its result.
fn reports(board: &Board) -> (Vec<f64>, Result<Vec<Count>, BoardError>) {
    let seen = RefCell::new(Vec::new());
    let report = |fraction| {
        seen.borrow_mut().push(fraction);
        ControlFlow::Continue(())
    };
    let counted = board.rook_polynomial_with(&Options::new().unlimited(true).progress(&report));
    (seen.take(), counted)
}

/// Reports come at even steps of the work that is really done, and say 0 while planning.
#[test]
fn planning_is_a_small_share_of_the_work() {
    for cells in [band(200, 4), Cells::random(24, 24, 50, &mut Random(18))] {
        let (seen, _) = reports(&cells.shuffled(&mut Random(5)).board());
        let planning = seen.iter().filter(|&&fraction| fraction == 0.0).count();
        assert!(seen.len() >= 10 && 4 * planning <= seen.len(), "{seen:?}");
    }
}

#[test]
fn every_refusal_comes_before_any_counting() {
    let (seen, counted) =
        reports(&blocks(&[(27, 27), (70, 70)], 50, false, &mut Random(19)).board());
    assert!(!seen.is_empty() && seen.iter().all(|&fraction| fraction == 0.0), "{seen:?}");
    assert!(matches!(counted, Err(BoardError::TooMuchWork { table_bytes: None, .. })));
}

#[test]
fn the_memory_limit_is_named_as_the_cause() {
    for unlimited in [false, true] {
        let error = refusal(&band(1024, 7), None, unlimited).unwrap();
        assert!(matches!(error, BoardError::TooMuchWork { table_bytes: Some(2e9..), .. }));
        assert!(error.to_string().contains("memory limit"), "{error}");
    }
}

#[test]
fn the_memory_limit_can_be_set() {
    let board = band(70, 5).board();
    let within = |gibibytes| board.rook_polynomial_with(&Options::new().memory(gibibytes));
    let Err(BoardError::TooMuchWork { table_bytes: Some(bytes), .. }) = within(1e-4) else {
        panic!()
    };
    assert_eq!(within(bytes / f64::from(1 << 30)), Ok(board.rook_polynomial().unwrap()));
}

#[test]
fn the_memory_asked_for_serves_every_part() {
    let (narrow, wide) = (band(90, 4).board(), band(70, 5).board());
    let beside = |other: &Board| {
        let side = 90 + other.rows();
        let usable = |i, j| match (i < 90, j < 90) {
            (true, true) => narrow.get(i, j),
            (false, false) => other.get(i - 90, j - 90),
            _ => false,
        };
        Board::from_fn(side, side, usable).unwrap()
    };
    let asked = |board: &Board| match board.rook_polynomial_with(&Options::new().memory(1e-5)) {
        Err(BoardError::TooMuchWork { table_bytes, .. }) => table_bytes,
        other => panic!("{other:?}"),
    };
    // The narrow band is the harder one without tables, and the wide one needs more of them.
    let both = beside(&wide);
    let enough = Options::new().memory(asked(&both).unwrap() / f64::from(1 << 30));
    assert_eq!(both.rook_polynomial_with(&enough), Ok(both.rook_polynomial().unwrap()));
    assert_eq!(asked(&beside(&Cells::random(70, 70, 50, &mut Random(3)).board())), None);
}

#[test]
fn the_memory_asked_for_draws_holds_the_tables_of_all_parts() {
    let board = Board::from_fn(600, 600, |i, j| i / 300 == j / 300 && i.abs_diff(j) <= 5).unwrap();
    let within =
        |gibibytes| board.draws_with(600, 1, &Options::new().memory(gibibytes)).map(|_| ());
    let Err(BoardError::TooMuchWork { table_bytes: Some(bytes), .. }) = within(1e-5) else {
        panic!()
    };
    assert_eq!(within(bytes / f64::from(1 << 30)), Ok(()));
}

/// Each report stands for some millions of steps, so their number bounds the planning.
#[test]
fn planning_large_blocks_reports_progress() {
    for blocks in [3, 8] {
        let side = 1024usize.div_ceil(blocks);
        let board =
            Board::from_fn(1024, 1024, |i, j| (j / side + blocks - i / side) % blocks < 2).unwrap();
        let calls = std::cell::Cell::new(0);
        let stop_at_counting = |fraction| {
            calls.set(calls.get() + 1);
            if fraction > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        assert!(board.rook_polynomial_with(&Options::new().progress(&stop_at_counting)).is_err());
        assert!((2..400).contains(&calls.get()), "{calls:?}");
    }
}

#[test]
fn planning_can_be_cancelled() {
    let board = band(600, 9).board();
    let options = Options::new().progress(&|_| ControlFlow::Break(()));
    assert!(matches!(board.rook_polynomial(), Err(BoardError::TooMuchWork { .. })));
    assert_eq!(board.rook_polynomial_with(&options), Err(BoardError::Cancelled));
}

/// Reports follow the work done and not a clock, so this needs none.
#[test]
fn reports_are_frequent_on_any_number_of_threads() {
    let cells = Cells::random(23, 23, 50, &mut Random(21));
    let plan = planned(&cells, None);
    for threads in [1, 2] {
        let calls = std::cell::Cell::new(0.0);
        let report = |_| {
            calls.set(calls.get() + 1.0);
            ControlFlow::Continue(())
        };
        run(&plan, &Settings { threads, progress: Some(&report), ..Settings::default() }).unwrap();
        assert!(calls.get() >= (plan.cost.steps / 3e7).max(2.0), "{calls:?} on {threads}");
    }
}

#[test]
fn complements_nest() {
    // Each level is the complement of two copies of the last, so only nesting can take it apart.
    let mut cells = Cells::random(7, 7, 50, &mut Random(12));
    for n in [7, 14, 28, 56] {
        cells = Cells::new(2 * n, 2 * n, |i, j| i / n != j / n || !cells.rows[i % n][j % n]);
    }
    let board = cells.board();
    assert!(complements(&planned(&cells, None)) >= 3);
    // Alone, these take the closed forms.
    let few: Vec<Count> = (0..=4).map(|k| board.rook_number(k).unwrap()).collect();
    assert_eq!(board.rook_polynomial().unwrap()[..=4], few);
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
            assert_eq!(refusal(&cells, k, false), None, "{percent}% {k:?}");
        }
    }
}

#[test]
fn a_refusal_says_how_far_the_work_is_over_the_limit() {
    for (n, percent, at_least) in [(38, 50, 2.0), (60, 50, 1e7), (200, 3, 1e7)] {
        let refusal = refusal(&Cells::random(n, n, percent, &mut Random(10)), None, false).unwrap();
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
    let dense = Cells::random(23, 23, 50, &mut Random(11));
    for cells in [dense, band(150, 5)] {
        let seen = [vec![0.0], reports(&cells.board()).0, vec![1.0]].concat();
        assert!(seen.windows(2).all(|two| (0.0..0.25).contains(&(two[1] - two[0]))), "{seen:?}");
    }
}
