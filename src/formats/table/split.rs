//! Stage 1: splits lines into rows of fields.

use std::borrow::Cow;
use std::collections::VecDeque;

use chess_count_engine::matrix::MAX_SIDE;
use chess_count_engine::memory::check_available;

use super::delimiter::{self, DELIMITERS};
use super::range::CellRange;
use super::row::{Row, SPACES};
use super::{MAX_NAME_COLUMNS, MAX_OTHER_LINES};
use crate::error::BoardError;
use crate::formats::cell::{Field, Word, is_made_of};
use crate::formats::lines::{Line, Lines, MAX_LINE, is_separator, is_space};
use crate::formats::options::ReadOptions;

/// The first rows may be numeric labels, so the text of this many values is kept. After that, a row
/// keeps only its first `MAX_DISTINCT` numbers, which are enough for error messages.
const VALUES_KEPT: usize = 1 << 13;
const MAX_DISTINCT: usize = 64;
const MAX_LINES_IN_QUOTES: usize = 100;
const BYTES_BETWEEN_CHECKS: usize = 1 << 20;

/// Reads rows one at a time, all with the same delimiter.
pub struct Splitter<'a> {
    lines: Lines<'a>,
    /// The lines that were read ahead to choose the delimiter.
    head: VecDeque<Line>,
    rules: Rules<'a>,
    /// Whether the user or a `sep=` line named the delimiter.
    is_delimiter_given: bool,
    values_seen: usize,
    /// The memory of the rows since the last check that more is available.
    unchecked_bytes: usize,
    /// The number of rows so far, including empty ones.
    pub rows_seen: u64,
}

/// How to split a line.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    options: &'a ReadOptions,
    delimiter: char,
    max_fields: usize,
    keeps_all_numbers: bool,
    /// Whether a line such as "110" is a row of cells, and not one number.
    splits_digits: bool,
}

impl<'a> Splitter<'a> {
    /// `head` has the lines that were already read.
    pub fn new(
        mut head: Vec<Line>,
        mut lines: Lines<'a>,
        range: Option<CellRange>,
        options: &'a ReadOptions,
    ) -> Result<Self, BoardError> {
        let mut bytes = 0;
        while head.len() < 2 * MAX_OTHER_LINES
            && bytes < MAX_LINE / 8
            && let Some(line) = lines.next()?
        {
            bytes += line.text.len();
            head.push(line);
        }
        let declared = delimiter::take_sep_line(&mut head);
        let given = options.delimiter.or(declared);
        let delimiter = given.map_or_else(|| delimiter::choose(&head, options), Ok)?;

        let mut rules = Rules::new(delimiter, options);
        rules.max_fields = range.map_or(rules.max_fields, |range| range.right + 2);
        // A weight has no leading zero, so only such a line proves that the digits are cells.
        rules.splits_digits |=
            head.iter().any(|line| Word::of(line.text.trim_matches(is_separator)) == Word::Packed);
        let (head, is_delimiter_given) = (head.into(), given.is_some());
        Ok(Self {
            lines,
            head,
            rules,
            is_delimiter_given,
            values_seen: 0,
            unchecked_bytes: 0,
            rows_seen: 0,
        })
    }

    /// Returns the next row that is not empty.
    pub fn next(&mut self) -> Result<Option<Row>, BoardError> {
        let (mut gap, mut follows_empty_fields) = (0, false);
        while let Some(line) = self.next_line()? {
            self.rows_seen += 1;
            let delimiter = self.rules.delimiter;
            let has_delimiter = delimiter != SPACES && line.text.contains(delimiter);
            self.rules.keeps_all_numbers =
                self.values_seen < VALUES_KEPT || self.rules.options.weights;
            let row = self.split(line)?;
            self.unchecked_bytes += row.bytes();
            if self.unchecked_bytes > BYTES_BETWEEN_CHECKS {
                check_available(3.0 * std::mem::take(&mut self.unchecked_bytes) as f64)?;
            }
            if !row.is_empty() {
                self.values_seen +=
                    if self.rules.keeps_all_numbers { row.count(Word::is_value) } else { 0 };
                return Ok(Some(Row { number: self.rows_seen, gap, follows_empty_fields, ..row }));
            }
            (gap, follows_empty_fields) = (gap + 1, follows_empty_fields || has_delimiter);
        }
        Ok(None)
    }

    fn next_line(&mut self) -> Result<Option<Line>, BoardError> {
        self.head.pop_front().map_or_else(|| self.lines.next(), |line| Ok(Some(line)))
    }

    /// Splits a line, after joining further lines to it for as long as a quote is open.
    fn split(&mut self, mut line: Line) -> Result<Row, BoardError> {
        let (mut row, mut has_open_quote) = self.rules.split(&line);
        let mut joined = 0;
        while has_open_quote && !row.is_comment() {
            joined += 1;
            let may_join = self.rules.delimiter != SPACES
                && joined < MAX_LINES_IN_QUOTES
                && line.text.len() < MAX_LINE;
            let Some(more) = self.next_line()?.filter(|_| may_join) else {
                return Err(line.error("a closing quote at the end of the field", "none"));
            };
            line.text.extend(["\n", &more.text]);
            if more.text.contains('"') {
                (row, has_open_quote) = self.rules.split(&line);
            }
        }
        let may_differ = joined == 0 && !self.is_delimiter_given && row.has(Word::Text);
        Ok(may_differ.then(|| self.split_as_cells(&line)).flatten().unwrap_or(row))
    }

    /// A line of nothing but cells may use another delimiter than the rest of the table.
    fn split_as_cells(&self, line: &Line) -> Option<Row> {
        let first = line.text.trim().split(is_separator).next()?;
        let has_only_cells = |row: &Row| {
            row.words().skip_while(|&word| word == Word::Empty).all(|word| word.symbols().is_some())
        };
        (DELIMITERS.into_iter())
            .filter(|&delimiter| Word::of(first).is_value() && line.text.contains(delimiter))
            .map(|delimiter| Rules { delimiter, ..self.rules }.split(line).0)
            .find(has_only_cells)
    }
}

impl<'a> Rules<'a> {
    pub fn new(delimiter: char, options: &'a ReadOptions) -> Self {
        let max_fields = MAX_SIDE + MAX_NAME_COLUMNS + 1;
        Self {
            options,
            delimiter,
            max_fields,
            keeps_all_numbers: false,
            splits_digits: !options.weights,
        }
    }

    /// Splits one line. Also returns whether it has a quote that is never closed.
    pub fn split(&self, line: &Line) -> (Row, bool) {
        let text = line.text.trim_end_matches(|last| is_separator(last) || last == self.delimiter);
        let counted = if self.delimiter == SPACES { '\t' } else { self.delimiter };
        let mut row = Row {
            line: line.number,
            start: line.text.trim().chars().take(48).collect(),
            delimiter: self.delimiter,
            length: line.text[text.len()..].matches(counted).count(),
            indent: line.text.len() - line.text.trim_start_matches(is_space).len(),
            is_aligned: self.delimiter == SPACES && text.contains("  "),
            is_decoration: line.is_decoration(),
            ..Row::default()
        };
        let is_ascii = text.is_ascii();
        let (mut rest, mut column, mut has_open_quote) = (text, 1, false);
        let characters =
            |part: &str| if is_ascii { part.len() } else { part.chars().count() } as u64;
        while !rest.is_empty() && row.width() < self.max_fields {
            let start = rest.trim_start_matches(|next| self.is_padding(next));
            column += characters(&rest[..rest.len() - start.len()]);
            let raw = self.next_field(start);
            has_open_quote |= raw.has_open_quote;
            self.push(&mut row, &raw, column);
            column += characters(&start[..start.len() - raw.rest.len()]);
            rest = raw.rest;
        }
        row.length += row.width();
        while row.words().next_back() == Some(Word::Empty) {
            row.indices.pop();
        }
        (row, has_open_quote)
    }

    /// Whether a character before a field is skipped. Among spaces, an extra tab ends an empty
    /// field.
    fn is_padding(&self, character: char) -> bool {
        is_space(character) && (character != '\t' || !matches!(self.delimiter, SPACES | '\t'))
    }

    fn ends_field(&self, character: char) -> bool {
        character == self.delimiter || self.delimiter == SPACES && is_space(character)
    }

    /// Reads the field at the start of `text`, and the delimiter after it.
    fn next_field<'t>(&self, text: &'t str) -> RawField<'t> {
        let quoted_length =
            text.starts_with('"').then(|| closing_quote(text).map(|index| index + 1));
        let search_from = quoted_length.map_or(0, |length| length.unwrap_or(text.len()));
        let end = text[search_from..].find(|next| self.ends_field(next));
        let (field, rest) = text.split_at(end.map_or(text.len(), |end| search_from + end));
        let field = field.trim_end_matches(is_space);
        let rest = match self.delimiter {
            SPACES => {
                let rest = rest.trim_start_matches(|next| self.is_padding(next));
                rest.strip_prefix('\t').unwrap_or(rest)
            }
            delimiter => rest.strip_prefix(delimiter).unwrap_or(rest),
        };
        // If text follows the closing quote, the quotes are ordinary characters.
        let is_quoted = quoted_length == Some(Some(field.len()));
        RawField {
            text: if is_quoted {
                field[1..field.len() - 1].replace("\"\"", "\"").into()
            } else {
                field.into()
            },
            is_quoted,
            has_open_quote: quoted_length == Some(None) || !is_quoted && field.contains('\n'),
            rest,
        }
    }

    /// Appends a field. A run of cells such as `##.` becomes one field for each cell, unless it
    /// could mean something else: "10 11" may be two numbers, and "#.,.#" two rows.
    fn push(&self, row: &mut Row, raw: &RawField<'_>, column: u64) {
        let is_first = || {
            row.is_empty()
                || self.delimiter == SPACES && !row.words().any(|word| word != Word::Empty)
        };
        let is_alone = raw.rest.is_empty() && is_first();
        let is_packed = (is_alone || self.delimiter == SPACES) && is_made_of(&raw.text, "#.")
            || is_alone && self.splits_digits && is_made_of(&raw.text, "10");
        if !is_packed || raw.text.chars().nth(1).is_none() {
            return self.push_text(row, &raw.text, raw.is_quoted, column);
        }
        row.packed_fields += 1;
        for (cell, column) in raw.text.chars().take(self.max_fields).zip(column..) {
            self.push_text(row, cell.encode_utf8(&mut [0; 4]), false, column);
        }
    }

    #[inline(always)]
    fn push_text(&self, row: &mut Row, text: &str, is_quoted: bool, column: u64) {
        let known = match text.as_bytes() {
            &[character] => row.by_character.get(usize::from(character)).copied().flatten(),
            _ => None,
        };
        let entry = known.unwrap_or_else(|| self.find_or_add(row, text, is_quoted, column));
        row.indices.push(entry);
    }

    /// Returns the index of a field's entry in `row.distinct`.
    fn find_or_add(&self, row: &mut Row, text: &str, is_quoted: bool, column: u64) -> u16 {
        // The first fields never share an entry, so that errors in them get exact positions.
        let shareable = if row.width() > MAX_NAME_COLUMNS { 8 } else { 0 };
        let mut recent = (0..row.distinct.len()).rev().take(shareable);
        let known = recent.find(|&entry| row.distinct[entry].text == text);
        let entry = known.unwrap_or_else(|| {
            let word = self.classify(text, is_quoted);
            let drops_text = !self.keeps_all_numbers
                && word == Word::Number
                && row.distinct.len() >= MAX_DISTINCT;
            let other_number =
                drops_text.then(|| row.distinct.iter().rposition(|field| field.word == word));
            other_number.flatten().unwrap_or_else(|| {
                row.distinct.push(Field { text: text.into(), word, column });
                row.distinct.len() - 1
            })
        });
        if let (&[character], 1..) = (text.as_bytes(), shareable) {
            row.by_character.resize(128, None);
            row.by_character[usize::from(character)] = Some(entry as u16);
        }
        entry as u16
    }

    /// Classifies a field. A comma in it may be a decimal comma, as in "1,00". Except between
    /// semicolons, "1,000" could also be a thousand, so it stays text.
    fn classify(&self, text: &str, is_quoted: bool) -> Word {
        let may_be_decimal = self.delimiter == ';'
            || (is_quoted || self.delimiter == '\t') && !text.ends_with(",000");
        let decimal = (may_be_decimal && text.len() > 2 && text.contains(','))
            .then(|| Word::of(&text.replacen(',', ".", 1)))
            .filter(|word| word.is_value());
        decimal.unwrap_or_else(|| Word::of(text)).or_chosen(text, self.options)
    }
}

/// One field as it was cut from a line.
struct RawField<'a> {
    text: Cow<'a, str>,
    is_quoted: bool,
    has_open_quote: bool,
    /// The rest of the line, after the delimiter.
    rest: &'a str,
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
