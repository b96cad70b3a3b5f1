//! Weighted counts, by each method and through the planner.

use std::cell::Cell;
use std::ops::ControlFlow;

use chess_count::{BoardError, Options, WeightedBoard};
use num_bigint::BigInt;
use proptest::prelude::*;

use crate::support::cells::Random;
use crate::support::matrices::{big, board, brute_force, by_map, check, matrix, signed};
use crate::support::oracle::full;
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn weighted_methods_agree_with_brute_force(
        m in 1..=7usize, n in 1..=7usize, is_square: bool, percent in 20..=130usize, seed: u64,
        bits in prop::sample::select(vec![2, 4, 16, 43, 44, 64, 200]),
    ) {
        let (mut random, (m, n)) = (Random(seed), if is_square { (7, 7) } else { (m, n) });
        let matrix = matrix(m, n, |_, _| signed(bits, &mut random) * u8::from(random.below(100) < percent));
        check(&matrix, &brute_force(&matrix), 0..=m.min(n));
    }
}

#[test]
fn weighted_methods_agree_on_several_chunks() {
    for (m, n, bits) in [(14, 14, 3), (11, 11, 70), (9, 13, 9), (30, 8, 2)] {
        let mut random = Random(28);
        let matrix = matrix(m, n, |_, _| signed(bits, &mut random));
        assert!(check(&matrix, &by_map(&matrix), [3, m.min(n)].into_iter()).len() >= 9);
    }
}

/// Equal weights of one sign come as close to the bound as any do.
#[test]
fn equal_extreme_weights_reach_no_bound() {
    let mut weights: Vec<BigInt> =
        vec![i64::MIN.into(), i64::MAX.into(), (-1).into(), 15.into(), 18.into()];
    // Half of the first prime has the largest centred residue.
    weights.extend([(1i64 << 42) - 1, 1 << 42, (1 << 43) - 9, (1 << 44) - 17].map(BigInt::from));
    for weight in weights {
        for (m, n) in [(1, 1), (2, 9), (7, 7), (10, 10)] {
            let expected: Vec<BigInt> =
                (0..=m).map(|k| BigInt::from(full(m, n, k)) * weight.pow(k as u32)).collect();
            let applied = check(&matrix(m, n, |_, _| weight.clone()), &expected, 0..=m);
            assert_eq!(applied.contains(&"permanent modulo primes"), m >= 7);
        }
    }
    // A diagonal's permanent equals the bound, so this crosses each number of primes.
    for bits in 1..=45 {
        let weight: BigInt = 1 - (BigInt::from(1) << bits);
        let diagonal = matrix(7, 7, |row, column| &weight * u8::from(row == column));
        check(&diagonal, &by_map(&diagonal), 7..=7);
    }
}

#[test]
fn weights_may_cancel_to_zero() {
    // Swapping the first two columns negates the first row and changes nothing else.
    let mut random = Random(3);
    let mut matrix = matrix(8, 8, |row, _| signed(100, &mut random) * u8::from(row > 0));
    matrix.iter_mut().for_each(|row| row[1] = row[0].clone());
    (matrix[0][0], matrix[0][1]) = (5.into(), (-5).into());
    let expected = by_map(&matrix);
    assert_eq!(expected[8], BigInt::ZERO);
    check(&matrix, &expected, 0..=8);
}

#[test]
fn sparse_and_wide_matrices_with_weights_are_counted() {
    let mut random = Random(5);
    let band = matrix(100, 100, |row, column| {
        signed(12, &mut random) * u8::from(row.abs_diff(column) <= 2)
    });
    let blocks = matrix(40, 42, |row, column| match row / 8 == column / 8 {
        true if row >= 8 => signed(5, &mut random),
        is_inside => u8::from(is_inside).into(),
    });
    for matrix in [band, blocks] {
        let (board, expected) = (board(&matrix), by_map(&matrix));
        assert_eq!(board.rook_polynomial().unwrap().iter().map(big).collect::<Vec<_>>(), expected);
        assert_eq!(big(&board.rook_number(matrix.len()).unwrap()), expected[matrix.len()]);
    }

    // If the weights are u_i·v_j, then r_2 = 2·e_2(u)·e_2(v).
    let wide = WeightedBoard::from_fn(150, 150, |row, column| (row + 1) * (column + 1)).unwrap();
    let pairs: i64 = (1..=150).flat_map(|i| (1..i).map(move |j| i * j)).sum();
    assert_eq!(wide.rook_number(2).unwrap(), 2 * pairs * pairs);
}

#[test]
fn the_size_of_the_weights_is_part_of_the_estimate() {
    let cancel = |_: f64| ControlFlow::Break(());
    let count = |bits: usize| {
        let mut random = Random(1);
        board(&matrix(32, 32, |_, _| signed(bits, &mut random)))
            .rook_number_with(32, &Options::new().progress(&cancel))
    };
    assert_eq!(count(4), Err(BoardError::Cancelled));
    assert!(matches!(count(2000), Err(BoardError::TooMuchWork { .. })));
    let huge = WeightedBoard::from_fn(300, 300, |row, column| row * column % 11 + row % 7).unwrap();
    assert!(matches!(huge.rook_polynomial(), Err(BoardError::TooMuchWork { .. })));
}

#[test]
fn threads_and_progress_do_not_change_a_weighted_count() {
    let (mut random, latest) = (Random(9), Cell::new(0.0));
    let board = board(&matrix(22, 22, |_, _| signed(10, &mut random)));
    let report = |fraction: f64| {
        assert!(fraction >= latest.replace(fraction));
        ControlFlow::Continue(())
    };
    assert_eq!(
        board.rook_number_with(22, &Options::new().threads(3).progress(&report)),
        board.rook_number(22)
    );
    assert!(latest.get() > 0.3);
}

#[test]
fn small_permanents_agree_with_a_map_for_weights_of_every_length() {
    let mut random = Random(37);
    for n in 1..=12 {
        for bits in (2..=65).filter(|bits| n <= 9 || bits % 3 == n % 3) {
            let mixed = matrix(n, n, |_, _| signed(bits, &mut random));
            // Rows of very different sizes need the digits at other points.
            let uneven = matrix(n, n, |row, _| signed([bits, 3, 64][row % 3], &mut random));
            for matrix in [mixed, uneven] {
                let permanent = board(&matrix).rook_number(n).unwrap();
                assert_eq!(big(&permanent), by_map(&matrix)[n], "{matrix:?}");
            }
        }
    }
}

#[test]
fn a_small_permanent_with_an_empty_line_is_zero() {
    let mut random = Random(38);
    for n in 2..=12 {
        for bits in [3, 30, 63] {
            let empty = random.below(n);
            let mut weight =
                |line| if line == empty { 0.into() } else { signed(bits, &mut random) };
            let with_row = matrix(n, n, |row, _| weight(row));
            let with_column = matrix(n, n, |_, column| weight(column));
            for matrix in [with_row, with_column] {
                assert_eq!(board(&matrix).rook_number(n).unwrap(), 0, "{matrix:?}");
            }
        }
    }
}

/// Equal weights reach the bounds that decide how many words are used.
#[test]
fn small_permanents_of_equal_weights_are_exact_at_every_bound() {
    for n in 1..=12usize {
        let powers = (1..=63).map(|bits| BigInt::from(1) << bits);
        let roots = (1..=12).map(|root| (BigInt::from(1) << 63u32).nth_root(root) / n);
        for size in powers.chain(roots) {
            for weight in [&size - 1, size.clone(), &size + 1, -&size, -size - 1] {
                let weight: BigInt = weight;
                let permanent = board(&matrix(n, n, |_, _| weight.clone())).rook_number(n).unwrap();
                assert_eq!(
                    big(&permanent),
                    BigInt::from(full(n, n, n)) * weight.pow(n as u32),
                    "{n} {weight}"
                );
            }
        }
    }
}
