//! Reads lines as records, all cut by the delimiter that the first lines vote for.

use std::collections::VecDeque;

use super::lines::{Line, Lines, MAX_LINE, is_gap};
use super::records::{BLANKS, Cutter, DELIMITERS, Record};
use super::words::Word;
use crate::error::BoardError;

/// A text with more lines of words than this is taken for something other than a board.
pub const MAX_NOTES: usize = 1000;
/// The bytes of names and other text that a table may have.
pub const MAX_KEPT: usize = 64 << 20;
/// The fields of rows that keep their text whatever they are, as the first rows may be labels.
const ALLOWANCE: usize = 1 << 13;
const MAX_LINES_IN_QUOTES: usize = 100;

pub struct Sheet<'a> {
    lines: Lines<'a>,
    cutter: Cutter<'a>,
    /// The lines that were read ahead.
    head: VecDeque<Line>,
    delimiter: char,
}

impl<'a> Sheet<'a> {
    /// `head` has the lines that were read already.
    pub fn new(
        mut head: Vec<Line>,
        mut lines: Lines<'a>,
        mut cutter: Cutter<'a>,
    ) -> Result<Self, BoardError> {
        lines.may_open_matrix = false;
        let mut bytes = 0;
        while head.len() < 2 * MAX_NOTES
            && bytes < MAX_LINE / 8
            && let Some(line) = lines.next()?
        {
            bytes += line.text.len();
            head.push(line);
        }
        let votes: Vec<(char, usize)> = head
            .iter()
            .map(|line| cutter.cut_alone(line))
            .map(|(cut, vote)| (cut.delimiter, vote))
            .collect();
        let tally = |delimiter: &char| -> usize {
            votes.iter().filter(|vote| vote.0 == *delimiter).map(|vote| vote.1).sum()
        };
        let best = DELIMITERS.into_iter().rev().max_by_key(tally).filter(|best| tally(best) > 0);
        cutter.allowance = ALLOWANCE;
        Ok(Self { lines, cutter, head: head.into(), delimiter: best.unwrap_or(BLANKS) })
    }

    /// The next record that has any text.
    pub fn next(&mut self) -> Result<Option<Record>, BoardError> {
        let (mut gap, mut follows_empty_row) = (0, false);
        while let Some(line) = self.line()? {
            let has_delimiters = self.delimiter != BLANKS && line.text.contains(self.delimiter);
            if !line.text.chars().all(is_gap) {
                let mut record = self.cut(line)?;
                (record.gap, record.follows_empty_row) = (gap, follows_empty_row);
                let values = record.count(Word::is_value);
                self.cutter.allowance = self.cutter.allowance.saturating_sub(values);
                if !record.words.is_empty() {
                    return Ok(Some(record));
                }
            }
            (gap, follows_empty_row) = (gap + 1, follows_empty_row || has_delimiters);
        }
        Ok(None)
    }

    fn line(&mut self) -> Result<Option<Line>, BoardError> {
        self.head.pop_front().map_or_else(|| self.lines.next(), |line| Ok(Some(line)))
    }

    fn cut(&mut self, mut line: Line) -> Result<Record, BoardError> {
        let (mut record, mut joined) = (self.cutter.cut(&line, self.delimiter), 0);
        while record.has_open_quote && !record.is_comment() {
            joined += 1;
            let has_room = self.delimiter != BLANKS
                && joined < MAX_LINES_IN_QUOTES
                && line.text.len() < MAX_LINE;
            let Some(more) = self.line()?.filter(|_| has_room) else {
                return Err(line.error("a closing quote at the end of the field", "none"));
            };
            line.text.extend(["\n", &more.text]);
            if more.text.contains('"') {
                record = self.cutter.cut(&line, self.delimiter);
            }
        }
        // A row of nothing but cells may have a delimiter of its own.
        let first = Word::of(record.start.split(is_gap).next().unwrap_or(""));
        if joined == 0 && first.is_value() && record.words.contains(&Word::Text) {
            let others = DELIMITERS.into_iter().filter(|&other| line.text.contains(other));
            let is_cell = |word: &Word| word.pair().is_some();
            let mut cuts = others.map(|other| self.cutter.cut(&line, other));
            if let Some(cut) = cuts
                .find(|cut| cut.words.iter().skip_while(|word| **word == Word::Empty).all(is_cell))
            {
                return Ok(cut);
            }
        }
        Ok(record)
    }
}
