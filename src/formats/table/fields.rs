//! Cuts one line into fields.

use std::borrow::Cow;

use chess_count_engine::matrix::MAX_SIDE;

use super::row::{Entry, Kind, MAX_NAME_COLUMNS, Row, SPACES};
use crate::formats::lines::{Line, is_separator, is_space};
use crate::formats::options::ReadOptions;
use crate::formats::shown::cut_short;
use crate::formats::word::{Symbols, Word, is_made_of};

/// A field shares an entry with an equal one if that is among this many latest entries.
const RECENT_ENTRIES: usize = 4;
const NO_BREAK_SPACE: char = '\u{a0}';

/// How to split a line.
#[derive(Clone, Copy)]
pub struct Syntax<'a> {
    pub options: &'a ReadOptions,
    pub delimiter: char,
    /// Any fields after this many are not needed.
    pub max_fields: usize,
    /// Whether a line such as "110" is a row of cells, and not one number.
    pub splits_digits: bool,
    /// Whether a `|` at the start of a line is a border, as in Markdown, and ends no field.
    pub has_border: bool,
}

/// A line that was split.
pub struct Split {
    pub row: Row,
    /// Whether it has a quote that is never closed.
    pub has_open_quote: bool,
}

/// One field as it was cut from a line.
struct RawField<'a> {
    text: Cow<'a, str>,
    is_quoted: bool,
    has_open_quote: bool,
    /// The rest of the line, after the delimiter.
    rest: &'a str,
}

impl<'a> Syntax<'a> {
    pub fn new(delimiter: char, options: &'a ReadOptions) -> Self {
        let max_fields = MAX_SIDE + MAX_NAME_COLUMNS + 1;
        Self {
            options,
            delimiter,
            max_fields,
            splits_digits: !options.has_weights(),
            has_border: false,
        }
    }

    pub fn split(&self, line: &Line) -> Split {
        let text = line.text.trim_end_matches(|last| is_separator(last) || last == self.delimiter);
        let is_ascii = text.is_ascii();
        let length_of =
            |part: &str| if is_ascii { part.len() } else { part.chars().count() } as u32;
        let mut builder = RowBuilder::new(self, line, text);
        let mut rest = text;
        if self.has_border {
            rest = text.trim_start_matches(is_space).strip_prefix('|').unwrap_or(text);
        }
        let mut column = 1 + length_of(&text[..text.len() - rest.len()]);
        let mut has_open_quote = false;
        while !rest.is_empty() && builder.row.width() < self.max_fields {
            // A shortcut for the usual cell, which is one character and a delimiter.
            if let [cell @ (b'0'..=b'9' | b'#' | b'.' | b'x'), next, b'!'..=b'~', ..] =
                *rest.as_bytes()
                && char::from(next) == self.delimiter
                && next.is_ascii()
                && cell != next
            {
                builder.push(&rest[..1], false, column);
                rest = &rest[2..];
                column += 2;
                continue;
            }
            let start = rest.trim_start_matches(|next| self.is_padding(next));
            column += length_of(&rest[..rest.len() - start.len()]);
            let raw = self.next_field(start);
            has_open_quote |= raw.has_open_quote;
            builder.push_or_unpack(&raw, column);
            column += length_of(&start[..start.len() - raw.rest.len()]);
            rest = raw.rest;
        }
        Split { row: builder.finish(column), has_open_quote }
    }

    /// Whether a character before a field is skipped. Among spaces, an extra tab ends an empty
    /// field.
    fn is_padding(&self, character: char) -> bool {
        is_space(character) && (character != '\t' || !matches!(self.delimiter, SPACES | '\t'))
    }

    /// Returns the index of the next delimiter.
    fn find_delimiter(&self, text: &str) -> Option<usize> {
        if self.delimiter != SPACES {
            return text.char_indices().find(|&(_, next)| next == self.delimiter).map(|(at, _)| at);
        }
        let mut spaces = text.match_indices(is_space).map(|(index, _)| index);
        spaces.find(|&index| !separates_thousands(text, index))
    }

    /// Reads the field at the start of `text`, and the delimiter after it.
    fn next_field<'t>(&self, text: &'t str) -> RawField<'t> {
        let opens_quote = text.starts_with('"');
        let after_quote = if opens_quote { closing_quote(text).map(|at| at + 1) } else { None };
        let search_from = if opens_quote { after_quote.unwrap_or(text.len()) } else { 0 };
        let end = self.find_delimiter(&text[search_from..]);
        let (field, rest) = text.split_at(end.map_or(text.len(), |end| search_from + end));
        let field = field.trim_end_matches(is_space);
        let rest = match self.delimiter {
            SPACES => {
                let rest = rest.trim_start_matches(|next| self.is_padding(next));
                rest.strip_prefix('\t').unwrap_or(rest)
            }
            delimiter => rest.strip_prefix(delimiter).unwrap_or(rest),
        };
        if after_quote == Some(field.len()) {
            let text = field[1..field.len() - 1].replace("\"\"", "\"").into();
            return RawField { text, is_quoted: true, has_open_quote: false, rest };
        }
        // If text follows the closing quote, the quotes are ordinary characters.
        let has_open_quote = opens_quote && (after_quote.is_none() || field.contains('\n'));
        RawField { text: field.into(), is_quoted: false, has_open_quote, rest }
    }

    /// Classifies a field. A comma in it may be a decimal comma, as in "1,00". Except between
    /// semicolons, "1,000" could also be a thousand, so it stays text.
    fn classify(&self, text: &str, is_quoted: bool) -> Word {
        let may_be_decimal = self.delimiter == ';'
            || (is_quoted || self.delimiter == '\t') && !text.ends_with(",000");
        let mut word = Word::of(text);
        if may_be_decimal && word == Word::Text && text.len() > 2 && text.contains(',') {
            word = Word::of_number(&text.replacen(',', ".", 1)).unwrap_or(word);
        }
        word.or_chosen(text, &self.options.usable)
    }
}

/// Whether the space at this index is a no-break space inside a number such as "8 200".
fn separates_thousands(text: &str, index: usize) -> bool {
    let Some(after) = text[index..].strip_prefix(NO_BREAK_SPACE) else { return false };
    let digits = after.bytes().take_while(u8::is_ascii_digit).count();
    digits == 3 && text[..index].ends_with(|last: char| last.is_ascii_digit())
}

/// Returns the index of the quote that closes the one at the start. A doubled quote does not close
/// it.
fn closing_quote(text: &str) -> Option<usize> {
    let mut index = 1;
    loop {
        index += text[index..].find('"')?;
        if !text[index + 1..].starts_with('"') {
            return Some(index);
        }
        index += 2;
    }
}

struct RowBuilder<'a> {
    syntax: &'a Syntax<'a>,
    row: Row,
    /// For each ASCII character, the entry of a field with only that character. Most cells are such
    /// fields, and this finds them without a search.
    by_character: [Option<u16>; 128],
}

impl<'a> RowBuilder<'a> {
    /// `text` is the line without the separators at its end.
    fn new(syntax: &'a Syntax<'a>, line: &Line, text: &str) -> Self {
        let delimiter = syntax.delimiter;
        let ends_empty_field = if delimiter == SPACES { '\t' } else { delimiter };
        let kind = if line.is_decoration() {
            Kind::Decoration
        } else if line.is_rule() {
            Kind::Rule
        } else if line.is_comment() && syntax.options.range.is_none() {
            Kind::Comment
        } else {
            Kind::Record
        };
        let row = Row {
            kind,
            line: line.number,
            start: cut_short(line.text.trim(), 48),
            delimiter,
            length: line.text[text.len()..].matches(ends_empty_field).count(),
            indent: line.text.chars().take_while(|&next| is_space(next)).count(),
            ..Row::default()
        };
        Self { syntax, row, by_character: [None; 128] }
    }

    /// Appends a field. A run of cells such as `##.` becomes one field for each cell, unless it
    /// could mean something else: "10 11" may be two numbers, and "#.,.#" two rows.
    fn push_or_unpack(&mut self, raw: &RawField<'_>, column: u32) {
        let has_spaces = self.syntax.delimiter == SPACES;
        let is_alone = raw.rest.is_empty()
            && (self.row.is_empty() || has_spaces && self.row.filled().next().is_none());
        let is_packed = (is_alone || has_spaces) && is_made_of(&raw.text, "#.")
            || is_alone && self.syntax.splits_digits && is_made_of(&raw.text, "10");
        if !is_packed || raw.text.chars().nth(1).is_none() {
            return self.push(&raw.text, raw.is_quoted, column);
        }
        self.row.packed_runs += 1;
        let room = self.syntax.max_fields - self.row.width();
        for (cell, column) in raw.text.chars().take(room).zip(column..) {
            self.push(cell.encode_utf8(&mut [0; 4]), false, column);
        }
    }

    #[inline(always)]
    fn push(&mut self, text: &str, is_quoted: bool, column: u32) {
        let known = match text.as_bytes() {
            &[character] => self.by_character[usize::from(character % 128)],
            _ => None,
        };
        let entry = known.unwrap_or_else(|| self.find_or_add(text, is_quoted, column));
        self.row.entries[usize::from(entry)].uses += 1;
        self.row.indices.push(entry);
        if self.syntax.delimiter == SPACES {
            self.row.starts.push(column);
        }
    }

    /// Returns the index of a field's entry.
    fn find_or_add(&mut self, text: &str, is_quoted: bool, column: u32) -> u16 {
        let row = &mut self.row;
        // The first fields never share an entry, so that errors in them get exact positions.
        let may_share = row.width() > MAX_NAME_COLUMNS;
        let mut recent = (0..row.entries.len()).rev().take(RECENT_ENTRIES);
        if may_share && let Some(entry) = recent.find(|&at| row.view(&row.entries[at]).text == text)
        {
            return self.remember(text, entry);
        }
        let start = row.texts.len() as u32;
        row.texts.push_str(text);
        let bytes = start..row.texts.len() as u32;
        let word = self.syntax.classify(text, is_quoted);
        row.entries.push(Entry { bytes, column, uses: 0, word });
        let entry = row.entries.len() - 1;
        if may_share { self.remember(text, entry) } else { entry as u16 }
    }

    fn remember(&mut self, text: &str, entry: usize) -> u16 {
        if let &[character] = text.as_bytes() {
            self.by_character[usize::from(character)] = Some(entry as u16);
        }
        entry as u16
    }

    fn finish(self, end: u32) -> Row {
        let mut row = self.row;
        row.end = end.into();
        row.length += row.width();
        while !row.is_empty() && row.word(row.width() - 1) == Word::Empty {
            row.indices.pop();
        }
        let has_hole = row.count(|word| word == Word::Cell(Symbols::Marks, false)) > 0;
        if has_hole || row.count(Word::is_usable_mark) == 0 {
            row.starts = Vec::new();
        }
        row
    }
}
