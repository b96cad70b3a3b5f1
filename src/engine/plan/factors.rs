//! Takes common factors out of the weights, which may leave a board without any.
//!
//! A factor of all the weights comes out of r_k as its k-th power. If every placement uses every
//! column, each column's own factor comes out once, and likewise for rows.

use num_bigint::BigInt;

use super::methods::Request;
use super::node::Kind;
use super::reduction::{self, Reduction, Simpler};
use super::scaling;
use crate::matrix::walk::Walk;
use crate::matrix::{Weights, bits};
use crate::meter::Meter;
use crate::stop::Stop;
use crate::task::choice::Reply;
use crate::task::{SignedNumbers, Task, WeightedTask, product_steps};

/// Euclid's algorithm is too slow to try on longer weights.
const MAX_WEIGHT_BITS: u64 = 2048;

pub fn offer(request: &Request<'_>) -> Reply<Kind> {
    let Task { grid, weighted, window, meter, .. } = request.task;
    let Some(weighted) = weighted else { return Ok(None) };
    if weighted.weight_bits > MAX_WEIGHT_BITS || !reduction::is_worth_trying(request) {
        return Ok(None);
    }
    let Some(factors) = Factors::find(weighted, window.low, meter)? else {
        return Ok(None);
    };
    let divide = |row: usize, column: usize, weight: &BigInt| weight / factors.of(row, column);
    let simpler = Simpler::Weighted(weighted.weights.mapped(&divide, &|steps| meter.spend(steps))?);

    let convert = Box::new(move |mut numbers: SignedNumbers, meter: &Meter<'_>| {
        let of_lines: BigInt = factors.of_rows.iter().chain(&factors.of_columns).product();
        let mut scale = of_lines * factors.of_all.pow(window.low as u32);
        for number in &mut numbers {
            *number *= &scale;
            meter.advance(product_steps(1.0, scale.bits() as f64 / 64.0))?;
            scale *= &factors.of_all;
        }
        Ok(numbers)
    });
    let limbs = weighted.size.limbs();
    let lines = (grid.rows() + grid.columns()) as f64;
    let steps = lines * product_steps(limbs / 2.0, 1.0)
        + (window.width() + 1) as f64 * product_steps(limbs / 2.0, limbs / 2.0);
    let is_complement = request.subproblem.context.is_complement;
    Reduction { simpler, window, is_complement, steps, convert }.offer(request)
}

/// Each weight is a multiple of the product of its three factors.
struct Factors {
    of_all: BigInt,
    of_rows: Vec<BigInt>,
    of_columns: Vec<BigInt>,
}

impl Factors {
    /// Finds factors that come out of every placement with at least this many rooks, and that are
    /// worth removing. The matrix is tall, so a placement that uses every row uses every column.
    fn find(
        weighted: &WeightedTask,
        rooks: usize,
        meter: &Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let grid = weighted.weights.pattern();
        if rooks == grid.columns()
            && let Some([mut of_rows, of_columns]) = scaling::find(weighted, meter)?
        {
            if rooks < grid.rows() {
                of_rows.fill(1.into());
            }
            if of_rows.iter().chain(&of_columns).any(|factor| *factor != BigInt::from(1)) {
                return Ok(Some(Self { of_all: 1.into(), of_rows, of_columns }));
            }
        }
        let divisors = Self::greatest(&weighted.weights, rooks);
        Ok(divisors.are_worth_removing(weighted).then_some(divisors))
    }

    /// Finds the greatest common divisors.
    fn greatest(weights: &Weights, rooks: usize) -> Self {
        let grid = weights.pattern();
        let mut of_all = BigInt::from(1);
        let mut of_rows = vec![BigInt::from(1); grid.rows()];
        let mut of_columns = vec![BigInt::from(1); grid.columns()];
        if rooks == grid.columns() {
            let transposed = grid.transposed();
            for (column, factor) in of_columns.iter_mut().enumerate() {
                let rows = transposed.cells(column);
                *factor = common_factor(&mut rows.map(|row| weights.get(row, column).clone()));
            }
        } else {
            of_all = common_factor(&mut weights.values().cloned());
        }
        if rooks == grid.rows() {
            for (row, factor) in of_rows.iter_mut().enumerate() {
                let cells = weights.row(row);
                *factor =
                    common_factor(&mut cells.map(|(column, weight)| weight / &of_columns[column]));
            }
            choose_signs(weights, &mut of_rows, &mut of_columns);
        }
        Self { of_all, of_rows, of_columns }
    }

    fn of(&self, row: usize, column: usize) -> BigInt {
        &self.of_all * &self.of_rows[row] * &self.of_columns[column]
    }

    /// Whether they hold half the bits of the weights or, if those are ±1, all their signs.
    fn are_worth_removing(&self, weighted: &WeightedTask) -> bool {
        let weights = &weighted.weights;
        let grid = weights.pattern();
        if weighted.weight_bits == 1 {
            let mut cells = grid.all_cells();
            return cells.all(|(row, column)| *weights.get(row, column) == self.of(row, column));
        }
        // A number's leading bit is not counted, so that ±1 has none.
        let mut removed = 0;
        for (row, column) in grid.all_cells() {
            removed +=
                self.of_all.bits() + self.of_rows[row].bits() + self.of_columns[column].bits() - 3;
        }
        2 * removed >= weighted.all_bits - grid.cell_count() as u64
    }
}

/// Chooses the signs of the lines' factors so that the cells of a spanning tree become positive. If
/// any signs can make all the cells positive, these do.
fn choose_signs(weights: &Weights, of_rows: &mut [BigInt], of_columns: &mut [BigInt]) {
    let grid = weights.pattern();
    let transposed = grid.transposed();
    let mut is_signed = bits::empty(grid.rows());
    let mut walk = Walk::new(grid);
    let rows = walk.connected(grid, &transposed, 0, &mut bits::empty(grid.rows())).to_vec();
    let make_positive = |factor: &mut BigInt, weight: &BigInt, other: &BigInt| {
        if weight.sign() != factor.sign() * other.sign() {
            *factor = -std::mem::take(factor);
        }
    };
    // A row comes after the row from which one of its columns was reached.
    for row in rows {
        let has_sign = |&column: &usize| bits::contains(&is_signed, walk.via[column]);
        if let Some(column) = grid.cells(row).find(has_sign) {
            make_positive(&mut of_rows[row], weights.get(row, column), &of_columns[column]);
        }
        for column in grid.cells(row).filter(|&column| walk.via[column] == row) {
            make_positive(&mut of_columns[column], weights.get(row, column), &of_rows[row]);
        }
        bits::insert(&mut is_signed, row);
    }
}

/// Returns the greatest common divisor of non-zero numbers, with the sign of the first.
pub fn common_factor(numbers: &mut dyn Iterator<Item = BigInt>) -> BigInt {
    let Some(first) = numbers.next() else { return 1.into() };
    let (sign, mut divisor) = first.into_parts();
    while divisor.bits() > 1
        && let Some(number) = numbers.next()
    {
        // Euclid's algorithm.
        let mut remainder = number.magnitude() % &divisor;
        while remainder.bits() > 0 {
            divisor %= &remainder;
            std::mem::swap(&mut divisor, &mut remainder);
        }
    }
    BigInt::from_biguint(sign, divisor)
}
