//! Every weighted method ends with exit code 3, and never aborts, whatever the memory limit.

use std::fmt::Display;
use std::process::Command;

use num_bigint::BigInt;

use crate::support::cells::{Cells, Random};
use crate::support::matrices::signed;
use crate::support::process::{PROGRAM, run};

fn text<T: Display>(m: usize, n: usize, mut weight: impl FnMut(usize, usize) -> T) -> String {
    let row = |i: usize| Vec::from_iter((0..n).map(|j| weight(i, j).to_string())).join(" ") + "\n";
    (0..m).map(row).collect()
}

fn within(kibibytes: usize, arguments: &str, input: &str) -> (Option<i32>, String) {
    let script = format!("ulimit -v {kibibytes}; exec \"$0\" {arguments}");
    let outcome = run(Command::new("sh").args(["-c", &script, PROGRAM]), input);
    (outcome.status.code(), outcome.err)
}

/// Raises the limit from the least at which the program starts, until it is enough. Returns what
/// `--verbose` then said.
fn sweep(command: &str, input: &str) -> String {
    let starts = |&kibibytes: &usize| within(kibibytes, "count", "#").0 == Some(0);
    let mut limit = (4000..).step_by(500).find(starts).unwrap() + 1000;
    loop {
        let (code, said) = within(limit, &format!("{command} --weights --verbose"), input);
        assert!(matches!(code, Some(0 | 3)), "{command} within {limit} KiB: {said}");
        if !said.contains("not enough memory") {
            return said;
        }
        limit += limit / 16;
    }
}

#[track_caller]
fn assert_sweeps(method: &str, command: &str, input: &str) {
    let said = sweep(command, input);
    assert!(said.contains(method), "{said}");
}

#[test]
fn formulas_never_abort() {
    let mut random = Random(1);
    let mut digit = || 1 + random.below(9) as i64;
    let factors = Vec::from_iter((0..800).map(|_| digit()));
    let constant = BigInt::from(1) << 63;
    assert_sweeps(
        "complement",
        "count",
        &text(300, 300, |i, j| &constant + i * usize::from(i == j)),
    );
    let scaled = |i: usize, j: usize| factors[i] * factors[400 + j] * (5 + i64::from(i == j));
    assert_sweeps("common factors", "count", &text(300, 300, scaled));
    assert_sweeps("closed form", "count -k3", &text(300, 300, |_, _| digit()));

    let large = Vec::from_iter((0..500).map(|_| 2 * signed(100, &mut random) + 1));
    assert_sweeps("rank one", "poly", &text(250, 250, |i, j| &large[i] * &large[250 + j]));
}

#[test]
fn modular_methods_never_abort() {
    let mut random = Random(2);
    let mut weight = |bits: usize| 2 * signed(bits, &mut random) + 1;
    assert_sweeps("permanent modulo", "count", &text(13, 13, |_, _| weight(3000)));
    assert_sweeps("Glynn's formula modulo", "poly", &text(2000, 8, |_, _| weight(30)));
    assert_sweeps("Ryser's formula modulo", "count -k4", &text(1000, 24, |_, _| weight(3)));
    let mut in_band = |i: usize, j: usize| if i.abs_diff(j) <= 1 { weight(60) } else { 0.into() };
    assert_sweeps("frontier DP", "poly", &text(150, 150, &mut in_band));

    let dominoes = Cells::dominoes(36, 36, |_, _| true);
    let on_cells = |i: usize, j: usize| (2 + (i + j) % 7) * usize::from(dominoes.rows[i][j]);
    assert_sweeps("planar determinant", "count", &text(648, 648, on_cells));
}

#[test]
fn a_refusal_never_aborts() {
    let mut random = Random(3);
    assert_sweeps("the work limit", "count", &text(350, 350, |_, _| 1 + random.below(99)));
}
