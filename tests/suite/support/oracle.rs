//! Expected values, by methods that share no code with the library.

use std::collections::BTreeMap;

use chess_count::Count;
use num_bigint::BigUint;

use super::cells::Cells;

/// The rook polynomial, by visiting every placement.
pub fn brute_force(cells: &Cells) -> Vec<u64> {
    fn visit(rows: &[Vec<bool>], taken: u64, numbers: &mut [u64]) {
        let Some((row, rest)) = rows.split_first() else {
            numbers[taken.count_ones() as usize] += 1;
            return;
        };
        visit(rest, taken, numbers);
        for column in (0..row.len()).filter(|&column| row[column] && taken >> column & 1 == 0) {
            visit(rest, taken | 1 << column, numbers);
        }
    }
    let mut numbers = vec![0; cells.shorter_side() + 1];
    visit(&cells.rows, 0, &mut numbers);
    numbers
}

/// The rook polynomial of a board with few columns, or a band in its natural order. Keeps a map
/// from the taken columns that later rows can still reach.
pub fn by_map(cells: &Cells) -> Vec<BigUint> {
    let last_row = |column: usize| cells.rows.iter().rposition(|row| row[column]);
    let last_rows: Vec<_> = (0..cells.columns).map(last_row).collect();
    let mut ways = BTreeMap::from([((0, Vec::<usize>::new()), BigUint::from(1u8))]);
    for (index, row) in cells.rows.iter().enumerate() {
        for ((rooks, taken), count) in std::mem::take(&mut ways) {
            let free = (0..cells.columns).filter(|column| row[*column] && !taken.contains(column));
            for choice in free.map(Some).chain([None]) {
                let mut next: Vec<usize> = taken.iter().copied().chain(choice).collect();
                next.retain(|&column| last_rows[column] > Some(index));
                next.sort_unstable();
                *ways.entry((rooks + usize::from(choice.is_some()), next)).or_default() += &count;
            }
        }
    }
    let mut numbers = vec![BigUint::ZERO; cells.shorter_side() + 1];
    ways.into_iter().for_each(|((rooks, _), count)| numbers[rooks] += count);
    numbers
}

pub fn factorial(n: usize) -> BigUint {
    (1..=n).map(BigUint::from).product()
}

pub fn choose(n: usize, k: usize) -> BigUint {
    if k > n {
        BigUint::ZERO
    } else {
        (n - k + 1..=n).map(BigUint::from).product::<BigUint>() / factorial(k)
    }
}

/// r_k of a board with no hole.
pub fn full(rows: usize, columns: usize, k: usize) -> BigUint {
    choose(rows, k) * choose(columns, k) * factorial(k)
}

/// r_k of a board whose only holes are the first `holes` cells of the diagonal.
pub fn nearly_full(rows: usize, columns: usize, holes: usize, k: usize) -> BigUint {
    let term = |j: usize| choose(holes, j) * full(rows - j, columns - j, k - j);
    let sum = |first: usize| (first..=holes.min(k)).step_by(2).map(term).sum::<BigUint>();
    sum(0) - sum(1)
}

pub fn big(count: &Count) -> BigUint {
    BigUint::from_bytes_le(&count.to_le_bytes())
}

pub fn all_big(counts: &[Count]) -> Vec<BigUint> {
    counts.iter().map(big).collect()
}
