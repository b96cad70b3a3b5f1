//! The order of the rows and columns does not decide whether a count is accepted.

use chess_count_engine::matrix::Weights;
use chess_count_engine::meter::Meter;
use chess_count_engine::plan::admitted;
use chess_count_engine::settings::Settings;
use chess_count_engine::task::Window;

use crate::support::cells::{Cells, Random};

const SIDE: usize = 72;
type Matrix = Vec<Vec<i64>>;

fn square(mut weight: impl FnMut(usize, usize) -> i64) -> Matrix {
    (0..SIDE).map(|i| (0..SIDE).map(|j| weight(i, j)).collect()).collect()
}

fn digit(random: &mut Random) -> i64 {
    [1, -1][random.below(2)] * (1 + random.below(9) as i64)
}

/// Returns a matrix with each structure that the README lists.
fn structured(random: &mut Random) -> Vec<(&'static str, Matrix)> {
    let dominoes = Cells::dominoes(12, 12, |_, _| true);
    let other_cell = random.order(SIDE);
    let digits = square(|_, _| digit(random));
    let is_sparse = |i: usize, j: usize| i == j || other_cell[i] == j;
    vec![
        ("sparse", square(|i, j| digits[i][j] * i64::from(is_sparse(i, j)))),
        ("banded", square(|i, j| digits[i][j] * i64::from(i.abs_diff(j) <= 3))),
        ("planar", square(|i, j| i64::from(dominoes.rows[i][j]))),
        ("staircase", square(|i, j| i64::from(j <= i + 9))),
        ("nearly full", square(|i, j| i64::from(!is_sparse(i, j)))),
        ("full but for blocks", square(|i, j| i64::from(i / 9 != j / 9))),
        ("nearly constant", square(|i, j| if is_sparse(i, j) { digits[i][j] } else { 6 })),
        ("constant but for a row", square(|i, j| if i == 0 || i == j { digits[i][j] } else { -2 })),
        ("repeated rows", square(|i, j| i64::from(digits[i % 3][j] > -4))),
        ("repeated rows of weights", square(|i, j| digits[i % 3][j])),
        ("rank one", square(|i, j| digits[0][i] * digits[1][j])),
    ]
}

fn is_accepted(matrix: &Matrix, window: Window) -> bool {
    let weights = Weights::from_fn(SIDE, SIDE, &mut |i, j| matrix[i][j].into()).unwrap();
    admitted(weights.pattern(), Some(&weights), window, &Meter::new(&Settings::default())).is_ok()
}

/// Returns whether each of some orders of the matrix is accepted. Every other one is transposed.
fn outcomes(matrix: &Matrix, window: Window, random: &mut Random) -> Vec<bool> {
    let mut outcomes = vec![is_accepted(matrix, window)];
    for round in 0..4 {
        let (rows, columns) = (random.order(SIDE), random.order(SIDE));
        let shuffled = square(|i, j| match round % 2 {
            0 => matrix[rows[i]][columns[j]],
            _ => matrix[rows[j]][columns[i]],
        });
        outcomes.push(is_accepted(&shuffled, window));
    }
    outcomes
}

#[test]
fn structured_matrices_are_accepted_in_any_order() {
    let mut random = Random(43);
    for (name, matrix) in structured(&mut random) {
        for window in [Window::only(SIDE), Window::up_to(SIDE)] {
            assert_eq!(outcomes(&matrix, window, &mut random), [true; 5], "{name}, {window:?}");
        }
    }
}

#[test]
fn scaled_permanents_are_accepted_in_any_order_or_in_none() {
    let mut random = Random(44);
    for (name, matrix) in structured(&mut random) {
        for only_signs in [true, false] {
            let factors =
                square(
                    |_, _| {
                        if only_signs { digit(&mut random).signum() } else { digit(&mut random) }
                    },
                );
            let scaled = square(|i, j| factors[0][i] * factors[1][j] * matrix[i][j]);
            let outcomes = outcomes(&scaled, Window::only(SIDE), &mut random);
            // Large factors may hide repeated rows, or a staircase.
            let may_be_hidden =
                !only_signs && (name.starts_with("repeated") || name == "staircase");
            assert_eq!(outcomes, [outcomes[0] || !may_be_hidden; 5], "{name}, {only_signs}");
        }
    }
}

#[test]
fn scaled_columns_do_not_hide_a_staircase() {
    let mut random = Random(45);
    let factors = square(|_, _| 1000 * digit(&mut random) + 1);
    let scaled = square(|i, j| factors[0][j] * i64::from(j <= i + 9));
    assert_eq!(outcomes(&scaled, Window::only(SIDE), &mut random), [true; 5]);
}
