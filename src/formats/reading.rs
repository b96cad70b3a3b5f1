//! The result of every reader.

use chess_count_engine::matrix::{Grid, Weights};

use super::shown::excerpt;
use super::table::Row;

#[derive(Clone, Debug)]
pub struct Reading {
    pub grid: Grid,
    /// The values of the usable cells, if the user asked for them.
    pub weights: Option<Weights>,
    pub row_names: Option<Vec<String>>,
    pub column_names: Option<Vec<String>>,
    /// Messages about what was read and what was skipped, each with its line number.
    pub notices: Vec<(u64, String)>,
    /// The number and text of a skipped line that could also have been a row of the board.
    pub skipped_row: Option<(u64, String)>,
}

impl Reading {
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            weights: None,
            row_names: None,
            column_names: None,
            notices: Vec::new(),
            skipped_row: None,
        }
    }
}

/// Describes skipped lines, such as "skipped 'Rota' and 2 more lines". Horizontal rules and code
/// fences are not worth mentioning.
pub fn describe_skipped<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Option<String> {
    let mut with_words = rows.into_iter().filter(|row| !row.is_rule());
    let first = excerpt(with_words.next()?.start.trim_matches(super::lines::is_separator));
    Some(match with_words.count() {
        0 => format!("skipped {first}"),
        1 => format!("skipped {first} and 1 more line"),
        more => format!("skipped {first} and {more} more lines"),
    })
}
