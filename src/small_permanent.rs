//! Permanents of small matrices, for callers that cannot afford to build a board.

use chess_count_engine::arch::Isa;
use chess_count_engine::small::{self, MAX_SMALL_SIDE, SmallBoard};

use crate::board::Board;

/// Returns the permanent of a matrix in row-major order. Returns `None` if it needs a
/// `WeightedBoard`, or does not fit.
#[inline]
pub fn small_permanent(rows: usize, columns: usize, cells: &[i64]) -> Option<i128> {
    let k = rows.min(columns);
    let side = rows.max(columns);
    let has_weights = cells.iter().fold(0, |any, cell| any | cell) & !1 != 0;
    if k == 0 {
        Some(1)
    } else if has_weights {
        let weight = |row: usize, column: usize| Some(cells[row * columns + column]);
        if rows == columns { small::weighted::permanent(k, weight)?.try_into().ok() } else { None }
    } else if side <= MAX_SMALL_SIDE {
        let mask = |row: &[i64]| row.iter().rev().fold(0, |mask, &cell| mask << 1 | cell as u64);
        let cells = cells.chunks(columns).rev().fold(0, |board, row| board << 8 | mask(row));
        Some(SmallBoard { cells, n: side }.count(k, Isa::best()).into())
    } else {
        let board = Board::from_fn(rows, columns, |row, column| cells[row * columns + column] == 1);
        board.and_then(|board| board.rook_number(k)).ok()?.try_into().ok()
    }
}
