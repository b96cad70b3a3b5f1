//! One line of a table, split into fields.

use std::collections::HashSet;

use crate::error::BoardError;
use crate::formats::cell::Field;
use crate::formats::shown::excerpt;
use crate::formats::source::Position;
use crate::formats::word::{Word, is_cell_character};

/// The delimiter that stands for any run of spaces.
pub const SPACES: char = ' ';
/// The most columns of names before the cells.
pub const MAX_NAME_COLUMNS: usize = 16;

/// What a line is, judged by its own text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Record,
    /// A line such as "# saved by hand".
    Comment,
    /// A horizontal rule, such as "---+---".
    Rule,
    /// A code fence or a lone brace.
    Decoration,
}

/// A row as a spreadsheet would show it. It spans several lines if a quoted field does.
#[derive(Default)]
pub struct Row {
    pub kind: Kind,
    /// Its row number in a spreadsheet, from 1.
    pub number: u64,
    /// The number of its first line in the file, from 1.
    pub line: u64,
    /// Its text, for messages. A long line is cut short and ends in "…", so it never passes for a
    /// short one.
    pub start: String,
    pub delimiter: char,
    /// The number of fields, including empty ones at the end.
    pub length: usize,
    /// How many runs of cells such as `##.` were split into one field for each cell.
    pub packed_runs: usize,
    /// The number of spaces before the first field.
    pub indent: usize,
    /// The position just after the last field, in characters from 1.
    pub end: u64,
    /// The position of each field, in characters from 1. It is kept only if spaces separate the
    /// fields and some are usable marks such as `#`, because then the spaces may be holes.
    pub starts: Vec<u32>,
    /// How many blank rows lie between it and the row above. Those have delimiters and no text.
    pub blank_rows_above: u64,
    /// For each field up to the last non-empty one, an index into `entries`. Repeated fields share
    /// an entry, so a large board takes two bytes for each cell.
    pub(super) indices: Vec<u16>,
    pub(super) entries: Vec<Entry>,
    /// The texts of the entries, one after the other.
    pub(super) texts: String,
}

/// One or more equal fields.
pub(super) struct Entry {
    /// Where its text is in `Row::texts`.
    pub bytes: std::ops::Range<u32>,
    /// Where the first such field starts in the line, in characters from 1.
    pub column: u32,
    /// How many fields share it.
    pub uses: u16,
    pub word: Word,
}

impl Row {
    /// Returns the number of fields, up to the last one that is not empty.
    pub fn width(&self) -> usize {
        self.indices.len()
    }

    /// Returns the length of its text, without the spaces and separators around it.
    pub fn characters(&self) -> usize {
        self.end as usize - 1 - self.indent
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// Returns a field, which is empty if the row is shorter.
    #[inline(always)]
    pub fn field(&self, index: usize) -> Field<'_> {
        match self.indices.get(index) {
            Some(&entry) => self.view(&self.entries[usize::from(entry)]),
            None => Field { text: "", word: Word::Empty, position: self.position() },
        }
    }

    #[inline(always)]
    pub(super) fn view(&self, entry: &Entry) -> Field<'_> {
        Field {
            text: &self.texts[entry.bytes.start as usize..entry.bytes.end as usize],
            word: entry.word,
            position: Position { line: self.line, column: entry.column.into() },
        }
    }

    #[inline(always)]
    pub fn word(&self, index: usize) -> Word {
        self.indices.get(index).map_or(Word::Empty, |&entry| self.entries[usize::from(entry)].word)
    }

    pub fn text(&self, index: usize) -> &str {
        self.field(index).text
    }

    /// Iterates over the fields that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = Field<'_>> + Clone {
        (0..self.width()).map(|index| self.field(index)).filter(|field| !field.is_empty())
    }

    /// Returns how many fields have a word that passes the test.
    pub fn count(&self, test: impl Fn(Word) -> bool) -> usize {
        let passing = self.entries.iter().filter(|entry| test(entry.word));
        passing.map(|entry| usize::from(entry.uses)).sum()
    }

    /// Whether it has a word of some language, or a date. A row with a typo, such as "##x#", has
    /// none.
    pub fn has_word(&self) -> bool {
        self.entries.iter().any(|entry| {
            let field = self.view(entry);
            let marks = field.text.chars().filter(|&next| is_cell_character(next)).count();
            is_label(field)
                && (is_date_or_time(field.text) || 2 * marks < field.text.chars().count())
        })
    }

    pub fn is_rule_or_decoration(&self) -> bool {
        matches!(self.kind, Kind::Rule | Kind::Decoration)
    }

    /// Returns the number of lines between the row above and this one.
    pub fn gap_after(&self, above: &Self) -> u64 {
        self.number - above.number - 1
    }

    pub fn position(&self) -> Position {
        Position { line: self.line, column: 1 }
    }

    /// Returns the error for finding this line instead of what was expected.
    pub fn unexpected(&self, expected: &str) -> BoardError {
        self.position().error(expected, &excerpt(&self.start))
    }

    /// Returns about how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.indices.capacity() * size_of::<u16>()
            + self.entries.capacity() * size_of::<Entry>()
            + self.starts.capacity() * size_of::<u32>()
            + self.texts.capacity()
    }

    /// Returns the memory that its names and other text take.
    pub fn text_bytes(&self) -> usize {
        let texts = self.entries.iter().filter(|entry| entry.word == Word::Text);
        texts.map(|entry| size_of::<Entry>() + entry.bytes.len()).sum()
    }
}

/// Removes the empty field after a separator that only ends a row. `Ada,x,,` under `Who,Mon,Tue` has
/// three fields, and does not show that the header lacks its corner.
pub fn remove_final_separators(rows: &mut [Row]) {
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    if rows.iter().any(|row| row.length == width) {
        for row in rows {
            row.length = row.length.min(width);
        }
    }
}

/// Whether a field is text that cannot be a number in another notation, such as 1/2, (7) or 1+2j.
pub fn is_label(field: Field<'_>) -> bool {
    let text = field.text;
    let is_complex = text.trim_end_matches(')').ends_with(['i', 'j'])
        && text.matches(char::is_alphabetic).count() == 1
        && text.contains(|next: char| next.is_ascii_digit());
    field.word == Word::Text
        && (text.contains(char::is_alphabetic) && !is_complex || is_date_or_time(text))
}

/// Whether the text starts like 2026-05-01, 2026-05, 1/5/2026, 01.05.2026 or 9:30.
fn is_date_or_time(text: &str) -> bool {
    let first_word = text.split(' ').next().unwrap_or("");
    let is_split_by = |separator: char, test: fn(&[usize]) -> bool| {
        let lengths: Vec<usize> = first_word.split(separator).map(str::len).collect();
        first_word.chars().all(|next| next.is_ascii_digit() || next == separator) && test(&lengths)
    };
    let is_date: fn(&[usize]) -> bool =
        |lengths| matches!(lengths, [4, 1..=2, 1..=2] | [1..=2, 1..=2, 2 | 4]);
    ['-', '/', '.'].into_iter().any(|separator| is_split_by(separator, is_date))
        || is_split_by('-', |lengths| lengths == [4, 2])
        || is_split_by(':', |lengths| matches!(lengths, [1..=2, 2] | [1..=2, 2, 2]))
}

/// Returns the value of a number, or `None` for other text. It may be rounded, so it only serves to
/// recognise labels and totals.
pub fn value_of(field: Field<'_>) -> Option<f64> {
    if field.word.is_value() { field.text.replace(',', ".").parse().ok() } else { None }
}

pub fn count_distinct(texts: &[&str]) -> usize {
    texts.iter().collect::<HashSet<&&str>>().len()
}

/// Whether each number is larger than the one before.
pub fn rises(numbers: &[f64]) -> bool {
    numbers.is_sorted_by(|one, next| one < next)
}

pub fn rises_or_falls(numbers: &[f64]) -> bool {
    rises(numbers) || numbers.is_sorted_by(|one, next| one > next)
}

/// Whether each number is 1 more than the one before.
pub fn is_consecutive(numbers: &[f64]) -> bool {
    numbers.is_sorted_by(|one, next| one + 1.0 == *next)
}

/// Returns how many rows lie within the first `lines` lines. Empty lines count, but code fences do
/// not.
pub fn count_within(rows: &[Row], lines: usize) -> usize {
    let mut fences = 0;
    for (index, row) in rows.iter().enumerate() {
        fences += u64::from(row.kind == Kind::Decoration);
        if row.number - fences > lines as u64 {
            return index;
        }
    }
    rows.len()
}
