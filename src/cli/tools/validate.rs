//! `validate`: checks that input follows the problem statement exactly.

use std::path::{Path, PathBuf};

use chess_count::internal::judge::{MAX_SIDE, STATEMENT_SIDE, validate};
use clap::value_parser;

use crate::failure::{Failure, notify};
use crate::input::{Input, STANDARD_INPUT, or_standard_input};
use crate::tools::data::Data;

const KATTIS_VALID: u8 = 42;
const KATTIS_INVALID: u8 = 43;

#[derive(clap::Args)]
pub struct Validate {
    /// Files in the judge format, or folders of test data; "-" or none means standard input
    #[arg(value_name = "FILE or DIR")]
    files: Vec<PathBuf>,
    /// The largest n to allow
    #[arg(long, value_name = "M", default_value_t = STATEMENT_SIDE as u16, value_parser = value_parser!(u16).range(1..=MAX_SIDE as i64))]
    max_n: u16,
    /// Exit with 42 if the input is valid and 43 if not, as Kattis expects
    #[arg(long)]
    kattis: bool,
}

impl Validate {
    /// Reports the first error in each file, and returns the exit code.
    pub fn run(&self) -> u8 {
        let mut is_invalid = false;
        let mut is_unread = false;
        let inputs = or_standard_input(&self.files).flat_map(inputs_at);
        for failure in inputs.filter_map(|path| path.and_then(|path| self.validate(&path)).err()) {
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

    fn validate(&self, path: &Path) -> Result<(), Failure> {
        let Input { name, reader } = Input::open(path)?;
        validate(reader, self.max_n.into()).map_err(|error| Failure::reading(&name, error))
    }
}

/// Returns the path itself, or the input files in it if it is a folder.
fn inputs_at(path: &Path) -> Vec<Result<PathBuf, Failure>> {
    if path == Path::new(STANDARD_INPUT) || !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let data = match Data::under(path, false) {
        Ok(data) => data,
        Err(failure) => return vec![Err(failure)],
    };
    let mut inputs: Vec<Result<PathBuf, Failure>> = data.failures.into_iter().map(Err).collect();
    inputs.extend(data.pairs.iter().map(|pair| pair.input.openable().map(PathBuf::from)));
    for (file, reason) in data.left_out {
        if reason.is_input() {
            inputs.push(Ok(file.path));
        } else {
            notify(&format!("{}: warning: not validated: {reason}", file.path.display()));
        }
    }
    if inputs.is_empty() {
        let problem = "expected input files such as 1.in, found none";
        inputs.push(Err(Failure::unreadable(path, &problem)));
    }
    inputs
}
