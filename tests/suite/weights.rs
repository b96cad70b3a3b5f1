//! Weighted counts, by each method and through the planner.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use chess_count::{BoardError, Integer, Options, WeightedBoard};
use chess_count_engine::arch::Isa;
use chess_count_engine::matrix::Weights;
use chess_count_engine::meter::Meter;
use chess_count_engine::settings::Settings;
use num_bigint::BigInt;
use proptest::prelude::*;

use crate::support::cells::Random;
use crate::support::oracle::full;
use crate::support::plans::{force_weighted, method_names};
use crate::support::seeded;

type Matrix = Vec<Vec<BigInt>>;

fn matrix(m: usize, n: usize, mut weight: impl FnMut(usize, usize) -> BigInt) -> Matrix {
    (0..m).map(|row| (0..n).map(|column| weight(row, column)).collect()).collect()
}

/// Returns an integer from −2^(bits − 1) up to 2^(bits − 1).
fn signed(bits: usize, random: &mut Random) -> BigInt {
    (0..bits).fold(BigInt::ZERO, |high, _| 2 * high + random.below(2))
        - (BigInt::from(1) << (bits - 1))
}

fn board(matrix: &Matrix) -> WeightedBoard {
    let weight =
        |row: usize, column: usize| matrix[row][column].to_string().parse::<Integer>().unwrap();
    WeightedBoard::from_fn(matrix.len(), matrix[0].len(), weight).unwrap()
}

fn big(number: &Integer) -> BigInt {
    BigInt::from_signed_bytes_le(&number.to_le_bytes())
}

/// The weighted rook polynomial, by visiting every placement.
fn brute_force(matrix: &Matrix) -> Vec<BigInt> {
    fn visit(rows: &[Vec<BigInt>], taken: u32, product: BigInt, numbers: &mut [BigInt]) {
        let Some((row, rest)) = rows.split_first() else {
            return numbers[taken.count_ones() as usize] += product;
        };
        for (column, weight) in
            row.iter().enumerate().filter(|(column, _)| taken >> column & 1 == 0)
        {
            visit(rest, taken | 1 << column, &product * weight, numbers);
        }
        visit(rest, taken, product, numbers);
    }
    let mut numbers = vec![BigInt::ZERO; matrix.len().min(matrix[0].len()) + 1];
    visit(matrix, 0, 1.into(), &mut numbers);
    numbers
}

/// The same for a larger matrix, with a map from the taken columns that later rows can still reach.
fn by_map(matrix: &Matrix) -> Vec<BigInt> {
    let columns = 0..matrix[0].len();
    let mut ways = BTreeMap::from([((0, 0u128), BigInt::from(1))]);
    for (index, row) in matrix.iter().enumerate() {
        let is_needed =
            |&column: &usize| matrix[index + 1..].iter().any(|row| row[column] != BigInt::ZERO);
        let needed: u128 = columns.clone().filter(is_needed).map(|column| 1 << column).sum();
        for ((rooks, taken), sum) in std::mem::take(&mut ways) {
            for column in columns
                .clone()
                .filter(|&column| taken >> column & 1 == 0 && row[column] != BigInt::ZERO)
            {
                *ways.entry((rooks + 1, (taken | 1 << column) & needed)).or_default() +=
                    &sum * &row[column];
            }
            *ways.entry((rooks, taken & needed)).or_default() += sum;
        }
    }
    (0..=matrix.len().min(columns.end)).map(|k| ways.remove(&(k, 0)).unwrap_or_default()).collect()
}

/// Compares the planner and each method, on each instruction set, with the expected polynomial.
/// Returns the methods that applied.
#[track_caller]
fn check(
    matrix: &Matrix,
    expected: &[BigInt],
    ks: impl Iterator<Item = usize>,
) -> Vec<&'static str> {
    let board = board(matrix);
    assert_eq!(board.rook_polynomial().unwrap().iter().map(big).collect::<Vec<_>>(), expected);
    let weights =
        Weights::from_fn(board.rows(), board.columns(), &mut |i, j| matrix[i][j].clone()).unwrap();
    let mut applied = Vec::new();
    for (low, high) in ks.map(|k| (k, k)).chain([(0, expected.len() - 1)]) {
        assert_eq!(big(&board.rook_number(high).unwrap()), expected[high]);
        for method in method_names() {
            let Some(plan) = force_weighted(method, &weights, (low, high)) else { continue };
            for isa in Isa::available() {
                let numbers =
                    plan.run(&Meter::new(&Settings { isa, ..Settings::default() })).unwrap();
                assert_eq!(
                    numbers,
                    expected[low..=high],
                    "{method} {isa:?} {low} {high} {matrix:?}"
                );
            }
            applied.push(method);
        }
    }
    applied
}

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
fn integers_are_read_as_the_primitive_ones_are() {
    for text in ["0", "-0", "+7", "-12", "007", "", "-", "1_0", "1.0", " 1", "--1", "+-1"] {
        assert_eq!(text.parse::<Integer>(), text.parse::<i64>().map(Integer::from), "{text:?}");
    }
    assert_eq!([-7, -5, 7].map(|number| Integer::from(number).rem_euclid(5)), [3, 0, 2]);
}
