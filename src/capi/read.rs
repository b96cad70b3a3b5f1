//! Turns a C caller's arguments into boards.

use std::ffi::{CStr, c_char, c_int};

use chess_count_core::internal::{Cursor, HOLE, Symbol, USABLE, first_char, without_editor_marks};

use super::codes::{self, *};
use crate::board::Board;
use crate::matrix::{Grid, MAX_SIDE};
use crate::quick as plain;
use crate::small::{MAX_SMALL_SIDE, SmallBoard};

#[inline]
pub(super) fn natural(number: c_int) -> Result<usize, c_int> {
    usize::try_from(number).map_err(|_| CHESS_ERR_NEGATIVE)
}

/// The caller's board, not yet read.
#[derive(Clone, Copy)]
pub(super) struct RawBoard {
    start: *const c_char,
    rows: usize,
    columns: usize,
    /// 0 for a C string.
    stride: usize,
}

impl RawBoard {
    /// # Safety
    ///
    /// `start` is NULL, or is what the header asks for with these sizes, and outlives the result.
    #[inline]
    pub unsafe fn new(
        start: *const c_char,
        rows: c_int,
        columns: c_int,
        stride: c_int,
    ) -> Result<Self, c_int> {
        let (rows, columns, stride) = (natural(rows)?, natural(columns)?, natural(stride)?);
        if start.is_null() {
            Err(CHESS_ERR_NULL)
        } else if rows.max(columns) > MAX_SIDE {
            Err(CHESS_ERR_TOO_LARGE)
        } else if (1..columns).contains(&stride) {
            Err(CHESS_ERR_STRIDE)
        } else {
            Ok(Self { start, rows, columns, stride })
        }
    }

    pub fn board(self) -> Result<Board, c_int> {
        let mut grid = Grid::new(self.rows, self.columns);
        self.each_usable(|row, column| grid.insert(row, column))?;
        Ok(Board(grid))
    }

    /// The board, made square with holes, if it is small enough. Nothing is allocated.
    #[inline(always)]
    pub fn small_board(self) -> Result<Option<SmallBoard>, c_int> {
        let side = self.rows.max(self.columns);
        if side > MAX_SMALL_SIDE {
            return Ok(None);
        }
        let quick = match self.stride {
            0 if self.rows == self.columns => plain::string(self.string(), side),
            0 => None,
            _ => plain::array(self.rows, self.columns, |row| self.row(row)),
        };
        if quick.is_some() {
            return Ok(quick);
        }
        let mut board = SmallBoard::new(side);
        self.each_usable(|row, column| board.insert(row, column))?;
        Ok(Some(board))
    }

    fn each_usable(self, mut found: impl FnMut(usize, usize)) -> Result<(), c_int> {
        if self.stride == 0 {
            return self.each_usable_in_string(found);
        }
        for row in 0..self.rows {
            for column in 0..self.columns {
                // SAFETY: this is a cell of the caller's array. Nothing after a NUL is read.
                match unsafe { *self.start.cast::<u8>().add(row * self.stride + column) } {
                    USABLE => found(row, column),
                    HOLE => {}
                    0 => return Err(CHESS_ERR_TOO_FEW_CELLS),
                    _ => return Err(CHESS_ERR_CHARACTER),
                }
            }
        }
        Ok(())
    }

    fn each_usable_in_string(self, mut found: impl FnMut(usize, usize)) -> Result<(), c_int> {
        let mut rest = without_editor_marks(self.string());
        let mut cursor = Cursor::new(self.rows, self.columns);
        while !rest.is_empty() {
            let character = first_char(rest).ok_or(CHESS_ERR_CHARACTER)?;
            rest = &rest[character.len_utf8()..];
            if let Some((row, column)) =
                cursor.feed(Symbol::of(character)).map_err(codes::of_text)?
            {
                found(row, column);
            }
        }
        if cursor.is_complete() { Ok(()) } else { Err(CHESS_ERR_TOO_FEW_CELLS) }
    }

    /// Needs a stride of 0.
    #[inline]
    fn string(&self) -> &[u8] {
        // SAFETY: with no stride, the caller gave a C string.
        unsafe { CStr::from_ptr(self.start) }.to_bytes()
    }

    /// Needs a stride, and `row` within the board.
    #[inline]
    fn row(&self, row: usize) -> &[u8] {
        // SAFETY: these bytes are a row of the caller's array, without its padding.
        unsafe {
            std::slice::from_raw_parts(self.start.add(row * self.stride).cast(), self.columns)
        }
    }
}
