//! Decides whether the lines just above and below the certain rows belong to the board.
//!
//! A line that could be a row is always included, even if it has no valid cell. It then causes an
//! error, which is better than dropping a row.

use super::body::{Body, count_distinct};
use super::header::Header;
use super::row::{Row, SPACES};
use crate::formats::cell::Word;

/// The lines of a table, with the body that was found in them.
pub struct Edges<'a> {
    pub rows: &'a [Row],
    pub body: &'a Body<'a>,
    pub name_columns: usize,
    /// The usual number of empty rows between two rows. A larger gap separates a line from the
    /// board.
    pub spacing: u64,
}

impl Edges<'_> {
    fn has_shape_of_row(&self, index: usize) -> bool {
        has_shape_of_row(&self.rows[index], self.body, self.name_columns)
    }

    /// Returns the index of the first row of a table with no header, whose first certain row is
    /// `first`.
    pub fn top_without_header(&self, first: usize) -> usize {
        let underlines_title = |index: usize| {
            let row = &self.rows[index];
            row.is_rule() && index > 0 && row.gap == 0 && !self.has_shape_of_row(index - 1)
        };
        let is_row = |&index: &usize| {
            self.rows[index + 1].gap <= self.spacing
                && self.has_shape_of_row(index)
                && !underlines_title(index)
        };
        first - (0..first).rev().take_while(is_row).count()
    }

    /// Returns the index of the first row, given that the lines before `start` are a header. The
    /// header continues through rules, and through lines of labels that have no row name.
    pub fn top_below_header(&self, start: usize, first: usize) -> usize {
        let names = &self.body.columns[..self.name_columns];
        let continues_header = |&index: &usize| {
            let row = &self.rows[index];
            let is_unnamed =
                !names.is_empty() && names.iter().all(|&column| row.word(column) == Word::Empty);
            row.is_rule() && (!self.has_shape_of_row(index) || row.delimiter == '|')
                || is_unnamed && !row.has(Word::Missing)
        };
        start + (start..first).take_while(continues_header).count()
    }

    /// Returns the index after the last row, given the last certain one.
    pub fn bottom(&self, last: usize, header: Option<Header<'_>>) -> usize {
        let mut end = last + 1;
        for (index, row) in self.rows.iter().enumerate().skip(last + 1) {
            let is_adjacent = index == end && row.gap <= self.spacing;
            let has_fields = self.body.rows[0].delimiter != SPACES && row.length > 1;
            let is_text = !row.is_rule() && !row.is_comment();
            let could_be_row = self.has_shape_of_row(index)
                || is_text && (header.is_some() || row.has_cell(self.body.symbols));
            if (is_adjacent || has_fields) && could_be_row && !self.is_footer(index, is_adjacent) {
                end = index + 1;
            }
        }
        end
    }

    /// A footer has no values. It is set apart by an empty row, or else it is a sentence that lacks
    /// the delimiters of a row, such as psql's "(4 rows)".
    fn is_footer(&self, index: usize, is_adjacent: bool) -> bool {
        let (row, columns) = (&self.rows[index], &self.body.columns[self.name_columns..]);
        if row.delimiter == SPACES {
            return row.is_prose()
                && row.width() > 1
                && !self.has_shape_of_row(index)
                && !row.has_cell(self.body.symbols);
        }
        let filled = columns.iter().filter(|&&column| row.word(column) != Word::Empty).count();
        if is_adjacent {
            return row.length == 1 && row.word(0) == Word::Text && self.is_sentence(row.text(0));
        }
        let is_only_text = row.words().all(|word| matches!(word, Word::Text | Word::Empty));
        // If the user named the usable words, any other text in a cell's column could be a hole.
        let is_beside_cells = self.name_columns > 0 && self.body.options.has_usable_words();
        filled == 0 || is_only_text && filled < columns.len() && !is_beside_cells
    }

    fn is_sentence(&self, text: &str) -> bool {
        let names = self.body.rows.iter().map(|row| row.text(self.body.columns[0]));
        if self.body.options.has_usable_words() {
            is_unlike_names(text, names)
        } else {
            text.contains(' ')
        }
    }
}

/// Whether a text has more words than any of these names, or punctuation that none of them has.
pub fn is_unlike_names<'a>(text: &str, mut names: impl Iterator<Item = &'a str> + Clone) -> bool {
    let words = |text: &str| text.split_whitespace().count();
    let has_punctuation = |text: &str| text.contains([':', '(', '=', '*']) || text.ends_with('.');
    names.clone().all(|name| words(name) < words(text))
        || has_punctuation(text) && !names.any(has_punctuation)
}

/// Whether a line that is not certainly a row still has the shape of one.
pub fn has_shape_of_row(row: &Row, body: &Body<'_>, name_columns: usize) -> bool {
    let width = body.columns.last().map_or(0, |last| last + 1);
    let has_missing = row.has(Word::Missing);
    if row.is_decoration || row.is_comment() || row.is_rule() && !body.is_packed() && !has_missing {
        false
    } else if has_missing && row.count(|word| word == Word::Text) <= name_columns {
        true
    } else if body.is_packed() {
        // One word of the right length, in at most two other symbols, such as "xox".
        let first = body.columns[0] + name_columns;
        let others: Vec<&str> = row.text(first).matches(|mark| !"#.10".contains(mark)).collect();
        row.width() == first + 1
            && first + row.text(first).chars().count() == width
            && count_distinct(&others) <= 2
    } else if body.rows[0].delimiter == SPACES {
        let is_indented = row.width() + 1 == width && row.indent > body.rows[0].indent;
        row.width() == width || name_columns > 0 && row.has_cell(body.symbols) || is_indented
    } else {
        // A spreadsheet pads a title to the full length, but a title has only one field with text.
        row.length >= width && (name_columns > 0 || row.width() > body.columns[0] + 1)
    }
}
