//! The types that [`Board`](crate::Board) returns for lists, draws and cell counts.

use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use chess_count_engine::BigUint;
use chess_count_engine::placements::{AllPlacements, RandomPlacements, Slots};
use num_traits::ToPrimitive;

use crate::count::Count;
use crate::error::BoardError;

/// The iterator returned by [`Board::placements`](crate::Board::placements).
#[derive(Clone, Debug)]
#[must_use]
pub struct Placements<'a>(pub(crate) AllPlacements, pub(crate) PhantomData<&'a ()>);

impl Iterator for Placements<'_> {
    type Item = Vec<Option<usize>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl FusedIterator for Placements<'_> {}

/// The iterator returned by [`Board::draws`](crate::Board::draws). A draw can fail for the same
/// reasons as a count.
#[must_use]
pub struct Draws<'a>(pub(crate) RandomPlacements<'a>);

impl Iterator for Draws<'_> {
    type Item = Result<Vec<Option<usize>>, BoardError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map_err(BoardError::from))
    }
}

impl fmt::Debug for Draws<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Draws").finish_non_exhaustive()
    }
}

/// How many placements use each cell of a board. Returned by
/// [`Board::cell_counts`](crate::Board::cell_counts).
#[derive(Clone, Debug)]
pub struct CellCounts {
    pub(crate) total: Count,
    pub(crate) counts: Vec<Count>,
    pub(crate) slots: Slots,
}

impl CellCounts {
    /// The total number of placements.
    #[must_use]
    pub fn total(&self) -> &Count {
        &self.total
    }

    /// The number of placements with a rook on this cell. It is 0 for a hole.
    ///
    /// # Panics
    ///
    /// If the cell is outside the board.
    #[must_use]
    pub fn get(&self, row: usize, column: usize) -> &Count {
        &self.counts[self.slots.of(row, column)]
    }

    /// Returns [`get`](Self::get) divided by [`total`](Self::total), rounded to a float. This works
    /// even if both are too large for a float. It is NaN if there is no placement.
    ///
    /// # Panics
    ///
    /// If the cell is outside the board.
    #[must_use]
    pub fn probability(&self, row: usize, column: usize) -> f64 {
        // Splits a number into its highest 64 bits and the number of bits below them.
        let split = |number: &BigUint| {
            let lower = number.bits().saturating_sub(64);
            ((number >> lower).to_f64().unwrap_or(f64::NAN), lower as i32)
        };
        let part = split(&self.get(row, column).0);
        let whole = split(&self.total().0);
        part.0 / whole.0 * 0.5f64.powi(whole.1 - part.1)
    }
}
