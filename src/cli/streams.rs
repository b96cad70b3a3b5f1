//! Standard input and output.
//!
//! The standard library treats a closed descriptor as an empty input or a successful write, and a
//! judge's sandbox forbids the system calls that could detect this. So on Unix, `entry.rs` wraps
//! both descriptors as plain files, which do report the error.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::OnceLock;

pub struct Streams {
    pub input: File,
    pub output: File,
}

/// Never dropped, so the descriptors are never closed.
pub static STREAMS: OnceLock<Streams> = OnceLock::new();

pub fn input() -> Box<dyn Read> {
    match STREAMS.get() {
        Some(streams) => Box::new(&streams.input),
        None => Box::new(io::stdin().lock()),
    }
}

pub fn write(bytes: &[u8]) -> io::Result<()> {
    match STREAMS.get() {
        Some(streams) => (&streams.output).write_all(bytes),
        None => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
    }
}
