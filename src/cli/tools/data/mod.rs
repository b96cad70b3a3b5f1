//! Finds test data in a folder.

pub mod files;
pub mod pairs;
