//! Readers of text. What a cell, a blank and a line end are is settled in the core package.

pub mod bare;
pub mod judge;
pub mod plain;
pub mod source;
