//! A board as a matrix of bits.

/// The most rows, and the most columns, of a board.
pub const MAX_SIDE: usize = 4096;

/// A set bit is a usable cell. Each row takes whole words, and its spare bits are clear.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: usize,
    columns: usize,
    words: Vec<u64>,
}

impl Grid {
    /// A board of holes.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, words: vec![0; rows * columns.div_ceil(64)] }
    }

    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut usable: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut grid = Self::new(rows, columns);
        for row in 0..rows {
            let words = grid.row_mut(row);
            for column in 0..columns {
                words[column / 64] |= u64::from(usable(row, column)) << (column % 64);
            }
        }
        grid
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn row(&self, row: usize) -> &[u64] {
        let width = self.columns.div_ceil(64);
        &self.words[row * width..][..width]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let width = self.columns.div_ceil(64);
        &mut self.words[row * width..][..width]
    }

    /// The first 64 columns of a row, which are all of a narrow board's.
    pub fn first_word(&self, row: usize) -> u64 {
        self.row(row).first().copied().unwrap_or(0)
    }

    pub fn get(&self, row: usize, column: usize) -> bool {
        contains(self.row(row), column)
    }

    pub fn insert(&mut self, row: usize, column: usize) {
        insert(self.row_mut(row), column);
    }

    /// The usable columns of a row, in rising order.
    pub fn cells(&self, row: usize) -> impl Iterator<Item = usize> {
        members(self.row(row))
    }

    /// How many usable cells a row has.
    pub fn degree(&self, row: usize) -> usize {
        size(self.row(row))
    }

    pub fn cell_count(&self) -> usize {
        size(&self.words)
    }

    pub fn complement(&self) -> Self {
        Self::from_fn(self.rows, self.columns, |row, column| !self.get(row, column))
    }

    pub fn transposed(&self) -> Self {
        let mut transposed = Self::new(self.columns, self.rows);
        for row in 0..self.rows {
            self.cells(row).for_each(|column| transposed.insert(column, row));
        }
        transposed
    }
}

// Sets of small numbers, one bit each, such as a row.

pub fn contains(set: &[u64], member: usize) -> bool {
    set[member / 64] >> (member % 64) & 1 == 1
}

pub fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

pub fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

fn size(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

pub fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(index, &word)| bits(word).map(move |bit| 64 * index + bit))
}

/// The members of `set` that `other` lacks.
pub fn difference<'a>(set: &'a [u64], other: &'a [u64]) -> impl Iterator<Item = usize> {
    let words = set.iter().zip(other).map(|(word, other)| word & !other);
    words.enumerate().flat_map(|(index, word)| bits(word).map(move |bit| 64 * index + bit))
}

/// The positions of a word's set bits, in rising order.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
