//! Decides which columns are names, and whether a line is a header.

use std::collections::HashSet;

use super::records::{BLANKS, MAX_NAMES, Record};
use super::words::{Choices, Pair, Word, natural};

/// The lines that are rows, and the words of their cells.
pub struct Body<'a> {
    pub rows: Vec<&'a Record>,
    pub pair: Pair,
    /// The fields that have text in some row.
    pub columns: Vec<usize>,
    pub choices: &'a Choices,
    /// Under `--usable`, the words that share a column with a usable one.
    holes: HashSet<String>,
}

#[derive(Clone, Copy)]
pub struct Header<'a> {
    pub record: &'a Record,
    /// 1 if it has no field above the first column, as R and pandas print it.
    pub shift: usize,
}

impl Header<'_> {
    pub fn word(&self, column: usize) -> Word {
        column.checked_sub(self.shift).map_or(Word::Empty, |index| self.record.word(index))
    }

    pub fn label(&self, column: usize) -> &str {
        column.checked_sub(self.shift).map_or("", |index| self.record.text(index))
    }
}

/// Whether the texts are 0, 1, 2, … or 1, 2, 3, ….
fn counts_up(texts: &[&str]) -> bool {
    let from = |first: u64| texts.iter().zip(first..).all(|(text, n)| *text == n.to_string());
    from(0) || from(1)
}

/// How many texts there are without their repeats.
pub fn different(texts: &[&str]) -> usize {
    texts.iter().collect::<HashSet<&&str>>().len()
}

fn rises(texts: &[&str]) -> bool {
    texts.iter().map(|text| natural(text)).is_sorted_by(|one, next| one.is_some() && one < next)
}

impl<'a> Body<'a> {
    pub fn new(
        rows: Vec<&'a Record>,
        header: Option<Header<'_>>,
        pair: Pair,
        choices: &'a Choices,
    ) -> Self {
        let width = rows.iter().map(|row| row.length).max().unwrap_or(0);
        let has = |column: usize, test: &dyn Fn(Word) -> bool| {
            rows.iter().any(|row| test(row.word(column)))
        };
        let is_labelled =
            |column: usize| header.is_some_and(|header| header.word(column) != Word::Empty);
        let columns: Vec<usize> = (0..width)
            .filter(|&column| is_labelled(column) || has(column, &|word| word != Word::Empty))
            .collect();
        let first = columns
            .iter()
            .position(|&column| pair == Pair::Chosen && has(column, &|word| word.is_in(pair)));
        let beside = columns[first.unwrap_or(columns.len())..].iter().take(MAX_NAMES);
        let holes =
            beside.flat_map(|&column| rows.iter().map(move |row| row.text(column).to_lowercase()));
        Self {
            holes: holes.filter(|text| !text.is_empty()).collect(),
            rows,
            pair,
            columns,
            choices,
        }
    }

    pub fn texts(&self, column: usize) -> Vec<&str> {
        self.rows.iter().map(|row| row.text(column)).collect()
    }

    pub fn count(&self, column: usize, test: impl Fn(Word) -> bool) -> usize {
        self.rows.iter().filter(|row| test(row.word(column))).count()
    }

    fn is_own(&self, word: Word, text: &str) -> bool {
        word.is_in(self.pair) || self.holes.contains(&text.to_lowercase())
    }

    /// Packed rows and single columns have no header.
    pub fn is_drawn(&self) -> bool {
        self.columns.len() == 1 || self.rows.iter().any(|row| row.packed_fields > 0)
    }

    pub fn has_corner(&self, header: Header<'_>) -> bool {
        let is_set_in = header.shift == 0 || header.record.margin > self.rows[0].margin;
        header.word(self.columns[0]) == Word::Empty && is_set_in
    }

    /// Whether the first column is numbers that could be identifiers.
    fn has_identifiers(&self) -> bool {
        let texts = self.texts(self.columns[0]);
        let cells =
            self.count(self.columns[0], |word| word.is_in(Pair::Bits) || word.is_in(self.pair));
        different(&texts) == texts.len()
            && !texts.contains(&"")
            && (cells == 0 || cells < texts.len() && rises(&texts))
    }

    /// Whether they are all whole numbers too, from `least` up.
    pub fn is_numbered_from(&self, least: u64) -> bool {
        self.has_identifiers()
            && self.texts(self.columns[0]).iter().all(|text| natural(text) >= Some(least))
    }

    /// Whether the first column could be identifiers as well as weights.
    pub fn is_in_doubt(&self, header: Header<'_>) -> bool {
        let is_settled = self.choices.name_columns.is_some()
            || self.has_corner(header)
            || counts_up(&self.texts(self.columns[0]));
        self.choices.pattern && self.rows.len() > 1 && !is_settled && self.is_numbered_from(1)
    }

    /// How many of the first columns are names.
    pub fn names(&self, header: Option<Header<'_>>) -> usize {
        if let Some(given) = self.choices.name_columns {
            return given.min(self.columns.len());
        }
        let are_words = |&column: &usize| {
            let is_name = |row: &&Record| match row.word(column) {
                Word::Number | Word::Packed | Word::Cell(Pair::Bits, _) => false,
                Word::Empty => header.is_some(),
                word => !self.is_own(word, row.text(column)),
            };
            self.rows.iter().all(is_name)
                && self.count(column, |word| !matches!(word, Word::Empty | Word::Missing)) > 0
        };
        let (first, others) = (self.columns[0], &self.columns[1..]);
        let (texts, cells) = (self.texts(first), self.count(first, |word| word.is_in(self.pair)));
        let is_named = match header {
            None => are_words(&first) && texts.len() > 1,
            Some(header) if self.has_corner(header) => {
                let has_words = header.shift == 0 && header.record.words.contains(&Word::Text);
                cells < texts.len() || counts_up(&texts) || has_words
            }
            Some(header) if self.choices.pattern => {
                are_words(&first)
                    || cells < texts.len() && counts_up(&texts)
                    || self.is_in_doubt(header)
            }
            Some(_) => {
                are_words(&first)
                    || self.has_identifiers()
                        && !texts
                            .iter()
                            .any(|text| self.holes.contains(*text) && natural(text).is_none())
            }
        };
        let more = others.iter().take(MAX_NAMES - 1).take_while(|column| are_words(column)).count();
        if is_named && !others.is_empty() { 1 + more } else { 0 }
    }

    /// The header that this line is, if it has a label over every column of cells.
    pub fn header(&self, record: &'a Record, shift: usize) -> Option<Header<'a>> {
        let (header, row) = (Header { record, shift }, self.rows[0]);
        let width = if row.delimiter == BLANKS { row.words.len() } else { row.length };
        if self.is_drawn()
            || record.is_comment()
            || record.is_rule()
            || record.words.len() + shift > width
        {
            return None;
        }
        let names = self.names(Some(header));
        let columns = &self.columns[names..];
        let labels: Vec<&str> = columns.iter().map(|&column| header.label(column)).collect();
        let count = |test: &dyn Fn(Word) -> bool| {
            columns.iter().filter(|&&column| test(header.word(column))).count()
        };

        let (words, numbers) =
            (count(&|word| word == Word::Text), count(&|word| word == Word::Number));
        let is_header = if words == 0 {
            let has_title = names > 0 && !header.word(self.columns[0]).is_value();
            let are_codes = has_title && labels.iter().all(|label| natural(label) >= Some(100));
            let are_labels =
                counts_up(&labels) || has_title && numbers == labels.len() && rises(&labels);
            // With fewer numbers it could be a row that has one slip.
            let is_no_row =
                numbers > 0 && (self.columns.len() > 2 || are_codes) && !self.choices.pattern;
            (are_labels || are_codes)
                && (is_no_row || self.has_corner(header) || record.is_prose() && are_codes)
        } else {
            let is_one_word = labels.len() > 1 && labels.iter().all(|label| *label == labels[0]);
            let has_cell = columns
                .iter()
                .any(|&column| self.is_own(header.word(column), header.label(column)));
            let has_gap = count(&|word| matches!(word, Word::Empty | Word::Missing)) > 0;
            !(is_one_word || has_cell || has_gap || record.is_surely_row(self.pair))
        };
        (is_header && !labels.is_empty() && names >= shift).then_some(header)
    }

    /// Whether a line with no cell has the shape of a row, beside so many names.
    pub fn is_shaped_as_row(&self, record: &Record, names: usize) -> bool {
        let (row, missing) = (self.rows[0], record.count(|word| word == Word::Missing));
        let width = self.columns.last().map_or(0, |last| last + 1);
        if record.is_decoration
            || record.is_comment()
            || record.is_rule() && !self.is_drawn() && missing == 0
        {
            false
        } else if missing > 0 && record.count(|word| word == Word::Text) <= names {
            true
        } else if self.is_drawn() {
            let (first, marks) = (self.columns[0] + names, record.text(self.columns[0] + names));
            let others: Vec<&str> = marks.matches(|mark| !"#.10".contains(mark)).collect();
            record.words.len() == first + 1
                && marks.chars().count() + first == width
                && different(&others) <= 2
        } else if row.delimiter == BLANKS {
            let has_cell = names > 0 && record.count(|word| word.is_in(self.pair)) > 0;
            let is_set_in = record.words.len() + 1 == width && record.margin > row.margin;
            record.words.len() == width || has_cell || is_set_in
        } else {
            // A spreadsheet fills up a title's line with empty fields.
            record.length >= width && (names > 0 || record.words.len() > self.columns[0] + 1)
        }
    }
}
