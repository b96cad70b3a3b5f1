//! A shortcut for small boards in the usual layouts, which reads a row as one word.
//!
//! It never reports an error. Whatever it declines goes to the reader that knows all the rules.

use chess_count::internal::{Buffered, LOOKAHEAD};
use chess_count_core::internal::{HOLE, USABLE};
use chess_count_engine::small::SmallBoard;

/// The words of eight rows that end in CRLF.
const WORDS: usize = 10;
const ROWS: usize = 8 * WORDS;
/// The bytes looked at: a header, and the rows.
const CASE_BYTES: usize = 5 + ROWS;
const _: () = assert!(CASE_BYTES <= LOOKAHEAD);

const ONES: u64 = u64::from_le_bytes([1; 8]);
// The lowest bit of a cell tells the two kinds apart.
const _: () = assert!(USABLE & 1 == 1 && HOLE & 1 == 0);

/// How the n rows of a board are written, word by word. Being a table, it spares a branch on n.
struct Layout {
    /// The text of a board of holes, 1 in each of its cells, and 255 in each of its bytes.
    holes: [u64; WORDS],
    cells: [u64; WORDS],
    bytes: [u64; WORDS],
    /// The bits of an n×n board.
    in_board: u64,
}

/// `[length of the line end − 1][n − 1]`.
static LAYOUTS: [[Layout; 8]; 2] = [layouts(b"\n"), layouts(b"\r\n")];

const fn layouts(line_end: &[u8]) -> [Layout; 8] {
    const EMPTY: Layout =
        Layout { holes: [0; WORDS], cells: [0; WORDS], bytes: [0; WORDS], in_board: 0 };
    let (mut all, mut n) = ([EMPTY; 8], 1);
    while n <= 8 {
        let (layout, stride, mut at) = (&mut all[n - 1], n + line_end.len(), 0);
        while at < n * stride {
            let (row, column, word, shift) = (at / stride, at % stride, at / 8, at % 8 * 8);
            let byte = if column < n { HOLE } else { line_end[column - n] };
            layout.holes[word] |= (byte as u64) << shift;
            layout.bytes[word] |= 255 << shift;
            if column < n {
                layout.cells[word] |= 1 << shift;
                layout.in_board |= 1 << (8 * column + row);
            }
            at += 1;
        }
        n += 1;
    }
    all
}

/// Is 0 in each byte of `word` that is as in `holes`, or is a usable cell where `cells` has a 1.
#[inline(always)]
fn foreign_bytes(word: u64, holes: u64, cells: u64) -> u64 {
    // Shifts, as not every instruction set can multiply vectors of words.
    const _: () = assert!(USABLE ^ HOLE == 0b1101);
    let usable = word & cells;
    word ^ holes ^ (usable | usable << 2 | usable << 3)
}

/// Reads n rows, each followed by the line end of this length. Needs 1 ≤ n ≤ 8.
#[inline(always)]
fn rows<const LINE_END: usize>(text: &[u8; ROWS], n: usize) -> Option<SmallBoard> {
    let layout = &LAYOUTS[LINE_END - 1][n - 1];
    let mut faults = 0;
    for (i, &word) in text.as_chunks().0[..8 + LINE_END].iter().enumerate() {
        faults |= foreign_bytes(u64::from_le_bytes(word), layout.holes[i], layout.cells[i])
            & layout.bytes[i];
    }
    // The remainder changes nothing, but shows the compiler that every row is in range.
    let (mut cells, stride) = (0, (n - 1) % 8 + 1 + LINE_END);
    for row in (0..8).rev() {
        cells = 2 * cells + (u64::from_le_bytes(*text[row * stride..].first_chunk()?) & ONES);
    }
    (faults == 0).then_some(SmallBoard { cells: cells & layout.in_board, n })
}

/// Reads a run of the judge's cases, and the empty lines between them.
pub struct Run<'a> {
    text: Buffered<'a>,
    start: usize,
    lines: usize,
}

impl<'a> Run<'a> {
    pub fn new(text: Buffered<'a>) -> Self {
        Self { text, start: 0, lines: 0 }
    }

    #[inline(always)]
    pub fn next_case(&mut self) -> Option<(SmallBoard, usize)> {
        loop {
            let bytes = self.text.bytes.get(self.start..)?.first_chunk()?;
            let (found, length, lines) = match (case(bytes), bytes) {
                (Some((board, k, length)), _) => (Some((board, k)), length, board.n + 1),
                (None, [b'\n', ..]) => (None, 1, 1),
                (None, [b'\r', b'\n', ..]) => (None, 2, 1),
                (None, _) => return None,
            };
            if self.start + length > self.text.real {
                return None;
            }
            (self.start, self.lines) = (self.start + length, self.lines + lines);
            if found.is_some() {
                return found;
            }
        }
    }

    /// The bytes read, and the line ends among them.
    pub fn progress(&self) -> (usize, usize) {
        (self.start, self.lines)
    }
}

/// A packed row of up to 64 cells with its line end, as a set of columns, and its length in bytes.
#[inline]
pub fn row(text: Buffered<'_>, n: usize) -> Option<(u64, usize)> {
    let length = match text.bytes[..text.real].get(n..).filter(|_| n <= 64)? {
        [b'\n', ..] => n + 1,
        [b'\r', b'\n', ..] => n + 2,
        _ => return None,
    };
    let (mut cells, mut faults) = (0, 0);
    for (index, &word) in text.bytes.as_chunks().0[..n.div_ceil(8)].iter().enumerate() {
        let in_row = u64::MAX >> (64 - 8 * (n - 8 * index).min(8));
        let word = u64::from_le_bytes(word) & in_row;
        faults |= foreign_bytes(word, ONES * u64::from(HOLE), ONES) & in_row;
        // The product gathers the lowest bit of each byte in the top byte.
        cells |= (word & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * index);
    }
    (faults == 0).then_some((cells, length))
}

/// A judge's case at the start of `bytes`: its board, its k and its length in bytes.
#[inline(always)]
fn case(bytes: &[u8; CASE_BYTES]) -> Option<(SmallBoard, usize, usize)> {
    let &[n @ b'1'..=b'8', b' ', k @ b'0'..=b'9', ..] = bytes else { return None };
    let (n, k) = (usize::from(n - b'0'), usize::from(k - b'0'));
    match bytes[3..] {
        [b'\n', ..] => Some((rows::<1>(bytes[4..].first_chunk()?, n)?, k, 4 + n * (n + 1))),
        [b'\r', b'\n', ..] => Some((rows::<2>(bytes[5..].first_chunk()?, n)?, k, 5 + n * (n + 2))),
        _ => None,
    }
}
