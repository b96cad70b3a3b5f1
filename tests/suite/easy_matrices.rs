//! Matrices that have a formula: a constant plus a sparse matrix, common factors, rank one, and few
//! rooks.

use std::cell::Cell;
use std::ops::ControlFlow;

use chess_count::{BoardError, Options, WeightedBoard};
use num_bigint::BigInt;

use crate::support::cells::Random;
use crate::support::matrices::{Matrix, big, board, brute_force, by_map, check, matrix, signed};
use crate::support::oracle::{choose, factorial, full, nearly_full};
use crate::support::process::program;

fn non_zero(bits: usize, random: &mut Random) -> BigInt {
    let number = signed(bits, random);
    if number == BigInt::ZERO { 1.into() } else { number }
}

fn shuffled(original: &Matrix) -> Matrix {
    let mut random = Random(1);
    let (rows, columns) = (random.order(original.len()), random.order(original[0].len()));
    matrix(rows.len(), columns.len(), |i, j| original[rows[i]][columns[j]].clone())
}

/// Compares every method with brute force for every k, on matrices of each shape. `method` must
/// apply to most of them.
fn check_small(method: &str, make: impl Fn(usize, usize, usize, &mut Random) -> Matrix) {
    let mut random = Random(37);
    let mut applied = 0;
    for (m, n) in [(1, 4), (2, 2), (3, 6), (4, 4), (5, 5), (6, 4), (6, 6)] {
        for bits in [2, 2, 5, 70] {
            let matrix = make(m, n, bits, &mut random);
            let methods = check(&matrix, &brute_force(&matrix), 0..=m.min(n));
            applied += usize::from(methods.contains(&method));
        }
    }
    assert!(applied >= 20, "{method} applied to {applied} of 28");
}

#[test]
fn a_constant_plus_a_sparse_matrix_agrees_with_brute_force() {
    check_small("complement", |m, n, bits, random| {
        let constant = non_zero(bits, random);
        matrix(m, n, |_, _| match random.below(10) {
            0 => BigInt::ZERO,
            1 => -&constant,
            2 => signed(bits, random),
            _ => constant.clone(),
        })
    });
}

#[test]
fn common_factors_agree_with_brute_force() {
    check_small("common factors", |m, n, bits, random| {
        let factor = 12 * non_zero(bits, random);
        matrix(m, n, |_, _| &factor * signed(2, random))
    });
    check_small("common factors", |m, n, bits, random| {
        let factors = matrix(2, 6, |_, _| 8 * non_zero(bits, random));
        matrix(m, n, |i, j| &factors[0][i] * &factors[1][j] * signed(2, random))
    });
}

#[test]
fn rank_one_agrees_with_brute_force() {
    let rank_one = |m, n, bits, random: &mut Random| {
        let factors = matrix(2, 6, |_, _| non_zero(bits, random));
        matrix(m, n, |i, j| &factors[0][i] * &factors[1][j])
    };
    check_small("rank one", rank_one);
    for cell in 0..16 {
        let mut almost = rank_one(4, 4, 5, &mut Random(cell as u64));
        almost[cell / 4][cell % 4] *= -1;
        assert!(!check(&almost, &brute_force(&almost), 0..=4).contains(&"rank one"));
    }
}

#[test]
fn few_rooks_agree_with_brute_force() {
    check_small("closed form with weights", |m, n, bits, random| {
        matrix(m, n, |_, _| signed(bits, random))
    });
}

/// The polynomial of a constant plus a diagonal, by choosing which rooks take the diagonal's share.
fn constant_plus_diagonal(constant: i64, diagonal: &[i64]) -> Vec<BigInt> {
    let n = diagonal.len();
    let on_diagonal = by_map(&matrix(n, n, |i, j| BigInt::from(diagonal[i] * i64::from(i == j))));
    let term = |k: usize, j: usize| {
        let power = BigInt::from(constant).pow((k - j) as u32);
        &on_diagonal[j] * power * BigInt::from(full(n - j, n - j, k - j))
    };
    (0..=n).map(|k| (0..=k).map(|j| term(k, j)).sum()).collect()
}

/// Checks the polynomial, the permanent and a middle k, alone and beside another part.
#[track_caller]
fn check_large(matrix_alone: &Matrix, expected: &[BigInt]) {
    let n = matrix_alone.len();
    let with_part = matrix(n + 1, n + 2, |i, j| match (i < n, j < n) {
        (true, true) => matrix_alone[i][j].clone(),
        (false, false) => BigInt::from(-3 - (j - n) as i64),
        _ => BigInt::ZERO,
    });
    // The other part has the polynomial 1 − 7x.
    let at = |k: usize| expected.get(k).cloned().unwrap_or_default();
    let product = Vec::from_iter((0..n + 2).map(|k| at(k) - 7 * at(k.wrapping_sub(1))));
    for (matrix, expected) in [(matrix_alone, expected), (&with_part, &product)] {
        let board = board(&shuffled(matrix));
        assert_eq!(Vec::from_iter(board.rook_polynomial().unwrap().iter().map(big)), expected);
        for k in [n / 2, matrix.len()] {
            assert_eq!(big(&board.rook_number(k).unwrap()), expected[k]);
        }
    }
}

#[test]
fn large_matrices_that_are_nearly_constant_are_counted() {
    let twice = |k: usize| BigInt::from(nearly_full(70, 70, 70, k)) << k;
    let no_diagonal = matrix(70, 70, |i, j| BigInt::from(2 * u8::from(i != j)));
    check_large(&no_diagonal, &Vec::from_iter((0..=70).map(twice)));

    let squares = Vec::from_iter((1..=60).map(|i| i * i - 1));
    for (constant, diagonal) in [(1, vec![1; 90]), (1, squares.clone()), (-5, squares)] {
        let n = diagonal.len();
        let matrix = matrix(n, n, |i, j| (constant + diagonal[i] * i64::from(i == j)).into());
        check_large(&matrix, &constant_plus_diagonal(constant, &diagonal));
    }
}

#[test]
fn a_large_signed_matrix_of_rank_one_is_counted() {
    // Half of the u_i are 2 and half are −2, so Π (1 + u_i·x) = (1 − 4x²)^25. All the v_j but the
    // first are 3.
    let weight = |i: usize, j: usize| [2, -2][i % 2] * if j == 0 { -7 } else { 3 };
    let expected = |k: usize| {
        let of_rows = BigInt::from(choose(25, k / 2)) * BigInt::from(-4).pow(k as u32 / 2);
        let threes = |k: usize| BigInt::from(choose(49, k)) * BigInt::from(3).pow(k as u32);
        let of_columns = if k == 0 { 1.into() } else { threes(k) - 7 * threes(k - 1) };
        of_rows * of_columns * BigInt::from(factorial(k)) * u8::from(k.is_multiple_of(2))
    };
    let expected = Vec::from_iter((0..=50).map(expected));
    check_large(&matrix(50, 50, |i, j| weight(i, j).into()), &expected);
}

#[test]
fn factors_of_lines_leave_a_board_that_is_easy_without_weights() {
    let weight = |i: usize, j: usize| BigInt::from((i + 1) * (j + 2) * usize::from(i != j));
    let expected = nearly_full(60, 60, 60, 60) * factorial(60) * factorial(61);
    let permanent = board(&shuffled(&matrix(60, 60, weight))).rook_number(60).unwrap();
    assert_eq!(big(&permanent), expected.into());
}

#[test]
fn scaled_lines_do_not_hide_a_constant_plus_a_diagonal() {
    let (n, mut random) = (60, Random(43));
    let alternating = Vec::from_iter((0..n).map(|i| [1, -1][i % 2]));
    let doubling = Vec::from_iter((0..n).map(|i| [1, 2][i % 2]));
    let mut digits =
        || Vec::from_iter((0..n).map(|_| [1, -1][random.below(2)] * (1 + random.below(9) as i64)));
    for (constant, diagonal, of_rows, of_columns) in [
        (1, vec![-1; n], alternating, vec![1; n]),
        (5, vec![1; n], doubling, vec![1; n]),
        (6, digits(), digits(), digits()),
        (-4, digits(), vec![1; n], digits()),
    ] {
        let weight = |i: usize, j: usize| {
            of_rows[i] * of_columns[j] * (constant + diagonal[i] * i64::from(i == j))
        };
        let scale: BigInt = of_rows.iter().chain(&of_columns).product();
        let expected = &constant_plus_diagonal(constant, &diagonal)[n] * scale;
        let original = matrix(n, n, |i, j| weight(i, j).into());
        for matrix in [shuffled(&original), matrix(n, n, |i, j| weight(j, i).into()), original] {
            assert_eq!(big(&board(&matrix).rook_number(n).unwrap()), expected);
        }
    }
}

#[test]
fn a_scaled_constant_with_exceptions_agrees_with_brute_force() {
    let mut random = Random(44);
    for round in 0..60 {
        let factors = matrix(2, 7, |_, _| non_zero(4, &mut random));
        // In some, an exception is no multiple of its lines' factors.
        let matrix = matrix(7, 7 - round % 2, |i, j| match random.below(12) {
            0 => {
                &factors[0][i] * &factors[1][j] * signed(3, &mut random) + u8::from(round % 3 == 0)
            }
            _ => &factors[0][i] * &factors[1][j] * 6,
        });
        let k = matrix[0].len();
        let methods = check(&matrix, &brute_force(&matrix), k..=k);
        assert!(methods.contains(&"common factors") || round % 3 == 0);
    }
}

#[test]
fn three_rooks_on_a_large_matrix_agree_with_a_sum_over_its_kinds_of_line() {
    // Each line of a small matrix is repeated 100 times. Three rooks use at most three copies.
    let mut random = Random(4);
    let small = matrix(3, 3, |_, _| signed(8, &mut random));
    let board = board(&shuffled(&matrix(300, 300, |i, j| small[i % 3][j % 3].clone())));
    let kinds = |choice: usize| [choice % 3, choice / 3 % 3, choice / 9];
    let copies = |[a, b, c]: [usize; 3]| {
        100 * (100 - usize::from(b == a)) * (100 - usize::from(c == a) - usize::from(c == b))
    };
    let mut ordered = BigInt::ZERO;
    for (rows, columns) in (0..27 * 27).map(|choice| (kinds(choice / 27), kinds(choice % 27))) {
        let product: BigInt = (0..3).map(|rook| &small[rows[rook]][columns[rook]]).product();
        ordered += product * copies(rows) * copies(columns);
    }
    assert_eq!(big(&board.rook_number(3).unwrap()), ordered / 6);
}

#[test]
fn the_modulus_applies_to_an_easy_matrix() {
    let row = |i: usize| Vec::from_iter((0..41).map(|j| if i == j { "3" } else { "-2" })).join(" ");
    let text = Vec::from_iter((0..41).map(row)).join("\n");
    let residue = |number: &BigInt| number.modpow(&1.into(), &1009.into()).to_string();
    let expected = Vec::from_iter(constant_plus_diagonal(-2, &[5; 41]).iter().map(residue));
    let output = program(&["poly", "--weights", "--mod", "1009"], &text).output();
    assert_eq!(output, expected.join(" ") + "\n");
}

/// Copying the weights takes most of the planning here. Each report stands for a few million steps.
#[test]
fn a_large_nearly_constant_matrix_can_be_cancelled_while_it_is_planned() {
    let board = WeightedBoard::from_fn(1500, 1500, |i, j| 5 + usize::from(i == j) * i).unwrap();
    let reports_before_counting = Cell::new(0);
    let report = |fraction: f64| {
        reports_before_counting.set(reports_before_counting.get() + 1);
        if fraction > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let result = board.rook_number_with(1500, &Options::new().progress(&report));
    assert_eq!(result, Err(BoardError::Cancelled));
    assert!(reports_before_counting.get() > 35, "{reports_before_counting:?}");
}
