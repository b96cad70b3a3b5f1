//! The list of samplers.

use super::sampler::{DrawTask, SamplerOffer, SamplerPlan};
use super::{bounded, diagram, minors, planar, rejection};
use crate::cost::{Needs, WORK_LIMIT};
use crate::methods::frontier::diagram::DiagramPlan;
use crate::stop::Stop;
use crate::task::choice::{Method, Ranking, Reply, named, rank, rank_preferring};

/// Its second argument is the best offer so far.
type SamplerMethod = Method<fn(&DrawTask<'_>, Option<&SamplerOffer>) -> Reply<SamplerPlan>>;

/// A sampler's name and offer.
pub type Choice = (&'static str, SamplerOffer);

const HOLES: &str = "rejecting holes";
const ATTACKS: &str = "rejecting attacks";
const DIAGRAM: &str = "decision diagram";

/// The samplers, in the order in which they are asked.
pub static SAMPLERS: &[SamplerMethod] = &[
    Method { name: HOLES, offer: |part, _| rejection::offer_for_holes(part) },
    Method { name: ATTACKS, offer: |part, _| rejection::offer_for_attacks(part) },
    Method { name: "rejection under a bound", offer: bounded::offer },
    Method { name: "planar determinant", offer: planar::offer },
    Method { name: DIAGRAM, offer: diagram::offer },
    Method { name: "minors", offer: minors::offer },
];

/// Chooses the `preferred` sampler if it applies, and otherwise the cheapest.
pub fn choose(task: &DrawTask<'_>, preferred: Option<&str>) -> Result<Choice, Stop> {
    let is_tiny = task.grid.rows().max(task.grid.columns()) <= DiagramPlan::TINY_SIDE;
    let preferred = preferred.or(is_tiny.then_some(DIAGRAM));
    let settings = task.planner.meter.settings;
    Ok(cheapest(rank_preferring(preferred, SAMPLERS, settings, &|offer, best| offer(task, best))?))
}

/// Chooses a sampler that needs neither a count nor a connected board.
pub fn choose_for_whole_board(task: &DrawTask<'_>) -> Result<Choice, Stop> {
    let samplers = [HOLES, ATTACKS].map(|name| named(SAMPLERS, name));
    Ok(cheapest(rank(&samplers, task.planner.meter.settings, &|offer, best| offer(task, best))?))
}

fn cheapest(Ranking { mut offers, missing_memory }: Ranking<SamplerPlan>) -> Choice {
    let (name, mut offer) = offers.pop().expect("rejection always applies");
    // With more memory, another sampler would take the place of both the setup and the draw.
    if missing_memory.is_some() && offer.work.each.steps > WORK_LIMIT {
        offer.work.setup.if_uncapped = missing_memory;
        offer.work.each.if_uncapped = Some(Needs { steps: 0.0, bytes: 0.0 });
    }
    (name, offer)
}
