//! Draws a placement by its number in the list.
//!
//! ```text
//! rank = a uniform integer below r_k
//! for each row, and each of its choices in order:
//!     count = the ways to complete that choice
//!     if rank < count, take it; otherwise rank −= count
//! ```

use std::collections::HashMap;

use num_bigint::BigUint;

use super::minors;
use super::random::Random;
use crate::matrix::{Grid, bits};
use crate::meter::Meter;
use crate::stop::Stop;

/// The words that remembered counts may take, with about twelve of overhead for each.
const MAX_REMEMBERED: usize = 8 << 20;
const ENTRY_WORDS: usize = 12;

#[derive(Debug, Default)]
pub struct ByCounts {
    /// By the next row, and the columns taken. Later draws share the counts of earlier ones.
    remembered: HashMap<(usize, Vec<u64>), BigUint>,
    words: usize,
}

impl ByCounts {
    /// Needs at least one placement.
    pub fn draw(
        &mut self,
        grid: &Grid,
        k: usize,
        random: &mut Random,
        meter: &Meter<'_>,
    ) -> Result<Vec<Option<usize>>, Stop> {
        let mut state = (0, bits::empty(grid.columns()));
        let mut rank = random.big_below(self.completions(grid, k, &state, meter)?);
        let mut placement: Vec<Option<usize>> = vec![None; grid.rows()];
        for (row, chosen) in placement.iter_mut().enumerate() {
            if bits::size(&state.1) == k {
                break;
            }
            state.0 = row + 1;
            // The last choice takes whatever is left, and needs no count.
            let columns: Vec<usize> = bits::difference(grid.row(row), &state.1).collect();
            for column in columns {
                let count = self.completions(grid, k, &state, meter)?;
                if rank < *count {
                    break;
                }
                rank -= count;
                if let Some(passed) = chosen.replace(column) {
                    bits::remove(&mut state.1, passed);
                }
                bits::insert(&mut state.1, column);
            }
        }
        Ok(placement)
    }

    /// The ways to reach k rooks from a state.
    fn completions(
        &mut self,
        grid: &Grid,
        k: usize,
        state: &(usize, Vec<u64>),
        meter: &Meter<'_>,
    ) -> Result<&BigUint, Stop> {
        if !self.remembered.contains_key(state) {
            let (first_row, taken) = state;
            let rows: Vec<usize> = (*first_row..grid.rows()).collect();
            let columns: Vec<usize> =
                (0..grid.columns()).filter(|&column| !bits::contains(taken, column)).collect();
            let count = minors::count(grid, &rows, &columns, k - bits::size(taken), meter)?;
            if self.words > MAX_REMEMBERED {
                *self = Self::default();
            }
            self.words += ENTRY_WORDS + taken.len() + count.iter_u64_digits().len();
            self.remembered.insert(state.clone(), count);
        }
        Ok(&self.remembered[state])
    }
}
