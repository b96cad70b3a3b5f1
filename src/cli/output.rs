//! Standard output.

use crate::failure::Failure;
use crate::streams::write;

pub fn print(text: &str) -> Result<(), Failure> {
    write(text.as_bytes()).map_err(Failure::Unwritable)
}

/// Collects long output, and writes it in large blocks.
#[derive(Default)]
pub struct Buffer(String);

impl Buffer {
    pub fn push(&mut self, text: &str) -> Result<(), Failure> {
        self.0 += text;
        if self.0.len() >= 32 * 1024 { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        let printed = print(&self.0);
        self.0.clear();
        printed
    }
}
