//! `Board`, the public API for boards of any size.

use std::fmt;
use std::marker::PhantomData;

use chess_count_core::internal::{RowReader, cause_of, write_cells};
use chess_count_core::{ConstBoard, Error, ParseError};
use chess_count_engine::matrix::matching::Matching;
use chess_count_engine::matrix::{Grid, MAX_SIDE, bits};
use chess_count_engine::memory::check_room_for;
use chess_count_engine::placements::{AllPlacements, ByCell, RandomPlacements, hit_numbers};
use chess_count_engine::{rook_number, rook_polynomial};

use crate::count::Count;
use crate::error::BoardError;
use crate::formats::source::Position;
use crate::options::Options;
use crate::placements::{CellCounts, Draws, Placements};

/// A rectangular board with holes, of up to 4096 rows and columns.
///
/// Parse one from text with one row on each line, written with `#` and `.` or with `1` and `0`. The
/// text may also be a CSV table with labels, a matrix in brackets or a Matrix Market file. Use
/// [`Table`](crate::Table) to read from a stream, or to keep the labels.
///
/// ```
/// let board: chess_count::Board = "##.\n.##".parse()?;
/// assert_eq!(board.rook_number(2)?, 3);
/// assert_eq!(board.rook_polynomial()?, [1, 4, 3]);
/// # Ok::<(), chess_count::BoardError>(())
/// ```
///
/// How long a count takes depends on the board's structure, and only a little on the order of its
/// rows and columns. Narrow bands, staircases, nearly full boards and boards with many equal rows
/// are cheap. A dense, irregular board takes about 2ⁿ terms, where n is its shorter side.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) Grid);

impl Board {
    /// Creates a board on which a cell may hold a rook if `usable(row, column)` is true. Rows and
    /// columns count from 0.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooLarge`], before any call to `usable`, or [`BoardError::OutOfMemory`].
    pub fn from_fn(
        rows: usize,
        columns: usize,
        usable: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, BoardError> {
        if rows.max(columns) > MAX_SIDE {
            return Err(BoardError::TooLarge);
        }
        check_room_for(1, rows, columns)?;
        Ok(Self(Grid::from_fn(rows, columns, usable)))
    }

    /// Creates a board with no holes.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooLarge`] or [`BoardError::OutOfMemory`].
    pub fn full(rows: usize, columns: usize) -> Result<Self, BoardError> {
        Self::from_fn(rows, columns, |_, _| true)
    }

    /// Creates a board from one string for each row, such as `["##.", ".##"]` or
    /// `["1 1 0", "0 1 1"]`.
    ///
    /// # Errors
    ///
    /// [`BoardError::Syntax`], whose `line` is the row number from 1, or [`BoardError::TooLarge`].
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, BoardError> {
        let convert = |error: ParseError| match error.kind() {
            Error::TooLarge => BoardError::TooLarge,
            _ => syntax(error.line(), error.column(), cause_of(&error).as_str()),
        };
        // A cell takes at least one byte, so the first row bounds the width.
        let widest = rows.first().map_or(0, |row| row.as_ref().len()).min(MAX_SIDE);
        let height = rows.len().min(MAX_SIDE + 1);
        check_room_for(2, height, widest)?;
        let mut grid = Grid::new(height, widest);
        let mut reader = RowReader::new(MAX_SIDE);
        for (index, row) in rows.iter().enumerate() {
            reader.string(row.as_ref(), grid.row_mut(index)).map_err(convert)?;
        }
        reader.finish().map_err(convert)?;
        if reader.columns < widest {
            grid = Grid::from_fn(height, reader.columns, |row, column| grid.get(row, column));
        }
        Ok(Self(grid))
    }

    /// Creates a board from one bit mask for each row. Bit `c` is set if column `c` is usable.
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

    /// Returns this board with one cell changed.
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

    /// Returns the board with usable cells and holes swapped.
    #[must_use]
    pub fn complement(&self) -> Self {
        Self(self.0.complement())
    }

    /// Returns the number of ways to place `k` rooks. It is 1 for `k` = 0, and 0 if they do not
    /// fit.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooMuchWork`] or [`BoardError::OutOfMemory`].
    pub fn rook_number(&self, k: usize) -> Result<Count, BoardError> {
        self.rook_number_with(k, &Options::new())
    }

    /// Like [`rook_number`](Self::rook_number), with options.
    ///
    /// # Errors
    ///
    /// The same, or [`BoardError::Cancelled`].
    pub fn rook_number_with(&self, k: usize, options: &Options<'_>) -> Result<Count, BoardError> {
        Ok(Count(rook_number(&self.0, k, &options.0)?))
    }

    /// Returns the rook numbers for every `k` from 0 to the shorter side, including trailing zeros.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooMuchWork`] or [`BoardError::OutOfMemory`].
    pub fn rook_polynomial(&self) -> Result<Vec<Count>, BoardError> {
        self.rook_polynomial_with(&Options::new())
    }

    /// Like [`rook_polynomial`](Self::rook_polynomial), with options.
    ///
    /// # Errors
    ///
    /// The same, or [`BoardError::Cancelled`].
    pub fn rook_polynomial_with(&self, options: &Options<'_>) -> Result<Vec<Count>, BoardError> {
        Ok(rook_polynomial(&self.0, &options.0)?.into_iter().map(Count).collect())
    }
}

/// A placement has one entry for each row: the column of its rook, from 0, or `None` if the row is
/// empty.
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
    /// Returns the largest number of rooks that fit. This is fast on any board.
    #[must_use]
    pub fn most_rooks(&self) -> usize {
        Matching::maximum(&self.0).size()
    }

    /// Iterates over every placement of `k` rooks, in ascending order. It works even on a board
    /// that is too hard to count, and its memory use does not grow.
    pub fn placements(&self, k: usize) -> Placements<'_> {
        Placements(AllPlacements::new(&self.0, k), PhantomData)
    }

    /// Iterates over random placements of `k` rooks, each independent and exactly uniform. The
    /// iterator is endless, or empty if there is no placement. A seed produces the same draws on
    /// every machine, but may produce different ones in a later release.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooMuchWork`] if the first draw would exceed the work limit, or
    /// [`BoardError::OutOfMemory`].
    pub fn draws(&self, k: usize, seed: u64) -> Result<Draws<'_>, BoardError> {
        self.draws_with(k, seed, &Options::new())
    }

    /// Like [`draws`](Self::draws), with options. Progress restarts from 0 for each draw.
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
        Ok(Draws(RandomPlacements::new(&self.0, k, seed, &options.0, None)?))
    }

    /// Returns, for each cell, how many placements of `k` rooks use it.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooMuchWork`] or [`BoardError::OutOfMemory`].
    pub fn cell_counts(&self, k: usize) -> Result<CellCounts, BoardError> {
        self.cell_counts_with(k, &Options::new())
    }

    /// Like [`cell_counts`](Self::cell_counts), with options.
    ///
    /// # Errors
    ///
    /// The same, or [`BoardError::Cancelled`].
    pub fn cell_counts_with(
        &self,
        k: usize,
        options: &Options<'_>,
    ) -> Result<CellCounts, BoardError> {
        let ByCell { total, counts, slots, .. } = ByCell::new(&self.0, k, &options.0, None)?;
        Ok(CellCounts {
            total: Count(total),
            counts: counts.into_iter().map(Count).collect(),
            slots,
        })
    }

    /// Returns the hit numbers. Consider every way to put a rook in each line of the shorter side,
    /// ignoring the holes. Entry `j` counts the ways in which exactly `j` rooks land on usable
    /// cells.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooMuchWork`] or [`BoardError::OutOfMemory`].
    pub fn hit_numbers(&self) -> Result<Vec<Count>, BoardError> {
        self.hit_numbers_with(&Options::new())
    }

    /// Like [`hit_numbers`](Self::hit_numbers), with options.
    ///
    /// # Errors
    ///
    /// The same, or [`BoardError::Cancelled`].
    pub fn hit_numbers_with(&self, options: &Options<'_>) -> Result<Vec<Count>, BoardError> {
        Ok(hit_numbers(&self.0, &options.0)?.into_iter().map(Count).collect())
    }
}

fn syntax(line: usize, column: usize, message: &str) -> BoardError {
    Position { line: line as u64, column: column as u64 }.problem(message.into())
}

impl From<ConstBoard> for Board {
    fn from(board: ConstBoard) -> Self {
        Self(Grid::from_fn(board.rows(), board.columns(), |row, column| board.get(row, column)))
    }
}

/// Writes each row on its own line as `#` and `.`, with no newline after the last.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(out, self.rows(), self.columns(), |row, column| self.0.get(row, column))
    }
}

/// Shows the rows, as `Board(["##.", ".##"])`.
impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Board").field(&Vec::from_iter(self.to_string().lines())).finish()
    }
}
