//! The table of states between two rows. Each record holds a key followed by its counts.
//!
//! If many of the possible keys are reachable, the table is *full*: it has a record for every key,
//! and the key is the index. Otherwise records are appended, and found through a hash index. A
//! general-purpose map would store the counts apart from the keys, which costs an extra cache miss
//! for each look-up.

use super::layer::{Shape, USED_BITS};
use crate::stop::Stop;

/// An unused slot of the hash index. Other slots hold a record's index plus one.
const EMPTY: u32 = 0;
/// Marks the records of a full table that are in use. No field of a key has this bit.
const REACHED: u64 = 1 << 63;
/// The index takes up to four slots for each record.
const INDEX_BYTES: f64 = 16.0;
/// A small table is made full even if that takes this many times the memory of hashing.
const FULL_RATIO: f64 = 1.5;
/// The largest table that counts as small.
const SMALL_BYTES: f64 = 6e7;

/// The most unused capacity that a table may keep, in bytes.
const MAX_EXCESS: usize = 8 << 20;

#[derive(Default)]
pub struct States {
    key_words: usize,
    record_words: usize,
    records: Vec<u64>,
    /// Open addressing, at most half full. The length is a power of two, or 0 for a full table.
    slots: Vec<u32>,
    length: usize,
}

impl States {
    /// The most memory that a table of this shape takes.
    pub fn bytes(shape: &Shape) -> f64 {
        let record = 8.0 * (shape.key_words + shape.value_words()) as f64;
        let hashed = if shape.states < f64::from(u32::MAX) {
            shape.states * (record + INDEX_BYTES)
        } else {
            f64::INFINITY
        };
        Self::full_length(shape).map_or(hashed, |length| length * record)
    }

    /// How many records the table has, if it is full.
    pub fn full_length(shape: &Shape) -> Option<f64> {
        let length =
            (shape.key_words == 1).then(|| (1u64 << (shape.key_bits - USED_BITS)) as f64)?;
        let record = 8.0 * (1 + shape.value_words()) as f64;
        let ratio = if length * record <= SMALL_BYTES { FULL_RATIO } else { 1.0 };
        (length * record <= ratio * shape.states * (record + INDEX_BYTES)).then_some(length)
    }

    fn words(shape: &Shape) -> usize {
        let records = Self::full_length(shape).unwrap_or(shape.states.ceil()) as usize;
        records * (shape.key_words + shape.value_words())
    }

    /// Creates a table with capacity for the largest of `shapes`, up to `MAX_EXCESS`. Reserving
    /// once is faster than growing, because each growth needs fresh pages from the system.
    pub fn for_shapes<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Result<Self, Stop> {
        let largest = shapes.map(Self::words).max().unwrap_or(0);
        let words = largest.min(MAX_EXCESS / size_of::<u64>());
        let mut table = Self::default();
        table.records.try_reserve_exact(words).map_err(|_| Stop::OutOfMemory)?;
        Ok(table)
    }

    /// Empties the table, and reserves room for all the states of `shape`. Reserved memory costs
    /// nothing until it is used. The hash index is sized for the `expected` states, and grows if
    /// needed.
    pub fn reset(&mut self, shape: &Shape, expected: usize) -> Result<(), Stop> {
        self.key_words = shape.key_words;
        self.length = 0;
        self.record_words = shape.key_words + shape.value_words();
        let words = Self::words(shape);
        renew(&mut self.records, words)?;
        if Self::full_length(shape).is_none() {
            return self.index(expected.min(shape.states as usize).max(1));
        }
        self.records.resize(words, 0);
        renew(&mut self.slots, 0)
    }

    /// How many records there are, reached or not.
    pub fn len(&self) -> usize {
        self.records.len() / self.record_words
    }

    /// Each record's key with its numbers, if it was reached.
    #[inline(always)]
    pub fn records(&self) -> impl Iterator<Item = Option<(&[u64], &[u64])>> {
        self.records.chunks_exact(self.record_words).map(|record| {
            (!self.slots.is_empty() || record[0] & REACHED != 0)
                .then(|| record.split_at(self.key_words))
        })
    }

    /// Returns the counts of a state, after inserting it with zeros if it is new.
    #[inline(always)]
    pub fn entry(&mut self, key: &[u64]) -> Result<&mut [u64], Stop> {
        if self.slots.is_empty() {
            let start = (key[0] >> USED_BITS) as usize * self.record_words;
            self.records[start] = key[0] | REACHED;
            return Ok(&mut self.records[start + 1..start + self.record_words]);
        }
        let mut slot = self.first_slot(key);
        let start = loop {
            let Some(record) = self.slots[slot].checked_sub(1) else {
                break self.insert(slot, key)?;
            };
            let start = record as usize * self.record_words;
            if key.iter().zip(&self.records[start..]).all(|(word, other)| word == other) {
                break start;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        };
        Ok(&mut self.records[start + key.len()..start + self.record_words])
    }

    #[inline(always)]
    fn first_slot(&self, key: &[u64]) -> usize {
        let mix = |hash: u64, word: &u64| {
            (hash.rotate_left(29) ^ word ^ word >> 27).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (key.iter().fold(0, mix) >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    /// Inserts a record, and returns its offset.
    #[inline(always)]
    fn insert(&mut self, slot: usize, key: &[u64]) -> Result<usize, Stop> {
        let start = self.records.len();
        debug_assert!(start + self.record_words <= self.records.capacity(), "the bound is short");
        self.records.resize(start + self.record_words, 0);
        self.records[start..][..key.len()].copy_from_slice(key);
        self.length += 1;
        // `bytes` keeps the records below 2^32.
        self.slots[slot] = self.length as u32;
        if 2 * self.length > self.slots.len() {
            self.index(self.length)?;
        }
        Ok(start)
    }

    /// Rebuilds the hash index, with room for `states`.
    #[inline(never)]
    fn index(&mut self, states: usize) -> Result<(), Stop> {
        let length = (2 * states).next_power_of_two();
        renew(&mut self.slots, length)?;
        self.slots.resize(length, EMPTY);
        for record in 0..self.length {
            let mut slot =
                self.first_slot(&self.records[record * self.record_words..][..self.key_words]);
            while self.slots[slot] != EMPTY {
                slot = (slot + 1) & (length - 1);
            }
            self.slots[slot] = record as u32 + 1;
        }
        Ok(())
    }
}

/// Empties a vector, and makes sure that it has capacity for `length` items. A large excess is
/// freed, so that the two tables stay within their memory estimate.
fn renew<T>(items: &mut Vec<T>, length: usize) -> Result<(), Stop> {
    items.clear();
    let excess = items.capacity().checked_sub(length);
    if excess.is_none_or(|excess| excess * size_of::<T>() > MAX_EXCESS) {
        // Some extra capacity saves the next rows from reallocating.
        let length = length + length.min(MAX_EXCESS / size_of::<T>() / 2);
        *items = Vec::new();
        items.try_reserve_exact(length).map_err(|_| Stop::OutOfMemory)?;
    }
    Ok(())
}
