//! The list of methods for cell counts.

use std::rc::Rc;

use super::counter::{CellCounter, CellReply, CellTask};
use super::{diagram, minors, one_pass};
use crate::methods::dense::modular::glynn_cells;
use crate::methods::dense::sieve;
use crate::methods::planar;
use crate::placements::minors::Planned;
use crate::plan::{Part, Planner};
use crate::stop::Stop;
use crate::task::choice::{Method, Offer, rank_preferring, steps_to_beat};

type CellMethod = Method<fn(&CellTask<'_>) -> CellReply>;

/// The methods, in the order in which they are asked. The last one searches, and so needs a cost
/// to beat.
pub static CELL_METHODS: &[CellMethod] = &[
    Method { name: "minors", offer: minors::offer },
    Method {
        name: "sieved permanent",
        offer: |part| one_pass::offer(part, sieve::offer_cells(&part.task)),
    },
    Method {
        name: "Glynn's formula modulo primes",
        offer: |part| one_pass::offer(part, glynn_cells::offer(&part.task, part.scale_limbs)),
    },
    Method {
        name: "planar determinant",
        offer: |part| one_pass::offer(part, planar::offer_cells(&part.task)?),
    },
    Method { name: "decision diagram", offer: diagram::offer },
];

/// Returns the offer of the `preferred` method if it applies, and otherwise the cheapest.
pub fn choose(
    part: &Part,
    scale_limbs: f64,
    preferred: Option<&str>,
    planner: &Planner<'_>,
) -> Result<Offer<Box<dyn CellCounter>>, Stop> {
    let Part { grid, window, .. } = part;
    let meter = planner.meter;
    let whole = &Rc::new(Planned::new(grid, *window, planner)?);
    let mut ranking = rank_preferring(preferred, CELL_METHODS, meter.settings, &|offer, best| {
        let task = planner.task(grid, *window, steps_to_beat(best));
        offer(&CellTask { task, planner, whole, scale_limbs })
    })?;
    let (name, offer) = ranking.offers.pop().expect("minors always apply");
    meter.explain(|| format!("{grid}: {name}, about {:.0e} steps", offer.cost.steps));
    Ok(Offer { cost: offer.cost.with_memory_hint(ranking.missing_memory), ..offer })
}
