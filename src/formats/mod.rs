//! A bare board, as people draw it or as programs save a 0/1 matrix.
//!
//! This file passes over the text around the board, and hands the board to the reader of its
//! format. Text that could mean two different boards is refused or gets a notice.

mod brackets;
mod delimited;
mod fields;
mod lines;
mod market;
mod names;
pub mod shown;
pub mod source;
mod words;

use std::io::Read;

use crate::error::BoardError;
use chess_count_engine::matrix::Grid;
use lines::{Kind, Line, Lines};
use shown::excerpt;
use source::Source;
use words::{CELLS, Cells};

/// A text with more lines of words than this is taken for something other than a board.
const MAX_NOTES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Reading {
    pub grid: Grid,
    pub row_names: Option<Vec<String>>,
    pub column_names: Option<Vec<String>>,
    /// What the reader chose on the user's behalf, each with its line.
    pub notices: Vec<(u64, String)>,
}

impl From<Grid> for Reading {
    fn from(grid: Grid) -> Self {
        Self { grid, row_names: None, column_names: None, notices: Vec::new() }
    }
}

/// Reads the one board in the input. With `pattern`, any number but zero is a usable cell.
pub fn read(reader: &mut dyn Read, pattern: bool) -> Result<Reading, BoardError> {
    let (mut lines, cells) =
        (Lines::new(Source::new(source::decoded(Box::new(reader)))), Cells::new(pattern));
    let mut notes = Notes::default();
    let mut reading: Reading = loop {
        let Some(line) = lines.next()? else { return Err(notes.no_board(&lines)) };
        match line.kind() {
            Kind::Empty | Kind::Decoration => {}
            Kind::Note if market::is_banner(&line) => {
                break market::read(&line, &mut lines, cells)?;
            }
            Kind::Note => notes.push(line)?,
            Kind::Bracket => break brackets::read(line, &mut lines, cells)?.into(),
            Kind::Row => break delimited::read(line, &mut notes.last, &mut lines, cells)?,
        }
    };
    while let Some(line) = lines.next()? {
        match line.kind() {
            Kind::Empty | Kind::Decoration => {}
            Kind::Note => notes.push(line)?,
            Kind::Row | Kind::Bracket => {
                return Err(line.error("one board in a file", "more cells after its end"));
            }
        }
    }
    reading.notices.extend(notes.into_notices());
    reading.notices.sort();
    Ok(reading)
}

/// Titles and comments.
#[derive(Default)]
struct Notes {
    /// The numbers and the starts of the lines.
    skipped: Vec<(u64, String)>,
    /// The latest, which a table may yet take for its names.
    last: Option<Line>,
}

impl Notes {
    fn push(&mut self, line: Line) -> Result<(), BoardError> {
        if self.skipped.len() == MAX_NOTES {
            return Err(line.error(CELLS, &format!("over {MAX_NOTES} lines of other text")));
        }
        self.skipped.extend(self.last.replace(line).map(Self::summary));
        Ok(())
    }

    fn summary(line: Line) -> (u64, String) {
        (line.number, excerpt(&line.text))
    }

    fn no_board(mut self, lines: &Lines<impl Read>) -> BoardError {
        self.skipped.extend(self.last.map(Self::summary));
        match self.skipped.first() {
            None => lines.source.unexpected("a board", None),
            Some((number, text)) => {
                lines::start_of(*number).error(CELLS, &format!("only other text, such as {text}"))
            }
        }
    }

    /// One notice for each run of lines.
    fn into_notices(mut self) -> Vec<(u64, String)> {
        self.skipped.extend(self.last.map(Self::summary));
        let notice = |run: &[(u64, String)]| match run {
            [(number, text)] => (*number, format!("skipped {text} as a title or comment")),
            _ => (run[0].0, format!("skipped {} lines of comment, from {}", run.len(), run[0].1)),
        };
        self.skipped.chunk_by(|one, next| one.0 + 1 == next.0).map(notice).collect()
    }
}
