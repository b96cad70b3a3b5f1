//! A shortcut for small boards in the usual layouts, which reads a row as one word.
//!
//! It never reports an error. Whatever it declines goes to the reader that knows all the rules.

use chess_count_core::internal::{HOLE, USABLE};

use crate::small::SmallBoard;

/// The bytes looked at: a header, eight rows that end in CRLF, and the overhang of a word.
pub const WINDOW: usize = 96;

const ONES: u64 = u64::from_le_bytes([1; 8]);
// The lowest bit of a cell tells the two kinds apart.
const _: () = assert!(USABLE & 1 == 1 && HOLE & 1 == 0);

/// Reads n rows from `start`, each followed by `ending`. Needs 1 ≤ n ≤ 8 and `start` ≤ 5.
#[inline(always)]
fn rows<const ENDING: usize>(
    window: &[u8; WINDOW],
    start: usize,
    n: usize,
    ending: &[u8; ENDING],
) -> Option<SmallBoard> {
    let (mut cells, mut faults, mut wrong_endings) = (0, 0, 0);
    for row in (0..n).rev() {
        let text = &window[start + row * (n + ENDING)..];
        // A hole becomes 0. Bytes past the row are dropped at the end.
        let word = u64::from_le_bytes(*text.first_chunk()?) ^ (ONES * u64::from(HOLE));
        let usable = word & ONES;
        faults |= word ^ (usable * u64::from(USABLE ^ HOLE));
        wrong_endings |= (0..ENDING).fold(0, |wrong, i| wrong | (text[n + i] ^ ending[i]));
        cells = 2 * cells + usable;
    }
    let in_row = u64::MAX >> (64 - 8 * n);
    (faults & in_row == 0 && wrong_endings == 0).then_some(SmallBoard { cells: cells & in_row, n })
}

/// A judge's case at the start of `window`: its board, its k and its length in bytes.
#[inline(always)]
pub fn case(window: &[u8; WINDOW]) -> Option<(SmallBoard, usize, usize)> {
    let &[n @ b'1'..=b'8', b' ', k @ b'0'..=b'9', ..] = window else { return None };
    let (n, k) = (usize::from(n - b'0'), usize::from(k - b'0'));
    match window[3..] {
        // The statement's largest boards gain most from constant offsets.
        [b'\n', ..] if n == 8 => Some((rows(window, 4, 8, b"\n")?, k, 4 + 8 * 9)),
        [b'\n', ..] => Some((rows(window, 4, n, b"\n")?, k, 4 + n * (n + 1))),
        [b'\r', b'\n', ..] => Some((rows(window, 5, n, b"\r\n")?, k, 5 + n * (n + 2))),
        _ => None,
    }
}

/// The n×n board that is the whole of `text`, packed or with LF after each row.
#[cfg(feature = "capi")]
#[inline]
pub fn string(text: &[u8], n: usize) -> Option<SmallBoard> {
    if !(1..=SmallBoard::MAX_SIDE).contains(&n) || text.len() > n * (n + 1) {
        return None;
    }
    // The filling stands in for a missing last LF.
    let mut window = [b'\n'; WINDOW];
    window[..text.len()].copy_from_slice(text);
    if text.len() == n * n { rows(&window, 0, n, b"") } else { rows(&window, 0, n, b"\n") }
}

/// The board whose rows are the `columns` bytes that `row` gives, made square with holes. Needs
/// both sides up to 8.
#[cfg(feature = "capi")]
#[inline(always)]
pub fn array<'a>(
    rows: usize,
    columns: usize,
    row: impl Fn(usize) -> &'a [u8],
) -> Option<SmallBoard> {
    let (mut cells, mut faults) = (0, 0);
    for text in (0..rows).rev().map(row) {
        // Two loads that overlap cover the row, and nothing past it.
        let word = match (text.first_chunk(), text.last_chunk()) {
            (Some(&first), Some(&last)) => {
                let [first, last] = [first, last].map(|half| u64::from(u32::from_le_bytes(half)));
                first | last << (8 * (columns - 4))
            }
            _ => text.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        faults |= foreign_bytes(word);
        cells = 2 * cells + (word & ONES);
    }
    let in_row = u64::MAX.unbounded_shr(64 - 8 * columns as u32);
    (faults & in_row == 0).then_some(SmallBoard { cells, n: rows.max(columns) })
}

/// Is 0 in each byte that is a cell.
#[inline(always)]
fn foreign_bytes(word: u64) -> u64 {
    word ^ (ONES * u64::from(HOLE)) ^ ((word & ONES) * u64::from(USABLE ^ HOLE))
}
