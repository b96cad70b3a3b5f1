//! The methods for boards with no useful structure. Each sums exponentially many terms in constant
//! memory, using vector instructions and as many threads as the caller allows.

pub mod glynn;
pub mod permanent;
mod polynomials;
pub mod ryser;
mod sieve;
mod stages;
mod threads;
