//! Finds a board whose holes may be spaces, such as "##" over " ##". Spaces are skipped, so those
//! holes would vanish. They can be holes only if no cell is a `.`, and the rows do not line up.

use crate::error::{Error, ParseError};
use crate::text::Text;

/// A string literal in source code has its later rows indented by at least this much.
pub const LITERAL_INDENT: usize = 4;

const CAUSE: &str = "the rows do not line up, so spaces may be holes; write each hole as '.'";

/// Compares each row of a board without holes with the row above.
pub struct Alignment<'a> {
    /// The previous row, without the spaces around it, and the number of spaces before it.
    cells: &'a [u8],
    indent: usize,
    /// The error for the first row that did not line up.
    pub error: Option<ParseError>,
}

impl<'a> Alignment<'a> {
    pub const START: Self = Self { cells: &[], indent: 0, error: None };

    /// Adds the row with this index, which lies between `start` and `end`.
    pub const fn add(&mut self, index: usize, start: &Text<'a>, end: &Text<'a>) {
        let cells = start.rest.split_at(start.rest.len() - end.rest.len()).0.trim_ascii_end();
        let indent = start.column - 1;
        let continues_literal = index == 1 && self.indent == 0 && indent >= LITERAL_INDENT;
        let lines_up = (indent == self.indent || continues_literal) && equal(cells, self.cells);
        if index > 0 && !lines_up && self.error.is_none() {
            self.error = Some(start.error((Error::RaggedRow, CAUSE)));
        }
        self.cells = cells;
        self.indent = indent;
    }
}

const fn equal(left: &[u8], right: &[u8]) -> bool {
    let mut index = 0;
    while index < left.len() && index < right.len() && left[index] == right[index] {
        index += 1;
    }
    index == left.len() && index == right.len()
}
