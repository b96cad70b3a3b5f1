//! What the user can tell the readers.

use encoding_rs::Encoding;

use super::cell_range::CellRange;
use super::lines::start_of;
use super::shown::excerpt;
use super::source::Position;
use crate::error::BoardError;
use crate::hint::Hint;

/// Which numbers are cells, and what they mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Only 1 and 0.
    #[default]
    Bits,
    /// Any number. All but 0 are usable cells.
    Pattern,
    /// Any integer, whose value is kept.
    Weights,
}

/// The options of [`TableReader`](crate::TableReader).
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub mode: Mode,
    /// The words that mark a usable cell, in lower case.
    pub usable: Vec<String>,
    pub pairs: bool,
    pub header_rows: Option<usize>,
    pub name_columns: Option<usize>,
    pub range: Option<String>,
    pub delimiter: Option<char>,
    pub encoding: Option<String>,
}

impl ReadOptions {
    pub fn has_usable_words(&self) -> bool {
        !self.usable.is_empty()
    }

    /// Whether numbers other than 0 and 1 are cells.
    pub fn allows_numbers(&self) -> bool {
        self.mode != Mode::Bits
    }

    pub fn has_weights(&self) -> bool {
        self.mode == Mode::Weights
    }

    pub fn parsed_encoding(&self) -> Result<Option<&'static Encoding>, BoardError> {
        let parse = |label: &String| {
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                start_of(1).error("the WHATWG label of an encoding", &excerpt(label))
            })
        };
        self.encoding.as_ref().map(parse).transpose()
    }

    pub fn parsed_range(&self) -> Result<Option<CellRange>, BoardError> {
        let parse = |text: &String| {
            text.parse().map_err(|expected| start_of(1).error(expected, &excerpt(text)))
        };
        self.range.as_ref().map(parse).transpose()
    }

    /// Refuses options that contradict each other, or that no text could satisfy.
    pub fn check(&self) -> Result<(), BoardError> {
        let with_range = |option: &'static str| {
            Err(inapplicable(option, start_of(1), "a range, which says where the cells are"))
        };
        match self {
            Self { range: Some(_), header_rows: Some(_), .. } => with_range("header_rows"),
            Self { range: Some(_), name_columns: Some(_), pairs: false, .. } => {
                with_range("name_columns")
            }
            Self { delimiter: Some('"' | '\n' | '\r'), .. } => {
                Err(start_of(1).error("a delimiter", "a quote or a line end"))
            }
            _ => Ok(()),
        }
    }

    /// Refuses the options that only make sense for a table. `format` names what the text is
    /// instead.
    pub fn refuse_table_options(&self, line: u64, format: &str) -> Result<(), BoardError> {
        let given = [
            ("pairs", self.pairs),
            ("delimiter", self.delimiter.is_some()),
            ("name_columns", self.name_columns > Some(0)),
            // Header rows above the matrix are simply skipped.
            ("header_rows", self.header_rows.is_some_and(|rows| rows as u64 >= line)),
        ];
        match given.into_iter().find(|&(_, is_given)| is_given) {
            Some((option, _)) => Err(inapplicable(option, start_of(line), format)),
            None => Ok(()),
        }
    }
}

/// Returns the error for an option that cannot apply to `what`.
pub fn inapplicable(option: &'static str, position: Position, what: &str) -> BoardError {
    position.problem(format!("an option does not apply to {what}")).hint(Hint::Remove(option))
}
