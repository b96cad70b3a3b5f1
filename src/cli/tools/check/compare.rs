//! Solves one input, and compares the counts with its answer files and a solution's output.

use std::path::Path;

use chess_count::internal::judge::read_cases;

use crate::counting::CountingFlags;
use crate::failure::Failure;
use crate::input::Input;
use crate::solve::{Extent, solve};
use crate::tools::compared::Compared;

/// A larger board is too long to show in a report.
const MAX_SHOWN_SIDE: usize = 32;

pub struct Comparison<'a> {
    input: &'a Path,
    pub answers: Vec<Compared>,
    pub cases: u64,
}

impl<'a> Comparison<'a> {
    pub fn new(input: &'a Path, others: Vec<Input>) -> Self {
        Self { input, answers: others.into_iter().map(Compared::new).collect(), cases: 0 }
    }

    /// Solves the input and compares the answers. Returns the solver's warning, if there is one.
    pub fn solve(&mut self, flags: &CountingFlags) -> Result<Option<String>, Failure> {
        let warning = solve(Input::open(self.input)?, flags, Extent::ToEnd, &mut |counts| {
            for count in String::from_utf8_lossy(counts).lines() {
                self.cases += 1;
                self.answers.iter_mut().try_for_each(|answers| answers.expect(count))?;
            }
            Ok(())
        })?;
        self.answers.iter_mut().try_for_each(Compared::expect_end)?;
        Ok(warning)
    }
}

/// Returns the text of a case, numbered from 1, as indented lines. It is empty if there is no such
/// case.
pub fn case_text(path: &Path, case: u64) -> String {
    let Ok(input) = Input::open(path) else { return String::new() };
    let found = read_cases(input.reader).nth((case - 1) as usize);
    let shown = found.filter(|(board, _)| board.rows() <= MAX_SHOWN_SIDE);
    let text = shown.map_or(String::new(), |(board, k)| format!("{} {k}\n{board}", board.rows()));
    text.lines().map(|line| format!("    {line}\n")).collect()
}
