//! The public face of boards of any size.

use std::fmt;

use chess_count_core::internal::{RowReader, cause_of, write_cells};
use chess_count_core::{ConstBoard, Error};
use chess_count_engine::matrix::matching::Matching;
use chess_count_engine::matrix::{Grid, MAX_SIDE, bits};
use chess_count_engine::placements::{AllPlacements, ByCell, RandomPlacements, hit_numbers};
use chess_count_engine::{rook_number, rook_polynomial};

use crate::count::Count;
use crate::error::BoardError;
use crate::options::Options;
use crate::placements::{CellCounts, Draws, Placements};

/// A rectangular board with holes, of up to 4096 rows and columns.
///
/// Text holds one row a line: `#` and `.`, or `1` and `0`, packed or in fields. It may have a size
/// line, names, a title and comments. A matrix in brackets and Matrix Market are read too.
/// [`Table`](crate::Table) reads the same from a stream, keeps the names, and says what it skipped.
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

    /// The board with no hole.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooLarge`].
    pub fn full(rows: usize, columns: usize) -> Result<Self, BoardError> {
        Self::from_fn(rows, columns, |_, _| true)
    }

    /// One row a string: `#` and `.`, or `1` and `0`, packed or with blanks between all cells.
    ///
    /// # Errors
    ///
    /// [`BoardError::Syntax`], whose line is the row from 1, or [`BoardError::TooLarge`].
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, BoardError> {
        let mut reader = RowReader::new(MAX_SIDE);
        let read = |row: &_| {
            let mut cells = bits::empty(MAX_SIDE);
            match reader.string(AsRef::as_ref(row), &mut cells) {
                Ok(()) => Ok(cells),
                Err(error) if error.kind() == Error::TooLarge => Err(BoardError::TooLarge),
                Err(error) => Err(syntax(error.line(), error.column(), cause_of(&error).as_str())),
            }
        };
        let rows = rows.iter().map(read).collect::<Result<Vec<Vec<u64>>, BoardError>>()?;
        Self::from_fn(reader.rows, reader.columns, |row, column| bits::contains(&rows[row], column))
    }

    /// One mask a row, in which bit `c` is set if column `c` is usable.
    ///
    /// # Errors
    ///
    /// [`BoardError::Syntax`] for a bit past the last column, or [`BoardError::TooLarge`].
    pub fn from_masks(masks: &[u64], columns: usize) -> Result<Self, BoardError> {
        let past_the_last = u64::MAX.unbounded_shl(columns.min(64) as u32);
        for (row, &mask) in masks.iter().enumerate() {
            if let Some(column) = bits::of_word(mask & past_the_last).next() {
                return Err(syntax(row + 1, column + 1, "a mask has a bit past the last column"));
            }
        }
        Self::from_fn(masks.len(), columns, |row, column| {
            column < 64 && masks[row] >> column & 1 == 1
        })
    }

    /// This board with one cell changed.
    ///
    /// # Panics
    ///
    /// If the cell is outside the board.
    #[must_use]
    #[track_caller]
    pub fn with(mut self, row: usize, column: usize, usable: bool) -> Self {
        if self.get(row, column) != usable {
            self.0.row_mut(row)[column / 64] ^= 1 << (column % 64);
        }
        self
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
        Ok(Count(rook_number(&self.0, k, &options.0)?))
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
        Ok(rook_polynomial(&self.0, &options.0)?.into_iter().map(Count).collect())
    }
}

/// A placement gives each row the column of its rook, from 0, or `None` if the row is empty.
///
/// ```
/// let board: chess_count::Board = "##.\n.##".parse()?;
/// let all: Vec<Vec<Option<usize>>> = board.placements(2).collect();
/// assert_eq!(all, [[Some(0), Some(1)], [Some(0), Some(2)], [Some(1), Some(2)]]);
///
/// let drawn = board.draws(2, 1321)?.next().unwrap()?;
/// assert!(all.contains(&drawn));
/// assert_eq!(*board.cell_counts(2)?.get(0, 0), 2);
/// # Ok::<(), chess_count::BoardError>(())
/// ```
impl Board {
    /// The most rooks that fit. This is quick on any board.
    #[must_use]
    pub fn most_rooks(&self) -> usize {
        Matching::maximum(&self.0).size()
    }

    /// Every placement of `k` rooks, in rising order. Each comes quickly, even on a board that
    /// cannot be counted, and memory does not grow.
    pub fn placements(&self, k: usize) -> Placements<'_> {
        Placements(AllPlacements::new(&self.0, k))
    }

    /// Placements of `k` rooks, drawn independently and exactly uniformly. The iterator never ends,
    /// unless there is no placement. A seed gives the same draws on every machine, but a later
    /// release may give others.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooMuchWork`], if the first draw would pass the work limit, or
    /// [`BoardError::OutOfMemory`].
    pub fn draws(&self, k: usize, seed: u64) -> Result<Draws<'_>, BoardError> {
        self.draws_with(k, seed, &Options::new())
    }

    /// [`draws`](Self::draws) under `options`. Progress starts anew for each draw.
    ///
    /// # Errors
    ///
    /// The same, or [`BoardError::Cancelled`].
    pub fn draws_with<'a>(
        &'a self,
        k: usize,
        seed: u64,
        options: &Options<'a>,
    ) -> Result<Draws<'a>, BoardError> {
        Ok(Draws(RandomPlacements::new(&self.0, k, seed, &options.0)?))
    }

    /// For each cell, how many placements of `k` rooks use it.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooMuchWork`] or [`BoardError::OutOfMemory`].
    pub fn cell_counts(&self, k: usize) -> Result<CellCounts, BoardError> {
        self.cell_counts_with(k, &Options::new())
    }

    /// [`cell_counts`](Self::cell_counts) under `options`.
    ///
    /// # Errors
    ///
    /// The same, or [`BoardError::Cancelled`].
    pub fn cell_counts_with(
        &self,
        k: usize,
        options: &Options<'_>,
    ) -> Result<CellCounts, BoardError> {
        let ByCell { total, counts, slots } = ByCell::new(&self.0, k, &options.0, None)?;
        Ok(CellCounts {
            total: Count(total),
            counts: counts.into_iter().map(Count).collect(),
            slots,
        })
    }

    /// The hit numbers. Of all the ways to fill the shorter side with rooks, holes or not, number
    /// `j` counts those with exactly `j` rooks on usable cells.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooMuchWork`] or [`BoardError::OutOfMemory`].
    pub fn hit_numbers(&self) -> Result<Vec<Count>, BoardError> {
        self.hit_numbers_with(&Options::new())
    }

    /// [`hit_numbers`](Self::hit_numbers) under `options`.
    ///
    /// # Errors
    ///
    /// The same, or [`BoardError::Cancelled`].
    pub fn hit_numbers_with(&self, options: &Options<'_>) -> Result<Vec<Count>, BoardError> {
        Ok(hit_numbers(&self.0, &options.0)?.into_iter().map(Count).collect())
    }
}

fn syntax(line: usize, column: usize, message: &str) -> BoardError {
    BoardError::Syntax { line: line as u64, column: column as u64, message: message.into() }
}

impl From<ConstBoard> for Board {
    fn from(board: ConstBoard) -> Self {
        Self(Grid::from_fn(board.rows(), board.columns(), |row, column| board.get(row, column)))
    }
}

/// One row a line, of `#` and `.`, with no line end after the last.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(out, (self.rows(), self.columns()), |row, column| self.0.get(row, column))
    }
}
