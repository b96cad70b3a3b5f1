//! The methods for boards with no useful structure. Each sums exponentially many terms in constant
//! memory, using vector instructions and as many threads as the caller allows.

mod batch;
pub mod glynn;
pub mod glynn_cells;
pub mod permanent;
mod polynomials;
mod residues;
pub mod ryser;
mod sieve;
mod sieve_cells;
mod signs;
mod stages;
mod threads;
pub mod weighted_glynn;
pub mod weighted_permanent;
pub mod weighted_ryser;
