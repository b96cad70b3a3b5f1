//! The verdicts on a solution, one for each input.

use std::path::Path;
use std::time::Duration;

use super::compare::case_text;
use crate::failure::Failure;
use crate::output::print;
use crate::tools::compared::Compared;
use crate::tools::runner::{Ending, Outcome};

#[derive(Default)]
pub struct Verdicts {
    right: u64,
    wrong: u64,
    crashed: u64,
    too_slow: u64,
    too_much_memory: u64,
    longest: Duration,
    total: Duration,
    /// Only the first wrong case is shown with its board.
    has_shown_a_case: bool,
}

impl Verdicts {
    /// Prints a verdict, and returns whether it is "right".
    pub fn give(
        &mut self,
        input: &Path,
        outcome: &Outcome,
        answers: &Compared,
    ) -> Result<bool, Failure> {
        let right_before = self.right;
        let (tally, verdict, detail) = match (&outcome.ending, answers.describe()) {
            (Ending::TimeOut, _) => (&mut self.too_slow, "too slow", Some("it was stopped".into())),
            (Ending::Crash(status), _) => {
                let said =
                    outcome.error_tail().map_or(String::new(), |said| format!("; it said: {said}"));
                (&mut self.crashed, "crashed", Some(format!("{status}{said}")))
            }
            (Ending::TooMuchMemory(peak), _) => (
                &mut self.too_much_memory,
                "too much memory",
                Some(format!("its peak was {peak} KB")),
            ),
            (Ending::TooMuchOutput, _) => {
                (&mut self.wrong, "wrong", Some("it printed far more than its answers".into()))
            }
            (Ending::Success, None) => (&mut self.right, "right", None),
            (Ending::Success, difference) => (&mut self.wrong, "wrong", difference),
        };
        *tally += 1;
        self.longest = self.longest.max(outcome.time);
        self.total += outcome.time;
        let detail = detail.map_or(String::new(), |detail| format!(": {detail}"));
        let seconds = outcome.time.as_secs_f64();
        let peak = match (&outcome.ending, outcome.peak) {
            (Ending::TooMuchMemory(_), _) | (_, None) => String::new(),
            (_, Some(peak)) => format!(", {peak} KB"),
        };
        print(&format!("{}: {verdict}, {seconds:.3} s{peak}{detail}\n", input.display()))?;
        if let (Ending::Success, Some(first)) = (&outcome.ending, &answers.first_difference)
            && !std::mem::replace(&mut self.has_shown_a_case, true)
        {
            print(&case_text(input, first.case))?;
        }
        Ok(self.right > right_before)
    }

    pub fn failures(&self) -> u64 {
        self.wrong + self.crashed + self.too_slow + self.too_much_memory
    }

    pub fn summary(&self) -> String {
        let Self { right, wrong, crashed, too_slow, .. } = self;
        let [longest, total] = [self.longest, self.total].map(|time| time.as_secs_f64());
        let memory = match self.too_much_memory {
            0 => String::new(),
            count => format!(", {count} with too much memory"),
        };
        format!(
            "the solution: {right} right, {wrong} wrong, {crashed} crashed, {too_slow} too slow\
             {memory} (longest {longest:.3} s, total {total:.3} s)\n"
        )
    }
}
