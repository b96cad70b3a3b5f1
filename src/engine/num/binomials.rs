//! Pascal's triangle in machine words.

/// Values saturate at `u64::MAX`. Every C(64, k) is below that.
pub struct Binomials {
    width: usize,
    values: Vec<u64>,
}

impl Binomials {
    /// For n up to `last`, and k up to `high`.
    pub fn new(last: usize, high: usize) -> Self {
        let width = high + 1;
        let mut values = vec![0u64; (last + 1) * width];
        for n in 0..=last {
            values[n * width] = 1;
            for k in 1..=high.min(n) {
                let above = (n - 1) * width + k;
                values[n * width + k] = values[above - 1].saturating_add(values[above]);
            }
        }
        Self { width, values }
    }

    /// C(n, k).
    #[inline]
    pub fn get(&self, n: usize, k: usize) -> u64 {
        debug_assert!(k < self.width);
        self.values[n * self.width + k]
    }
}
