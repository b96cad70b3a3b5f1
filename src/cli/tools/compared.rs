//! Compares an answer file or a solution's output with the right counts, word by word.

use chess_count::internal::judge::Words;

use crate::failure::{Failure, printable};
use crate::input::Input;

pub struct Compared {
    name: String,
    words: Words,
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
        Self { name, words: Words::new(reader), cases: 0, first_difference: None, differences: 0 }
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
        let theirs = self.words.read().map_err(|error| Failure::reading(&self.name, error))?;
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
