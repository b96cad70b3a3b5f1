//! Which rook numbers are wanted.

/// The range of k whose rook numbers are wanted, from `low` to `high` inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub low: usize,
    pub high: usize,
}

impl Window {
    pub fn only(k: usize) -> Self {
        Self { low: k, high: k }
    }

    pub fn up_to(high: usize) -> Self {
        Self { low: 0, high }
    }

    /// Returns the window of two parts together, limited to `most` rooks.
    pub fn joined(self, other: Self, most: usize) -> Self {
        Self { low: self.low + other.low, high: most.min(self.high + other.high) }
    }

    pub fn width(self) -> usize {
        self.high + 1 - self.low
    }
}
