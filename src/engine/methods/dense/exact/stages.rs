//! Expands Π (1 + a_i·x) over a board's rows, for small integers a_i, in stages.
//!
//! Each stage multiplies the previous stage's sum by the factors of some rows, and adds the product
//! to its own sum. A stage is divided into passes of a few rows each, so that their factors stay in
//! registers.

use std::ops::Range;

use super::polynomials::{CARRIED, Lanes, MAX_PRODUCT, PASS, Polynomials, Store};
use crate::arch::{Floats, LANES, Simd};
use crate::task::Window;

/// The largest |a_i|. A pass can multiply by four such factors without overflow.
pub const MAX_FACTOR: usize = 64;
/// The first pass has so few coefficients that it can afford to spill registers.
const FIRST_PASS: usize = 8;

/// Fitted: one multiply-add of whole vectors, with its share of loads and stores.
const STEPS_PER_OPERATION: f64 = 0.45;
/// Fitted, in operations: preparing a factor.
const OPERATIONS_PER_ROW: f64 = 4.0;
/// Fitted, in operations: starting a pass.
const OPERATIONS_PER_PASS: f64 = 15.0;

/// The index of the polynomial 1 in the workspace.
const ONE: usize = 0;
/// The indices of two scratch polynomials.
const SPARES: [usize; 2] = [1, 2];
/// The index of the first stage's sum. The other stages' sums follow it.
const SUMS: usize = 3;

struct Pass {
    rows: Range<usize>,
    from: usize,
    to: usize,
    /// The degrees that are needed after this pass. Higher ones are still 0, and lower ones can no
    /// longer contribute to the window.
    degrees: Range<usize>,
}

pub struct Stages {
    passes: Vec<Vec<Pass>>,
    window: Window,
}

impl Stages {
    /// Stage `s` takes the rows from `ends[s − 1]` up to `ends[s]`. `largest(i)` is a bound on
    /// |a_i|.
    pub fn new(ends: &[usize], window: Window, largest: impl Fn(usize) -> usize) -> Self {
        let total = ends.last().copied().unwrap_or(0);
        let mut stages: Vec<Vec<Pass>> = Vec::new();
        let mut done = 0;
        let mut from = ONE;
        for (stage, &end) in ends.iter().enumerate() {
            // The passes alternate between the spare polynomials, and the last writes the stage's sum.
            let mut passes: Vec<Pass> = Vec::new();
            while from != SUMS + stage {
                let rows = rows_of_pass(done..end, from == ONE, &largest);
                done = rows.end;
                let to = if done == end { SUMS + stage } else { SPARES[passes.len() % 2] };
                let degrees = (window.low + done).saturating_sub(total)..window.high.min(done) + 1;
                passes.push(Pass { rows, from, to, degrees });
                from = to;
            }
            stages.push(passes);
        }
        Self { passes: stages, window }
    }

    /// About how many steps a stage takes for one lane and class, if |a_i| is typically `factor`.
    pub fn steps(&self, stage: usize, factor: f64) -> f64 {
        let mut operations = 0.0;
        for pass in &self.passes[stage] {
            // No coefficient exceeds C(rows, k)·factor^k, nor (1 + factor)^rows.
            let rows = pass.rows.end as f64;
            let high = self.window.high as f64;
            let truncated = high * (1.0 + 3.0 * factor * rows / (high + 1.0)).log2();
            let bits = truncated.min(rows * (1.0 + factor).log2());
            // Once there are several limbs, most passes must carry as well.
            let limbs = ((bits - 18.0) / 26.0).max(1.0);
            let each = pass.rows.len() as f64 + if limbs > 1.5 { 4.0 } else { 1.0 };
            let setup = OPERATIONS_PER_PASS + OPERATIONS_PER_ROW * pass.rows.len() as f64;
            operations += setup + limbs * each * pass.degrees.len() as f64;
        }
        STEPS_PER_OPERATION * operations / LANES as f64
    }

    /// Allocates the polynomials for `run`. Stage `s` may fill s + 2 classes.
    pub fn workspace(&self) -> Vec<Polynomials> {
        let stages = self.passes.len();
        let classes = [1, stages, stages].into_iter().chain(2..stages + 2);
        classes.map(|classes| Polynomials::one(classes, self.window.high + 1)).collect()
    }

    /// Runs a stage, with a_i = `factor(i)`. If `SHORT_PASSES` are common, each pass length gets
    /// its own compiled code. Otherwise short passes are padded with a_i = 0.
    #[inline(always)]
    pub fn run<const SHORT_PASSES: bool, S: Simd>(
        &self,
        simd: S,
        stage: usize,
        factor: impl Fn(usize) -> Floats,
        workspace: &mut [Polynomials],
        store: Store,
    ) {
        let is_exact = const { SHORT_PASSES && !S::IS_PORTABLE };
        for pass in &self.passes[stage] {
            let [source, target] =
                workspace.get_disjoint_mut([pass.from, pass.to]).expect("a pass has two ends");
            let store = if pass.to < SUMS { Store::Replace } else { store };
            let rows = pass.rows.len();
            let filled_up = if rows <= PASS { PASS } else { FIRST_PASS };
            macro_rules! with_constant_rows {
                ($($rows:literal)*) => {
                    match if is_exact { rows } else { filled_up } {
                        $($rows => {
                            let mut factors = [Lanes([0.0; LANES]); $rows];
                            for (index, a) in factors.iter_mut().enumerate() {
                                if is_exact || index < rows {
                                    a.0 = factor(pass.rows.start + index);
                                }
                            }
                            source.multiply_into(simd, &factors, target, pass.degrees.clone(), store);
                        })*
                        _ => unreachable!("no pass is longer than the first"),
                    }
                };
            }
            with_constant_rows!(0 1 2 3 4 5 6 7 8);
        }
    }
}

/// Returns the first of these rows, as many as one pass can take without overflow.
fn rows_of_pass(
    rows: Range<usize>,
    is_first: bool,
    largest: &dyn Fn(usize) -> usize,
) -> Range<usize> {
    let end = rows.end.min(rows.start + if is_first { FIRST_PASS } else { PASS });
    let mut bound = if is_first { 1.0 } else { CARRIED };
    for row in rows.start..end {
        bound *= (1 + largest(row)) as f64;
        if bound >= MAX_PRODUCT {
            return rows.start..row;
        }
    }
    rows.start..end
}
