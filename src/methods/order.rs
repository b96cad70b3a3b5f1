//! Finds an order of rows that keeps the frontier narrow, by beam search.
//!
//! The best order is NP-hard to find. A poor one costs time and never changes a count.

use crate::grid::{Grid, difference, insert, unite};

/// The widest frontier worth a look.
pub const MAX_FRONTIER: usize = 26;

/// A board as lists of neighbours.
pub struct Graph<'a> {
    columns_of: Vec<Vec<usize>>,
    transposed: &'a Grid,
    heights: Vec<u16>,
}

/// The first rows of an order.
#[derive(Clone)]
struct Prefix {
    rows: Vec<u16>,
    done: Vec<u64>,
    /// The rows that share a column with one that is done.
    near: Vec<u64>,
    /// For each column, its cells in rows to come.
    remaining: Vec<u16>,
    score: Score,
}

#[derive(Clone, Copy, Default)]
struct Score {
    frontier: usize,
    /// The cells in frontier columns and rows to come. With fewer, columns retire sooner.
    waiting: usize,
    /// Σ cells·2^frontier over the rows.
    cost: u64,
    /// A hash of the set of rows. A collision only drops a candidate.
    key: u64,
}

impl Score {
    fn rank(&self) -> (usize, u64, u64) {
        (8 * self.frontier + self.waiting, self.key, self.cost)
    }
}

impl<'a> Graph<'a> {
    pub fn new(grid: &Grid, transposed: &'a Grid) -> Self {
        Self {
            columns_of: (0..grid.rows()).map(|row| grid.cells(row).collect()).collect(),
            transposed,
            heights: (0..grid.columns()).map(|column| transposed.degree(column) as u16).collect(),
        }
    }

    pub fn columns(&self) -> usize {
        self.heights.len()
    }

    pub fn cells(&self, row: usize) -> &[usize] {
        &self.columns_of[row]
    }

    /// How many cells a column has.
    pub fn height(&self, column: usize) -> usize {
        self.heights[column].into()
    }

    /// The row that a breadth-first walk from row 0 reaches last. On a band it is at one end.
    pub fn far_row(&self) -> usize {
        let mut seen = vec![0u64; self.columns_of.len().div_ceil(64)];
        insert(&mut seen, 0);
        let (mut queue, mut next) = (vec![0usize], 0);
        while let Some(&row) = queue.get(next) {
            for &column in self.cells(row) {
                queue.extend(difference(self.transposed.row(column), &seen));
                unite(&mut seen, self.transposed.row(column));
            }
            next += 1;
        }
        queue[next - 1]
    }

    /// An order that may cost less than `to_beat`, from `start` if given. Keeps the `width` best
    /// prefixes of each length, and adds its own steps to `spent`.
    pub fn search(
        &self,
        start: Option<usize>,
        width: usize,
        to_beat: f64,
        spent: &mut f64,
    ) -> Option<Vec<usize>> {
        let rows = self.columns_of.len();
        let none = vec![0u64; rows.div_ceil(64)];
        let (remaining, score) = (self.heights.clone(), Score::default());
        let mut beam =
            vec![Prefix { rows: Vec::new(), done: none.clone(), near: none, remaining, score }];
        if let Some(row) = start {
            insert(&mut beam[0].near, row);
        }

        let mut moves: Vec<(Score, usize, usize)> = Vec::new();
        for _ in 0..rows {
            let mut steps = 0;
            moves.clear();
            for (index, prefix) in beam.iter_mut().enumerate() {
                if difference(&prefix.near, &prefix.done).next().is_none() {
                    (0..rows).for_each(|row| insert(&mut prefix.near, row));
                }
                for row in difference(&prefix.near, &prefix.done) {
                    steps += 30 + 3 * self.cells(row).len();
                    let score = self.score(prefix, row).filter(|s| (s.cost as f64) < to_beat);
                    moves.extend(score.map(|score| (score, index, row)));
                    // Thinning early keeps the list short. Equal sets then fall together.
                    if moves.len() == 4 * width + 16 {
                        keep_best(&mut moves, width);
                    }
                }
                if prefix.rows.is_empty() {
                    prefix.near.fill(0);
                }
            }
            keep_best(&mut moves, width);
            *spent += (steps + moves.len() * (300 + rows / 2)) as f64;
            beam = moves.iter().map(|&(score, i, row)| self.extend(&beam[i], row, score)).collect();
            beam.first()?;
        }
        Some(beam[0].rows.iter().map(|&row| row.into()).collect())
    }

    /// The score after `row`, unless the frontier gets too wide.
    fn score(&self, prefix: &Prefix, row: usize) -> Option<Score> {
        let Score { frontier: mut widest, mut waiting, cost, key } = prefix.score;
        let (cells, mut retired) = (self.cells(row), 0);
        for &column in cells {
            let remaining = usize::from(prefix.remaining[column]);
            let is_new = usize::from(remaining == self.height(column));
            widest += is_new;
            waiting = waiting + is_new * remaining - 1;
            retired += usize::from(remaining == 1);
        }
        let mixed = (row as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (widest <= MAX_FRONTIER).then(|| Score {
            frontier: widest - retired,
            waiting,
            cost: cost + ((cells.len() as u64) << widest),
            key: key.wrapping_add(mixed.wrapping_mul(mixed.rotate_left(29))),
        })
    }

    fn extend(&self, prefix: &Prefix, row: usize, score: Score) -> Prefix {
        let mut next = Prefix { score, ..prefix.clone() };
        next.rows.push(row as u16);
        insert(&mut next.done, row);
        for &column in self.cells(row) {
            next.remaining[column] -= 1;
            unite(&mut next.near, self.transposed.row(column));
        }
        next
    }
}

/// Keeps the `width` best sets of rows, each by its cheapest order.
fn keep_best(moves: &mut Vec<(Score, usize, usize)>, width: usize) {
    moves.sort_unstable_by_key(|(score, ..)| score.rank());
    moves.dedup_by_key(|(score, ..)| score.key);
    moves.truncate(width);
}
