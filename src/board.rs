//! The public face of boards of any size.

use std::fmt;
use std::str::FromStr;

use chess_count_core::ConstBoard;

use crate::count::Count;
use crate::error::BoardError;
use crate::matrix::{Grid, MAX_SIDE};
use crate::meter::Meter;
use crate::methods::Window;
use crate::options::Options;
use crate::plan::Planner;
use crate::small;
use crate::table::Table;

/// A rectangular board with holes, of up to 4096 rows and columns.
///
/// Text holds one row a line: `#` and `.`, or `1` and `0`, packed or in fields. It may have a size
/// line, names, a title and comments. A matrix in brackets and Matrix Market are read too.
/// [`Table`] reads the same from a stream, keeps the names, and says what it skipped.
///
/// ```
/// let board: chess_count::Board = "##.\n.##".parse()?;
/// assert_eq!(board.rook_number(2)?, 3);
/// assert_eq!(board.rook_polynomial()?, [1, 4, 3]);
/// # Ok::<(), chess_count::BoardError>(())
/// ```
///
/// The cost of a count depends on the board's structure, whatever the order of its rows and
/// columns. Boards that are narrow bands, nearly full, staircases or made of a few kinds of row
/// are cheap. A dense, irregular board takes about 2ⁿ terms, for a shorter side of n.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) Grid);

impl Board {
    /// The board on which a cell may hold a rook if `usable(row, column)`. Both count from 0.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooLarge`], before any call to `usable`.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        usable: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, BoardError> {
        if rows.max(columns) > MAX_SIDE {
            return Err(BoardError::TooLarge);
        }
        Ok(Self(Grid::from_fn(rows, columns, usable)))
    }

    /// The number of rows.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.0.rows()
    }

    /// The number of columns.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.0.columns()
    }

    /// Whether a cell is usable.
    ///
    /// # Panics
    ///
    /// If the cell is outside the board.
    #[must_use]
    #[track_caller]
    pub fn get(&self, row: usize, column: usize) -> bool {
        assert!(row < self.rows() && column < self.columns(), "the cell is outside the board");
        self.0.get(row, column)
    }

    /// The board whose usable cells are this one's holes.
    #[must_use]
    pub fn complement(&self) -> Self {
        Self(self.0.complement())
    }

    /// The number of ways to place `k` rooks. It is 1 for `k` = 0, and 0 if they cannot fit.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooMuchWork`] or [`BoardError::OutOfMemory`].
    pub fn rook_number(&self, k: usize) -> Result<Count, BoardError> {
        self.rook_number_with(k, &Options::new())
    }

    /// [`rook_number`](Self::rook_number) under `options`.
    ///
    /// # Errors
    ///
    /// The same, or [`BoardError::Cancelled`].
    pub fn rook_number_with(&self, k: usize, options: &Options<'_>) -> Result<Count, BoardError> {
        if k > self.rows().min(self.columns()) {
            return Ok(Count::from(0));
        }
        if let Some(count) = small::count(&self.0, k, options.isa) {
            if let Some(explain) = options.explain {
                explain(&format!(
                    "{}x{}: subset DP, {}",
                    self.rows(),
                    self.columns(),
                    options.isa.name()
                ));
            }
            return Ok(count.into());
        }
        Ok(self.count(Window { low: k, high: k }, options)?.swap_remove(0))
    }

    /// The rook numbers for `k` from 0 to the shorter side, trailing zeros included.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooMuchWork`] or [`BoardError::OutOfMemory`].
    pub fn rook_polynomial(&self) -> Result<Vec<Count>, BoardError> {
        self.rook_polynomial_with(&Options::new())
    }

    /// [`rook_polynomial`](Self::rook_polynomial) under `options`.
    ///
    /// # Errors
    ///
    /// The same, or [`BoardError::Cancelled`].
    pub fn rook_polynomial_with(&self, options: &Options<'_>) -> Result<Vec<Count>, BoardError> {
        self.count(Window { low: 0, high: self.rows().min(self.columns()) }, options)
    }

    fn count(&self, window: Window, options: &Options<'_>) -> Result<Vec<Count>, BoardError> {
        let meter = Meter::new(options);
        let plan = Planner::new(&meter).plan(&self.0, window)?;
        plan.admit(&meter)?;
        Ok(plan.run(&meter)?.into_iter().map(Count).collect())
    }
}

impl From<ConstBoard> for Board {
    fn from(board: ConstBoard) -> Self {
        Self(Grid::from_fn(board.rows(), board.columns(), |row, column| board.get(row, column)))
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Table::read(text.as_bytes()).map(Table::into_board)
    }
}

/// One row a line, of `#` and `.`, with no line end after the last.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.rows() {
            let mark = |column: usize| if self.get(row, column) { '#' } else { '.' };
            out.write_str(if row == 0 { "" } else { "\n" })?;
            out.write_str(&(0..self.columns()).map(mark).collect::<String>())?;
        }
        Ok(())
    }
}
