//! Lays out the whole DP for an order of rows, before any table exists.

use std::ops::Range;

use super::classes::Classes;
use super::estimate;
use crate::cost::{Cost, DAYS, TABLE_CAP};
use crate::matrix::Grid;
use crate::methods::Window;

/// The lowest bits of a key count the rooks in live columns, which are at most 4096.
pub const USED: Field = Field { word: 0, shift: 0, bits: USED_BITS };
pub const USED_BITS: u32 = 13;
/// With fewer, one round of carries would not bring every digit below twice the base.
const MIN_DIGIT_BITS: u32 = 32;
/// A schedule that runs has fewer states than this, as each takes two words or more.
const MAX_STATES: f64 = TABLE_CAP / 16.0;
/// The most words in a key.
pub const MAX_KEY: usize = 16;

/// Bits of a key. One of no bits reads as 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    pub bits: u32,
}

impl Field {
    #[inline(always)]
    pub fn get(self, key: &[u64]) -> u64 {
        // Beside `USED` or alone in a word, a field stays below 64 bits.
        key[self.word] >> self.shift & ((1 << self.bits) - 1)
    }
}

/// What the states hold between two rows.
#[derive(Clone, Debug)]
pub struct Shape {
    pub key_words: usize,
    /// The bits of its last word that a key uses.
    pub key_bits: u32,
    /// The rooks in all, and those in retired columns, from which the window can be reached.
    totals: Range<usize>,
    retired: Range<usize>,
    /// The digits of one number, each in a word.
    pub digits: usize,
    /// No more states than this are reached.
    pub states: f64,
}

impl Shape {
    pub const START: Self = Self {
        key_words: 1,
        key_bits: USED.bits,
        totals: 0..1,
        retired: 0..1,
        digits: 1,
        states: 1.0,
    };

    pub fn of_keys(key_words: usize, key_bits: u32) -> Self {
        Self { key_words, key_bits, ..Self::START }
    }

    /// The totals that a state has numbers for, if it has `used` rooks in live columns.
    #[inline(always)]
    pub fn totals(&self, used: usize) -> Range<usize> {
        self.totals.start.max(used + self.retired.start)
            ..self.totals.end.min(used + self.retired.end)
    }

    /// The rooks in live columns that leave a state any total.
    pub fn used(&self) -> Range<usize> {
        (self.totals.start + 1).saturating_sub(self.retired.end)
            ..self.totals.end.saturating_sub(self.retired.start)
    }

    /// The words of a state's numbers.
    pub fn value_words(&self) -> usize {
        self.totals.len().min(self.retired.len()) * self.digits
    }
}

/// A rook in one class of columns.
#[derive(Debug)]
pub struct Move {
    /// The class's used columns in the old key, and its size with the columns that are new.
    pub used: Field,
    pub size: u64,
    /// Where the rook counts in the new key, unless the class retires.
    pub target: Option<Field>,
}

/// One row.
#[derive(Debug)]
pub struct Layer {
    /// Adding each old field at its new place gives the new key, but for `USED`.
    pub transfers: Vec<(Field, Field)>,
    /// The old field of the class that retires.
    pub retiring: Field,
    pub moves: Vec<Move>,
    pub shape: Shape,
    pub steps: f64,
}

#[derive(Debug)]
pub struct Schedule {
    pub layers: Vec<Layer>,
    /// Numbers are in base 2 to this power. The rest of each word takes the sums of one row.
    pub digit_bits: u32,
    pub cost: Cost,
}

impl Schedule {
    /// `None` if a key would be too long, or too many states would merge at once.
    pub fn new(grid: &Grid, order: &[usize], window: Window) -> Option<Self> {
        let mut classes = Classes::new(grid, order);
        let mut widths = estimate::Widths::new(grid, window);
        let mut layers: Vec<Layer> = Vec::with_capacity(order.len());
        let (mut widest, mut most_terms) = (Vec::<f64>::with_capacity(order.len()), 1u64);
        for (place, &row) in order.iter().enumerate() {
            let (mut layer, merging) = classes.pass(place)?;
            let (done, retired) = (place + 1, classes.retired);
            let most = window.high.min(done);
            let shape = &mut layer.shape;
            shape.totals = window.low.saturating_sub(order.len() - done)..most + 1;
            shape.retired =
                window.low.saturating_sub(grid.columns() - retired)..most.min(retired) + 1;
            let possible = estimate::states(&classes.limits(), shape.used());
            let before = layers.last().map_or(1.0, |layer| layer.shape.states);
            let choices = layer.moves.len() + usize::from(window.low < order.len());
            shape.states = possible.min(before * choices as f64);

            let merging = merging.min(before.min(MAX_STATES) as u64);
            most_terms = most_terms.max(merging.saturating_mul(grid.degree(row) as u64 + 1));
            widest.push(widths.after(row));
            layers.push(layer);
        }

        // A digit is below twice the base, and so many of them must fit a word.
        let digit_bits =
            62u32.checked_sub(most_terms.ilog2()).filter(|&bits| bits >= MIN_DIGIT_BITS)?;
        let (mut cost, mut before) = (Cost::default(), &Shape::START);
        for (layer, bits) in layers.iter_mut().zip(widest) {
            // A lone digit has nowhere to carry to, and so may fill its word.
            layer.shape.digits =
                if bits < 64.0 { 1 } else { (bits / f64::from(digit_bits)) as usize + 1 };
            let of_row = estimate::cost(before, &layer.moves, &layer.shape);
            (layer.steps, cost) = (of_row.steps, cost.then(of_row));
            before = &layer.shape;
        }
        Some(Self { layers, digit_bits, cost })
    }

    /// For comparing schedules: the steps, but far more if the tables pass the cap.
    pub fn price(&self) -> f64 {
        self.cost.steps * if self.cost.is_over_cap() { DAYS } else { 1.0 }
    }
}

impl Move {
    /// About how many of the states have a free column in the class.
    pub fn chance_free(&self) -> f64 {
        if self.size >> self.used.bits > 0 {
            1.0
        } else {
            self.size as f64 / (self.size + 1) as f64
        }
    }
}
