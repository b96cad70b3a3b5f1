//! Chooses among methods by their estimated costs. Counts, cell counts and draws each have a list
//! of methods, and all choose from it in this way.

use crate::cost::{Cost, Needs};
use crate::settings::Settings;
use crate::stop::Stop;

/// An entry in a list of methods.
pub struct Method<OfferFn> {
    /// What `--verbose`, the tests and the benchmarks call it.
    pub name: &'static str,
    pub offer: OfferFn,
}

/// What a method would do for a task, and what that would cost. Nothing has been counted yet.
pub struct Offer<Work> {
    pub cost: Cost,
    pub work: Work,
}

/// A method's reply. It is `None` if the method does not apply, or cannot beat the best offer.
pub type Reply<Work> = Result<Option<Offer<Work>>, Stop>;

/// Asks one method for an offer. It also receives the best offer so far.
pub type Ask<'a, OfferFn, Work> = &'a dyn Fn(&OfferFn, Option<&Offer<Work>>) -> Reply<Work>;

pub struct Ranking<Work> {
    /// The offers within the memory limit, each with its method's name. The cheapest is last.
    pub offers: Vec<(&'static str, Offer<Work>)>,
    /// What the fastest of the other offers needs, if more memory would let it finish.
    pub missing_memory: Option<Needs>,
}

/// Asks the methods in order. Of two equal offers, the earlier wins.
pub fn rank<OfferFn, Work>(
    methods: &[&Method<OfferFn>],
    settings: &Settings<'_>,
    ask: Ask<'_, OfferFn, Work>,
) -> Result<Ranking<Work>, Stop> {
    let mut offers: Vec<(&'static str, Offer<Work>)> = Vec::new();
    let mut missing_memory: Option<Needs> = None;
    for method in methods {
        let best = offers.last().map(|(_, offer)| offer);
        let Some(offer) = ask(&method.offer, best)? else { continue };
        if let Some(needs) = offer.cost.memory_to_ask_for(settings)
            && missing_memory.is_none_or(|other| needs.steps < other.steps)
        {
            missing_memory = Some(needs);
        }
        if !offer.cost.is_over_memory_limit(settings) {
            let slower = offers.partition_point(|(_, other)| other.cost.steps > offer.cost.steps);
            offers.insert(slower, (method.name, offer));
        }
    }
    Ok(Ranking { offers, missing_memory })
}

/// Like [`rank`], but if the `preferred` method makes an offer, the others are not asked.
pub fn rank_preferring<OfferFn, Work>(
    preferred: Option<&str>,
    methods: &[Method<OfferFn>],
    settings: &Settings<'_>,
    ask: Ask<'_, OfferFn, Work>,
) -> Result<Ranking<Work>, Stop> {
    if let Some(name) = preferred {
        let ranking = rank(&[named(methods, name)], settings, ask)?;
        if !ranking.offers.is_empty() {
            return Ok(ranking);
        }
    }
    rank(&Vec::from_iter(methods), settings, ask)
}

/// Panics if no method has this name.
pub fn named<'a, OfferFn>(methods: &'a [Method<OfferFn>], name: &str) -> &'a Method<OfferFn> {
    methods.iter().find(|method| method.name == name).expect("the method is in the list")
}

pub fn steps_to_beat<Work>(best: Option<&Offer<Work>>) -> f64 {
    best.map_or(f64::INFINITY, |offer| offer.cost.steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offers_are_ranked_by_steps_unless_they_lack_memory() {
        let methods =
            [("a", 5.0, 0.0), ("b", 2.0, 3e9), ("c", 3.0, 9.0), ("d", 3.0, 0.0), ("e", 1.0, 2e9)]
                .map(|(name, steps, bytes)| Method { name, offer: Cost::of_tables(steps, bytes) });
        let ranked = |preferred| {
            let ask = |&cost: &Cost, _: Option<&Offer<()>>| Ok(Some(Offer { cost, work: () }));
            let ranking = rank_preferring(preferred, &methods, &Settings::default(), &ask).unwrap();
            let names: String = ranking.offers.iter().map(|(name, _)| *name).collect();
            (names, ranking.missing_memory.map(|needs| needs.bytes))
        };
        assert_eq!(ranked(None), ("adc".into(), Some(2e9)));
        assert_eq!(ranked(Some("a")), ("a".into(), None));
        assert_eq!(ranked(Some("b")), ranked(None));
    }
}
