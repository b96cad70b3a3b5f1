//! Each vector kernel that the processor has, against the const DP.

use chess_count::count;
use chess_count::internal::{Isa, SmallBoard};

use crate::support::cells::{Cells, Random};

fn compare(cells: &Cells) {
    let (n, text) = (cells.columns, cells.text());
    let mut board = SmallBoard::new(n);
    for (row, column) in (0..n * n).map(|cell| (cell / n, cell % n)) {
        if cells.rows[row][column] {
            board.set(row, column);
        }
    }
    for k in 0..=n + 1 {
        let expected = count(&text, n, k);
        for isa in Isa::available() {
            assert_eq!(u64::from(board.count(k, isa)), expected, "{isa:?}, k = {k}\n{text}");
        }
    }
}

#[test]
fn random_boards() {
    let mut random = Random(2);
    for round in 0..9000 {
        compare(&Cells::random(round % 9, round % 9, 10 + random.below(91), &mut random));
    }
}

/// These come closest to the limit of a byte.
#[test]
fn boards_with_at_most_two_holes() {
    for n in 1..=8 {
        for holes in (0..=n * n).flat_map(|first| (0..=first).map(move |second| [first, second])) {
            compare(&Cells::new(n, n, |row, column| !holes.contains(&(row * n + column))));
        }
    }
}
