//! Forces each method, on each instruction set, and holds it to an independent count.

use chess_count_engine::arch::Isa;
use chess_count_engine::matrix::Grid;
use chess_count_engine::settings::Settings;
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::support::cells::{Cells, Random};
use crate::support::oracle::{brute_force, by_map, nearly_full};
use crate::support::plans::{count_by, force, method_names};
use crate::support::seeded;

/// Compares r_low to r_high with `expected`, and says whether the method applied.
#[track_caller]
fn agrees(method: &str, cells: &Cells, window: (usize, usize), expected: &[BigUint]) -> bool {
    let board = cells.grid();
    Isa::available().all(|isa| {
        let Some(counts) =
            count_by(method, &board, window, &Settings { isa, ..Settings::default() })
        else {
            return false;
        };
        let text = cells.text();
        assert_eq!(counts.unwrap(), expected, "{method} {isa:?} {window:?}\n{text}");
        true
    })
}

fn agrees_on_all(method: &str, cells: &Cells, expected: &[BigUint]) -> bool {
    agrees(method, cells, (0, cells.shorter_side()), expected)
}

fn agrees_on_one(method: &str, cells: &Cells, k: usize, expected: &[BigUint]) -> bool {
    agrees(method, cells, (k, k), &expected[k..=k])
}

/// Compares every method that takes at most a few milliseconds, so that a new one needs no mention.
fn compare_quick_methods(cells: &Cells, (low, high): (usize, usize), expected: &[BigUint]) {
    for method in method_names() {
        if force(method, &cells.grid(), (low, high)).is_some_and(|plan| plan.cost.steps < 5e6) {
            assert!(agrees(method, cells, (low, high), &expected[low..=high]));
        }
    }
}

fn rearrangements(cells: &Cells, random: &mut Random) -> [Cells; 3] {
    [cells.clone(), cells.transposed(), cells.shuffled(random)]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn all_methods_agree_with_brute_force(
        m in 1..=8usize, n in 1..=7usize, percent in 0..=100usize, seed: u64, is_ferrers: bool,
    ) {
        let mut random = Random(seed);
        let mut cells = Cells::random(m, n, percent, &mut random);
        if is_ferrers {
            cells.rows.iter_mut().for_each(|row| row.sort());
        }
        let expected: Vec<BigUint> = brute_force(&cells).into_iter().map(BigUint::from).collect();
        let is_empty = expected[1] == BigUint::ZERO;
        for cells in rearrangements(&cells, &mut random) {
            let high = random.below(expected.len());
            let low = random.below(high + 1);
            for (low, high) in [(0, m.min(n)), (low, high), (high, high)] {
                for method in method_names() {
                    let must_apply = match method {
                        "closed form" => high <= 4,
                        "Ferrers recurrence" => is_ferrers,
                        "sieved permanent" => low == high,
                        "planar determinant" => false,
                        "closed form with weights" | "rank one" | "common factors" => false,
                        "frontier DP" => !is_empty,
                        _ => !method.ends_with("modulo primes"),
                    };
                    let applied = agrees(method, &cells, (low, high), &expected[low..=high]);
                    prop_assert!(applied || !must_apply, "{method}");
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn tall_boards_need_many_limbs(
        m in 13..=150usize, n in 4..=9usize, percent in 30..=100usize, seed: u64,
    ) {
        let mut random = Random(seed);
        let cells = Cells::random(m, n, percent, &mut random);
        let expected = by_map(&cells);
        for cells in rearrangements(&cells, &mut random) {
            for method in ["Glynn's formula", "Ryser's formula", "frontier DP", "complement"] {
                prop_assert!(agrees_on_all(method, &cells, &expected));
                prop_assert!(agrees_on_one(method, &cells, n - 1, &expected));
            }
            prop_assert!(agrees("closed form", &cells, (0, 4), &expected[..=4]));
            compare_quick_methods(&cells, (n, n), &expected);
        }
    }

    #[test]
    fn dense_methods_agree_with_the_frontier(
        n in 13..=17usize, extra in 0..3usize, percent in 20..=95usize, seed: u64,
    ) {
        let mut random = Random(seed);
        let cells = Cells::random(n + extra, n, percent, &mut random);
        let expected = count_by("frontier DP", &cells.grid(), (0, n), &Settings::default());
        let (expected, cells) = (expected.unwrap().unwrap(), cells.shuffled(&mut random));
        prop_assert!(agrees_on_all("Glynn's formula", &cells, &expected));
        prop_assert!(agrees_on_all("complement", &cells, &expected));
        prop_assert!(agrees_on_one("Glynn's formula", &cells, random.below(n + 1), &expected));
        prop_assert!(agrees_on_one("Ryser's formula", &cells, random.below(8), &expected));
        prop_assert!(agrees_on_one("sieved permanent", &cells, n - random.below(4), &expected));
        compare_quick_methods(&cells, (n, n), &expected);
    }

    #[test]
    fn counts_of_bands_need_several_words(n in 40..=110usize, percent in 70..=100usize, seed: u64) {
        let mut random = Random(seed);
        let cells = Cells::new(n, n, |i, j| i.abs_diff(j) <= 2 && random.below(100) < percent);
        let (expected, cells) = (by_map(&cells), cells.shuffled(&mut random));
        prop_assert!(agrees_on_all("frontier DP", &cells, &expected));
        prop_assert!(agrees_on_one("frontier DP", &cells, random.below(n + 1), &expected));
    }
}

/// A board of few kinds of row and column, with some lines full or emptied into hubs.
fn patterned(m: usize, n: usize, kinds: usize, hubs: usize, random: &mut Random) -> Cells {
    let pattern = Cells::random(kinds, kinds, 20 + random.below(70), random);
    let [rows, columns] =
        [m, n].map(|lines| (0..lines).map(|_| random.below(kinds)).collect::<Vec<_>>());
    let noise = random.below(3) * 5;
    Cells::new(m, n, |i, j| {
        i < hubs || j < hubs || pattern.rows[rows[i]][columns[j]] != (random.below(100) < noise)
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_frontier_merges_classes_for_every_window(
        m in 1..=9usize, n in 1..=7usize, kinds in 1..=6usize, hubs in 0..=2usize, seed: u64,
    ) {
        let mut random = Random(seed);
        let cells = patterned(m, n, kinds, hubs, &mut random);
        let expected: Vec<BigUint> = brute_force(&cells).into_iter().map(BigUint::from).collect();
        prop_assume!(expected[1] != BigUint::ZERO);
        let cells = cells.shuffled(&mut random);
        for (low, high) in (0..expected.len()).flat_map(|high| (0..=high).map(move |low| (low, high))) {
            prop_assert!(agrees("frontier DP", &cells, (low, high), &expected[low..=high]));
        }
    }

    #[test]
    fn the_frontier_agrees_with_glynn_on_larger_patterns(
        m in 10..=60usize, n in 8..=12usize, kinds in 2..=9usize, hubs in 0..=2usize, seed: u64,
    ) {
        let mut random = Random(seed);
        let cells = patterned(m, n, kinds, hubs, &mut random).shuffled(&mut random);
        let high = cells.shorter_side();
        let expected = count_by("Glynn's formula", &cells.grid(), (0, high), &Settings::default());
        let expected = expected.unwrap().unwrap();
        prop_assume!(expected[1] != BigUint::ZERO);
        prop_assert!(agrees_on_all("frontier DP", &cells, &expected));
        prop_assert!(agrees_on_one("frontier DP", &cells, high - random.below(3), &expected));
    }
}

/// Expanding along the last row gives p_n = Σ p_j over its cells j, as all else is then forced.
#[test]
fn keys_of_several_words() {
    let (n, mut random) = (160, Random(17));
    let cells = Cells::new(n, n, |i, j| j == i + 1 || j == i || (j < i && random.below(2) == 0));
    let mut leading = vec![BigUint::from(1u8)];
    for row in &cells.rows {
        let in_row = leading.iter().zip(row).filter(|(_, usable)| **usable);
        leading.push(in_row.map(|(permanent, _)| permanent).sum());
    }
    assert!(agrees("frontier DP", &cells.shuffled(&mut random), (n, n), &leading[n..]));
}

/// These have the most cells, the widest counts and the fullest classes of any board.
#[test]
fn the_largest_sides_keep_every_bound() {
    let board = Grid::from_fn(4096, 4096, |row, column| row != column);
    let expected: Vec<BigUint> = (0..=4).map(|k| nearly_full(4096, 4096, 4096, k)).collect();
    let counts = count_by("closed form", &board, (0, 4), &Settings::default());
    assert_eq!(counts.unwrap().unwrap(), expected);

    let (cells, expected) = nearly_full_board(4096, 9, 2);
    for method in ["Glynn's formula", "Ryser's formula", "frontier DP", "complement"] {
        assert!(agrees_on_all(method, &cells, &expected), "{method}");
    }
}

fn nearly_full_board(m: usize, n: usize, holes: usize) -> (Cells, Vec<BigUint>) {
    let cells = Cells::new(m, n, |row, column| row != column || row >= holes);
    (cells, (0..=n).map(|k| nearly_full(m, n, holes, k)).collect())
}

/// The counts pass 16 bits at n = 7, 32 at 12, 53 at 17 and 64 at 19. The permanent passes 64 at
/// 21.
#[test]
fn nearly_full_squares_on_either_side_of_each_width() {
    for n in [6, 7, 8, 9, 11, 12, 13, 16, 17, 18, 19, 20, 21] {
        for holes in [0, 2] {
            let (cells, expected) = nearly_full_board(n, n, holes);
            assert!(agrees_on_one("sieved permanent", &cells, n, &expected));
            assert!(agrees_on_all("complement", &cells, &expected));
            assert_eq!(agrees_on_all("Ferrers recurrence", &cells, &expected), holes == 0);
            assert_eq!(agrees_on_all("subset DP", &cells, &expected), n <= 12);
            compare_quick_methods(&cells, (n, n), &expected);
            assert!(n > 19 || agrees_on_all("Glynn's formula", &cells, &expected));
            assert!(n > 17 || agrees_on_all("Ryser's formula", &cells, &expected));
            assert!(n > 17 || agrees_on_all("frontier DP", &cells, &expected));
        }
    }
}

/// The counts pass 64 bits at 260 rows, and the frontier's bound passes 64 and 128 on the way.
#[test]
fn nearly_full_rectangles_on_either_side_of_each_width() {
    for (m, n) in [(20, 8), (21, 8), (255, 8), (259, 8), (260, 8), (1024, 12), (1024, 13)] {
        let (cells, expected) = nearly_full_board(m, n, 2);
        for method in ["Glynn's formula", "Ryser's formula", "frontier DP", "complement"] {
            assert!(agrees_on_all(method, &cells, &expected), "{method} {m}x{n}");
        }
    }
    let (cells, expected) = nearly_full_board(130, 66, 2);
    assert!(agrees("closed form", &cells, (0, 4), &expected[..=4]));
    assert!(agrees("Ryser's formula", &cells, (0, 3), &expected[..=3]));
}

/// The permanent takes two words up to a side of 34, and four above it.
#[test]
fn nearly_full_permanents_on_either_side_of_two_words() {
    for n in [34, 35] {
        let (cells, expected) = nearly_full_board(n, n, 2);
        let counts = count_by(
            "sieved permanent",
            &cells.grid(),
            (n, n),
            &Settings { threads: 2, ..Settings::default() },
        );
        assert_eq!(counts.unwrap().unwrap(), expected[n..]);
    }
}

#[test]
fn threads_change_no_count() {
    let board = Cells::random(26, 26, 50, &mut Random(4)).grid();
    let smaller = Cells::random(20, 20, 50, &mut Random(4)).grid();
    for (method, board, window) in [
        ("Glynn's formula", &smaller, (0, 20)),
        ("Ryser's formula", &board, (6, 6)),
        ("sieved permanent", &board, (26, 26)),
    ] {
        let [one, three, all] = [1, 3, 0].map(|threads| {
            count_by(method, board, window, &Settings { threads, ..Settings::default() })
                .unwrap()
                .unwrap()
        });
        assert!(one == three && one == all, "{method}");
    }
}
