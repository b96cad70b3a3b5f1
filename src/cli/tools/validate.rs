//! The short commands for the judge format: `samples` and `validate`.

use std::path::{Path, PathBuf};

use chess_count::internal::{Cases, Item, SAMPLES};

use crate::failure::Failure;
use crate::input::{Input, or_standard_input};
use crate::output::print;

const KATTIS_VALID: u8 = 42;
const KATTIS_INVALID: u8 = 43;

pub fn samples() -> Result<(), Failure> {
    let texts = SAMPLES.iter().map(|sample| {
        let (title, rows) = (sample.title, sample.rows.replace(' ', "\n"));
        format!("{title}\n{} {}\n{rows}\nanswer: {}\n", sample.n, sample.k, sample.answer)
    });
    print(&texts.collect::<Vec<String>>().join("\n"))
}

/// Reports the first fault of each file, and returns the exit code.
pub fn validate(paths: &[PathBuf], kattis: bool) -> u8 {
    let (mut is_invalid, mut is_unread) = (false, false);
    for failure in or_standard_input(paths).filter_map(|path| validate_one(path).err()) {
        match failure {
            Failure::Invalid(_) => is_invalid = true,
            _ => is_unread = true,
        }
        failure.report();
    }
    match (kattis && !is_unread, is_invalid) {
        (true, true) => KATTIS_INVALID,
        (true, false) => KATTIS_VALID,
        (false, _) => u8::from(is_invalid || is_unread),
    }
}

fn validate_one(path: &Path) -> Result<(), Failure> {
    let Input { name, reader } = Input::open(path)?;
    let mut cases = Cases::strict(reader);
    while cases.read().map_err(|error| Failure::reading(&name, error))? != Item::Terminator {}
    Ok(())
}
