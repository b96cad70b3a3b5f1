//! Standard output.

use std::io::{self, BufWriter, Write};

use crate::failure::Failure;
use crate::streams;

pub fn print(text: &str) -> Result<(), Failure> {
    streams::write(text.as_bytes()).map_err(Failure::Unwritable)
}

/// Returns a writer for long output.
pub fn buffered() -> BufWriter<StandardOutput> {
    BufWriter::with_capacity(32 * 1024, StandardOutput)
}

pub struct StandardOutput;

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        streams::write(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
