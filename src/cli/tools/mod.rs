//! The commands for a judge's operator.

mod case;
pub mod check;
mod data;
mod drafts;
pub mod generate;
mod layout;
mod runner;
pub mod samples;
pub mod stress;
#[cfg_attr(not(unix), path = "system_elsewhere.rs")]
mod system;
pub mod validate;
