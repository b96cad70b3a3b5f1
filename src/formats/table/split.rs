//! Reads the rows of a table one at a time.

use std::collections::VecDeque;

use chess_count_engine::matrix::MAX_SIDE;
use chess_count_engine::memory::{check_available, expect_allocation};

use super::dialect;
use super::fields::Syntax;
use super::row::{Entry, Kind, Row, SPACES};
use crate::error::BoardError;
use crate::formats::cell::{CELLS, Vocabulary};
use crate::formats::cell_range::CellRange;
use crate::formats::lines::{Line, Lines, MAX_LINE, MAX_OTHER_LINES};
use crate::formats::options::ReadOptions;
use crate::formats::word::{Word, is_made_of};

/// The most bytes of names and other text.
pub const MAX_TEXT_BYTES: usize = 64 << 20;
/// About this much of the text decides its delimiter and its words for cells.
const HEAD_BYTES: usize = 1 << 18;
const MAX_LINES_IN_QUOTES: usize = 100;

pub struct Splitter<'a> {
    lines: Lines<'a>,
    /// The lines that were read ahead to choose the dialect.
    head: VecDeque<Line>,
    syntax: Syntax<'a>,
    pub vocabulary: Vocabulary,
    /// The number of rows so far, including empty ones.
    pub rows_seen: u64,
    /// The latest row that has delimiters but no text.
    pub last_blank_row: Option<Row>,
    /// How many rows so far have pipes between their fields.
    rows_with_pipes: u64,
    /// The number of the first such row, if it could be the header of a Markdown table.
    markdown_header: Option<u64>,
    /// The memory of the names and other text in the rows that are kept.
    text_bytes: usize,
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
            && bytes < HEAD_BYTES
            && let Some(line) = lines.next()?
        {
            bytes += line.text.len();
            head.push(line);
        }
        // Choosing the dialect splits all of these lines at once.
        check_available(head.iter().map(room_to_split).sum::<usize>() as f64)?;
        let declared = dialect::take_sep_line(&mut head);
        let (mut syntax, vocabulary) =
            dialect::choose(&head, options.delimiter.or(declared), options)?;
        if let Some(range) = range {
            syntax.max_fields = range.right + 2;
        }
        Ok(Self {
            lines,
            head: head.into(),
            syntax,
            vocabulary,
            rows_seen: 0,
            last_blank_row: None,
            rows_with_pipes: 0,
            markdown_header: None,
            text_bytes: 0,
        })
    }

    /// Returns the next row that is not empty.
    pub fn next(&mut self) -> Result<Option<Row>, BoardError> {
        let mut blank_rows = 0;
        while let Some(mut line) = self.next_line()? {
            self.rows_seen += 1;
            let mut row = self.split(&mut line)?;
            row.number = self.rows_seen;
            if row.is_empty() {
                if row.length > 0 {
                    blank_rows += 1;
                    self.last_blank_row = Some(row);
                }
                continue;
            }
            row.blank_rows_above = blank_rows;
            if row.delimiter == '|' && row.length > 1 {
                self.find_markdown_rule(&mut row, &line);
            }
            expect_allocation(size_of::<Row>() + row.bytes())?;
            return Ok(Some(row));
        }
        Ok(None)
    }

    /// Like `next`, for a caller that keeps the rows. It limits their text.
    pub fn next_to_keep(&mut self) -> Result<Option<Row>, BoardError> {
        let Some(row) = self.next()? else { return Ok(None) };
        self.text_bytes += row.text_bytes();
        if self.text_bytes > MAX_TEXT_BYTES {
            return Err(row.position().error(CELLS, "over 64 MiB of other text"));
        }
        Ok(Some(row))
    }

    /// Directly under the header of a Markdown table, one dash in each field makes a rule.
    fn find_markdown_rule(&mut self, row: &mut Row, line: &Line) {
        self.rows_with_pipes += 1;
        if self.rows_with_pipes == 1 {
            let has_only_labels = row.has_word() && row.count(Word::is_value) == 0;
            self.markdown_header = has_only_labels.then_some(row.number);
        } else if self.markdown_header == Some(row.number - 1) && is_made_of(&line.text, "-:| ") {
            row.kind = Kind::Rule;
        }
    }

    fn next_line(&mut self) -> Result<Option<Line>, BoardError> {
        self.head.pop_front().map_or_else(|| self.lines.next(), |line| Ok(Some(line)))
    }

    /// Splits a line, after joining further lines to it for as long as a quote is open.
    fn split(&mut self, line: &mut Line) -> Result<Row, BoardError> {
        let mut split = self.syntax.split(line);
        let has_spaces = self.syntax.delimiter == SPACES;
        if has_spaces && split.row.kind == Kind::Comment {
            return Ok(split.row);
        }
        let mut joined = 0;
        while split.has_open_quote {
            joined += 1;
            let may_join =
                !has_spaces && joined < MAX_LINES_IN_QUOTES && line.text.len() < MAX_LINE;
            let Some(more) = (if may_join { self.next_line()? } else { None }) else {
                return Err(line.error("a closing quote at the end of the field", "none"));
            };
            line.text.extend(["\n", &more.text]);
            if more.text.contains('"') {
                split = self.syntax.split(line);
            }
        }
        Ok(split.row)
    }
}

/// Returns about the most memory that a line takes as a row. Its text is copied, and a field of two
/// bytes may need an entry.
fn room_to_split(line: &Line) -> usize {
    let fields = (line.text.len() / 2).min(MAX_SIDE);
    4 * size_of::<Row>() + 2 * (line.text.len() + fields * size_of::<Entry>())
}
