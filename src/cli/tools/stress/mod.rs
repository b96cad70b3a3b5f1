//! `stress`: runs a solution on generated cases, and shrinks the first input that it fails.

mod shrink;

use std::ffi::OsString;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use crate::failure::{Failure, printable, say};
use crate::judge::cases::STATEMENT_SIDE;
use crate::output::print;
use crate::tools::case::{Case, Random, input_of};
use crate::tools::layout;
use crate::tools::runner::{Ending, Outcome, Runner, in_one_line, seconds};

/// So few that an input always fits a pipe.
const CASES_A_RUN: u64 = 50;
/// Shrinking stops after this long, or this many times the time limit if that is longer.
const PATIENCE: Duration = Duration::from_secs(30);
const TIME_LIMITS_OF_PATIENCE: u32 = 15;

enum Fault {
    /// In this case, from 0, the solution printed this word or none.
    Wrong(usize, Option<String>),
    Crash(String),
    TimeOut,
    Flood,
}

struct Failed {
    cases: Vec<Case>,
    fault: Fault,
    outcome: Outcome,
}

#[derive(clap::Args)]
pub struct Stress {
    /// Another seed gives other cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many cases to try, at most 50 in each run
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// The time for each run
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// The solution and its arguments, run with no shell
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    solution: Vec<OsString>,
}

impl Stress {
    pub fn run(&self) -> Result<(), Failure> {
        let Self { seed, cases, time_limit: limit, .. } = *self;
        let runner = Runner::new(&self.solution, limit);
        let mut warning = None;
        for batch in batches(seed, cases) {
            let outcome = runner.on_text(&input_of(&batch))?;
            warning = warning.or_else(|| layout::fault(&outcome.output[..], "the output"));
            let Some(mut failed) = Failed::of(&batch, outcome) else { continue };
            let patience = PATIENCE.max(limit.saturating_mul(TIME_LIMITS_OF_PATIENCE));
            let (start, mut is_smallest) = (Instant::now(), true);
            shrink::minimise(batch, |smaller| {
                if start.elapsed() > patience {
                    is_smallest = false;
                    return Ok(false);
                }
                let again = Failed::of(smaller, runner.on_text(&input_of(smaller))?);
                let same =
                    again.filter(|again| discriminant(&again.fault) == discriminant(&failed.fault));
                Ok(same.map(|same| failed = same).is_some())
            })?;
            print(&input_of(&failed.cases))?;
            let remark = if is_smallest { "" } else { "\n  shrinking ran out of time" };
            return Err(Failure::Invalid(failed.explain(limit) + remark));
        }
        warning.iter().for_each(|warning| say(warning));
        say(&format!("the solution passed {cases} cases"));
        Ok(())
    }
}

/// Tiny boards come first, since what fails on them is the easiest to read. Then come the traps.
fn batches(seed: u64, mut left: u64) -> impl Iterator<Item = Vec<Case>> {
    let mut random = Random::new(seed);
    let tiny_cases = (left / 8).min(CASES_A_RUN);
    (0..)
        .map_while(move |round: usize| {
            let (max_side, traps, most) = match round {
                0..=2 => (round + 2, 0, tiny_cases),
                3 => (STATEMENT_SIDE, usize::MAX, CASES_A_RUN),
                _ => (STATEMENT_SIDE, 0, CASES_A_RUN),
            };
            let length = (left > 0).then(|| left.min(most))?;
            left -= length;
            let others = std::iter::repeat_with(|| Case::random(max_side, &mut random));
            Some(
                Case::traps()
                    .take(traps)
                    .chain(others)
                    .take(length as usize)
                    .collect::<Vec<Case>>(),
            )
        })
        .filter(|batch| !batch.is_empty())
}

impl Failed {
    fn of(cases: &[Case], outcome: Outcome) -> Option<Self> {
        let fault = match &outcome.ending {
            Ending::TimeOut => Some(Fault::TimeOut),
            Ending::Flood => Some(Fault::Flood),
            Ending::Exit(status) if !status.success() => Some(Fault::Crash(status.to_string())),
            Ending::Exit(_) => {
                let output = String::from_utf8_lossy(&outcome.output);
                let mut words = output.split_ascii_whitespace();
                let answers =
                    cases.iter().map(|case| Some(case.answer().to_string())).chain([None]);
                answers.enumerate().find_map(|(index, answer)| {
                    let word = words.next();
                    (word != answer.as_deref()).then(|| Fault::Wrong(index, word.map(printable)))
                })
            }
        };
        fault.map(|fault| Self { cases: cases.to_vec(), fault, outcome })
    }

    fn explain(&self, limit: Duration) -> String {
        let answers: Vec<String> =
            self.cases.iter().map(|case| case.answer().to_string()).collect();
        let headline = match &self.fault {
            Fault::Wrong(index, word) => match (answers.get(*index), word) {
                (Some(right), Some(word)) => {
                    format!("wrong answer in case {}: {right} is right, and {word} came", index + 1)
                }
                (Some(right), None) => {
                    format!("no answer for case {}: {right} is right", index + 1)
                }
                (None, _) => "the solution printed more answers than there are cases".into(),
            },
            Fault::Crash(status) => format!("the solution crashed ({status})"),
            Fault::TimeOut => {
                format!("the solution was too slow: it was stopped at the time limit of {limit:?}")
            }
            Fault::Flood => "the solution printed far more than its answers".into(),
        };
        let (right, printed) = (answers.join(" "), printable(&in_one_line(&self.outcome.output)));
        let printed = if printed.is_empty() { "nothing" } else { &printed };
        let mut text = format!("{headline}\n  right answers: {right}\n  it printed:    {printed}");
        if let Some(said) = self.outcome.last_words() {
            text += &format!("\n  it said:       {said}");
        }
        text
    }
}
