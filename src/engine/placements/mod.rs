//! The placements themselves: listed, drawn at random, or counted by cell and by hits. All of it
//! is built on counts and matchings, and no count depends on it.

mod by_cell;
mod by_counts;
mod draws;
mod hits;
mod list;
mod minors;
mod random;
mod rejection;

pub use by_cell::CellCounts;
pub use draws::{Draws, Sampler};
pub use list::Placements;

use crate::matrix::matching::Matching;
use crate::{Board, BoardError, Count, Options};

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
        Placements::new(&self.0, k)
    }

    /// Placements of `k` rooks, drawn independently and exactly uniformly. The iterator never ends,
    /// unless there is no placement. A seed gives the same draws on every machine, but a later
    /// release may give others.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooMuchWork`], if one draw would pass the work limit.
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
        Draws::new(&self.0, k, seed, options, None)
    }

    /// For each cell, how many placements of `k` rooks use it. That takes a count for each cell,
    /// but only one for cells in equal rows and equal columns.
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
        CellCounts::new(&self.0, k, options)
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
        hits::count(&self.0, options)
    }
}
