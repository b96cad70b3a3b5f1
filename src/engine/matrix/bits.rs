//! Bit sets, stored as slices of words. A row of a `Grid` is such a set.

/// Returns an empty set with room for the numbers below `bound`.
pub fn empty(bound: usize) -> Vec<u64> {
    vec![0; bound.div_ceil(64)]
}

#[inline]
pub fn contains(set: &[u64], member: usize) -> bool {
    set[member / 64] >> (member % 64) & 1 == 1
}

#[inline]
pub fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

#[inline]
pub fn remove(set: &mut [u64], member: usize) {
    set[member / 64] &= !(1 << (member % 64));
}

/// Makes `set` contain exactly the numbers below `bound`.
#[inline]
pub fn fill_below(set: &mut [u64], bound: usize) {
    for (index, word) in set.iter_mut().enumerate() {
        *word = !u64::MAX.unbounded_shl(bound.saturating_sub(64 * index).min(64) as u32);
    }
}

pub fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

pub fn size(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// Returns how many members are below `bound`, which the set must have room for.
#[inline]
pub fn rank(set: &[u64], bound: usize) -> usize {
    size(&set[..bound / 64]) + (set[bound / 64] & ((1 << (bound % 64)) - 1)).count_ones() as usize
}

/// How many members the sets share.
#[inline(always)]
pub fn shared(set: &[u64], other: &[u64]) -> usize {
    let mut count = 0;
    for (word, other) in set.iter().zip(other) {
        count += (word & other).count_ones() as usize;
    }
    count
}

/// Transposes a 64×64 bit matrix, by swapping smaller and smaller off-diagonal blocks.
pub fn transposed(mut block: [u64; 64]) -> [u64; 64] {
    for size in [32, 16, 8, 4, 2, 1] {
        let lower_halves = u64::MAX / ((1 << size) + 1);
        for (upper, lower) in block.chunks_exact_mut(2 * size).map(|pair| pair.split_at_mut(size)) {
            for (one, other) in upper.iter_mut().zip(lower) {
                let differs = (*one >> size ^ *other) & lower_halves;
                *one ^= differs << size;
                *other ^= differs;
            }
        }
    }
    block
}

/// Iterates over the members in ascending order. The iterators below use the same order.
#[inline]
pub fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    of_words(set.iter().copied())
}

/// The members of `set` that `other` lacks.
#[inline]
pub fn difference<'a>(set: &'a [u64], other: &'a [u64]) -> impl Iterator<Item = usize> {
    of_words(set.iter().zip(other).map(|(word, other)| word & !other))
}

/// Returns the smallest member of `set` that is at least `start` and not in `other`.
#[inline]
pub fn first_of_difference(set: &[u64], other: &[u64], start: usize) -> Option<usize> {
    (start / 64..set.len()).find_map(|index| {
        let from_start = u64::MAX << start.saturating_sub(64 * index);
        of_word(set[index] & !other[index] & from_start).next().map(|bit| 64 * index + bit)
    })
}

#[inline(always)]
pub fn of_word(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

#[inline]
fn of_words(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(index, word)| of_word(word).map(move |bit| 64 * index + bit))
}
