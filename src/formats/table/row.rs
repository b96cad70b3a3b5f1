//! One line of a table, split into fields, and what kind of line it appears to be.

use crate::formats::cell::{Field, Symbols, Word, is_cell_character, is_made_of};
use crate::formats::lines::is_separator;
use crate::formats::source::Position;

/// The delimiter that stands for any run of spaces.
pub const SPACES: char = ' ';

/// A row as a spreadsheet would show it. It spans several lines if a quoted field does.
#[derive(Default)]
pub struct Row {
    /// Its row number in a spreadsheet, and the number of its first line in the file. Both are from
    /// 1.
    pub number: u64,
    pub line: u64,
    /// Its first few characters.
    pub start: String,
    pub delimiter: char,
    /// For each field up to the last non-empty one, an index into `distinct`. Repeated fields share
    /// an entry, so a large board takes two bytes for each cell.
    pub(super) indices: Vec<u16>,
    pub(super) distinct: Vec<Field>,
    /// For each ASCII character, the entry of a field with only that character. Most cells are such
    /// fields, and this finds them without a search. It is allocated when first needed.
    pub(super) by_character: Vec<Option<u16>>,
    /// The number of fields, including empty ones at the end.
    pub length: usize,
    /// How many runs of cells such as `##.` were split into one field for each cell.
    pub packed_fields: usize,
    /// The number of spaces before the first field.
    pub indent: usize,
    /// Whether it has two spaces in a row, as text that is aligned in columns does.
    pub is_aligned: bool,
    /// Whether it is a code fence or a lone brace.
    pub is_decoration: bool,
    /// The number of empty rows just above it, and whether one of them contains a delimiter.
    pub gap: u64,
    pub follows_empty_fields: bool,
}

static EMPTY: Field = Field { text: String::new(), word: Word::Empty, column: 1 };

impl Row {
    /// Returns the number of fields, up to the last one that is not empty.
    pub fn width(&self) -> usize {
        self.indices.len()
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// Returns a field, which is empty if the row is shorter.
    #[inline]
    pub fn field(&self, index: usize) -> &Field {
        self.indices.get(index).map_or(&EMPTY, |&entry| &self.distinct[usize::from(entry)])
    }

    pub fn word(&self, index: usize) -> Word {
        self.field(index).word
    }

    pub fn text(&self, index: usize) -> &str {
        &self.field(index).text
    }

    pub fn position(&self, index: usize) -> Position {
        Position { line: self.line, column: self.field(index).column }
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = Word> {
        (0..self.width()).map(|index| self.word(index))
    }

    pub fn count(&self, test: impl Fn(Word) -> bool) -> usize {
        self.words().filter(|&word| test(word)).count()
    }

    pub fn has(&self, word: Word) -> bool {
        self.words().any(|other| other == word)
    }

    pub fn has_cell(&self, symbols: Symbols) -> bool {
        self.distinct.iter().any(|field| field.word.is_in(symbols))
    }

    /// Returns about how much memory it takes.
    pub fn bytes(&self) -> usize {
        let texts: usize = self.distinct.iter().map(|field| 32 + field.text.len()).sum();
        self.indices.capacity() * size_of::<u16>()
            + self.distinct.capacity() * size_of::<Field>()
            + texts
    }

    /// Returns the memory that its names and other text take.
    pub fn text_bytes(&self) -> usize {
        let texts = self.distinct.iter().filter(|field| field.word == Word::Text);
        texts.map(|field| size_of::<Field>() + field.text.len()).sum()
    }

    /// Whether it is a comment such as "# saved by hand", and not a row that starts with a `#`
    /// cell.
    pub fn is_comment(&self) -> bool {
        let is_sentence = match self.delimiter {
            SPACES => {
                self.length > 1 && (self.packed_fields > 0 || !self.word(1).is_in(Symbols::Marks))
            }
            _ => self.word(0) == Word::Text && self.start.get(1..2) == Some(" "),
        };
        let has_text =
            || self.words().skip(usize::from(self.width() > 1)).any(|word| word == Word::Text);
        let ends_with_mark =
            self.words().next_back().is_some_and(|last| last.is_in(Symbols::Marks));
        self.start.starts_with(['#', '%', '/']) && is_sentence && has_text() && !ends_with_mark
    }

    /// Whether it is a comment or a sentence. Spaces also separate the words of a title such as
    /// "Week 1", so a line is a sentence if at least half of its words are text.
    pub fn is_prose(&self) -> bool {
        if self.delimiter != SPACES {
            return self.is_comment();
        }
        let texts = self.count(|word| word == Word::Text);
        let is_name_and_mark = self.width() == 2 && self.word(1).is_in(Symbols::Marks);
        let is_sentence = texts > 0 && texts >= self.count(Word::is_value);
        self.is_comment() || is_sentence && !is_name_and_mark && !self.has_cell(Symbols::Chosen)
    }

    /// Whether it must be a row of the board, or else an error, whatever surrounds it. That is so
    /// if it has a cell in the board's symbols, if it is mostly numbers and marks, or if it is a
    /// packed row with a typo, such as "##x#".
    pub fn is_certain_row(&self, symbols: Symbols) -> bool {
        let is_mostly_numbers_and_marks = || {
            2 * self.count(Word::is_number_or_mark) >= self.count(|word| word != Word::Empty).max(1)
        };
        let marks = self.start.chars().filter(|&next| is_cell_character(next)).count();
        let is_packed_with_typo = self.width() == 1
            && self.word(0) == Word::Text
            && 2 * marks >= self.start.chars().count();
        (self.has_cell(symbols) || is_mostly_numbers_and_marks()) && !self.is_prose()
            || is_packed_with_typo
    }

    /// Whether it is a horizontal rule such as "---+---", or a decoration.
    pub fn is_rule(&self) -> bool {
        let text = self.start.trim_matches(is_separator);
        self.is_decoration || text.len() >= 3 && is_made_of(text, "-=_*+:| ")
    }
}
