//! Compares the counts for one input with its answer files or a solution's output, word by word.

use std::io::Read;
use std::path::Path;

use chess_count::internal::{Source, decoded};
use chess_count::{Board, BoardError};
use chess_count_core::internal::Symbol;

use crate::counting::CountingFlags;
use crate::failure::{Failure, printable};
use crate::input::Input;
use crate::judge::cases::{Cases, Item};
use crate::judge::solve::solve;

/// Longer than any count: r_k of a 4096×4096 board has fewer than 13,200 digits.
const MAX_WORD: usize = 16_384;
/// A larger board is too long to show in a report.
const MAX_SHOWN_SIDE: usize = 32;

pub struct Comparison<'a> {
    input: &'a Path,
    pub answers: Vec<Compared>,
    pub cases: u64,
}

pub struct Compared {
    name: String,
    source: Source<Box<dyn Read>>,
    pub first_difference: Option<Difference>,
    pub differences: u64,
}

pub struct Difference {
    /// From 1.
    pub case: u64,
    theirs: Option<String>,
    ours: Option<String>,
}

impl Compared {
    /// Describes the first difference, and says how many more there are.
    pub fn describe(&self) -> Option<String> {
        let first = self.first_difference.as_ref()?;
        let theirs = first.theirs.as_deref().map_or("no answer".into(), printable);
        let ours = match &first.ours {
            Some(ours) => format!("chess-count gives {}", printable(ours)),
            None => "the input has no such case".into(),
        };
        let more = match self.differences - 1 {
            0 => String::new(),
            more => format!(" (and {more} more in this file)"),
        };
        Some(format!("case {}: {} has {theirs}, but {ours}{more}", first.case, self.name))
    }
}

impl<'a> Comparison<'a> {
    pub fn new(input: &'a Path, others: Vec<Input>) -> Self {
        let answers = |Input { name, reader }| Compared {
            name,
            source: Source::new(decoded(reader, None)),
            first_difference: None,
            differences: 0,
        };
        Self { input, answers: others.into_iter().map(answers).collect(), cases: 0 }
    }

    /// Solves the input and compares the answers. Returns the solver's warning, if there is one.
    pub fn solve(&mut self, flags: &CountingFlags) -> Result<Option<String>, Failure> {
        let warning = solve(Input::open(self.input)?, flags, &mut |answers| {
            for count in String::from_utf8_lossy(answers).lines() {
                self.cases += 1;
                self.compare(self.cases, Some(count))?;
            }
            Ok(())
        })?;
        let mut case = self.cases + 1;
        while self.compare(case, None)? {
            case += 1;
        }
        Ok(warning)
    }

    /// Compares the next word of each answer file with `ours`, and records any difference. Returns
    /// whether there was one.
    fn compare(&mut self, case: u64, ours: Option<&str>) -> Result<bool, Failure> {
        let mut differs = false;
        for answers in &mut self.answers {
            let theirs = word(&mut answers.source);
            let theirs = theirs.map_err(|error| Failure::reading(&answers.name, error))?;
            if theirs.as_deref() != ours {
                let difference = || Difference { case, theirs, ours: ours.map(String::from) };
                answers.first_difference.get_or_insert_with(difference);
                answers.differences += 1;
                differs = true;
            }
        }
        Ok(differs)
    }
}

/// Reads the next whitespace-separated word. A word that is longer than any count is truncated.
fn word(source: &mut Source<impl Read>) -> Result<Option<String>, BoardError> {
    let mut word = String::new();
    let mut next = source.skip(Symbol::is_whitespace)?;
    while let Some(character) = next.filter(|&character| !Symbol::of(character).is_whitespace()) {
        if word.len() <= MAX_WORD {
            word.push(character);
        }
        source.advance(character);
        next = source.peek()?;
    }
    Ok((!word.is_empty()).then_some(word))
}

/// Returns the text of a case, numbered from 1, as indented lines. It is empty if there is no such
/// case.
pub fn case_text(path: &Path, case: u64) -> String {
    let Ok(input) = Input::open(path) else { return String::new() };
    let mut cases = Cases::lenient(decoded(input.reader, None));
    let mut boards = std::iter::from_fn(|| match cases.read().ok()? {
        Item::Small { board, k } => {
            Some((Board::from_fn(board.n, board.n, |row, column| board.get(row, column)).ok()?, k))
        }
        Item::Large { board, k, .. } => Some((board, k)),
        Item::TooLarge(_) | Item::Terminator | Item::End(_) => None,
    });
    let shown = boards.nth((case - 1) as usize).filter(|(board, _)| board.rows() <= MAX_SHOWN_SIDE);
    let text = shown.map_or(String::new(), |(board, k)| format!("{} {k}\n{board}", board.rows()));
    text.lines().map(|line| format!("    {line}\n")).collect()
}
