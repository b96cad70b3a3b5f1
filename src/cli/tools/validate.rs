//! `validate`: holds input to the statement.

use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::input::{Input, or_standard_input};
use crate::judge::cases::{Cases, Item};

const KATTIS_VALID: u8 = 42;
const KATTIS_INVALID: u8 = 43;

#[derive(clap::Args)]
pub struct Validate {
    /// Files in the judge format; "-" or none means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Exit with 42 if the input is valid and 43 if not, as Kattis expects
    #[arg(long)]
    kattis: bool,
}

impl Validate {
    /// Reports the first fault of each file, and returns the exit code.
    pub fn run(&self) -> u8 {
        let (mut is_invalid, mut is_unread) = (false, false);
        for failure in or_standard_input(&self.files).filter_map(|path| validate_one(path).err()) {
            match failure {
                Failure::Invalid(_) => is_invalid = true,
                _ => is_unread = true,
            }
            failure.report();
        }
        match (self.kattis && !is_unread, is_invalid) {
            (true, true) => KATTIS_INVALID,
            (true, false) => KATTIS_VALID,
            (false, _) => u8::from(is_invalid || is_unread),
        }
    }
}

fn validate_one(path: &Path) -> Result<(), Failure> {
    let Input { name, reader } = Input::open(path)?;
    let mut cases = Cases::strict(reader);
    while cases.read().map_err(|error| Failure::reading(&name, error))? != Item::Terminator {}
    Ok(())
}
