//! `stress`: runs a solution on generated cases, and shrinks the first input that it fails.

mod shrink;

use std::ffi::OsString;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use chess_count::internal::judge::STATEMENT_SIDE;

use crate::failure::{Failure, notify, printable};
use crate::output::print;
use crate::tools::case::{Case, Random, TERMINATOR, input_of};
use crate::tools::compared::{Compared, Difference};
use crate::tools::runner::{Ending, Limits, MAX_TEXT, Outcome, Runner, in_one_line};

const MAX_CASES_PER_RUN: u64 = 50;
/// Shrinking may always take this long.
const SHRINK_TIME: Duration = Duration::from_secs(30);
/// It may also take this many times the time limit.
const SHRINK_TIME_IN_LIMITS: u32 = 15;

/// What the solution did on some cases.
struct Run {
    cases: Vec<Case>,
    outcome: Outcome,
    first_difference: Option<Difference>,
}

#[derive(clap::Args)]
pub struct Stress {
    /// A different seed generates different cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many cases to try, at most 50 in each run
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// The largest n, up to 16
    #[arg(long, value_name = "M", default_value_t = STATEMENT_SIDE as u16)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=16))]
    max_n: u16,
    #[command(flatten)]
    limits: Limits,
    /// The solution and its arguments (no shell is used)
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    solution: Vec<OsString>,
}

impl Stress {
    pub fn run(&self) -> Result<(), Failure> {
        let Self { seed, cases, limits, .. } = *self;
        let runner = Runner::new(&self.solution, limits)?;
        let limit = limits.time_limit;
        let mut warnings: Vec<String> = Vec::new();
        for batch in batches(seed, cases, self.max_n.into()) {
            let mut run = Run::on(&batch, &runner)?;
            if warnings.is_empty() {
                warnings.extend(run.outcome.warnings());
            }
            if !run.fails() {
                continue;
            }
            let ending = discriminant(&run.outcome.ending);
            let shrink_time = SHRINK_TIME.max(limit.saturating_mul(SHRINK_TIME_IN_LIMITS));
            let start = Instant::now();
            let mut is_smallest = true;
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
        warnings.iter().for_each(|warning| notify(warning));
        notify(&format!("the solution passed {cases} cases"));
        Ok(())
    }
}

/// Returns the cases for each run. Tiny boards come first, because their failures are the easiest
/// to read. The traps come next, and then random boards.
fn batches(seed: u64, mut left: u64, max_n: usize) -> impl Iterator<Item = Vec<Case>> {
    let mut random = Random::new(seed);
    let longest_case = Case::full(max_n, max_n).to_string().len();
    let per_run = MAX_CASES_PER_RUN.min(((MAX_TEXT - TERMINATOR.len()) / longest_case) as u64);
    let tiny_cases = (left / 8).min(MAX_CASES_PER_RUN);
    let batch = move |round: usize| {
        let (max_side, traps, most) = match round {
            0..=2 => (max_n.min(round + 2), 0, tiny_cases),
            3 => (max_n, usize::MAX, per_run),
            _ => (max_n, 0, per_run),
        };
        let length = (left > 0).then(|| left.min(most))?;
        left -= length;
        let traps = Case::traps().filter(|trap| trap.side() <= max_n).take(traps);
        let others = std::iter::repeat_with(|| Case::random(max_side, &mut random));
        Some(traps.chain(others).take(length as usize).collect())
    };
    (0..).map_while(batch).filter(|batch: &Vec<Case>| !batch.is_empty())
}

impl Run {
    fn on(cases: &[Case], runner: &Runner<'_>) -> Result<Self, Failure> {
        let outcome = runner.on_text(&input_of(cases))?;
        let mut answers = Compared::new(outcome.answers());
        cases.iter().try_for_each(|case| answers.expect(&case.answer().to_string()))?;
        answers.expect_end()?;
        Ok(Self { cases: cases.to_vec(), outcome, first_difference: answers.first_difference })
    }

    fn fails(&self) -> bool {
        !matches!(self.outcome.ending, Ending::Success) || self.first_difference.is_some()
    }

    /// Describes the first wrong answer.
    fn wrong_answer(&self) -> Option<String> {
        let Difference { case, theirs, ours } = self.first_difference.as_ref()?;
        Some(match (ours, theirs.as_deref().map(printable)) {
            (Some(right), Some(word)) => {
                format!(
                    "wrong answer in case {case}: expected {right}, but the solution printed {word}"
                )
            }
            (Some(right), None) => format!("no answer for case {case}: expected {right}"),
            (None, _) => "the solution printed more answers than there are cases".into(),
        })
    }

    fn explain(&self, limit: Duration) -> String {
        let headline = match &self.outcome.ending {
            Ending::Success => self.wrong_answer().unwrap_or_default(),
            Ending::Crash(status) => format!("the solution crashed ({status})"),
            Ending::TimeOut => {
                format!("the solution was too slow: it was stopped at the time limit of {limit:?}")
            }
            Ending::TooMuchMemory(peak) => {
                format!("the solution used too much memory: its peak was {peak} KB")
            }
            Ending::TooMuchOutput => "the solution printed far more than its answers".into(),
        };
        let answers: Vec<String> =
            self.cases.iter().map(|case| case.answer().to_string()).collect();
        let right = answers.join(" ");
        let printed = printable(&in_one_line(&self.outcome.output));
        let printed = if printed.is_empty() { "nothing" } else { &printed };
        let mut text = format!("{headline}\n  right answers: {right}\n  it printed:    {printed}");
        if let Some(said) = self.outcome.error_tail() {
            text += &format!("\n  it said:       {said}");
        }
        text
    }
}
