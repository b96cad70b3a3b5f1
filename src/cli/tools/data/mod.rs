//! Finds test data in a folder.

mod files;
pub mod names;
mod pairs;

use std::path::Path;

use crate::failure::Failure;
pub use files::Found;
pub use pairs::{FilePair, Reason};

pub struct Data {
    pub pairs: Vec<FilePair>,
    /// The files that look like data, but are in no pair.
    pub left_out: Vec<(Found, Reason)>,
    /// The folders that could not be read.
    pub failures: Vec<Failure>,
}

impl Data {
    pub fn under(root: &Path, is_verbose: bool) -> Result<Self, Failure> {
        let (files, failures) = files::list(root, is_verbose)?;
        let (pairs, left_out) = pairs::pair(&files);
        Ok(Self { pairs, left_out, failures })
    }
}
