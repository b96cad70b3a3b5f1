//! Planar boards, whose permanent is a determinant.

use std::f64::consts::PI;

use chess_count_engine::BigInt;
use chess_count_engine::arch::Isa;
use chess_count_engine::matrix::Weights;
use chess_count_engine::meter::Meter;
use chess_count_engine::plan::split;
use chess_count_engine::settings::Settings;
use chess_count_engine::task::Window;

use crate::support::cells::{Cells, Random};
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
