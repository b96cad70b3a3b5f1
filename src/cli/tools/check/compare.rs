//! Compares the counts for one input with its answer files, word by word.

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
use crate::tools::data::pairs::Pair;

/// Longer than any count: r_k of a 4096×4096 board has fewer than 13,200 digits.
const MAX_WORD: usize = 16_384;
/// A larger board would bury the report.
const MAX_SHOWN_SIDE: usize = 32;

pub struct Comparison<'a> {
    input: &'a Path,
    pub answers: Vec<Answers>,
    pub cases: u64,
}

pub struct Answers {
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

impl Difference {
    pub fn line(&self, input: &Path, answers: &Answers) -> String {
        let theirs = self.theirs.as_deref().map_or("no answer".into(), printable);
        let ours = match &self.ours {
            Some(ours) => format!("chess-count gives {}", printable(ours)),
            None => "the input has no such case".into(),
        };
        let more = match answers.differences - 1 {
            0 => String::new(),
            more => format!(" (and {more} more in this file)"),
        };
        let (input, name) = (input.display(), &answers.name);
        format!("{input}: case {}: {name} has {theirs}, but {ours}{more}\n", self.case)
    }
}

impl<'a> Comparison<'a> {
    pub fn open(pair: &'a Pair) -> Result<Self, Failure> {
        if let Some((path, obstacle)) = &pair.obstacle {
            return Err(Failure::Unreadable(format!("{}: {obstacle}", path.display())));
        } else if pair.answers.is_empty() {
            let problem = "expected a .out or .ans file beside it, found none";
            return Err(Failure::Invalid(format!("{}: {problem}", pair.input.display())));
        }
        let mut answers: Vec<Answers> = Vec::new();
        for path in &pair.answers {
            let Input { name, reader } = Input::open(path)?;
            let source = Source::new(decoded(reader, None));
            answers.push(Answers { name, source, first_difference: None, differences: 0 });
        }
        Ok(Self { input: &pair.input, answers, cases: 0 })
    }

    /// Gives the warning about the input, if there is one.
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

    /// Records how the next word of each answer file differs from `ours`, and says if one does.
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

/// The next run of characters between blanks and line ends.
fn word(source: &mut Source<impl Read>) -> Result<Option<String>, BoardError> {
    let mut word = String::new();
    let mut next = source.skip(Symbol::is_gap)?;
    while let Some(character) = next.filter(|&character| !Symbol::of(character).is_gap()) {
        if word.len() > MAX_WORD {
            return Err(source.place().error("a count", "a word too long to be one"));
        }
        word.push(character);
        source.pass(character);
        next = source.peek()?;
    }
    Ok((!word.is_empty()).then_some(word))
}

/// A case of an input, from 1, as indented lines. It is empty if there is no such case.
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
