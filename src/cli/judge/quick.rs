//! A shortcut for small boards in the usual layouts, which checks a whole case at once.
//!
//! It never reports an error. Whatever it declines goes to the reader that knows all the rules.

use chess_count::internal::{Buffered, LOOKAHEAD};
use chess_count_core::internal::{HOLE, USABLE};
use chess_count_engine::arch::{Simd, with_simd};
use chess_count_engine::small::{Batch, SmallBoard};

/// Whole vectors that cover eight rows with CRLF.
const ROWS: usize = 96;
/// The bytes looked at: a header, and the rows.
const CASE_BYTES: usize = 5 + ROWS;
const _: () = assert!(CASE_BYTES <= LOOKAHEAD);

const ONES: u64 = u64::from_le_bytes([1; 8]);
// The lowest bit of a cell tells the two kinds apart.
const _: () = assert!(USABLE & 1 == 1 && HOLE & 1 == 0);

/// How the n rows of a board are written. Being a table, it spares a branch on n.
#[repr(align(32))]
struct Layout {
    /// The text of a board of holes and of a full one, and 255 in each byte of those.
    holes: [u8; ROWS],
    full: [u8; ROWS],
    in_text: [u8; ROWS],
    /// The bits of an n×n board.
    in_board: u64,
}

/// `[length of the line end − 1][n − 1]`.
static LAYOUTS: [[Layout; 8]; 2] = [layouts(b"\n"), layouts(b"\r\n")];

const fn layouts(line_end: &[u8]) -> [Layout; 8] {
    const EMPTY: Layout =
        Layout { holes: [0; ROWS], full: [0; ROWS], in_text: [0; ROWS], in_board: 0 };
    let (mut all, mut n) = ([EMPTY; 8], 1);
    while n <= 8 {
        let (layout, stride, mut at) = (&mut all[n - 1], n + line_end.len(), 0);
        while at < n * stride {
            let (row, column) = (at / stride, at % stride);
            if column < n {
                (layout.holes[at], layout.full[at]) = (HOLE, USABLE);
                layout.in_board |= 1 << (8 * column + row);
            } else {
                (layout.holes[at], layout.full[at]) = (line_end[column - n], line_end[column - n]);
            }
            layout.in_text[at] = u8::MAX;
            at += 1;
        }
        n += 1;
    }
    all
}

/// Reads n rows, each followed by the line end of this length. Needs 1 ≤ n ≤ 8.
#[inline(always)]
fn rows<const LINE_END: usize>(simd: impl Simd, text: &[u8; ROWS], n: usize) -> Option<SmallBoard> {
    // The remainder changes nothing, but shows the compiler that every index is in range.
    let (layout, stride) = (&LAYOUTS[LINE_END - 1][(n - 1) % 8], (n - 1) % 8 + 1 + LINE_END);
    let word = |row: usize| {
        u64::from_le_bytes(*text[row * stride..].first_chunk().expect("it fits")) & ONES
    };
    let pair = |row: usize| word(row) + 2 * word(row + 1);
    let cells = pair(0) + 4 * pair(2) + 16 * (pair(4) + 4 * pair(6));
    let is_board = simd.is_either(text, [&layout.holes, &layout.full], &layout.in_text);
    is_board.then_some(SmallBoard { cells: cells & layout.in_board, n })
}

/// Counts the cases at the start of the text. Gives the bytes and the lines that they took too.
pub fn count<'a>(text: Buffered<'_>, batch: &'a mut Batch) -> ((usize, usize), &'a mut [u32]) {
    with_simd!(batch.isa, |simd| count_on(simd.narrow(), text, batch))
}

#[inline(never)]
fn count_on<'a>(
    simd: impl Simd,
    text: Buffered<'_>,
    batch: &'a mut Batch,
) -> ((usize, usize), &'a mut [u32]) {
    simd.enable(
        #[inline(always)]
        || {
            let mut run = Run { text, start: 0, lines: 0 };
            let counts = batch.count(
                #[inline(always)]
                || run.next_case(simd),
            );
            ((run.start, run.lines), counts)
        },
    )
}

/// Reads a run of the judge's cases, and the empty lines between them.
struct Run<'a> {
    text: Buffered<'a>,
    start: usize,
    lines: usize,
}

impl Run<'_> {
    #[inline(always)]
    fn next_case(&mut self, simd: impl Simd) -> Option<(SmallBoard, usize)> {
        loop {
            let bytes = self.text.bytes.get(self.start..)?.first_chunk()?;
            let (found, length, lines) = match (case(simd, bytes), bytes) {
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
        let expected = (ONES * u64::from(HOLE)) ^ ((word & ONES) * u64::from(USABLE ^ HOLE));
        faults |= (word ^ expected) & in_row;
        // The product gathers the lowest bit of each byte in the top byte.
        cells |= (word & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * index);
    }
    (faults == 0).then_some((cells, length))
}

/// A judge's case at the start of `bytes`: its board, its k and its length in bytes.
#[inline(always)]
fn case(simd: impl Simd, bytes: &[u8; CASE_BYTES]) -> Option<(SmallBoard, usize, usize)> {
    let &[n @ b'1'..=b'8', b' ', k @ b'0'..=b'9', ..] = bytes else { return None };
    let (n, k) = (usize::from(n - b'0'), usize::from(k - b'0'));
    match bytes[3..] {
        [b'\n', ..] => Some((rows::<1>(simd, bytes[4..].first_chunk()?, n)?, k, 4 + n * (n + 1))),
        [b'\r', b'\n', ..] => {
            Some((rows::<2>(simd, bytes[5..].first_chunk()?, n)?, k, 5 + n * (n + 2)))
        }
        _ => None,
    }
}
