//! `check`: solves every input in a directory, and compares the results with the answer files and
//! with a solution's output.

mod compare;
mod fill;
mod verdicts;

use std::ffi::OsString;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use crate::counting::CountingFlags;
use crate::failure::{Failure, notify};
use crate::input::Input;
use crate::output::print;
use crate::tools::compared::Compared;
use crate::tools::data::{Data, FilePair};
use crate::tools::runner::{Limits, Outcome, Runner};
use crate::tools::whitespace;
use compare::Comparison;
use verdicts::Verdicts;

/// How many differing answer files get a line of their own.
const MAX_LISTED: u64 = 10;

#[derive(clap::Args)]
pub struct Check {
    /// A directory of test data, such as 1.in with 1.out
    #[arg(required_unless_present = "solution")]
    dir: Option<PathBuf>,
    /// Make every warning a failure
    #[arg(long)]
    strict: bool,
    /// First write any missing answer files, named like the existing ones
    #[arg(long)]
    fill: bool,
    #[command(flatten)]
    limits: Limits,
    /// A solution and its arguments, to run on each input (no shell is used)
    #[arg(value_name = "COMMAND", last = true)]
    solution: Vec<OsString>,
}

impl Check {
    pub fn run(&self, flags: &CountingFlags) -> Result<(), Failure> {
        let (dir, solution) = match (&self.dir, &self.solution[..]) {
            (Some(dir), solution) => (dir.as_path(), solution),
            // `--` may also shield a directory whose name starts with a dash.
            (None, [dir]) if is_test_data(Path::new(dir)) => (Path::new(dir), &[][..]),
            (None, _) => {
                let usage = "expected DIR before --, as in: chess-count check data -- ./solution";
                return Err(Failure::Unstartable(usage.into()));
            }
        };
        let runner =
            (!solution.is_empty()).then(|| Runner::new(solution, self.limits)).transpose()?;
        let unfilled = if self.fill { fill::fill(dir, flags)? } else { Vec::new() };
        let Data { mut pairs, mut left_out, failures } = Data::under(dir, flags.verbose)?;
        let mut report = Report::default();
        for (input, failure) in unfilled {
            pairs.retain(|pair| pair.input.path != input);
            left_out.retain(|(file, _)| file.path != input);
            report.fail(failure);
        }
        failures.into_iter().for_each(|failure| report.fail(failure));
        for pair in &pairs {
            match report.compare(pair, runner.as_ref(), flags) {
                Err(failure @ (Failure::Unwritable(_) | Failure::Unstartable(_))) => {
                    return Err(failure);
                }
                Err(failure) => report.fail(failure),
                Ok(()) => {}
            }
        }
        if runner.is_some() {
            print(&report.verdicts.summary())?;
        }
        for (file, reason) in &left_out {
            report.warn(&format!("{}: warning: not compared: {reason}", file.path.display()));
        }
        report.finish(dir, left_out.len(), self.strict)
    }
}

/// Whether a path is a folder, an input or an answer file, as opposed to a solution.
fn is_test_data(path: &Path) -> bool {
    let has_file = |pair: &FilePair| {
        [&pair.input]
            .into_iter()
            .chain(&pair.answers)
            .any(|file| file.path.file_name() == path.file_name())
    };
    path.is_dir() || Data::under(path, false).is_ok_and(|data| data.pairs.iter().any(has_file))
}

#[derive(Default)]
struct Report {
    inputs: u64,
    failed_inputs: u64,
    cases: u64,
    differing_files: u64,
    differences: u64,
    warnings: u64,
    verdicts: Verdicts,
}

impl Report {
    fn fail(&mut self, failure: Failure) {
        failure.report();
        self.inputs += 1;
        self.failed_inputs += 1;
    }

    fn warn(&mut self, message: &str) {
        notify(message);
        self.warnings += 1;
    }

    fn compare(
        &mut self,
        pair: &FilePair,
        runner: Option<&Runner<'_>>,
        flags: &CountingFlags,
    ) -> Result<(), Failure> {
        let input = pair.input.openable()?;
        let files = pair.answers.iter().map(|file| Input::open(file.openable()?));
        let mut others = files.collect::<Result<Vec<Input>, Failure>>()?;
        let outcome = runner.map(|runner| runner.on_file(input)).transpose()?;
        others.extend(outcome.as_ref().map(Outcome::answers));
        let mut comparison = Comparison::new(input, others);
        let solved = if comparison.answers.is_empty() { Ok(None) } else { comparison.solve(flags) };
        let (in_files, in_output) = comparison.answers.split_at(pair.answers.len());

        // Show the differences that were found before any error in the input.
        let differs = self.show_differences(input, in_files)?;
        if let Some(warning) = solved? {
            self.warn(&warning);
        }
        if let Some(outcome) = &outcome
            && self.verdicts.give(input, outcome, &in_output[0])?
        {
            outcome
                .warnings()
                .for_each(|warning| self.warn(&format!("{}: {warning}", input.display())));
        }
        if pair.answers.is_empty() {
            let problem = "expected a .out or .ans file beside it, found none; --fill writes one";
            return Err(Failure::at(input, problem));
        }
        if !differs {
            for file in &pair.answers {
                let text = File::open(&file.path).map(BufReader::new);
                if let Some(error) =
                    text.ok().and_then(|text| whitespace::warning(text, "the file"))
                {
                    self.warn(&format!("{}: {error}", file.path.display()));
                }
            }
        }
        self.inputs += 1;
        self.failed_inputs += u64::from(differs);
        self.cases += comparison.cases;
        Ok(())
    }

    /// Prints the differences, and returns whether there were any.
    fn show_differences(&mut self, input: &Path, files: &[Compared]) -> Result<bool, Failure> {
        for answers in files {
            let (Some(first), Some(text)) = (&answers.first_difference, answers.describe()) else {
                continue;
            };
            self.differences += answers.differences;
            self.differing_files += 1;
            if self.differing_files <= MAX_LISTED {
                print(&format!("{}: {text}\n", input.display()))?;
            }
            if self.differing_files == 1 {
                print(&compare::case_text(input, first.case))?;
            }
        }
        Ok(files.iter().any(|answers| answers.differences > 0))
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
        } else if let failures @ 1.. = self.verdicts.failures() {
            format!("the solution failed on {failures} of {inputs} input files")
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
        Err(Failure::at(dir, &problem))
    }
}
