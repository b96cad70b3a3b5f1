//! The names of the rows, or of the columns, in a list of pairs.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::error::BoardError;
use crate::formats::cell::LIST_SEPARATORS;
use crate::formats::lines::start_of;
use crate::formats::shown::excerpt;
use crate::formats::table::row::Row;
use crate::formats::word::Word;

pub struct Name {
    pub text: String,
    /// The first line that mentions it, and how many do.
    line: u64,
    pub mentions: u64,
}

#[derive(Default)]
pub struct Names {
    /// In order of first mention.
    pub list: Vec<Name>,
    indices: HashMap<String, usize>,
    /// The index of each name, by its [`folded`] form.
    folded_indices: HashMap<String, usize>,
    /// How many of the names are numbers.
    numbers: usize,
}

impl Names {
    /// Returns the name's index. Another spelling of an earlier name may or may not mean the same,
    /// so that is an error.
    pub fn mention(&mut self, text: String, row: &Row) -> Result<usize, BoardError> {
        if let Some(&index) = self.indices.get(&text) {
            self.list[index].mentions += 1;
            return Ok(index);
        }
        let index = self.list.len();
        if let Some(earlier) = self.folded_indices.insert(folded(&text), index) {
            let found = format!(
                "{}, which differs from {} only in case, Unicode form, spaces or a final period",
                excerpt(&text),
                excerpt(&self.list[earlier].text)
            );
            return Err(row.position().error("one spelling for each name", &found));
        }
        self.numbers += usize::from(is_number(&text));
        self.indices.insert(text.clone(), index);
        self.list.push(Name { text, line: row.line, mentions: 1 });
        Ok(index)
    }

    /// Whether only one line mentions this name, although there are other names.
    pub fn is_isolated(&self, name: &str) -> bool {
        self.list.len() > 1 && self.list[self.indices[name]].mentions == 1
    }

    /// Whether this name is the only number among several names, or the only one that is not.
    pub fn is_odd_one_out(&self, name: &str) -> bool {
        let alike = if is_number(name) { self.numbers } else { self.list.len() - self.numbers };
        alike == 1 && self.list.len() > 1
    }

    pub fn mostly_occur_once(&self) -> bool {
        2 * self.list.iter().filter(|name| name.mentions == 1).count() > self.list.len()
    }

    /// Refuses a name such as "Mon, Tue" if "Mon" is a name too. If `expects_lists`, a comma or a
    /// semicolon is enough.
    pub fn check_no_lists(&self, expects_lists: bool) -> Result<(), BoardError> {
        let is_name = |part: &str| self.indices.contains_key(part.trim());
        let is_list = |name: &&Name| {
            let has_other_name = name.text.contains(LIST_SEPARATORS)
                && name.text.split(LIST_SEPARATORS).any(is_name);
            has_other_name || expects_lists && name.text.contains([',', ';'])
        };
        match self.list.iter().find(is_list) {
            Some(name) => Err(list_error(name.line, &name.text)),
            None => Ok(()),
        }
    }
}

/// Returns the error for finding several names where one should be.
pub fn list_error(line: u64, text: &str) -> BoardError {
    let found = format!("what may be a list, {}; give each pair a line of its own", excerpt(text));
    start_of(line).error("one name", &found)
}

/// Returns a form in which the ways to type one name agree, such as "Zoë", "ZOË." and "Ｚｏë".
fn folded(name: &str) -> String {
    let normal = name.nfkc().collect::<String>().to_lowercase();
    normal.trim_end_matches('.').split_whitespace().collect::<Vec<&str>>().join(" ")
}

pub fn is_number(name: &str) -> bool {
    Word::of_number(name).is_some()
}
