//! The list of samplers.

use super::sampler::{DrawTask, SamplerOffer, SamplerPlan};
use super::{bounded, diagram, minors, rejection};
use crate::cost::{Needs, WORK_LIMIT};
use crate::methods::frontier::diagram::DiagramPlan;
use crate::stop::Stop;
use crate::task::choice::{Method, Ranking, Reply, rank_preferring};

/// Its second argument is the best offer so far.
type SamplerMethod = Method<fn(&DrawTask<'_>, Option<&SamplerOffer>) -> Reply<SamplerPlan>>;

/// A sampler's name and offer.
pub type Choice = (&'static str, SamplerOffer);

const DIAGRAM: &str = "decision diagram";

/// The samplers, in the order in which they are asked. The first two need neither a count nor a
/// connected board.
pub static SAMPLERS: &[SamplerMethod] = &[
    Method { name: "rejecting holes", offer: |part, _| rejection::offer_for_holes(part) },
    Method { name: "rejecting attacks", offer: |part, _| rejection::offer_for_attacks(part) },
    Method { name: "rejection under a bound", offer: bounded::offer },
    Method { name: DIAGRAM, offer: diagram::offer },
    Method { name: "minors", offer: minors::offer },
];

/// Chooses the `preferred` sampler if it applies, and otherwise the cheapest.
pub fn choose(task: &DrawTask<'_>, preferred: Option<&str>) -> Result<Choice, Stop> {
    let is_tiny = task.grid.rows().max(task.grid.columns()) <= DiagramPlan::TINY_SIDE;
    choose_among(SAMPLERS, preferred.or(is_tiny.then_some(DIAGRAM)), task)
}

/// Chooses a sampler that can take a whole board without splitting it.
pub fn choose_for_whole_board(task: &DrawTask<'_>) -> Result<Choice, Stop> {
    choose_among(&SAMPLERS[..2], None, task)
}

fn choose_among(
    samplers: &[SamplerMethod],
    preferred: Option<&str>,
    task: &DrawTask<'_>,
) -> Result<Choice, Stop> {
    let settings = task.planner.meter.settings;
    let Ranking { mut offers, missing_memory } =
        rank_preferring(preferred, samplers, settings, &|offer, best| offer(task, best))?;
    let (name, mut offer) = offers.pop().expect("rejection always applies");
    // With more memory, a diagram would be built during the setup and a draw would cost little.
    if missing_memory.is_some() && offer.work.each.steps > WORK_LIMIT {
        offer.work.setup.if_uncapped = missing_memory;
        offer.work.each.if_uncapped = Some(Needs { steps: 0.0, bytes: 0.0 });
    }
    Ok((name, offer))
}
