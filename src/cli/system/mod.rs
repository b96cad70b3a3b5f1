//! Signals and processes. On Unix these go through the C library.

#![cfg_attr(unix, allow(unsafe_code))]

#[cfg(not(unix))]
mod other;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod signals;

#[cfg(not(unix))]
pub use other::*;
#[cfg(unix)]
pub use process::{CAN_MEASURE_MEMORY, Process, isolate_peak_memory};
#[cfg(unix)]
pub use signals::{on_interrupt, was_resumed};
