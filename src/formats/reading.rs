//! The result of every reader.

use chess_count_engine::matrix::{Grid, Weights};

use super::lines::is_separator;
use super::shown::{excerpt, shortened};

#[derive(Clone, Debug)]
pub struct Reading {
    pub grid: Grid,
    /// The values of the usable cells, if the user asked for them.
    pub weights: Option<Weights>,
    pub row_names: Option<Vec<String>>,
    pub column_names: Option<Vec<String>>,
    pub notices: Vec<Notice>,
}

/// A message for the user about how a file was read.
#[derive(Clone, Debug)]
pub struct Notice {
    pub kind: NoticeKind,
    pub line: u64,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeKind {
    /// It only says what was read.
    Summary,
    /// It mentions something in the file that is not in the board.
    Omission,
}

impl Reading {
    pub fn new(grid: Grid) -> Self {
        Self { grid, weights: None, row_names: None, column_names: None, notices: Vec::new() }
    }

    pub fn add_notice(&mut self, kind: NoticeKind, line: u64, text: String) {
        self.notices.push(Notice { kind, line, text });
    }

    /// Adds a notice such as "read B2:C3: 2 rows and 2 columns; skipped 'Rota'". `what` is the part
    /// after "read".
    pub fn add_summary(
        &mut self,
        line: u64,
        what: &str,
        hole_words: Option<String>,
        omissions: Vec<String>,
    ) {
        let kind = if omissions.is_empty() { NoticeKind::Summary } else { NoticeKind::Omission };
        let rows = describe_side(self.grid.rows(), "row", self.row_names.as_deref());
        let columns = describe_side(self.grid.columns(), "column", self.column_names.as_deref());
        let mut parts = vec![format!("read {what}: {rows} and {columns}")];
        parts.extend(hole_words);
        parts.extend(omissions);
        self.add_notice(kind, line, parts.join("; "));
    }
}

/// Returns a phrase such as "6 rows (Ada to Fay)".
fn describe_side(count: usize, noun: &str, names: Option<&[String]>) -> String {
    let names = match names.unwrap_or(&[]) {
        [] => String::new(),
        [only] => format!(" ({})", shortened(only, 30)),
        [first, .., last] => format!(" ({} to {})", shortened(first, 30), shortened(last, 30)),
    };
    format!("{count} {noun}{}{names}", if count == 1 { "" } else { "s" })
}

/// Describes skipped lines, such as "skipped 'Rota' and 2 more lines".
pub fn describe_skipped<'a>(mut lines: impl Iterator<Item = &'a str>) -> Option<String> {
    let first = excerpt(lines.next()?.trim_matches(is_separator));
    Some(match lines.count() {
        0 => format!("skipped {first}"),
        1 => format!("skipped {first} and 1 more line"),
        more => format!("skipped {first} and {more} more lines"),
    })
}
