//! The methods for boards with no useful structure. Each sums exponentially many terms in constant
//! memory, using vector instructions and as many threads as the caller allows.

mod column_sets;
pub mod exact;
pub mod modular;
pub mod sieve;
mod symmetric;
mod threads;
