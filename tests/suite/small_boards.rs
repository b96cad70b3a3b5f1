//! Each vector kernel that the processor has, against the const DP.

use chess_count::{ConstBoard, count};
use chess_count_engine::arch::Isa;
use chess_count_engine::small::{self, BatchCounter, SmallBoard};

use crate::support::cells::{Cells, Random};

/// Counts every k of each board, alone and in runs of several lengths.
fn compare(boards: impl Iterator<Item = Cells>) {
    let mut cases = Vec::new();
    for cells in boards {
        let (n, text) = (cells.columns, cells.text());
        let mut board = SmallBoard::new(n);
        for (row, column) in (0..n * n).map(|cell| (cell / n, cell % n)) {
            if cells.rows[row][column] {
                board.insert(row, column);
            }
        }
        cases.extend((0..=n + 1).map(|k| ((board, k), count(&text, n, k) as u32)));
    }
    for isa in Isa::available() {
        for &((board, k), expected) in &cases {
            assert_eq!(board.count(k, isa), expected, "{isa:?}, k = {k}, {board:x?}");
        }
        let mut batch = BatchCounter::new(isa);
        for run in [1, 311, cases.len()].into_iter().flat_map(|length| cases.chunks(length)) {
            let (boards, expected): (Vec<_>, Vec<_>) = run.iter().copied().unzip();
            let mut boards = boards.into_iter();
            assert!(batch.count(|| boards.next()) == expected, "{isa:?}, from {:x?}", run[0]);
        }
    }
}

#[test]
fn random_boards() {
    let mut random = Random(2);
    compare((0..9000).map(|i| Cells::random(i % 9, i % 9, 10 + random.below(91), &mut random)));
}

/// These come closest to the limit of a byte.
#[test]
fn boards_with_at_most_two_holes() {
    for n in 1..=8 {
        let pairs = (0..=n * n).flat_map(|first| (0..=first).map(move |second| [first, second]));
        compare(pairs.map(|holes| Cells::new(n, n, |i, j| !holes.contains(&(i * n + j)))));
    }
}

#[test]
fn sides_9_to_12_on_every_instruction_set() {
    let mut random = Random(22);
    for (n, round) in (9..=12).flat_map(|n| (0..12).map(move |round| (n, round))) {
        let (rows, percent) =
            (if round % 4 == 3 { 1 + random.below(n) } else { n }, 100 - 7 * round);
        let board = Cells::random(rows, n, percent, &mut random);
        let expected: [u64; 13] = ConstBoard::parse(&board.text()).rook_polynomial();
        for (isa, k) in Isa::available().flat_map(|isa| (0..=rows).map(move |k| (isa, k))) {
            let count = small::count(&board.grid(), k, isa).unwrap();
            assert_eq!(count, expected[k], "{isa:?}, k = {k}\n{}", board.text());
        }
    }
}
