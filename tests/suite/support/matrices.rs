//! Matrices of integers, and their expected rook numbers.

use std::collections::BTreeMap;

use chess_count::{Integer, WeightedBoard};
use chess_count_engine::arch::Isa;
use chess_count_engine::matrix::Weights;
use chess_count_engine::meter::Meter;
use chess_count_engine::settings::Settings;
use num_bigint::BigInt;

use super::cells::Random;
use super::plans::{force_weighted, method_names};

pub type Matrix = Vec<Vec<BigInt>>;

pub fn matrix(m: usize, n: usize, mut weight: impl FnMut(usize, usize) -> BigInt) -> Matrix {
    (0..m).map(|row| (0..n).map(|column| weight(row, column)).collect()).collect()
}

/// Returns an integer from −2^(bits − 1) up to 2^(bits − 1).
pub fn signed(bits: usize, random: &mut Random) -> BigInt {
    (0..bits).fold(BigInt::ZERO, |high, _| 2 * high + random.below(2))
        - (BigInt::from(1) << (bits - 1))
}

pub fn board(matrix: &Matrix) -> WeightedBoard {
    let weight =
        |row: usize, column: usize| matrix[row][column].to_string().parse::<Integer>().unwrap();
    WeightedBoard::from_fn(matrix.len(), matrix[0].len(), weight).unwrap()
}

pub fn big(number: &Integer) -> BigInt {
    BigInt::from_signed_bytes_le(&number.to_le_bytes())
}

/// The weighted rook polynomial, by visiting every placement.
pub fn brute_force(matrix: &Matrix) -> Vec<BigInt> {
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
pub fn by_map(matrix: &Matrix) -> Vec<BigInt> {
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
pub fn check(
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
