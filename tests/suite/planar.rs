//! Planar boards, whose permanent is a determinant.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::f64::consts::PI;
use std::ops::ControlFlow;

use chess_count::{BoardError, Options};
use chess_count_engine::arch::Isa;
use chess_count_engine::matrix::Weights;
use chess_count_engine::meter::Meter;
use chess_count_engine::placements::RandomPlacements;
use chess_count_engine::plan::split;
use chess_count_engine::settings::Settings;
use chess_count_engine::task::Window;
use num_bigint::{BigInt, BigUint};

use crate::cell_counts::{assert_agrees_with, count_cells};
use crate::placements::{assert_valid, seem_uniform};
use crate::support::cells::{Cells, Random};
use crate::support::oracle::big;
use crate::support::plans::{count_by, force, force_weighted};

#[test]
fn rectangles_agree_with_kasteleyns_product_formula() {
    for (height, width) in [(2, 2), (3, 8), (8, 8), (15, 20), (26, 26), (32, 32)] {
        let cosine = |i: usize, side: usize| 2.0 * (PI * i as f64 / (side + 1) as f64).cos();
        let factor = |i: usize, j: usize| cosine(i, height).hypot(cosine(j, width)).sqrt();
        let product: f64 =
            (1..=height).flat_map(|i| (1..=width).map(move |j| factor(i, j))).product();
        let board = Cells::dominoes(height, width, |_, _| true).shuffled(&mut Random(1)).board();
        let count = board.rook_number(board.rows()).unwrap();
        assert!((count.to_f64() / product - 1.0).abs() < 1e-10, "{height}x{width}: {count}");
    }
}

/// An Aztec diamond of order n has 2^(n(n+1)/2) tilings (Elkies, Kuperberg, Larsen and Propp,
/// 1992).
#[test]
fn an_aztec_diamond_is_counted_to_the_last_digit() {
    let is_inside = |y: usize, x: usize| (2 * y + 1).abs_diff(40) + (2 * x + 1).abs_diff(40) <= 40;
    let board = Cells::dominoes(40, 40, is_inside).shuffled(&mut Random(2)).board();
    assert_eq!(
        board.rook_number(420).unwrap().to_string(),
        (BigInt::from(1) << 210u32).to_string()
    );
}

#[test]
fn regions_with_holes_agree_with_the_frontier_dp() {
    let (mut random, mut compared) = (Random(3), 0);
    for _ in 0..150 {
        // Each hole is a single square, so it changes the parity of the cycles around it.
        let count = 2 * random.below(4);
        let hole_of_colour = |colour: usize| {
            let y = random.below(10);
            (y, 2 * random.below(5) + (y + colour) % 2)
        };
        let holes: Vec<(usize, usize)> = (0..count).map(hole_of_colour).collect();
        let grid =
            Cells::dominoes(10, 10, |y, x| !holes.contains(&(y, x))).shuffled(&mut random).grid();
        let parts =
            split(&grid, Window::only(grid.rows().max(grid.columns())), &|_| Ok(())).unwrap();
        for part in parts.unwrap_or_default().iter().filter(|part| part.rows.len() > 1) {
            let (grid, window) = (&part.grid, (part.rows.len(), part.rows.len()));
            let expected = count_by("frontier DP", grid, window, &Settings::default());
            for isa in Isa::available() {
                assert_eq!(
                    count_by(
                        "planar determinant",
                        grid,
                        window,
                        &Settings { isa, ..Settings::default() }
                    ),
                    expected
                );
            }

            // The last weight is the first prime, so that a pivot vanishes for that prime alone.
            let mut weight = |i, j| {
                BigInt::from(
                    [-3i64, -1, 2, 7, (1 << 44) - 17][random.below(5)] * i64::from(grid.get(i, j)),
                )
            };
            let weights = Weights::from_fn(grid.rows(), grid.columns(), &mut weight).unwrap();
            let [by_determinant, by_frontier] =
                ["planar determinant", "frontier DP"].map(|method| {
                    force_weighted(method, &weights, window)
                        .unwrap()
                        .run(&Meter::new(&Settings::default()))
                });
            assert_eq!(by_determinant, by_frontier);
            compared += 1;
        }
    }
    assert!(compared > 100);
}

#[test]
fn few_cells_do_not_make_a_board_planar() {
    // The Heawood graph, and a Möbius ladder.
    let heawood = Cells::new(7, 7, |i, j| [0, 1, 3].contains(&((j + 7 - i) % 7)));
    let ladder = Cells::new(41, 41, |i, j| [0, 1, 21].contains(&((j + 41 - i) % 41)));
    for cells in [heawood, ladder] {
        assert!(cells.grid().cell_count() <= 4 * cells.columns - 4);
        assert!(
            force("planar determinant", &cells.grid(), (cells.columns, cells.columns)).is_none()
        );
    }

    // One or two more cells make some grids non-planar.
    let (mut random, mut outcomes) = (Random(4), [0, 0]);
    for _ in 0..400 {
        let mut cells = Cells::dominoes(4, 6, |_, _| true);
        (0..1 + random.below(2))
            .for_each(|_| cells.rows[random.below(12)][random.below(12)] = true);
        let [planar, frontier] = ["planar determinant", "frontier DP"]
            .map(|method| count_by(method, &cells.grid(), (12, 12), &Settings::default()));
        assert!(planar.is_none() || planar == frontier, "{}", cells.text());
        outcomes[usize::from(planar.is_some())] += 1;
    }
    assert!(outcomes[0] > 50 && outcomes[1] > 50, "{outcomes:?}");
}

/// Returns the board whose permanent counts the lozenge tilings of a hexagon with these sides. Its
/// rows are the triangles that point up, and its columns those that point down.
fn hexagon(a: usize, b: usize, c: usize) -> Cells {
    let corners = Vec::from_iter((0..a + c).flat_map(|x| (0..b + c).map(move |y| (x, y))));
    let within = |low: usize| {
        Vec::from_iter(corners.iter().filter(|(x, y)| (low..low + a + b).contains(&(x + y))))
    };
    let (up, down) = (within(c), within(c - 1));
    Cells::new(up.len(), down.len(), |i, j| {
        let (&(x, y), &other) = (up[i], down[j]);
        [(x, y), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))].contains(&other)
    })
}

#[test]
fn cell_counts_agree_with_the_other_methods() {
    let in_diamond = |y: usize, x: usize| (2 * y + 1).abs_diff(12) + (2 * x + 1).abs_diff(12) <= 12;
    let holes = [(3, 3), (6, 7), (2, 8), (8, 3)];
    let mut random = Random(5);
    for cells in [
        Cells::dominoes(12, 12, in_diamond),
        Cells::dominoes(10, 11, |y, x| !holes.contains(&(y, x))),
        Cells::dominoes(8, 12, |y, x| !(3..5).contains(&y) || !(4..8).contains(&x)),
        Cells::dominoes(2, 60, |_, _| true),
        hexagon(4, 4, 4),
        hexagon(2, 5, 3),
    ] {
        for reference in ["decision diagram", "minors"] {
            let cells = cells.shuffled(&mut random);
            assert_agrees_with(reference, "planar determinant", &cells, cells.columns);
        }
    }
    // MacMahon's formula gives 232,848 plane partitions in a box of side 4.
    let counts = count_cells("planar determinant", &hexagon(4, 4, 4), 48, Isa::best());
    assert_eq!(counts.total, 232_848u32.into());
}

/// Returns a strip of squares whose graph has this many perfect matchings.
///
/// Each square is glued to the right of the last one or on top of it. If R and T matchings use the
/// last square's right and top edge, a step to the right gives (R + T, R), and a step up gives
/// (T, R + T). A single square has (1, 1), and a strip has R + T matchings in all.
fn snake(matchings: u64) -> Cells {
    let steps_from = |mut right: u64| {
        let mut top = matchings - right;
        let mut steps_are_right = Vec::new();
        while right != top && steps_are_right.len() < 90 {
            steps_are_right.push(right > top);
            (right, top) = if right > top { (top, right - top) } else { (top - right, right) };
        }
        ((right, top) == (1, 1)).then_some(steps_are_right)
    };
    let steps = ((matchings as f64 * 0.618) as u64..).find_map(steps_from).unwrap();

    let mut corner = (0, 0);
    let mut squares = vec![corner];
    for &is_right in steps.iter().rev() {
        corner = if is_right { (corner.0 + 1, corner.1) } else { (corner.0, corner.1 + 1) };
        squares.push(corner);
    }
    let corners = |&(x, y): &(usize, usize)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
    let vertices = BTreeSet::from_iter(squares.iter().flat_map(corners));
    let (black, white): (Vec<_>, Vec<_>) = vertices.iter().partition(|(x, y)| (x + y) % 2 == 0);
    Cells::new(black.len(), white.len(), |i, j| {
        squares.iter().map(corners).any(|all| all.contains(&black[i]) && all.contains(&white[j]))
    })
}

#[test]
fn a_prime_that_divides_the_determinant_is_skipped() {
    let first_prime = (1 << 44) - 17;
    let cells = snake(first_prime).shuffled(&mut Random(6));
    let counts = count_cells("planar determinant", &cells, cells.columns, Isa::best());
    assert_eq!(counts.total, first_prime.into());
    assert_agrees_with("decision diagram", "planar determinant", &cells, cells.columns);
}

#[test]
fn each_line_of_cell_counts_on_a_large_grid_adds_up_to_the_total() {
    let cells = Cells::dominoes(64, 64, |_, _| true).shuffled(&mut Random(7));
    let board = cells.board();
    let total = big(&board.rook_number(2048).unwrap());
    let counts = board.cell_counts(2048).unwrap();
    let mut sums = vec![BigUint::ZERO; 2 * 2048];
    for (row, column) in cells.grid().all_cells() {
        sums[row] += big(counts.get(row, column));
        sums[2048 + column] += big(counts.get(row, column));
    }
    assert!(sums.iter().all(|sum| *sum == total));
}

/// Returns draws by the planar sampler, and checks that no other is used for a part with a choice.
fn planar_draws(cells: &Cells, seed: u64) -> impl Iterator<Item = Vec<Option<usize>>> {
    const SAMPLER: &str = "planar determinant";
    let explain = |line: &str| assert!(line.contains(SAMPLER) || line.starts_with("1x1"), "{line}");
    let settings = Settings { explain: Some(&explain), ..Settings::default() };
    let draws = RandomPlacements::new(&cells.grid(), cells.columns, seed, &settings, Some(SAMPLER));
    let mut prepared = draws.unwrap().prepared;
    std::iter::from_fn(move || prepared.draw(&Settings::default()).unwrap())
}

#[test]
fn tilings_of_small_regions_are_drawn_uniformly() {
    let mut random = Random(8);
    for cells in [
        Cells::dominoes(2, 2, |_, _| true),
        Cells::dominoes(4, 5, |_, _| true),
        // A hole of one square changes the parity of the cycles around it, and one of two does not.
        Cells::dominoes(5, 5, |y, x| (y, x) != (2, 2)),
        Cells::dominoes(4, 7, |y, x| ![(1, 1), (2, 5)].contains(&(y, x))),
        Cells::dominoes(5, 4, |y, x| y != 2 || !(1..3).contains(&x)),
        hexagon(2, 2, 3),
    ] {
        let cells = cells.shuffled(&mut random);
        let all = Vec::from_iter(cells.board().placements(cells.columns));
        assert!(
            all.len() > 1 && seem_uniform(planar_draws(&cells, 1321), &all),
            "{}",
            cells.text()
        );
    }
}

#[test]
fn draws_on_a_large_grid_use_each_cell_as_often_as_its_count_says() {
    const DRAWS: usize = 120;
    let cells = Cells::dominoes(30, 30, |_, _| true).shuffled(&mut Random(9));
    let counts = cells.board().cell_counts(450).unwrap();
    let mut tallies = vec![[0.0; 450]; 450];
    for placement in planar_draws(&cells, 1).take(DRAWS) {
        assert_valid(&placement, &cells, 450);
        for (tally, column) in tallies.iter_mut().zip(placement) {
            tally[column.unwrap()] += 1.0;
        }
    }
    // Each cell's error, squared and in units of its variance. They average 1.
    let error = |(row, column): (usize, usize)| {
        let chance = counts.probability(row, column);
        let expected = chance * DRAWS as f64;
        (tallies[row][column] - expected).powi(2) / (expected * (1.0 - chance))
    };
    let errors = Vec::from_iter(cells.grid().all_cells().map(error));
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    assert!((0.8..1.2).contains(&mean) && errors.iter().all(|&error| error < 25.0), "{mean}");
}

#[test]
fn a_draw_survives_a_prime_that_divides_a_count() {
    let first_prime = (1 << 44) - 17;
    let whole = snake(first_prime);
    // Some rooks in the middle of two joined strips leave a multiple of the prime.
    let n = whole.columns;
    let strips = |i: usize, j: usize| i / n == j / n && whole.rows[i % n][j % n];
    let ladder_rung = |i: usize, j: usize| (i, j) == (0, n) || (i, j) == (n, 0);
    let joined = Cells::new(2 * n, 2 * n, |i, j| strips(i, j) || ladder_rung(i, j));
    for cells in [whole.clone(), joined] {
        for placement in planar_draws(&cells, 2).take(30) {
            assert_valid(&placement, &cells, cells.columns);
        }
    }
}

#[test]
fn a_large_tiling_is_drawn_within_the_limits_and_can_be_cancelled() {
    let cells = Cells::dominoes(88, 88, |_, _| true);
    let (board, latest) = (cells.board(), Cell::new(0.0));
    let stop_early = |fraction: f64| {
        assert!(fraction >= latest.replace(fraction));
        if fraction > 0.02 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = Options::new().progress(&stop_early);
    let mut draws = board.draws_with(3872, 1, &options).unwrap();
    assert_eq!(draws.next(), Some(Err(BoardError::Cancelled)));

    let refusal = board.draws_with(3872, 1, &Options::new().memory(0.001)).err();
    let asks_for_memory = matches!(
        refusal,
        Some(BoardError::TooMuchWork { table_bytes: Some(bytes), exceeds_both_limits: false, .. }) if bytes < 1e9
    );
    assert!(asks_for_memory, "{refusal:?}");
}
