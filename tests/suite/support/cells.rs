//! Boards as plain tables, and seeded ways to make them.

use chess_count::Board;
use chess_count_engine::matrix::Grid;

#[derive(Clone, Debug, PartialEq)]
pub struct Cells {
    pub rows: Vec<Vec<bool>>,
    pub columns: usize,
}

impl Cells {
    pub fn new(rows: usize, columns: usize, mut usable: impl FnMut(usize, usize) -> bool) -> Self {
        let row = |row| (0..columns).map(|column| usable(row, column)).collect();
        Self { rows: (0..rows).map(row).collect(), columns }
    }

    pub fn random(rows: usize, columns: usize, percent: usize, random: &mut Random) -> Self {
        Self::new(rows, columns, |_, _| random.below(100) < percent)
    }

    /// Returns the board whose permanent counts the domino tilings of some squares. Its rows are
    /// the black squares, and its columns the white ones.
    pub fn dominoes(
        height: usize,
        width: usize,
        mut has_square: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let all = (0..height * width).map(|square| (square / width, square % width));
        let (black, white): (Vec<_>, Vec<_>) =
            all.filter(|&(y, x)| has_square(y, x)).partition(|(y, x)| (y + x) % 2 == 0);
        Self::new(black.len(), white.len(), |i, j| {
            black[i].0.abs_diff(white[j].0) + black[i].1.abs_diff(white[j].1) == 1
        })
    }

    pub fn shorter_side(&self) -> usize {
        self.rows.len().min(self.columns)
    }

    pub fn transposed(&self) -> Self {
        Self::new(self.columns, self.rows.len(), |row, column| self.rows[column][row])
    }

    pub fn shuffled(&self, random: &mut Random) -> Self {
        let (rows, columns) = (random.order(self.rows.len()), random.order(self.columns));
        Self::new(rows.len(), columns.len(), |row, column| self.rows[rows[row]][columns[column]])
    }

    pub fn board(&self) -> Board {
        Board::from_fn(self.rows.len(), self.columns, |row, column| self.rows[row][column]).unwrap()
    }

    pub fn grid(&self) -> Grid {
        Grid::from_fn(self.rows.len(), self.columns, |row, column| self.rows[row][column])
    }

    pub fn text(&self) -> String {
        let mark = |&usable| if usable { '#' } else { '.' };
        self.rows.iter().flat_map(|row| row.iter().map(mark).chain(['\n'])).collect()
    }

    /// As a case in the judge format.
    pub fn case(&self, k: usize) -> String {
        format!("{} {k}\n{}", self.columns, self.text())
    }
}

/// Knuth's MMIX generator.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    pub fn order(&mut self, length: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..length).collect();
        (1..length).for_each(|last| order.swap(last, self.below(last + 1)));
        order
    }
}
