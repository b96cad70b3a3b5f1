//! The list of counting methods.

use std::rc::Rc;

use super::node::Kind;
use super::planner::Planner;
use super::subproblem::Subproblem;
use super::{complement, factors};
use crate::cost::Cost;
use crate::methods::dense::{exact, modular, sieve};
use crate::methods::{degrees, ferrers, frontier, planar, rank_one, subsets};
use crate::task::choice::{Method, Offer, Reply};
use crate::task::{CountOffer, Task, WeightedTask};

pub type CountMethod = Method<fn(&Request<'_>) -> Reply<Kind>>;

const FRONTIER: &str = "frontier DP";

/// The methods, in the order in which they are asked. Those with expensive planning come last, when
/// there is a cost to beat.
pub static METHODS: &[CountMethod] = &[
    Method { name: "closed form", offer: |part| part.if_unweighted(degrees::offer) },
    Method { name: "Ferrers recurrence", offer: |part| part.if_unweighted(ferrers::offer) },
    Method { name: "subset DP", offer: |part| part.if_unweighted(subsets::offer) },
    Method { name: "sieved permanent", offer: |part| part.if_unweighted(sieve::offer) },
    Method { name: "Glynn's formula", offer: |part| part.if_unweighted(exact::glynn::offer) },
    Method { name: "Ryser's formula", offer: |part| part.if_unweighted(exact::ryser::offer) },
    Method {
        name: "closed form with weights",
        offer: |part| part.if_weighted(degrees::weighted::offer),
    },
    Method {
        name: "permanent modulo primes",
        offer: |part| part.if_weighted(modular::permanent::offer),
    },
    Method {
        name: "Glynn's formula modulo primes",
        offer: |part| part.if_weighted(modular::glynn::offer),
    },
    Method {
        name: "Ryser's formula modulo primes",
        offer: |part| part.if_weighted(modular::ryser::offer),
    },
    Method { name: "rank one", offer: |part| part.leaf(rank_one::offer(&part.task)?) },
    Method { name: "planar determinant", offer: |part| part.leaf(planar::offer(&part.task)?) },
    Method { name: "common factors", offer: factors::offer },
    Method { name: FRONTIER, offer: |part| part.leaf(frontier::offer(&part.search())?) },
    Method { name: "complement", offer: complement::offer },
];

/// Returns the methods in the order in which to ask them. On a dense board the complement is more
/// promising than the frontier DP, and its offer cuts that one's search short.
pub fn in_order(subproblem: &Subproblem) -> Vec<&'static CountMethod> {
    let is_dense = subproblem.is_dense();
    let goes_last = |method: &&CountMethod| is_dense && method.name == FRONTIER;
    let first = METHODS.iter().filter(|method| !goes_last(method));
    first.chain(METHODS.iter().filter(goes_last)).collect()
}

/// The planner's request for an offer on one part.
pub struct Request<'a> {
    pub planner: &'a Planner<'a>,
    pub subproblem: &'a Subproblem,
    pub task: Task<'a>,
}

impl Request<'_> {
    /// Returns the task for a method that searches. It must also beat the alternatives further up
    /// in the plan.
    pub fn search(&self) -> Task<'_> {
        Task { to_beat: self.task.to_beat.min(self.subproblem.context.rival), ..self.task }
    }

    fn if_unweighted(&self, offer: fn(&Task<'_>) -> Option<CountOffer>) -> Reply<Kind> {
        match self.task.weighted {
            Some(_) => Ok(None),
            None => self.leaf(offer(&self.task)),
        }
    }

    fn if_weighted(
        &self,
        offer: fn(&Task<'_>, &WeightedTask) -> Option<CountOffer>,
    ) -> Reply<Kind> {
        self.leaf(self.task.weighted.and_then(|weighted| offer(&self.task, weighted)))
    }

    fn leaf(&self, offer: Option<CountOffer>) -> Reply<Kind> {
        let Some(Offer { cost, work }) = offer else { return Ok(None) };
        // Adding a cost to nothing keeps its steps finite.
        let cost = Cost::default().then(cost);
        Ok(Some(Offer { cost, work: Kind::Leaf(work, Rc::clone(&self.subproblem.grid)) }))
    }
}
