//! Opens a file or standard input.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::streams;

pub const STANDARD_INPUT: &str = "-";

/// Returns the paths, or "-" for standard input if there are none.
pub fn or_standard_input(paths: &[PathBuf]) -> impl Iterator<Item = &Path> {
    paths.iter().map(PathBuf::as_path).chain(paths.is_empty().then_some(Path::new(STANDARD_INPUT)))
}

pub struct Input {
    /// The input's name in messages.
    pub name: String,
    pub reader: Box<dyn Read>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new(STANDARD_INPUT) {
            return Ok(Self { name: "<stdin>".into(), reader: streams::input() });
        }
        let file = File::open(path).map_err(|error| Failure::unreadable(path, &error))?;
        Ok(Self { name: path.display().to_string(), reader: Box::new(file) })
    }
}
