//! `check`: solves a directory of test data, and compares with the answers there.

mod compare;

use std::path::{Path, PathBuf};

use crate::counting::CountingFlags;
use crate::failure::{Failure, say};
use crate::output::print;
use crate::tools::data::files;
use crate::tools::data::pairs::{self, Pair};
use crate::tools::layout;
use compare::Comparison;

/// How many differing answer files get a line of their own.
const MAX_LISTED: u64 = 10;

#[derive(clap::Args)]
pub struct Check {
    /// A directory of test data, such as 1.in with 1.out
    dir: PathBuf,
    /// Make every warning a failure
    #[arg(long)]
    strict: bool,
}

impl Check {
    pub fn run(&self, flags: &CountingFlags) -> Result<(), Failure> {
        let listing = files::list(&self.dir, flags.verbose)?;
        let (pairs, left_out) = pairs::pair(listing.files);
        let mut report = Report::default();
        for message in listing.failures {
            report.fail(Failure::Unreadable(message));
        }
        for pair in &pairs {
            match report.compare(pair, flags) {
                Err(failure @ Failure::Unwritable(_)) => return Err(failure),
                Err(failure) => report.fail(failure),
                Ok(()) => {}
            }
        }
        for (path, reason) in &left_out {
            report.warn(&format!("{}: warning: not compared: {reason}", path.display()));
        }
        report.finish(&self.dir, left_out.len(), self.strict)
    }
}

#[derive(Default)]
struct Report {
    inputs: u64,
    failed_inputs: u64,
    cases: u64,
    differing_files: u64,
    differences: u64,
    warnings: u64,
}

impl Report {
    fn fail(&mut self, failure: Failure) {
        failure.report();
        self.inputs += 1;
        self.failed_inputs += 1;
    }

    fn warn(&mut self, message: &str) {
        say(message);
        self.warnings += 1;
    }

    fn compare(&mut self, pair: &Pair, flags: &CountingFlags) -> Result<(), Failure> {
        let mut comparison = Comparison::open(pair)?;
        let solved = comparison.solve(flags);
        // What differed before a fault in the input is still shown.
        let mut differs = false;
        for answers in &comparison.answers {
            let Some(first) = &answers.first_difference else { continue };
            differs = true;
            self.differences += answers.differences;
            self.differing_files += 1;
            if self.differing_files <= MAX_LISTED {
                print(&first.line(&pair.input, answers))?;
            }
            if self.differing_files == 1 {
                print(&compare::case_text(&pair.input, first.case))?;
            }
        }
        if let Some(warning) = solved? {
            self.warn(&warning);
        }
        for path in &pair.answers {
            if let Some(fault) = layout::fault(path).filter(|_| !differs) {
                self.warn(&format!(
                    "{}: warning: the numbers are right, but {fault}",
                    path.display()
                ));
            }
        }
        self.inputs += 1;
        self.failed_inputs += u64::from(differs);
        self.cases += comparison.cases;
        Ok(())
    }

    fn finish(self, dir: &Path, left_out: usize, is_strict: bool) -> Result<(), Failure> {
        let Self { inputs, failed_inputs, cases, differences, warnings, .. } = self;
        if let more @ 1.. = self.differing_files.saturating_sub(MAX_LISTED) {
            print(&format!("and {more} more answer files differ\n"))?;
        }
        let problem = if failed_inputs > 0 {
            format!(
                "{failed_inputs} of {inputs} input files failed (answers that differ: {differences})"
            )
        } else if cases == 0 {
            "expected cases in input files such as 1.in, found none".into()
        } else if is_strict && warnings > 0 {
            format!("the answers agree, but --strict allows no warning (warnings: {warnings})")
        } else if left_out > 0 {
            let tally = format!("cases: {cases}, input files: {inputs}, not compared: {left_out}");
            return print(&format!("those compared agree ({tally})\n"));
        } else {
            return print(&format!("all agree (cases: {cases}, input files: {inputs})\n"));
        };
        Err(Failure::Invalid(format!("{}: {problem}", dir.display())))
    }
}
