//! Draws a placement that fills a planar board, such as a tiling by dominoes.
//!
//! If K is the board with Kasteleyn's signs, |det K · K⁻¹[j][i]| placements use the cell (i, j).
//!
//! ```text
//! find K⁻¹ modulo primes, for the rows that cross the middle of the band
//! for each of those rows:
//!     recover its cells' counts from their residues, and choose a cell in proportion
//!     remove that row and column from K⁻¹, which is one step of elimination
//! draw in the same way from each part that is left
//! ```
//!
//! The terms of a part's determinant are pieces of the terms of the whole, so they too have equal
//! signs. That is why the signs are chosen only once. Every choice is made between exact integers.
//!
//! Cost: a few counts, as each level of parts needs half as many primes as the one above.

use num_bigint::{BigInt, BigUint};

use super::random::Random;
use super::sampler::{DrawTask, Rooks, Sampler, SamplerOffer, SamplerPlan, TYPICAL_DRAWS};
use crate::cost::Cost;
use crate::matrix::Grid;
use crate::memory::check_available;
use crate::meter::Meter;
use crate::methods::planar::band::Band;
use crate::methods::planar::cofactors::{Inverse, invert};
use crate::methods::planar::determinant::{BandRow, Elimination, Row};
use crate::methods::planar::graph::Graph;
use crate::methods::planar::{Kasteleyn, can_win, candidate, hadamard_bits};
use crate::num::prime::{Moduli, Prime};
use crate::plan::{Part, split};
use crate::stop::Stop;
use crate::task::Window;
use crate::task::choice::{Reply, steps_to_beat};
use crate::task::modular::Modular;

/// Fitted: the inverse for one prime and its updates, as a multiple of the determinant.
const DETERMINANTS_PER_CUT: f64 = 2.5;
/// Fitted: the cuts of all the parts, as a multiple of the first.
const CUTS_PER_DRAW: f64 = 2.0;
/// Fitted: splitting the parts and recovering the counts, for each row.
const STEPS_PER_ROW: f64 = 8000.0;

pub fn offer(task: &DrawTask<'_>, best: Option<&SamplerOffer>) -> Reply<SamplerPlan> {
    let counting = task.planner.task(task.grid, task.window, steps_to_beat(best));
    let Some((graph, band)) = candidate(&counting) else { return Ok(None) };
    let rows = task.grid.rows() as f64;
    let primes = Modular::new(1, hadamard_bits(task.grid)).primes as f64;
    let steps =
        CUTS_PER_DRAW * DETERMINANTS_PER_CUT * primes * band.cost.steps + STEPS_PER_ROW * rows;
    // The rows of the cut reach twice as far as others, and each prime keeps them.
    let each = Cost::of_tables(steps, 2.0 * band.record_bytes + 2.0 * primes * band.cost.bytes);
    if !can_win(TYPICAL_DRAWS * steps, &band, &counting) {
        return Ok(None);
    }
    let Some(signs) = Kasteleyn::find(graph, band, &counting)? else { return Ok(None) };
    task.offer(each, move |_| Ok(Box::new(ByCuts { signs, bytes: each.bytes })))
}

struct ByCuts {
    signs: Kasteleyn,
    /// The memory that a draw needs.
    bytes: f64,
}

impl Sampler for ByCuts {
    fn draw(
        &mut self,
        grid: &Grid,
        k: usize,
        random: &mut Random,
        meter: &Meter<'_>,
    ) -> Result<Rooks, Stop> {
        check_available(self.bytes)?;
        let mut rooks = Rooks::new();
        // Their rows and columns are those of `grid`.
        let mut parts = vec![Part::whole(grid, Window::only(k))];
        while let Some(part) = parts.pop() {
            let placed = match part.rows.len() {
                1 => vec![(0, 0)],
                _ => Cut::new(&part, &self.signs, meter)?.draw(&part.grid, random, meter)?,
            };
            rooks
                .extend(placed.iter().map(|&(row, column)| (part.rows[row], part.columns[column])));
            meter.advance(STEPS_PER_ROW * placed.len() as f64)?;
            parts.extend(parts_without(&placed, &part, meter)?);
        }
        Ok(rooks)
    }
}

/// Returns the parts that are left beside some rooks.
fn parts_without(rooks: &Rooks, part: &Part, meter: &Meter<'_>) -> Result<Vec<Part>, Stop> {
    let mut rows = Vec::from_iter(0..part.rows.len());
    let mut columns = rows.clone();
    rows.retain(|&row| rooks.iter().all(|rook| rook.0 != row));
    columns.retain(|&column| rooks.iter().all(|rook| rook.1 != column));
    if rows.is_empty() {
        return Ok(Vec::new());
    }
    let rest = part.grid.select(&rows, &columns);
    let parts = split(&rest, Window::only(rows.len()), &|steps| meter.spend(steps))?;
    let mut parts = parts.expect("each rook was chosen from a whole placement");
    for smaller in &mut parts {
        smaller.rows.iter_mut().for_each(|row| *row = part.rows[rows[*row]]);
        smaller.columns.iter_mut().for_each(|column| *column = part.columns[columns[*column]]);
    }
    Ok(parts)
}

/// The rows that cross the middle of a part's band.
struct Cut {
    rows: Vec<usize>,
    /// Each column's position in the band, and the first position that these rows reach.
    positions: Vec<usize>,
    first: usize,
    /// The counts have at most this many bits.
    bits: f64,
    /// For each prime that does not divide the determinant, the inverse in the rows of the cut.
    inverses: Vec<(Prime, Inverse)>,
}

impl Cut {
    fn new(part: &Part, signs: &Kasteleyn, meter: &Meter<'_>) -> Result<Self, Stop> {
        let grid = &part.grid;
        let Band { positions, cost, .. } =
            Band::new(&Graph::new(grid)).expect("a part is connected");
        let mut matrix: Vec<Row> = vec![Vec::new(); grid.rows()];
        for (row, column) in grid.all_cells() {
            let is_negative = signs.is_negative(part.rows[row], part.columns[column]);
            matrix[row].push((positions[column], if is_negative { -1 } else { 1 }.into()));
        }

        let middle = grid.columns() / 2;
        let reach = |row: usize| grid.cells(row).map(|column| positions[column]);
        let crosses =
            |&row: &usize| reach(row).any(|at| at < middle) && reach(row).any(|at| at >= middle);
        let rows: Vec<usize> = (0..grid.rows()).filter(crosses).collect();
        let first = rows.iter().flat_map(|&row| reach(row)).fold(middle, usize::min);
        let last = rows.iter().flat_map(|&row| reach(row)).fold(middle, usize::max);
        // The inverse is found only where a row has entries, so zeros stretch these rows over the cut.
        for &row in &rows {
            matrix[row].splice(..0, [(first, BigInt::ZERO), (last, BigInt::ZERO)]);
        }

        let bits = hadamard_bits(grid);
        let mut inverses = Vec::new();
        let mut primes = Prime::all();
        while inverses.len() < Modular::new(1, bits).primes {
            let prime = primes.next().expect("the primes do not run out");
            let steps = DETERMINANTS_PER_CUT * cost.steps;
            if let Some(mut inverse) = invert(prime, &matrix, first, steps, meter)? {
                inverse.rows =
                    rows.iter().map(|&row| std::mem::take(&mut inverse.rows[row])).collect();
                inverses.push((prime, inverse));
            }
        }
        Ok(Self { rows, positions, first, bits, inverses })
    }

    /// Draws rooks in the rows of the cut. It stops early if a prime divides the count that is left,
    /// because that leaves no inverse. The next cut then skips that prime.
    fn draw(mut self, grid: &Grid, random: &mut Random, meter: &Meter<'_>) -> Result<Rooks, Stop> {
        let mut rooks = Rooks::new();
        while let Some(row) = self.rows.pop() {
            let columns: Vec<usize> = grid.cells(row).collect();
            let counts = self.count_last_row(&columns, meter)?;
            let mut rank = random.big_below(&counts.iter().sum());
            let mut chosen = 0;
            while rank >= counts[chosen] {
                rank -= &counts[chosen];
                chosen += 1;
            }
            rooks.push((row, columns[chosen]));
            if !self.remove_last_row(columns[chosen], meter) {
                break;
            }
        }
        Ok(rooks)
    }

    /// Returns the number of placements through each of these columns, in the inverses' last row.
    fn count_last_row(&self, columns: &[usize], meter: &Meter<'_>) -> Result<Vec<BigUint>, Stop> {
        let residues = |primes: &[Prime], _: f64| {
            let known = self.inverses.iter().find(|(prime, _)| prime.get() == primes[0].get());
            let Some((_, Inverse { determinant, rows })) = known else { return Ok(Vec::new()) };
            let entry = |&column: &usize| rows[rows.len() - 1].get(self.positions[column]) as i128;
            Ok(columns.iter().map(|column| entry(column) * i128::from(*determinant)).collect())
        };
        let counts = Modular::new(columns.len(), self.bits).run(1, 0.0, meter, &residues)?;
        Ok(counts.into_iter().map(|count| count.into_parts().1).collect())
    }

    /// Updates the inverses for a rook in their last row. Returns whether they all still exist.
    fn remove_last_row(&mut self, column: usize, meter: &Meter<'_>) -> bool {
        let column = self.positions[column];
        for (prime, inverse) in &mut self.inverses {
            let mut pivot: BandRow = inverse.rows.pop().expect("it has the row that was drawn");
            let entry = prime.reduce(pivot.get(column) as i128);
            if entry == 0 {
                return false;
            }
            inverse.determinant = prime.mul(inverse.determinant, entry);
            let scale = -prime.inverse(entry) as f64;
            let step =
                Elimination { moduli: &Moduli::new(&[*prime]), column, first: self.first, scale };
            step.run(meter.isa(), pivot.tail(self.first), &mut inverse.rows);
        }
        true
    }
}
