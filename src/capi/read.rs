//! Turns a C caller's arguments into cells.

use core::ffi::{CStr, c_char, c_int};

use chess_count_core::internal::{
    Cursor, HOLE, Symbol, USABLE, first_char, without_bom_and_ctrl_z,
};

use super::codes::*;

#[inline]
pub(super) fn non_negative(number: c_int) -> Result<usize, c_int> {
    usize::try_from(number).map_err(|_| CHESS_ERR_NEGATIVE)
}

/// Checks the rows, columns and stride of a caller's board.
#[inline]
pub(super) fn checked_sizes(
    is_null: bool,
    [rows, columns, stride]: [c_int; 3],
    max_side: usize,
) -> Result<[usize; 3], c_int> {
    let (rows, columns) = (non_negative(rows)?, non_negative(columns)?);
    let stride = non_negative(stride)?;
    if is_null {
        Err(CHESS_ERR_NULL)
    } else if rows.max(columns) > max_side {
        Err(CHESS_ERR_TOO_LARGE)
    } else if (1..columns).contains(&stride) {
        Err(CHESS_ERR_STRIDE)
    } else {
        Ok([rows, columns, stride])
    }
}

/// An error's code, with the row and the column at which reading stopped.
pub(super) struct ReadError(pub c_int, pub usize, pub usize);

impl From<ReadError> for c_int {
    fn from(ReadError(code, ..): ReadError) -> Self {
        code
    }
}

/// A board as the C caller passed it. Its sizes are checked, but its cells are not.
#[derive(Clone, Copy)]
pub(super) struct RawBoard {
    start: *const c_char,
    pub rows: usize,
    pub columns: usize,
    /// The bytes from one row to the next, or 0 for a C string.
    stride: usize,
}

impl RawBoard {
    /// # Safety
    ///
    /// `start` must be NULL, or point to a string or array of these sizes, as the header describes.
    /// It must outlive the result.
    #[inline]
    pub unsafe fn new(
        start: *const c_char,
        rows: c_int,
        columns: c_int,
        stride: c_int,
        max_side: usize,
    ) -> Result<Self, c_int> {
        let [rows, columns, stride] =
            checked_sizes(start.is_null(), [rows, columns, stride], max_side)?;
        Ok(Self { start, rows, columns, stride })
    }

    /// The text, if the board is a C string.
    #[inline]
    pub fn string(&self) -> Option<&[u8]> {
        // SAFETY: with no stride, the caller gave a C string.
        (self.stride == 0).then(|| unsafe { CStr::from_ptr(self.start) }.to_bytes())
    }

    /// The bytes of a row, if the board is an array.
    #[inline]
    pub fn row(&self, row: usize) -> &[u8] {
        assert!(self.stride > 0 && row < self.rows);
        // SAFETY: these bytes are a row of the caller's array, without its padding.
        unsafe {
            core::slice::from_raw_parts(self.start.add(row * self.stride).cast(), self.columns)
        }
    }

    /// Calls `found` with the row and column of each usable cell.
    pub fn each_usable(self, mut found: impl FnMut(usize, usize)) -> Result<(), ReadError> {
        if let Some(text) = self.string() {
            return self.each_usable_in(text, found);
        }
        for row in 0..self.rows {
            for column in 0..self.columns {
                // SAFETY: this is a cell of the caller's array.
                match unsafe { *self.start.cast::<u8>().add(row * self.stride + column) } {
                    USABLE => found(row, column),
                    HOLE => {}
                    0 => return Err(ReadError(CHESS_ERR_TOO_FEW_CELLS, row, column)),
                    _ => return Err(ReadError(CHESS_ERR_CHARACTER, row, column)),
                }
            }
        }
        Ok(())
    }

    fn each_usable_in(
        self,
        text: &[u8],
        mut found: impl FnMut(usize, usize),
    ) -> Result<(), ReadError> {
        let mut rest = without_bom_and_ctrl_z(text);
        let mut cursor = Cursor::new(self.rows, self.columns);
        let code = loop {
            let character = match first_char(rest) {
                Some(character) => character,
                None if !rest.is_empty() => break CHESS_ERR_CHARACTER,
                None if cursor.is_complete() => return Ok(()),
                None => break CHESS_ERR_TOO_FEW_CELLS,
            };
            rest = &rest[character.len_utf8()..];
            match cursor.feed(Symbol::of(character)) {
                Ok(Some((row, column))) => found(row, column),
                Ok(None) => {}
                Err(error) => break of_text(error),
            }
        };
        Err(ReadError(code, cursor.row, cursor.column))
    }
}
