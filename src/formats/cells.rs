//! Collects the cells of a board, and their weights if the user asked for them.

use chess_count_engine::matrix::{Grid, Weights};
use chess_count_engine::memory::check_room_for;

use super::cell::{Converter, Field, Symbols};
use super::options::ReadOptions;
use super::reading::Reading;
use super::weight::WeightReader;
use crate::error::BoardError;

pub struct Cells<'a> {
    converter: Converter<'a>,
    pub grid: Grid,
    weights: Option<(Weights, WeightReader)>,
}

impl<'a> Cells<'a> {
    /// Starts a board of holes. If its symbols are not known, the first cell decides them.
    pub fn new(
        rows: usize,
        columns: usize,
        symbols: Option<Symbols>,
        options: &'a ReadOptions,
    ) -> Result<Self, BoardError> {
        // A reader may copy the board once, and so may its caller.
        check_room_for(3, rows, columns)?;
        let weights =
            options.weights.then(|| (Weights::new(rows, columns), WeightReader::default()));
        Ok(Self {
            converter: Converter::new(options, symbols),
            grid: Grid::new(rows, columns),
            weights,
        })
    }

    /// Converts a field, which is on this line, and stores it. Returns whether it is a usable cell.
    #[inline(always)]
    pub fn put(
        &mut self,
        (row, column): (usize, usize),
        field: &Field,
        line: u64,
    ) -> Result<bool, BoardError> {
        let usable = self.converter.convert(field, line)?;
        self.grid.row_mut(row)[column / 64] |= u64::from(usable) << (column % 64);
        if let Some((weights, reader)) = &mut self.weights
            && usable
        {
            weights.set(row, column, reader.read(field, line)?)?;
        }
        Ok(usable)
    }

    pub fn finish(self) -> Reading {
        Reading { weights: self.weights.map(|(weights, _)| weights), ..Reading::new(self.grid) }
    }

    /// Like `finish`, but keeps only these rows and ascending columns.
    pub fn select(self, rows: &[usize], columns: &[usize]) -> Result<Reading, BoardError> {
        let grid = self.grid.select(rows, columns);
        let weights =
            self.weights.map(|(weights, _)| weights.select(rows, columns, &grid)).transpose()?;
        Ok(Reading { weights, ..Reading::new(grid) })
    }
}
