//! The C library. cbindgen copies the doc comments of public items into the header, so they are
//! written for C programmers. The contracts there are what makes each `unsafe` here sound, and the
//! `chess_` prefix keeps the unmangled names apart from all others.
//!
//! There are two builds. The small one, in `core/`, is just `count`, `codes` and `read`, over a
//! `counter` of its own. `full/` builds this whole folder without the Rust face.

#![allow(unsafe_code)]

mod codes;
mod count;
/// cbindgen:ignore
mod counter;
/// cbindgen:ignore
mod fast_path;
mod numbers;
mod options;
mod placements;
mod read;
mod strings;
