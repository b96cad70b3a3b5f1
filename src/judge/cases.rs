//! The judge format: cases of `n k` and n rows, ended by `-1 -1`.
//!
//! The solver uses the lenient mode of this reader. `validate` uses the strict mode, which allows
//! only the exact format and limits of the problem statement.

use std::io::Read;

use chess_count_core::Error;
use chess_count_core::internal::{Cursor, Symbol};
use chess_count_engine::matrix::{Grid, MAX_SIDE, bits};
use chess_count_engine::small::{BatchCounter, MAX_SMALL_SIDE, SmallBoard};

use super::fast_path;
use crate::board::Board;
use crate::error::BoardError;
use crate::formats::source::{Position, Source, decoded};

/// The largest n that the problem statement allows.
pub const STATEMENT_SIDE: usize = 8;

/// Returns the first place where the input departs from the problem statement, if n may go up to
/// `max_side`.
pub fn validate(input: Box<dyn Read + '_>, max_side: usize) -> Result<(), BoardError> {
    let mut cases = Cases::strict(input, max_side);
    while cases.read()? != Item::Terminator {}
    Ok(())
}

/// Iterates over the board and the k of each case, up to the end of the input or its first error.
pub fn read_cases(input: Box<dyn Read + '_>) -> impl Iterator<Item = (Board, usize)> {
    let mut cases = Cases::lenient(decoded(input, None));
    let next = move || match cases.read().ok()? {
        Item::Small { board, k } => {
            Some((Board(Grid::from_fn(board.n, board.n, |row, column| board.get(row, column))), k))
        }
        Item::Large { board, k, .. } => Some((board, k)),
        Item::TooLarge(_) | Item::Terminator | Item::End(_) => None,
    };
    std::iter::from_fn(next).fuse()
}

#[derive(Debug, PartialEq, Eq)]
pub enum Item {
    Small {
        board: SmallBoard,
        k: usize,
    },
    Large {
        board: Board,
        k: usize,
        position: Position,
    },
    /// A case whose n is over the size limit.
    TooLarge(Position),
    Terminator,
    /// The input ends between cases, with no terminator.
    End(Position),
}

pub struct Cases<R> {
    pub source: Source<R>,
    strict: bool,
    /// The largest n that the strict mode allows.
    max_side: usize,
}

impl<R: Read> Cases<R> {
    pub fn lenient(reader: R) -> Self {
        Self { source: Source::new(reader), strict: false, max_side: MAX_SIDE }
    }

    fn strict(reader: R, max_side: usize) -> Self {
        Self { source: Source::verbatim(reader), strict: true, max_side }
    }

    /// Counts the next cases for as long as they are small, in the standard layout and already
    /// buffered. The results are the same as with `read`, but come much faster.
    pub fn count_fast<'a>(&mut self, batch: &'a mut BatchCounter) -> &'a mut [u32] {
        let (consumed, counts) = fast_path::count(self.source.buffered(), batch);
        self.source.skip_lines(consumed.bytes, consumed.lines);
        counts
    }

    /// Reads the next item. Call it again only after `Small` or `Large`.
    pub fn read(&mut self) -> Result<Item, BoardError> {
        if !self.strict && self.source.skip(Symbol::is_whitespace)?.is_none() {
            return Ok(Item::End(self.source.position()));
        }
        let position = self.source.position();
        let (n, k) = match self.header() {
            Ok(Some(header)) => header,
            Ok(None) => return Ok(Item::Terminator),
            Err(BoardError::TooLarge) => return Ok(Item::TooLarge(position)),
            Err(error) => return Err(error),
        };
        if n <= MAX_SMALL_SIDE {
            let mut board = SmallBoard::new(n);
            self.cells(n, |row, column| board.insert(row, column))?;
            Ok(Item::Small { board, k })
        } else {
            let mut grid = Grid::new(n, n);
            self.cells(n, |row, column| grid.insert(row, column))?;
            Ok(Item::Large { board: Board(grid), k, position })
        }
    }

    /// Reads n and k. Returns `None` for `-1 -1`.
    fn header(&mut self) -> Result<Option<(usize, usize)>, BoardError> {
        let n_position = self.source.position();
        let n = self.number("a case's n, or -1 -1", false)?;
        if self.strict && n != -1 && !(1..=self.max_side as i128).contains(&n) {
            let expected = format!("n from 1 to {}, or -1 -1", self.max_side);
            return Err(n_position.error(&expected, &n.to_string()));
        } else if n < -1 {
            return Err(n_position.error("n of 0 or more, or -1 -1", &n.to_string()));
        } else if n > MAX_SIDE as i128 {
            return Err(BoardError::TooLarge);
        }
        if self.strict {
            self.exactly(Some(' '), "one space")?;
        } else {
            self.source.skip(Symbol::is_whitespace)?;
        }

        let k_position = self.source.position();
        let k = self.number(if n == -1 { "the second -1" } else { "k" }, n == -1)?;
        let (allowed, expected) = match (n, self.strict) {
            (-1, _) => (k == -1, "the second -1"),
            (_, true) => ((1..=n).contains(&k), "k from 1 to n"),
            (_, false) => (k >= 0, "k of 0 or more"),
        };
        if !allowed {
            return Err(k_position.error(expected, &k.to_string()));
        }
        if self.strict {
            self.exactly(Some('\n'), "LF")?;
            if n == -1 {
                self.exactly(None, "nothing after -1 -1")?;
            }
        }
        Ok((n != -1).then(|| (n as usize, usize::try_from(k).unwrap_or(usize::MAX))))
    }

    /// Reads a decimal integer. If it is the `last` number of the input, "-1" is accepted without
    /// waiting for more digits, since an interactive judge may send nothing further.
    fn number(&mut self, expected: &str, last: bool) -> Result<i128, BoardError> {
        let position = self.source.position();
        let sign = self.source.peek()?.filter(|&sign| sign == '-' || (sign == '+' && !self.strict));
        if let Some(sign) = sign {
            self.source.advance(sign);
        }
        let mut magnitude: Option<u64> = None;
        let may_end_input = last && sign == Some('-') && !self.strict;
        loop {
            if may_end_input && magnitude == Some(1) && self.source.is_drained() {
                break;
            }
            let next = self.source.peek()?;
            let Some(digit @ '0'..='9') = next else {
                magnitude.ok_or_else(|| self.source.unexpected(expected, next))?;
                break;
            };
            if self.strict && magnitude == Some(0) {
                return Err(position.error(expected, "a number with a leading zero"));
            }
            let tens = magnitude.unwrap_or(0).checked_mul(10);
            magnitude = tens.and_then(|tens| tens.checked_add(u64::from(digit as u8 - b'0')));
            magnitude.ok_or_else(|| position.error(expected, "a number too long to read"))?;
            self.source.advance(digit);
        }
        let magnitude = i128::from(magnitude.unwrap_or(0));
        Ok(if sign == Some('-') { -magnitude } else { magnitude })
    }

    /// Reads an n×n board, and passes its usable cells to `insert`.
    fn cells(&mut self, n: usize, mut insert: impl FnMut(usize, usize)) -> Result<(), BoardError> {
        let mut cursor = Cursor::new(n, n);
        while !cursor.is_complete() {
            if cursor.column == 0
                && cursor.row + 1 < n
                && let Some((cells, length)) = fast_path::row(self.source.buffered(), n)
                && (!self.strict || length == n + 1)
            {
                bits::of_word(cells).for_each(|column| insert(cursor.row, column));
                self.source.skip_lines(length, 1);
                cursor.row += 1;
                continue;
            }
            let next = self.source.peek()?;
            let allowed = next.filter(|&next| !self.strict || next == '#' || next == '.');
            let fed = cursor.feed(allowed.map_or(Symbol::Foreign, Symbol::of));
            let (Some(character), Ok(cell)) = (allowed, fed) else {
                let (row, column) = (cursor.row + 1, cursor.column + 1);
                let hint =
                    if fed == Err(Error::RaggedRow) { " (each row has n cells)" } else { "" };
                let expected = format!("'#' or '.' as cell {column} of {n} in row {row}{hint}");
                return Err(self.source.unexpected(&expected, next));
            };
            self.source.advance(character);
            if let Some((row, column)) = cell {
                insert(row, column);
            }
            if self.strict && cursor.column == 0 {
                self.exactly(Some('\n'), "LF")?;
            }
        }
        if self.strict { Ok(()) } else { self.end_of_board(n) }
    }

    /// Checks that the last row has no extra cells. The next case may start on the same line, after
    /// a space.
    fn end_of_board(&mut self, n: usize) -> Result<(), BoardError> {
        let after_cells = self.source.position();
        match self.source.skip(|symbol| symbol == Symbol::Space)? {
            None | Some('\n' | '\r') => Ok(()),
            Some('0'..='9' | '-' | '+') if self.source.position() != after_cells => Ok(()),
            next => Err(self.source.unexpected(&format!("the end of the {n}x{n} board"), next)),
        }
    }

    fn exactly(&mut self, wanted: Option<char>, expected: &str) -> Result<(), BoardError> {
        let next = self.source.peek()?;
        if next != wanted {
            return Err(self.source.unexpected(expected, next));
        }
        if let Some(character) = next {
            self.source.advance(character);
        }
        Ok(())
    }
}
