//! How one row changes the states. A state's key has a bit field for each class, with its number of
//! used columns.

use std::ops::Range;

/// The lowest bits of a key count the rooks in live columns, which are at most 4096.
pub const USED: KeyField = KeyField { word: 0, shift: 0, bits: USED_BITS };
pub const USED_BITS: u32 = 13;
/// The most words in a key.
pub const MAX_KEY: usize = 16;

/// A bit field in a key. A field with no bits reads as 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyField {
    pub word: usize,
    pub shift: u32,
    pub bits: u32,
}

impl KeyField {
    #[inline(always)]
    pub fn get(self, key: &[u64]) -> u64 {
        // `pack` keeps every field narrower than 64 bits, so the shift cannot overflow.
        key[self.word] >> self.shift & ((1 << self.bits) - 1)
    }
}

/// The layout of the table of states between two rows.
#[derive(Clone, Debug)]
pub struct Shape {
    pub key_words: usize,
    /// The bits of its last word that a key uses.
    pub key_bits: u32,
    /// The total numbers of rooks, and the numbers in retired columns, from which the window can
    /// still be reached.
    pub totals: Range<usize>,
    pub retired: Range<usize>,
    /// The number of digits in one count. Each digit takes a word.
    pub digits: usize,
    /// An upper bound on the number of states.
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

    /// Returns the totals for which a state stores a count, if it has `used` rooks in live columns.
    #[inline(always)]
    pub fn totals(&self, used: usize) -> Range<usize> {
        self.totals.start.max(used + self.retired.start)
            ..self.totals.end.min(used + self.retired.end)
    }

    /// Returns the numbers of rooks in live columns for which a state stores any count.
    pub fn used(&self) -> Range<usize> {
        (self.totals.start + 1).saturating_sub(self.retired.end)
            ..self.totals.end.saturating_sub(self.retired.start)
    }

    /// Returns the number of words for all the counts of one state.
    pub fn value_words(&self) -> usize {
        self.totals.len().min(self.retired.len()) * self.digits
    }
}

/// Placing a rook in one class of columns.
#[derive(Debug)]
pub struct Move {
    /// The class's field in the old key, and its size, including any columns that this row touches
    /// first.
    pub used: KeyField,
    pub size: u64,
    /// The class's future, which identifies it.
    pub future: usize,
    /// A column that has the class's weight in this row.
    pub column: usize,
    /// The field that counts the rook in the new key, or `None` if the class retires.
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

    /// Estimates the fraction of states that have a free column in the class.
    pub fn chance_free(&self) -> f64 {
        if self.size >> self.used.bits > 0 {
            1.0
        } else {
            self.size as f64 / (self.size + 1) as f64
        }
    }
}

/// Everything that the DP needs to process one row.
#[derive(Debug)]
pub struct Layer {
    /// Pairs of an old field and the new field that it is added to. Together they produce the new
    /// key, apart from `USED`.
    pub transfers: Vec<(KeyField, KeyField)>,
    /// The old fields of the classes that retire. Without weights there is at most one.
    pub retiring: Vec<KeyField>,
    pub moves: Vec<Move>,
    pub shape: Shape,
    pub steps: f64,
}

impl Layer {
    /// Writes the new key for leaving this row empty. Returns its number of rooks in live columns.
    #[inline(always)]
    pub fn transfer(&self, old_key: &[u64], key: &mut [u64]) -> usize {
        let used =
            USED.get(old_key) - self.retiring.iter().map(|field| field.get(old_key)).sum::<u64>();
        key.fill(0);
        key[0] = used;
        for (from, to) in &self.transfers {
            key[to.word] += from.get(old_key) << to.shift;
        }
        used as usize
    }
}
