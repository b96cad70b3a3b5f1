//! A board that the compiler can build and count.

use core::fmt;

use crate::blocks;
use crate::dp::{self, MAX_SMALL_SIDE};
use crate::error::Error;
use crate::sizes::{MAX_CONST_SIDE, RookNumbers};
use crate::symbols::write_cells;

/// A rectangular board with holes, of up to 16 rows and columns. Every method is a `const fn`.
///
/// ```
/// use chess_count_core::ConstBoard;
///
/// const DERANGEMENTS: ConstBoard = {
///     let mut board = ConstBoard::full(5, 5);
///     let mut i = 0;
///     while i < 5 {
///         board = board.with(i, i, false);
///         i += 1;
///     }
///     board
/// };
/// const _: () = assert!(DERANGEMENTS.rook_number(5) == 44);
///
/// const ALL: [u64; 3] = ConstBoard::parse("##.\n.##").rook_polynomial();
/// assert_eq!(ALL, [1, 4, 3]);
/// ```
///
/// With a shorter side of n, a count takes about 2ⁿ⁻¹ additions for each usable cell. At run time
/// its table is on the stack: 1 KiB up to 8×8, 16 KiB up to 12×12, and 512 KiB at 16×16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct ConstBoard {
    /// Bit `column` of `masks[row]` is set where the cell is usable. Spare bits are clear.
    pub(crate) masks: [u16; MAX_CONST_SIDE],
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl ConstBoard {
    /// Creates a board with no holes.
    ///
    /// # Panics
    ///
    /// If a side is above 16.
    #[track_caller]
    pub const fn full(rows: usize, columns: usize) -> Self {
        Self::holes(rows, columns).complement()
    }

    /// Creates a board from one bit mask for each row. Bit `c` is set if column `c` is usable.
    ///
    /// # Panics
    ///
    /// If the board is too large, or a mask has a bit past the last column.
    #[track_caller]
    pub const fn from_masks(masks: &[u64], columns: usize) -> Self {
        let mut board = Self::holes(masks.len(), columns);
        let mut row = 0;
        while row < masks.len() {
            assert!(masks[row] >> columns == 0, "a mask has a bit past the last column");
            board.masks[row] = masks[row] as u16;
            row += 1;
        }
        board
    }

    /// Returns this board with one cell changed. Rows and columns count from 0.
    ///
    /// # Panics
    ///
    /// If the cell is outside the board.
    #[track_caller]
    pub const fn with(mut self, row: usize, column: usize, usable: bool) -> Self {
        if self.get(row, column) != usable {
            self.masks[row] ^= 1 << column;
        }
        self
    }

    /// Returns the board with usable cells and holes swapped.
    pub const fn complement(mut self) -> Self {
        let mut row = 0;
        while row < self.rows {
            self.masks[row] ^= ((1u32 << self.columns) - 1) as u16;
            row += 1;
        }
        self
    }

    /// The number of rows.
    #[must_use]
    pub const fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[must_use]
    pub const fn columns(&self) -> usize {
        self.columns
    }

    /// Whether a cell is usable.
    ///
    /// # Panics
    ///
    /// If the cell is outside the board.
    #[must_use]
    #[track_caller]
    pub const fn get(&self, row: usize, column: usize) -> bool {
        assert!(row < self.rows && column < self.columns, "the cell is outside the board");
        self.masks[row] >> column & 1 == 1
    }

    /// Returns the number of ways to place `k` rooks. It is 1 for `k` = 0, and 0 if they do not
    /// fit.
    #[must_use]
    pub const fn rook_number(&self, k: usize) -> u64 {
        if k > self.rows || k > self.columns {
            0
        } else if self.rows <= MAX_SMALL_SIDE && self.columns <= MAX_SMALL_SIDE {
            dp::rook_number(self.masks.split_at(self.rows).0, self.columns, k)
        } else {
            self.rook_numbers()[k]
        }
    }

    /// Returns the rook numbers for `k` from 0 to `N` − 1. Those beyond the shorter side are 0.
    /// This is faster than asking for each in turn.
    #[must_use]
    pub const fn rook_polynomial<const N: usize>(&self) -> [u64; N] {
        let numbers = self.rook_numbers();
        let mut first = [0; N];
        let mut k = 0;
        while k < N && k < numbers.len() {
            first[k] = numbers[k];
            k += 1;
        }
        first
    }

    #[track_caller]
    pub(crate) const fn holes(rows: usize, columns: usize) -> Self {
        assert!(
            rows <= MAX_CONST_SIDE && columns <= MAX_CONST_SIDE,
            "{}",
            Error::TooLarge.message()
        );
        Self { masks: [0; MAX_CONST_SIDE], rows, columns }
    }

    /// Transposing a board does not change its counts, so the DP runs over subsets of the shorter
    /// side.
    const fn rook_numbers(&self) -> RookNumbers {
        if self.columns <= self.rows {
            return blocks::rook_numbers(self.masks.split_at(self.rows).0, self.columns);
        }
        let mut transposed = [0u16; MAX_CONST_SIDE];
        let mut cell = 0;
        while cell < self.rows * self.columns {
            let (row, column) = (cell / self.columns, cell % self.columns);
            transposed[column] |= (self.masks[row] >> column & 1) << row;
            cell += 1;
        }
        blocks::rook_numbers(transposed.split_at(self.columns).0, self.rows)
    }
}

/// Writes each row on its own line as `#` and `.`, with no newline after the last.
impl fmt::Display for ConstBoard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(out, self.rows, self.columns, |row, column| self.get(row, column))
    }
}
