//! Lines whose own label, or lack of one, shows that they may not be part of the board.

use super::{Doubt, Side};
use crate::formats::shown::excerpt;
use crate::formats::table::row::{Kind, Row};

/// The words that label totals, in lower case and without a plural s.
const TOTAL_WORDS: [&str; 8] =
    ["total", "subtotal", "sum", "count", "mean", "average", "合计", "总计"];
/// The words that label a column of identifiers.
const IDENTIFIER_WORDS: [&str; 4] = ["id", "index", "编号", "序号"];

pub fn find(side: &Side<'_>) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let all_have_colons = side.block.rows.iter().all(|row| starts_like_a_legend(row));
    for line in 0..side.lines {
        let row = side.is_rows().then(|| side.block.rows[line]);
        let found = match row {
            // "# x x" under --usable x
            Some(row)
                if row.kind == Kind::Comment
                    && side.is_spaced()
                    && side.block.vocabulary.is_chosen() =>
            {
                Some(format!("{}, which may be a comment", excerpt(&row.start)))
            }
            // "Key:,x,available"
            Some(row) if starts_like_a_legend(row) && !all_have_colons => {
                Some(format!("{}, which may be a legend", excerpt(&row.start)))
            }
            _ if side.has_labels => describe_label(side, line),
            _ => None,
        };
        doubts.extend(found.map(|found| side.doubt(line, 0, &found)));
    }
    doubts
}

fn starts_like_a_legend(row: &Row) -> bool {
    row.filled().next().is_some_and(|first| first.text.ends_with([':', '：']))
}

/// Says what is doubtful about a line's label, if anything is.
fn describe_label(side: &Side<'_>, line: usize) -> Option<String> {
    let label = side.label(line);
    // Among numbers, an inner line such as "Subtotal" converts as well as an outer one.
    let is_exposed = line == 0 || line == side.lines - 1 || side.block.vocabulary.has_numbers;
    let is_given =
        if side.is_rows() { side.block.are_names_given } else { side.block.is_header_given };
    let meaning = if label.is_empty() && !is_given {
        let noun = if side.is_rows() { "name" } else { "label" };
        return Some(format!("no {noun} for it, although others have one"));
    } else if is_exposed && is_total_label(&label) {
        "totals"
    } else if is_exposed && !side.is_rows() && is_identifier_label(&label) {
        "identifiers"
    } else {
        return None;
    };
    Some(format!("what may be {meaning}, labelled {}", excerpt(&label)))
}

/// Whether a label is like "Total", "Totals:", "Total hours" or "row_sum".
pub fn is_total_label(label: &str) -> bool {
    let label = label.to_lowercase();
    let is_total = |word: &str| TOTAL_WORDS.contains(&word.trim_end_matches('s'));
    words_of(&label).next() == Some("total") || words_of(&label).next_back().is_some_and(is_total)
}

/// Whether a label is like "id" or "Staff ID".
fn is_identifier_label(label: &str) -> bool {
    words_of(&label.to_lowercase()).next_back().is_some_and(|word| IDENTIFIER_WORDS.contains(&word))
}

fn words_of(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|next: char| !next.is_alphanumeric()).filter(|word| !word.is_empty())
}
