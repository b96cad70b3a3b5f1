//! Follows a plan.

use num_bigint::BigUint;

use super::{Kind, Node, complement, product};
use crate::cost::Cost;
use crate::error::BoardError;
use crate::meter::Meter;
use crate::methods::Numbers;

impl Node {
    /// Explains the plan if asked to, and refuses it unless all of it may run.
    pub fn admit(&self, meter: &Meter<'_>) -> Result<(), BoardError> {
        if let Some(explain) = meter.options.explain {
            self.describe().iter().for_each(|line| explain(line));
        }
        self.cost.admit(meter.options.unlimited, self.over_cap)
    }

    /// Counts by a plan that was admitted.
    pub fn run(&self, meter: &Meter<'_>) -> Result<Numbers, BoardError> {
        meter.expect(self.cost.steps);
        self.count(meter)
    }

    /// The same as a part of longer work, which the meter already expects.
    pub fn count(&self, meter: &Meter<'_>) -> Result<Numbers, BoardError> {
        let after = (meter.left() - self.cost.steps).max(0.0);
        match (self.count_by_kind(meter), &self.fallback) {
            (Err(BoardError::OutOfMemory), Some(fallback)) => {
                let left = fallback.cost.then(Cost::of_steps(after));
                let is_unlimited = meter.options.unlimited && left.is_within_days();
                left.admit(is_unlimited, None).map_err(|_| BoardError::OutOfMemory)?;
                if let Some(explain) = meter.options.explain {
                    explain(&format!(
                        "no memory for a table, so instead: {}",
                        fallback.describe()[0]
                    ));
                }
                meter.expect(left.steps);
                fallback.count(meter)
            }
            (result, _) => result,
        }
    }

    fn count_by_kind(&self, meter: &Meter<'_>) -> Result<Numbers, BoardError> {
        let (m, n) = self.region.sides();
        match &self.kind {
            Kind::Zero => Ok(vec![BigUint::ZERO; self.window.width()]),
            Kind::Method(recipe, grid) => recipe.count(grid, self.window, self.cost.steps, meter),
            Kind::Complement(holes) => {
                complement::invert(&holes.count(meter)?, (m, n), self.window, meter)
            }
            Kind::Product(parts) => {
                let mut product = product::Product::one(self.window, m);
                for part in parts {
                    product.multiply(part.count(meter)?, part.window, meter)?;
                }
                Ok(product.into_numbers())
            }
        }
    }
}
