//! Collects the cells of a board, and their weights if the user asked for them.

use chess_count_engine::matrix::{Grid, Weights};
use chess_count_engine::memory::check_room_for;

use super::cell::{Field, Vocabulary};
use super::options::ReadOptions;
use super::reading::Reading;
use super::shown::excerpt;
use super::weight::{Notation, WeightReader};
use super::word::Symbols;
use crate::error::BoardError;

/// A notice names at most this many of the words that were taken as holes.
const MAX_HOLE_WORDS: usize = 12;

pub struct Cells<'a> {
    options: &'a ReadOptions,
    /// If it is not known in advance, the first cell decides it.
    vocabulary: Option<Vocabulary>,
    pub grid: Grid,
    weights: Option<Weights>,
    weight_reader: WeightReader,
    /// If the user named the usable words, the first few of the other words.
    hole_words: Vec<String>,
}

impl<'a> Cells<'a> {
    /// Starts a board of holes.
    pub fn new(
        rows: usize,
        columns: usize,
        notation: Notation,
        options: &'a ReadOptions,
    ) -> Result<Self, BoardError> {
        // A reader may copy the board once, and so may its caller.
        check_room_for(3, rows, columns)?;
        Ok(Self {
            options,
            vocabulary: None,
            grid: Grid::new(rows, columns),
            weights: options.has_weights().then(|| Weights::new(rows, columns)),
            weight_reader: WeightReader::new(notation),
            hole_words: Vec::new(),
        })
    }

    pub fn with_vocabulary(self, vocabulary: Vocabulary) -> Self {
        Self { vocabulary: Some(vocabulary), ..self }
    }

    /// Converts a field and stores it. Returns whether it is a usable cell.
    #[inline(always)]
    pub fn put(&mut self, row: usize, column: usize, field: Field<'_>) -> Result<bool, BoardError> {
        let vocabulary = *self.vocabulary.get_or_insert_with(|| {
            Vocabulary::new(field.word.symbols().unwrap_or(Symbols::Bits), self.options)
        });
        let usable = vocabulary.convert(field, self.options)?;
        self.grid.row_mut(row)[column / 64] |= u64::from(usable) << (column % 64);
        if let Some(weights) = &mut self.weights {
            weights.set(row, column, self.weight_reader.read(field)?)?;
        } else if vocabulary.is_chosen() && !usable && !field.is_empty() {
            self.add_hole_word(field.text);
        }
        Ok(usable)
    }

    fn add_hole_word(&mut self, word: &str) {
        let is_known = self.hole_words.iter().any(|known| known.eq_ignore_ascii_case(word));
        if !is_known && self.hole_words.len() <= MAX_HOLE_WORDS {
            self.hole_words.push(word.into());
        }
    }

    /// Returns a remark such as "took 'off', 'leave' for holes", if there were such words.
    pub fn describe_hole_words(&self) -> Option<String> {
        let words: Vec<String> =
            self.hole_words.iter().take(MAX_HOLE_WORDS).map(|word| excerpt(word)).collect();
        let more = if self.hole_words.len() > MAX_HOLE_WORDS { " and more words" } else { "" };
        (!words.is_empty()).then(|| format!("took {}{more} for holes", words.join(", ")))
    }

    /// Keeps only these rows and ascending columns.
    pub fn keep(&mut self, rows: &[usize], columns: &[usize]) -> Result<(), BoardError> {
        self.grid = self.grid.select(rows, columns);
        if let Some(weights) = &mut self.weights {
            *weights = weights.select(rows, columns, &self.grid, &|_| Ok(()))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Reading, BoardError> {
        self.weight_reader.finish()?;
        Ok(Reading { weights: self.weights, ..Reading::new(self.grid) })
    }
}
