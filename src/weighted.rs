//! `WeightedBoard`, the public API for integer matrices.

use std::fmt;

use chess_count_engine::matrix::{Integers, MAX_SIDE, Weights};
use chess_count_engine::{weighted_rook_number, weighted_rook_polynomial};

use crate::error::BoardError;
use crate::integer::Integer;
use crate::options::Options;

/// A rectangular matrix of integers, of up to 4096 rows and columns. Each placement of rooks counts
/// as the product of the weights under them, so a weight of 0 is a hole. It can be parsed from text,
/// as a [`Board`](crate::Board) can.
///
/// The rook number for the shorter side is the matrix's permanent:
///
/// ```
/// let matrix = [[1, -2], [3, 4]];
/// let board = chess_count::WeightedBoard::from_fn(2, 2, |row, column| matrix[row][column])?;
/// assert_eq!(board.rook_number(2)?, 1 * 4 + -2 * 3);
/// assert_eq!(board.rook_polynomial()?, [1, 6, -2]);
/// # Ok::<(), chess_count::BoardError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct WeightedBoard(pub(crate) Weights);

impl WeightedBoard {
    /// Creates a board whose weights are `weight(row, column)`. Rows and columns count from 0.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooLarge`], before any call to `weight`, or [`BoardError::OutOfMemory`].
    pub fn from_fn<T: Into<Integer>>(
        rows: usize,
        columns: usize,
        mut weight: impl FnMut(usize, usize) -> T,
    ) -> Result<Self, BoardError> {
        if rows.max(columns) > MAX_SIDE {
            return Err(BoardError::TooLarge);
        }
        Ok(Self(Weights::from_fn(rows, columns, &mut |row, column| weight(row, column).into().0)?))
    }

    /// The number of rows.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.0.pattern().rows()
    }

    /// The number of columns.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.0.pattern().columns()
    }

    /// Returns the weight of a cell.
    ///
    /// # Panics
    ///
    /// If the cell is outside the board.
    #[must_use]
    #[track_caller]
    pub fn get(&self, row: usize, column: usize) -> Integer {
        assert!(row < self.rows() && column < self.columns(), "the cell is outside the board");
        Integer(self.0.get(row, column).clone())
    }

    /// Returns the sum, over all placements of `k` rooks, of the product of their weights. It is 1
    /// for `k` = 0, and 0 if they do not fit.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooMuchWork`] or [`BoardError::OutOfMemory`].
    pub fn rook_number(&self, k: usize) -> Result<Integer, BoardError> {
        self.rook_number_with(k, &Options::new())
    }

    /// Like [`rook_number`](Self::rook_number), with options.
    ///
    /// # Errors
    ///
    /// The same, or [`BoardError::Cancelled`].
    pub fn rook_number_with(&self, k: usize, options: &Options<'_>) -> Result<Integer, BoardError> {
        Ok(Integer(weighted_rook_number(Integers::Big(&self.0), k, &options.0)?))
    }

    /// Returns the rook numbers for every `k` from 0 to the shorter side, including trailing zeros.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooMuchWork`] or [`BoardError::OutOfMemory`].
    pub fn rook_polynomial(&self) -> Result<Vec<Integer>, BoardError> {
        self.rook_polynomial_with(&Options::new())
    }

    /// Like [`rook_polynomial`](Self::rook_polynomial), with options.
    ///
    /// # Errors
    ///
    /// The same, or [`BoardError::Cancelled`].
    pub fn rook_polynomial_with(&self, options: &Options<'_>) -> Result<Vec<Integer>, BoardError> {
        Ok(weighted_rook_polynomial(&self.0, &options.0)?.into_iter().map(Integer).collect())
    }
}

/// Shows the rows, as `WeightedBoard([[1, -2], [3, 4]])`.
impl fmt::Debug for WeightedBoard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row =
            |row: usize| Vec::from_iter((0..self.columns()).map(|column| self.0.get(row, column)));
        out.debug_tuple("WeightedBoard").field(&Vec::from_iter((0..self.rows()).map(row))).finish()
    }
}
