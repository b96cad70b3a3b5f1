//! Values from the OEIS and from closed forms.

use chess_count::{Board, Count};
use num_bigint::BigUint;

use crate::support::cells::{Cells, Random};
use crate::support::oracle::{all_big, big, choose, full};

fn menage(n: usize) -> Cells {
    Cells::new(n, n, |row, column| column != row && column != (row + 1) % n)
}

fn shuffled(cells: &Cells) -> Board {
    cells.shuffled(&mut Random(3)).board()
}

#[test]
fn derangements_a000166() {
    let of = |n| shuffled(&Cells::new(n, n, |row, column| row != column)).rook_number(n).unwrap();
    let published = [1, 0, 1, 2, 9, 44, 265, 1854, 14833, 133496, 1334961, 14684570, 176214841];
    assert_eq!((0..=12).map(of).collect::<Vec<Count>>(), published);
    assert_eq!(of(20), 895_014_631_192_902_121);
    for n in [21, 35, 64, 65, 300] {
        assert_eq!(big(&of(n)), (big(&of(n - 1)) + big(&of(n - 2))) * (n - 1));
    }
}

#[test]
fn menage_numbers_a000179() {
    let of = |n| shuffled(&menage(n)).rook_number(n).unwrap();
    let published = [1, 2, 13, 80, 579, 4738, 43387, 439792, 4890741, 59216642, 775596313];
    assert_eq!((3..=13).map(of).collect::<Vec<Count>>(), published);

    // Touchard's formula.
    let n = 200;
    let term = |j| choose(2 * n - j, j) * (2 * n) / (2 * n - j) * full(n - j, n - j, n - j);
    let sum = |first| (first..=n).step_by(2).map(term).sum::<BigUint>();
    assert_eq!(big(&of(n)), sum(0) - sum(1));
}

#[test]
fn staircases_give_stirling_numbers_a008277() {
    let of = |n| shuffled(&Cells::new(n, n, |row, column| column < row)).rook_polynomial().unwrap();
    assert_eq!(of(10), [1, 45, 750, 5880, 22827, 42525, 34105, 9330, 511, 1, 0]);

    let mut stirling = vec![BigUint::from(1u8)];
    for n in 1..=150 {
        stirling.push(BigUint::ZERO);
        for k in (1..=n).rev() {
            stirling[k] = &stirling[k] * k + &stirling[k - 1];
        }
        stirling[0] = BigUint::ZERO;
    }
    stirling.reverse();
    assert_eq!(all_big(&of(150)), stirling);
}

#[test]
fn full_boards() {
    for (m, n) in [(0, 0), (0, 5), (1, 1024), (9, 9), (19, 19), (32, 32), (70, 33), (20, 1024)] {
        let expected: Vec<BigUint> = (0..=m.min(n)).map(|k| full(m, n, k)).collect();
        let board = Board::from_fn(m, n, |_, _| true).unwrap();
        assert_eq!(all_big(&board.rook_polynomial().unwrap()), expected, "{m}x{n}");
    }
    let largest = Board::from_fn(1024, 1024, |_, _| true).unwrap();
    assert_eq!(big(&largest.rook_number(1000).unwrap()), full(1024, 1024, 1000));
}

#[test]
fn domino_tilings_a004003() {
    for (side, tilings) in [(4, 36), (8, 12_988_816), (12, 53_060_477_521_960_000)] {
        let square = |index: usize, colour: usize| {
            let y = index / (side / 2);
            (2 * (index % (side / 2)) + (y + colour) % 2, y)
        };
        let n = side * side / 2;
        let cells = Cells::new(n, n, |black, white| {
            let (black, white) = (square(black, 0), square(white, 1));
            black.0.abs_diff(white.0) + black.1.abs_diff(white.1) == 1
        });
        assert_eq!(shuffled(&cells).rook_number(n).unwrap(), tilings);
    }
}

fn permanent(n: usize, usable: impl Fn(usize, usize) -> bool) -> Count {
    shuffled(&Cells::new(n, n, |row, column| usable(row + 1, column + 1))).rook_number(n).unwrap()
}

#[test]
fn coprime_permutations_a005326() {
    let of = |n| permanent(n, |i, j| (2..=i).all(|d| i % d != 0 || j % d != 0));
    let published = [1, 1, 3, 4, 28, 16, 256, 324, 3600, 3600, 129744, 63504];
    assert_eq!((1..=12).map(of).collect::<Vec<Count>>(), published);
    for (n, published) in [
        (39, "536232134065318935894365552640000"),
        (41, "274431790155416580402144584785920000"),
        (49, "1989208671980285257956064090726080876380160000"),
        (50, "1624208884300947165386503283648520781824000000"),
    ] {
        assert_eq!(of(n).to_string(), published);
    }
}

#[test]
fn divisor_permutations_a320843() {
    let of = |n| permanent(n, |i, j| i % j == 0 || j % i == 0);
    let published = [1, 2, 3, 8, 10, 36, 41, 132, 250, 700, 750, 4010, 4237, 10680, 24679, 87328];
    assert_eq!((1..=16).map(of).collect::<Vec<Count>>(), published);
    assert_eq!([24, 30, 34, 50].map(of), [60035322, 8892787136, 126536289568, 107833432035711440]);
}
