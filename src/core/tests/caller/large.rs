//! A `no_std` caller that asserts the largest boards, and allows no lint.

#![no_std]

use rooks::{ConstBoard, const_assert_count, count};

/// C(m, k)·C(n, k)·k!
pub const fn full(m: usize, n: usize, k: usize) -> u64 {
    if k == 0 { 1 } else { full(m - 1, n - 1, k - 1) * (m * n) as u64 / k as u64 }
}

const _: () = {
let numbers: [u64; 17] = ConstBoard::full(16, 16).rook_polynomial();
let mut k: usize = 0;
    while k <= 16 {
        assert!(numbers[k] == full(16, 16, k));
        k += 1;
    }
};

pub const fn menage(n: usize) -> ConstBoard {
let mut board = ConstBoard::full(n, n);
let mut i = 0;
    while i < n {
        board = board.with(i, i, false).with(i, (i + 1) % n, false);
        i += 1;
    }
    board
}

// OEIS A000179.
const_assert_count!(menage(16), 16, 2_649_391_469_058);
const_assert_count!(ConstBoard::from_rows(&["################"; 5]), 5, full(5, 16, 5));

const _: () = {
    let Ok(rows) = core::str::from_utf8(&[b'#'; 144]) else { unreachable!() };
    let mut k = 0;
    while k <= 12 {
        assert!(count(rows, 12, k) == full(12, 12, k));
        k += 1;
    }
};
