//! The rows that hold cells, and which of their columns are names.

use std::collections::HashSet;

use super::MAX_NAME_COLUMNS;
use super::header::Header;
use super::row::Row;
use crate::formats::cell::{Symbols, Word, natural};
use crate::formats::options::ReadOptions;

/// Some rows that are taken to be rows of the board. There is at least one.
pub struct Body<'a> {
    pub rows: Vec<&'a Row>,
    pub symbols: Symbols,
    /// The indices of the fields that have a label, or that have text in some row.
    pub columns: Vec<usize>,
    pub options: &'a ReadOptions,
    /// If the user named the usable words, the other words that occur among them, in lower case.
    hole_words: HashSet<String>,
}

/// Whether the texts are 0, 1, 2, … or 1, 2, 3, ….
pub fn counts_up(texts: &[&str]) -> bool {
    let from = |first: u64| texts.iter().zip(first..).all(|(text, n)| *text == n.to_string());
    from(0) || from(1)
}

/// Whether the texts are whole numbers in strictly ascending order.
pub fn ascends(texts: &[&str]) -> bool {
    texts.iter().map(|text| natural(text)).is_sorted_by(|one, next| one.is_some() && one < next)
}

pub fn count_distinct(texts: &[&str]) -> usize {
    texts.iter().collect::<HashSet<&&str>>().len()
}

impl<'a> Body<'a> {
    pub fn new(
        rows: Vec<&'a Row>,
        header: Option<Header<'_>>,
        symbols: Symbols,
        options: &'a ReadOptions,
    ) -> Self {
        let is_used = |&column: &usize| {
            header.is_some_and(|header| header.word(column) != Word::Empty)
                || rows.iter().any(|row| row.word(column) != Word::Empty)
        };
        let width = rows.iter().map(|row| row.length).max().unwrap_or(0);
        let columns: Vec<usize> = (0..width).filter(is_used).collect();

        let mut hole_words = HashSet::new();
        if symbols == Symbols::Chosen {
            let has_no_usable =
                |column: &&usize| !rows.iter().any(|row| row.word(**column).is_in(symbols));
            for &column in columns.iter().skip_while(has_no_usable).take(MAX_NAME_COLUMNS) {
                hole_words.extend(rows.iter().map(|row| row.text(column).to_lowercase()));
            }
            hole_words.remove("");
        }
        Self { rows, symbols, columns, options, hole_words }
    }

    /// Whether a field is one of the words that this board's cells use.
    pub fn is_cell(&self, word: Word, text: &str) -> bool {
        word.is_in(self.symbols) || self.hole_words.contains(&text.to_lowercase())
    }

    /// Whether the board has packed rows such as `##.`, or a single column. Neither can have a
    /// header.
    pub fn is_packed(&self) -> bool {
        self.columns.len() == 1 || self.rows.iter().any(|row| row.packed_fields > 0)
    }

    /// Whether the header has no label over the first column, which marks that column as names.
    pub fn has_empty_corner(&self, header: Header<'_>) -> bool {
        let is_indented = header.shift == 0 || header.row.indent > self.rows[0].indent;
        header.word(self.columns[0]) == Word::Empty && is_indented
    }

    /// Returns how many of the first columns are names.
    pub fn name_columns(&self, header: Option<Header<'_>>) -> usize {
        if let Some(given) = self.options.name_columns {
            return given.min(self.columns.len());
        } else if self.columns.len() == 1 || !self.starts_with_names(header) {
            return 0;
        }
        let others = self.columns[1..].iter().take(MAX_NAME_COLUMNS - 1);
        1 + others.take_while(|&&column| self.has_only_text(column, header)).count()
    }

    /// Whether the first column is names. Text always is. Numbers are names only under a header,
    /// and only if they cannot be cells.
    fn starts_with_names(&self, header: Option<Header<'_>>) -> bool {
        let (texts, is_text) = (self.first_column(), self.has_only_text(self.columns[0], header));
        let is_all_cells =
            self.rows.iter().all(|row| row.word(self.columns[0]).is_in(self.symbols));
        match header {
            None => is_text && self.rows.len() > 1,
            Some(header) if self.has_empty_corner(header) => {
                !is_all_cells
                    || counts_up(&texts)
                    || header.shift == 0 && header.row.has(Word::Text)
            }
            Some(header) if self.options.allows_numbers() => {
                is_text || !is_all_cells && counts_up(&texts) || self.has_ambiguous_numbers(header)
            }
            Some(_) => {
                let is_hole =
                    |text: &&str| self.hole_words.contains(*text) && natural(text).is_none();
                is_text || self.has_identifiers() && !texts.iter().any(is_hole)
            }
        }
    }

    /// Whether the first column could be identifiers just as well as weights.
    pub fn has_ambiguous_numbers(&self, header: Header<'_>) -> bool {
        let texts = self.first_column();
        let is_settled = self.options.name_columns.is_some()
            || self.has_empty_corner(header)
            || counts_up(&texts);
        self.options.allows_numbers()
            && self.rows.len() > 1
            && !is_settled
            && self.has_identifiers()
            && texts.iter().all(|text| natural(text) > Some(0))
    }

    fn first_column(&self) -> Vec<&str> {
        self.rows.iter().map(|row| row.text(self.columns[0])).collect()
    }

    /// Whether the fields of the first column are all different, and are not cells. A 0 or 1 may be
    /// among them if they ascend.
    fn has_identifiers(&self) -> bool {
        let texts = self.first_column();
        let words = self.rows.iter().map(|row| row.word(self.columns[0]));
        let cells =
            words.filter(|word| word.is_in(Symbols::Bits) || word.is_in(self.symbols)).count();
        count_distinct(&texts) == texts.len()
            && !texts.contains(&"")
            && (cells == 0 || cells < texts.len() && ascends(&texts))
    }

    /// Whether a column has some text, and no numbers or cells. Under a header it may have gaps.
    fn has_only_text(&self, column: usize, header: Option<Header<'_>>) -> bool {
        let is_name = |row: &&Row| match row.word(column) {
            Word::Number | Word::Packed | Word::Cell(Symbols::Bits, _) => false,
            Word::Empty => header.is_some(),
            word => !self.is_cell(word, row.text(column)),
        };
        let is_filled = |row: &&Row| !matches!(row.word(column), Word::Empty | Word::Missing);
        self.rows.iter().all(is_name) && self.rows.iter().any(is_filled)
    }
}
