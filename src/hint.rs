//! The options of the reader that an error can suggest.

/// An option that may resolve an error. Each interface spells its options differently, so errors
/// carry these values instead of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Range,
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

impl Hint {
    /// Returns the advice. `spell` turns an option's name, such as `header_rows`, into the form
    /// that the user would type.
    pub fn describe(self, spell: &dyn Fn(&str) -> String) -> String {
        let (before, option, after) = match self {
            Self::Range => ("", "range", " selects the cells to read, such as B2:E5"),
            Self::Usable => {
                ("", "usable", " names the word for a usable cell, and makes all other cells holes")
            }
            Self::Weights => {
                let advice = format!(
                    "if these numbers are weights, {} treats every non-zero one as a usable cell",
                    spell("pattern")
                );
                return format!("{advice}, and {} multiplies them", spell("weights"));
            }
            Self::Pairs => ("if each line names a row and a column, use ", "pairs", ""),
            Self::HeaderRows => ("", "header_rows", " says how many lines are titles and labels"),
            Self::NameColumns => ("", "name_columns", " says how many columns name the rows"),
            Self::Delimiter => ("", "delimiter", " says which character separates the fields"),
            Self::Encoding => {
                ("", "encoding", " selects another encoding, such as gbk or windows-1252")
            }
            Self::Remove(option) => ("leave out ", option, ""),
        };
        format!("{before}{}{after}", spell(option))
    }
}
