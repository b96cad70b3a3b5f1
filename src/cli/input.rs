//! Opens a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::failure::Failure;

pub struct Input {
    /// How messages name it.
    pub name: String,
    pub reader: Box<dyn Read>,
}

impl Input {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Ok(Self { name: "<stdin>".into(), reader: Box::new(io::stdin().lock()) });
        }
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => Ok(Self { name, reader: Box::new(file) }),
            Err(error) => Err(Failure::Unreadable(format!("{name}: {error}"))),
        }
    }
}
