//! Compares an answer file or a solution's output with the right counts, word by word.

use std::io::Read;

use chess_count::BoardError;
use chess_count::internal::{Source, decoded};
use chess_count_core::internal::Symbol;

use crate::failure::{Failure, printable};
use crate::input::Input;

/// Longer than any count: r_k of a 4096×4096 board has fewer than 13,200 digits.
const MAX_WORD: usize = 16_384;

pub struct Compared {
    name: String,
    source: Source<Box<dyn Read>>,
    cases: u64,
    pub first_difference: Option<Difference>,
    pub differences: u64,
}

pub struct Difference {
    /// From 1.
    pub case: u64,
    pub theirs: Option<String>,
    pub ours: Option<String>,
}

impl Compared {
    pub fn new(Input { name, reader }: Input) -> Self {
        let source = Source::new(decoded(reader, None));
        Self { name, source, cases: 0, first_difference: None, differences: 0 }
    }

    /// Compares the next word with the next case's count.
    pub fn expect(&mut self, count: &str) -> Result<(), Failure> {
        self.compare(Some(count)).map(drop)
    }

    /// Records every remaining word as a difference.
    pub fn expect_end(&mut self) -> Result<(), Failure> {
        while self.compare(None)? {}
        Ok(())
    }

    /// Returns whether the next word differs from `ours`, and records that.
    fn compare(&mut self, ours: Option<&str>) -> Result<bool, Failure> {
        let theirs = word(&mut self.source).map_err(|error| Failure::reading(&self.name, error))?;
        self.cases += 1;
        let differs = theirs.as_deref() != ours;
        if differs {
            let difference =
                || Difference { case: self.cases, theirs, ours: ours.map(String::from) };
            self.first_difference.get_or_insert_with(difference);
            self.differences += 1;
        }
        Ok(differs)
    }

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
