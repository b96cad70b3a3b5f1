//! Executes a plan.

use num_bigint::BigInt;

use super::node::{Kind, Node};
use super::planner::Planner;
use super::product::Product;
use crate::cost::Cost;
use crate::matrix::{Grid, Weights};
use crate::memory::check_available;
use crate::meter::Meter;
use crate::num::unsigned;
use crate::settings::Settings;
use crate::stop::Stop;
use crate::task::{Job, Numbers, SignedNumbers, Size, Window};

/// Large weights give large results. Multiplying them and printing them takes up to this many times
/// their size.
const COPIES_OF_RESULTS: f64 = 12.0;

/// Chooses a plan, explains it if asked to, and returns an error unless all of it is within the
/// limits.
pub fn admitted(
    grid: &Grid,
    weights: Option<&Weights>,
    window: Window,
    meter: &Meter<'_>,
) -> Result<Node, Stop> {
    let plan = Planner::new(meter).plan_with(grid, weights, window)?;
    meter.explain(|| plan.describe().join("\n"));
    plan.cost.admit(meter.settings)?;
    if let Some(weights) = weights {
        let bytes = window.width() as f64 * Size::of_weights(weights, window).bits / 8.0;
        check_available(COPIES_OF_RESULTS * bytes)?;
    }
    Ok(plan)
}

impl Node {
    /// Executes a plan that is within the limits.
    pub fn run(&self, meter: &Meter<'_>) -> Result<SignedNumbers, Stop> {
        meter.expect(self.cost.steps);
        self.count_signed(meter)
    }

    /// Like `run` for a board without weights, as part of a job whose steps the meter already
    /// expects.
    pub fn count(&self, meter: &Meter<'_>) -> Result<Numbers, Stop> {
        Ok(self.count_signed(meter)?.into_iter().map(unsigned).collect())
    }

    fn count_signed(&self, meter: &Meter<'_>) -> Result<SignedNumbers, Stop> {
        let after = (meter.left() - self.cost.steps).max(0.0);
        match (self.count_by_kind(meter), &self.fallback) {
            (Err(Stop::OutOfMemory), Some(fallback)) => {
                let left = fallback.cost.then(Cost::of_steps(after));
                let unlimited = meter.settings.unlimited && left.is_within_days();
                left.admit(&Settings { unlimited, ..*meter.settings })
                    .map_err(|_| Stop::OutOfMemory)?;
                meter.explain(|| {
                    format!("no memory for a table, so instead: {}", fallback.describe()[0])
                });
                meter.expect(left.steps);
                fallback.count_signed(meter)
            }
            (result, _) => result,
        }
    }

    fn count_by_kind(&self, meter: &Meter<'_>) -> Result<SignedNumbers, Stop> {
        match &self.kind {
            Kind::Zero => Ok(vec![BigInt::ZERO; self.window.width()]),
            Kind::Leaf(count_fn, grid) => {
                count_fn(&Job { grid, window: self.window, steps: self.cost.steps, meter })
            }
            Kind::Reduction(simpler, convert) => convert(simpler.count_signed(meter)?, meter),
            Kind::Product(parts, sizes) => {
                let mut product = Product::one(self.window);
                for (part, &size) in parts.iter().zip(sizes) {
                    product.multiply(part.count_signed(meter)?, size, meter)?;
                }
                Ok(product.into_numbers())
            }
        }
    }
}
