//! `stress`: runs a solution on generated cases, and shrinks the first input that it fails.

mod shrink;

use std::ffi::OsString;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use crate::failure::{Failure, notify, printable};
use crate::judge::cases::STATEMENT_SIDE;
use crate::output::print;
use crate::tools::case::{Case, Random, input_of};
use crate::tools::runner::{Ending, Outcome, Runner, in_one_line, seconds};
use crate::tools::whitespace;

/// Small enough that the input of one run always fits in a pipe's buffer.
const CASES_PER_RUN: u64 = 50;
/// Shrinking stops after this long, or this many times the time limit if that is longer.
const SHRINK_TIME: Duration = Duration::from_secs(30);
const SHRINK_TIME_IN_LIMITS: u32 = 15;

/// What the solution did on some cases.
struct Run {
    cases: Vec<Case>,
    outcome: Outcome,
}

#[derive(clap::Args)]
pub struct Stress {
    /// A different seed generates different cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many cases to try, at most 50 in each run
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// Time limit for each run of the solution
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// The solution and its arguments (no shell is used)
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    solution: Vec<OsString>,
}

impl Stress {
    pub fn run(&self) -> Result<(), Failure> {
        let Self { seed, cases, time_limit: limit, .. } = *self;
        let runner = Runner::new(&self.solution, limit);
        let mut warning = None;
        for batch in batches(seed, cases) {
            let mut run = Run::on(&batch, &runner)?;
            warning =
                warning.or_else(|| whitespace::warning(&run.outcome.output[..], "the output"));
            if !run.fails() {
                continue;
            }
            let ending = discriminant(&run.outcome.ending);
            let shrink_time = SHRINK_TIME.max(limit.saturating_mul(SHRINK_TIME_IN_LIMITS));
            let (start, mut is_smallest) = (Instant::now(), true);
            shrink::minimise(batch, |smaller| {
                if start.elapsed() > shrink_time {
                    is_smallest = false;
                    return Ok(false);
                }
                let again = Run::on(smaller, &runner)?;
                let is_same = again.fails() && discriminant(&again.outcome.ending) == ending;
                if is_same {
                    run = again;
                }
                Ok(is_same)
            })?;
            print(&input_of(&run.cases))?;
            let remark = if is_smallest { "" } else { "\n  shrinking ran out of time" };
            return Err(Failure::Invalid(run.explain(limit) + remark));
        }
        warning.iter().for_each(|warning| notify(warning));
        notify(&format!("the solution passed {cases} cases"));
        Ok(())
    }
}

/// Returns the cases for each run. Tiny boards come first, because their failures are the easiest
/// to read. The traps come next, and then random boards.
fn batches(seed: u64, mut left: u64) -> impl Iterator<Item = Vec<Case>> {
    let mut random = Random::new(seed);
    let tiny_cases = (left / 8).min(CASES_PER_RUN);
    let batch = move |round: usize| {
        let (max_side, traps, most) = match round {
            0..=2 => (round + 2, 0, tiny_cases),
            3 => (STATEMENT_SIDE, usize::MAX, CASES_PER_RUN),
            _ => (STATEMENT_SIDE, 0, CASES_PER_RUN),
        };
        let length = (left > 0).then(|| left.min(most))?;
        left -= length;
        let others = std::iter::repeat_with(|| Case::random(max_side, &mut random));
        Some(Case::traps().take(traps).chain(others).take(length as usize).collect())
    };
    (0..).map_while(batch).filter(|batch: &Vec<Case>| !batch.is_empty())
}

impl Run {
    fn on(cases: &[Case], runner: &Runner<'_>) -> Result<Self, Failure> {
        Ok(Self { cases: cases.to_vec(), outcome: runner.on_text(&input_of(cases))? })
    }

    fn fails(&self) -> bool {
        !matches!(self.outcome.ending, Ending::Success) || self.wrong_answer().is_some()
    }

    /// Describes the first wrong answer.
    fn wrong_answer(&self) -> Option<String> {
        let output = String::from_utf8_lossy(&self.outcome.output);
        let mut words = output.split_ascii_whitespace();
        for (number, right) in (1..).zip(self.cases.iter().map(Case::answer)) {
            let Some(word) = words.next().map(printable) else {
                return Some(format!("no answer for case {number}: {right} is right"));
            };
            if word != right.to_string() {
                return Some(format!(
                    "wrong answer in case {number}: {right} is right, and {word} came"
                ));
            }
        }
        words.next().map(|_| "the solution printed more answers than there are cases".into())
    }

    fn explain(&self, limit: Duration) -> String {
        let headline = match &self.outcome.ending {
            Ending::Success => self.wrong_answer().unwrap_or_default(),
            Ending::Crash(status) => format!("the solution crashed ({status})"),
            Ending::TimeOut => {
                format!("the solution was too slow: it was stopped at the time limit of {limit:?}")
            }
            Ending::TooMuchOutput => "the solution printed far more than its answers".into(),
        };
        let answers: Vec<String> =
            self.cases.iter().map(|case| case.answer().to_string()).collect();
        let (right, printed) = (answers.join(" "), printable(&in_one_line(&self.outcome.output)));
        let printed = if printed.is_empty() { "nothing" } else { &printed };
        let mut text = format!("{headline}\n  right answers: {right}\n  it printed:    {printed}");
        if let Some(said) = self.outcome.error_tail() {
            text += &format!("\n  it said:       {said}");
        }
        text
    }
}
