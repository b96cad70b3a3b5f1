//! A fast path for boards up to 8×8 in the standard layout. It reads each row as one 64-bit word.
//!
//! It never reports an error. If it returns `None`, the general reader in `read.rs` takes over.

use chess_count_core::internal::eight_cells;

use super::read::RawBoard;

/// Returns the usable cells. A cell is bit `row` of byte `column`.
#[inline(always)]
pub fn read(board: RawBoard) -> Option<u64> {
    match board.string() {
        None => array(board.rows, board.columns, |row| board.row(row)),
        Some(text) if board.rows == board.columns => string(text, board.rows),
        Some(_) => None,
    }
}

/// Reads an n×n board, for n ≤ 8, if `text` has only its cells, or its cells with LF after each
/// row.
#[inline(always)]
fn string(text: &[u8], n: usize) -> Option<u64> {
    let has_line_ends = text.len() != n * n;
    let stride = n + usize::from(has_line_ends);
    // The last LF may be missing.
    if n == 0 || text.len() > n * stride || text.len() + usize::from(has_line_ends) < n * stride {
        return None;
    }
    let mut is_ragged = false;
    let board = array(n, n, |row| {
        let (cells, after) = text[row * stride..].split_at(n);
        is_ragged |= has_line_ends && after.first().is_some_and(|&end| end != b'\n');
        cells
    });
    if is_ragged { None } else { board }
}

/// Reads a board of up to 8×8. `row(i)` returns the `columns` bytes of row i.
#[inline(always)]
fn array<'a>(rows: usize, columns: usize, row: impl FnMut(usize) -> &'a [u8]) -> Option<u64> {
    let mut cells = 0;
    let mut errors = 0;
    for text in (0..rows).rev().map(row) {
        // Two overlapping 4-byte loads cover the row without reading past its end.
        let word = match (text.first_chunk(), text.last_chunk()) {
            (Some(&first), Some(&last)) => {
                let [first, last] = [first, last].map(|half| u64::from(u32::from_le_bytes(half)));
                first | last << (8 * (columns - 4))
            }
            _ => text.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        let (usable, foreign) = eight_cells(word);
        cells = 2 * cells + usable;
        errors |= foreign;
    }
    let in_row = ((1u128 << (8 * columns)) - 1) as u64;
    (errors & in_row == 0).then_some(cells)
}
