//! What the fuzz targets share: the tests' oracles, and a reader that defeats every shortcut.

#[path = "../tests/suite/support/cells.rs"]
pub mod cells;
#[path = "../tests/suite/support/oracle.rs"]
pub mod oracle;

use std::io::{self, Read};

/// Gives one byte a read.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}
