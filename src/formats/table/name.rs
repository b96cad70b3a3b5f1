//! Stage 5: names the rows and the columns, and says what was read.

use super::block::{Block, join};
use super::body::count_distinct;
use super::header::Header;
use super::range::CellRange;
use super::row::Row;
use crate::formats::cell::Word;
use crate::formats::options::ReadOptions;
use crate::formats::reading::{Reading, describe_skipped};
use crate::formats::shown::shortened;

/// Adds the names and the notice to a board that was converted from this block.
pub fn label(block: &Block<'_>, mut reading: Reading, options: &ReadOptions) -> Reading {
    if !block.name_columns.is_empty() {
        reading.row_names = Some(block.rows.iter().map(|row| block.row_name(row)).collect());
    }
    reading.column_names = column_names(block, options);
    let could_be_row = block.skipped.iter().find(|row| is_made_of_marks(row));
    reading.skipped_row = could_be_row.map(|row| (row.line, row.start.clone()));

    let (first, last) = (&block.rows[0], &block.rows[block.rows.len() - 1]);
    let (left, right) = (block.columns[0], block.columns[block.columns.len() - 1]);
    let range = CellRange { top: first.number, bottom: last.number, left, right };
    let has_empty_rows = range.bottom - range.top >= block.rows.len() as u64;
    let has_empty_columns = right - left >= block.columns.len();
    let remarks: Vec<String> = [
        describe_skipped(block.skipped.iter().copied()),
        has_empty_rows.then(|| "skipped its empty rows".into()),
        has_empty_columns.then(|| "skipped its empty columns".into()),
    ]
    .into_iter()
    .flatten()
    .collect();

    let has_labels = reading.row_names.is_some() || reading.column_names.is_some();
    let has_text_beside = block.rows.iter().any(|row| row.width() > right + 1);
    if has_labels || has_text_beside || !remarks.is_empty() {
        let summary = format!("read {range}: {}", describe_shape(&reading));
        reading.notices.push((first.line, [vec![summary], remarks].concat().join("; ")));
    }
    reading
}

/// Uses the lowest header line that labels every column. If the user said how many lines are
/// labels, or if none labels every column, the lines are joined.
fn column_names(block: &Block<'_>, options: &ReadOptions) -> Option<Vec<String>> {
    let is_complete =
        |header: &&Header<'_>| block.columns.iter().all(|&column| !header.label(column).is_empty());
    let lowest = block.headers.iter().rfind(is_complete).filter(|_| options.header_rows.is_none());
    let headers = lowest.map_or(&block.headers[..], std::slice::from_ref);
    let name = |&column: &usize| join(headers.iter().map(|header| header.label(column)));
    (!headers.is_empty()).then(|| block.columns.iter().map(name).collect())
}

/// Describes a board, such as "6 rows (Ada to Fay) and 6 columns (Mon to Sat)".
pub fn describe_shape(reading: &Reading) -> String {
    let describe = |count: usize, noun: &str, names: Option<&[String]>| {
        let short = |name: &str| shortened(name, 30);
        let names = match names.unwrap_or(&[]) {
            [] => String::new(),
            [only] => format!(" ({})", short(only)),
            [first, .., last] => format!(" ({} to {})", short(first), short(last)),
        };
        format!("{count} {noun}{}{names}", if count == 1 { "" } else { "s" })
    };
    let rows = describe(reading.grid.rows(), "row", reading.row_names.as_deref());
    format!(
        "{rows} and {}",
        describe(reading.grid.columns(), "column", reading.column_names.as_deref())
    )
}

/// Whether a line repeats one or two symbols, as "xxxx" or "x o x" do. That is more like a row in
/// unknown symbols than like a title.
fn is_made_of_marks(row: &Row) -> bool {
    let fields = (0..row.width())
        .filter(|&index| row.word(index) != Word::Empty)
        .map(|index| row.text(index));
    let mut marks: Vec<&str> = fields.collect();
    if let [word] = marks[..] {
        marks = word.matches(|_| true).collect();
    }
    let distinct = count_distinct(&marks);
    !row.is_rule() && !row.is_comment() && distinct <= 2 && marks.len() > distinct
}
