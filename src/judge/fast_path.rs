//! A fast path for small boards in the standard layout. It checks a whole case with a few vector
//! instructions. A case whose lines end in spaces or tabs is checked one row at a time instead.
//!
//! It never reports an error. At the first case that it does not recognise, the general reader in
//! `cases.rs` takes over.

use chess_count_core::internal::{HOLE, USABLE, eight_cells};
use chess_count_engine::arch::{Simd, array_of, with_simd};
use chess_count_engine::small::{BatchCounter, SmallBoard};

use crate::formats::source::{Buffered, LOOKAHEAD};

/// Whole vectors that cover a case of eight rows with CRLF.
const CASE_BYTES: usize = 96;
const _: () = assert!(CASE_BYTES <= LOOKAHEAD);

// `#` and `.` differ in their lowest bit, and so do CR and LF.
const _: () = assert!(USABLE & 1 == 1 && HOLE & 1 == 0);

/// The expected text of a case with one value of n. Looking it up avoids a branch on n.
#[repr(align(32))]
struct Layout {
    /// The text if every cell is a hole.
    holes: [u8; CASE_BYTES],
    /// The text if every cell is usable.
    full: [u8; CASE_BYTES],
    /// 255 for each byte that must match one of those texts. It is 0 for k, and after the case.
    in_text: [u8; CASE_BYTES],
    /// The bits of an n×n board.
    in_board: u64,
}

/// `[length of the line end − 1][n − 1]`.
static LAYOUTS: [[Layout; 8]; 2] = [layouts(b"\n"), layouts(b"\r\n")];

const fn layouts(line_end: &[u8]) -> [Layout; 8] {
    const EMPTY: Layout = Layout { holes: [0; _], full: [0; _], in_text: [0; _], in_board: 0 };
    let mut all = [EMPTY; 8];
    let mut n = 1;
    while n <= 8 {
        let layout = &mut all[n - 1];
        let header = [b'0' + n as u8, b' ', b'k'];
        let first = header.len() + line_end.len();
        let stride = n + line_end.len();
        let mut at = 0;
        while at < first + n * stride {
            let past_header = at.saturating_sub(first);
            let (row, column) = (past_header / stride, past_header % stride);
            [layout.holes[at], layout.full[at]] = if at < header.len() {
                [header[at]; 2]
            } else if at < first {
                [line_end[at - header.len()]; 2]
            } else if column < n {
                layout.in_board |= 1 << (8 * column + row);
                [HOLE, USABLE]
            } else {
                [line_end[column - n]; 2]
            };
            layout.in_text[at] = if layout.full[at] == b'k' { 0 } else { u8::MAX };
            at += 1;
        }
        n += 1;
    }
    all
}

/// A judge's case at the start of `text`: its board, its k and its length in bytes.
#[inline(always)]
fn case(simd: impl Simd, text: &[u8; CASE_BYTES]) -> Option<(SmallBoard, usize, usize)> {
    // Any bytes pick some layout, which then checks them.
    let n = usize::from(text[0]).wrapping_sub(b'1'.into()) % 8 + 1;
    let line_end = usize::from(text[3] & 1) + 1;
    let layout = &LAYOUTS[line_end - 1][n - 1];
    let k = text[2].wrapping_sub(b'0');
    if k > 9 || !simd.matches_either(text, [&layout.holes, &layout.full], &layout.in_text) {
        return None;
    }
    let first = 3 + line_end;
    let stride = n + line_end;
    let rows = array_of(|row| *text[first + row * stride..].first_chunk().expect("it fits"));
    let cells = simd.lowest_bits(rows) & layout.in_board;
    Some((SmallBoard { cells, n }, k.into(), first + n * stride))
}

/// Like `case`, but each line may end in spaces and tabs. The case starts at `start`.
#[inline(never)]
fn padded_case(text: Buffered<'_>, start: usize) -> Option<(SmallBoard, usize, usize)> {
    let &[n @ b'1'..=b'8', b' ', k @ b'0'..=b'9'] = text.bytes[start..].first_chunk()? else {
        return None;
    };
    let n = usize::from(n - b'0');
    let k = usize::from(k - b'0');
    let in_row = u64::MAX >> (64 - 8 * n);
    let mut at = next_line(text, start + 3)?;
    let mut cells = 0;
    let mut errors = 0;
    for row in 0..n {
        let bytes = u64::from_le_bytes(*text.bytes[at..].first_chunk()?);
        let (usable, foreign) = eight_cells(bytes);
        // This transposes the board, which does not change its count.
        cells |= (usable & in_row) << row;
        errors |= foreign & in_row;
        at = next_line(text, at + n)?;
    }
    (errors == 0).then_some((SmallBoard { cells, n }, k, at - start))
}

/// Returns where the next line starts, if this one has only spaces and tabs from `at` on.
#[inline(always)]
fn next_line(text: Buffered<'_>, mut at: usize) -> Option<usize> {
    let text = &text.bytes[..text.real];
    loop {
        match text.get(at)? {
            b'\n' => return Some(at + 1),
            b' ' | b'\t' => at += 1,
            b'\r' if text.get(at + 1) == Some(&b'\n') => return Some(at + 2),
            _ => return None,
        }
    }
}

/// How much of the text was read.
#[derive(Clone, Copy)]
pub struct Consumed {
    pub bytes: usize,
    pub lines: usize,
}

/// Counts the cases at the start of the text.
pub fn count<'a>(text: Buffered<'_>, batch: &'a mut BatchCounter) -> (Consumed, &'a mut [u32]) {
    with_simd!(batch.isa, |simd| count_on(simd.narrow(), text, batch))
}

#[inline(never)]
fn count_on<'a>(
    simd: impl Simd,
    text: Buffered<'_>,
    batch: &'a mut BatchCounter,
) -> (Consumed, &'a mut [u32]) {
    simd.enable(
        #[inline(always)]
        || {
            let mut run = Run { text, start: 0, lines: 0 };
            let counts = batch.count(
                #[inline(always)]
                || run.next_case(simd),
            );
            (Consumed { bytes: run.start, lines: run.lines }, counts)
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
                (None, _) => match padded_case(self.text, self.start) {
                    Some((board, k, length)) => (Some((board, k)), length, board.n + 1),
                    None => (None, next_line(self.text, self.start)? - self.start, 1),
                },
            };
            if self.start + length > self.text.real {
                return None;
            }
            self.start += length;
            self.lines += lines;
            if found.is_some() {
                return found;
            }
        }
    }
}

/// Reads a row of up to 64 cells, and the rest of its line. Returns its usable columns as a
/// bit mask, and its length in bytes.
#[inline]
pub fn row(text: Buffered<'_>, n: usize) -> Option<(u64, usize)> {
    if n > 64 {
        return None;
    }
    let length = next_line(text, n)?;
    let mut cells = 0;
    let mut errors = 0;
    for (index, &word) in text.bytes.as_chunks().0[..n.div_ceil(8)].iter().enumerate() {
        let in_row = u64::MAX >> (64 - 8 * (n - 8 * index).min(8));
        let (usable, foreign) = eight_cells(u64::from_le_bytes(word) & in_row);
        errors |= foreign & in_row;
        // This multiplication gathers the lowest bit of each byte into the top byte.
        cells |= usable.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * index);
    }
    (errors == 0).then_some((cells, length))
}
