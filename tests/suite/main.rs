//! The tests, as one program so that they link once. Those that build C or limit a process's
//! resources run on Linux only.

mod board_files;
#[cfg(all(feature = "header", target_os = "linux"))]
mod c_library;
mod cell_counts;
#[cfg(feature = "cli")]
mod check;
mod const_fn;
#[cfg(feature = "cli")]
mod easy_matrices;
#[cfg(feature = "cli")]
mod generate;
mod generated_tables;
#[cfg(feature = "cli")]
mod judge_format;
mod line_order;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod memory_sweep;
mod methods;
mod misreadings;
mod number_tables;
mod numbers;
mod placements;
mod planar;
mod planner;
#[cfg(feature = "cli")]
mod program;
mod published;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod resources;
#[cfg(all(feature = "cli", target_os = "linux", target_arch = "x86_64"))]
mod sandbox;
mod saved_matrices;
#[cfg(feature = "cli")]
mod showing;
#[cfg(feature = "cli")]
mod small_boards;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod stress;
// Each set of features leaves some helpers unused.
#[cfg_attr(not(all(feature = "cli", feature = "header", target_os = "linux")), allow(dead_code))]
mod support;
mod tables;
#[cfg(feature = "cli")]
mod validate;
mod version;
#[cfg(feature = "cli")]
mod weight_files;
mod weights;
