//! The C library. cbindgen copies the doc comments of public items into the header, so they are
//! written for C programmers. Each `unsafe` block here relies on the caller following those
//! comments. The `chess_` prefix keeps the unmangled names from clashing with other symbols.
//!
//! CMake builds two libraries from this folder. `core/` has only the modules `count`, `codes` and
//! `read`, with a `counter` of its own. `full/` has every module, but not the Rust API.

#![allow(unsafe_code)]

mod codes;
mod count;
/// cbindgen:ignore
mod counter;
/// cbindgen:ignore
mod decimal;
/// cbindgen:ignore
mod fast_path;
mod numbers;
mod options;
mod placements;
mod read;
mod strings;
mod weighted;
