//! Names the rows and the columns, and says what was read.

use super::block::{Block, Header};
use crate::formats::options::ReadOptions;
use crate::formats::reading::{NoticeKind, Reading, describe_skipped};
use crate::formats::shown::excerpt;

/// Adds the names and the notices to a board that was converted from this block. `hole_words` is a
/// remark about the words that were taken as holes.
pub fn label(
    block: &Block<'_>,
    mut reading: Reading,
    hole_words: Option<String>,
    options: &ReadOptions,
) -> Reading {
    if !block.name_columns.is_empty() {
        reading.row_names = Some(block.rows.iter().map(|row| block.row_name(row)).collect());
    }
    reading.column_names = column_names(block, options);

    let first = block.rows[0];
    if let Some(size) = block.size_line
        && size.width() == first.width()
    {
        let text = format!("took {} as the size, and not as a row", excerpt(&size.start));
        reading.add_notice(NoticeKind::Omission, size.line, text);
    }

    let range = block.range();
    let skipped = block.titles.iter().chain(&block.footers).map(|row| row.start.as_str());
    let mut omissions = Vec::from_iter(describe_skipped(skipped));
    if range.rows() > block.rows.len() {
        omissions.push("skipped its empty rows".into());
    }
    if range.columns() > block.columns.len() {
        omissions.push("skipped its empty columns".into());
    }

    let has_labels = reading.row_names.is_some() || reading.column_names.is_some();
    let has_text_beside = block.rows.iter().any(|row| row.width() > block.columns.len());
    if has_labels || has_text_beside || hole_words.is_some() || !omissions.is_empty() {
        reading.add_summary(first.line, &range.to_string(), hole_words, omissions);
    }
    reading
}

/// Uses the lowest header line that labels every column. If the user said how many lines are
/// labels, or if none labels every column, the lines are joined.
fn column_names(block: &Block<'_>, options: &ReadOptions) -> Option<Vec<String>> {
    if block.headers.is_empty() {
        return None;
    }
    let columns = block.columns.iter().copied();
    let is_complete = |header: &&Header<'_>| columns.clone().all(|at| !header.label(at).is_empty());
    Some(match block.headers.iter().rfind(is_complete) {
        Some(header) if options.header_rows.is_none() => {
            columns.map(|column| header.label(column).text.into()).collect()
        }
        _ => columns.map(|column| block.column_label(column)).collect(),
    })
}
