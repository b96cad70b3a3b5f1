//! The options of the reader that an error can suggest.

use crate::formats::cell_range::CellRange;

/// Turns an option's name, such as `header_rows`, and perhaps its value into what the user would
/// type.
pub type Spell<'a> = &'a dyn Fn(&str, Option<&str>) -> String;

/// An option that may resolve an error. Each interface spells its options differently, so errors
/// carry these values instead of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The range for each way to read the table.
    Ranges(Vec<Suggestion>),
    Usable,
    Weights,
    Pairs,
    HeaderRows,
    NameColumns,
    Delimiter,
    Encoding,
    /// The option with this name cannot apply.
    Remove(&'static str),
}

/// A range, and the size of the board that it gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub range: CellRange,
    pub rows: usize,
    pub columns: usize,
}

impl From<CellRange> for Suggestion {
    fn from(range: CellRange) -> Self {
        Self { range, rows: range.rows(), columns: range.columns() }
    }
}

impl Hint {
    /// Returns the advice.
    pub fn describe(&self, spell: Spell<'_>) -> String {
        let name = |option: &str| spell(option, None);
        match self {
            Self::Ranges(suggestions) => describe_ranges(suggestions, spell),
            Self::Usable => format!(
                "{} names the word for a usable cell, and makes all other cells holes",
                name("usable")
            ),
            Self::Weights => format!(
                "if these numbers are weights, {} treats every non-zero one as a usable cell, \
                 and {} multiplies them",
                name("pattern"),
                name("weights")
            ),
            Self::Pairs => format!("if each line names a row and a column, use {}", name("pairs")),
            Self::HeaderRows => {
                format!("{} says how many lines are titles and labels", name("header_rows"))
            }
            Self::NameColumns => {
                format!("{} says how many columns name the rows", name("name_columns"))
            }
            Self::Delimiter => {
                format!("{} says which character separates the fields", name("delimiter"))
            }
            Self::Encoding => {
                format!(
                    "{} selects another encoding, such as gbk or windows-1252",
                    name("encoding")
                )
            }
            Self::Remove(option) => format!("leave out {}", name(option)),
        }
    }
}

/// Returns text such as "--range A2:C4 reads 3×3, and --range A1:C4 reads 4×3".
fn describe_ranges(suggestions: &[Suggestion], spell: Spell<'_>) -> String {
    let mut text = String::new();
    for (index, Suggestion { range, rows, columns }) in suggestions.iter().enumerate() {
        if index > 0 {
            text += if index + 1 == suggestions.len() { ", and " } else { ", " };
        }
        text += &format!("{} reads {rows}×{columns}", spell("range", Some(&range.to_string())));
    }
    text
}
