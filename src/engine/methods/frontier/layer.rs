//! What one row does to the states, whose keys are packed into words.

use std::ops::Range;

/// The lowest bits of a key count the rooks in live columns, which are at most 4096.
pub const USED: KeyField = KeyField { word: 0, shift: 0, bits: USED_BITS };
pub const USED_BITS: u32 = 13;
/// The most words in a key.
pub const MAX_KEY: usize = 16;

/// Bits of a key. One of no bits reads as 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyField {
    pub word: usize,
    pub shift: u32,
    pub bits: u32,
}

impl KeyField {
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
    pub totals: Range<usize>,
    pub retired: Range<usize>,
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
    pub used: KeyField,
    pub size: u64,
    /// Which class it is, among all that there ever are.
    pub future: usize,
    /// Where the rook counts in the new key, unless the class retires.
    pub target: Option<KeyField>,
}

impl Move {
    /// Returns how many of the class's columns are free in the state with this old key.
    #[inline(always)]
    pub fn free_columns(&self, old_key: &[u64]) -> u64 {
        self.size - self.used.get(old_key)
    }

    /// Calls `visit` with the new key that this move leads to. `key` is the new key for an empty
    /// row, and is restored afterwards.
    #[inline(always)]
    pub fn with_key<T>(&self, key: &mut [u64], visit: impl FnOnce(&[u64]) -> T) -> T {
        let Some(field) = self.target else { return visit(key) };
        key[field.word] += 1 << field.shift;
        key[USED.word] += 1;
        let result = visit(key);
        key[USED.word] -= 1;
        key[field.word] -= 1 << field.shift;
        result
    }

    /// About how many of the states have a free column in the class.
    pub fn chance_free(&self) -> f64 {
        if self.size >> self.used.bits > 0 {
            1.0
        } else {
            self.size as f64 / (self.size + 1) as f64
        }
    }
}

/// One row.
#[derive(Debug)]
pub struct Layer {
    /// Adding each old field at its new place gives the new key, but for `USED`.
    pub transfers: Vec<(KeyField, KeyField)>,
    /// The old field of the class that retires.
    pub retiring: KeyField,
    pub moves: Vec<Move>,
    pub shape: Shape,
    pub steps: f64,
}

impl Layer {
    /// Writes the key of a state whose row stays empty. Gives its rooks in live columns.
    #[inline(always)]
    pub fn transfer(&self, old_key: &[u64], key: &mut [u64]) -> usize {
        let used = USED.get(old_key) - self.retiring.get(old_key);
        key.fill(0);
        key[0] = used;
        for (from, to) in &self.transfers {
            key[to.word] += from.get(old_key) << to.shift;
        }
        used as usize
    }
}
