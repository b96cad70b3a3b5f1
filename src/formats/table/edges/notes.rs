//! Outer lines with text that the rest of the board does not use, such as notes or a legend. If the
//! user named the usable words, such text would become holes.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::{Doubt, Side};
use crate::formats::cell::Field;
use crate::formats::shown::excerpt;
use crate::formats::table::prose::is_unlike_names;
use crate::formats::table::row::count_distinct;
use crate::formats::word::Word;

pub fn find(side: &Side<'_>) -> Vec<Doubt> {
    if !side.block.vocabulary.is_chosen() {
        return Vec::new();
    }
    let Some(first) = (0..side.lines).find(|&line| has_usable(side, line)) else {
        return Vec::new();
    };
    let last = (0..side.lines).rfind(|&line| has_usable(side, line)).unwrap_or(first);
    // The first doubt from each end is enough. Cutting there also cuts the lines beyond it.
    let at_start = (0..=first).rev().find_map(|line| doubt(side, line, first..=last));
    let at_end = (last..side.lines).find_map(|line| doubt(side, line, first..=last));
    at_start.into_iter().chain(at_end).collect()
}

fn has_usable(side: &Side<'_>, line: usize) -> bool {
    side.fields(line).any(|field| side.block.vocabulary.is_cell(field.word))
}

/// `inner` are the lines from the first to the last that has a usable cell.
fn doubt(side: &Side<'_>, line: usize, inner: RangeInclusive<usize>) -> Option<Doubt> {
    let texts = side.texts(line);
    let is_set_apart = line >= *inner.end() && is_set_apart(side, line);
    if (is_set_apart || is_unlike_cells(side, line))
        && let Some(index) = find_unusual(side, line, inner)
    {
        let found = format!("{}, which no other part of the board has", excerpt(texts[index]));
        return Some(side.doubt(line, index, &found));
    }
    // "Ask Kim for changes,,,"
    let is_only_a_name = is_set_apart && texts.iter().all(|text| text.is_empty());
    is_only_a_name.then(|| {
        side.doubt(line, 0, &format!("{}, which may be a footer", excerpt(&side.label(line))))
    })
}

fn is_unlike_cells(side: &Side<'_>, line: usize) -> bool {
    let texts = side.texts(line);
    let distinct = count_distinct(&texts);
    if !has_usable(side, line) {
        // "late,,part-time" or "2,2,2", but not "off,off,off", which is a line of holes.
        return distinct > 1 || texts[0].contains(|next: char| next.is_ascii_digit());
    }
    // The labels "w,x,y" under --usable x.
    let all_differ = side.length >= 3 && distinct == side.length && !texts[1..].contains(&"");
    line == 0 && all_differ && side.may_start_with_labels
}

/// Whether a row follows a gap, or has a remark for a name and no usable cell.
fn is_set_apart(side: &Side<'_>, line: usize) -> bool {
    if !side.is_rows() || line == 0 {
        return false;
    }
    let block = side.block;
    let row = block.rows[line];
    let follows_gap = block.rows_after_gaps().any(|other| other.number == row.number);
    let has_remark = block.name_columns.first().is_some_and(|&column| {
        is_unlike_names(row.text(column), block.rows[..line].iter().map(|row| row.text(column)))
    });
    follows_gap || has_remark && !has_usable(side, line)
}

/// Returns the index of a field whose text is in none of the `inner` lines. Words such as "no" and
/// "NA" are never unusual.
fn find_unusual(side: &Side<'_>, line: usize, inner: RangeInclusive<usize>) -> Option<usize> {
    let key = |field: Field<'_>| match field.word {
        Word::Empty | Word::Missing | Word::Cell(_, false) => None,
        word if side.block.vocabulary.is_cell(word) => None,
        _ => Some(field.text.to_lowercase()),
    };
    let mut unusual: HashSet<String> = side.fields(line).filter_map(key).collect();
    for other in inner.filter(|&other| other != line) {
        if unusual.is_empty() {
            break;
        }
        // A number in another line proves nothing, as it may be a label or a total too.
        for field in side.fields(other).filter(|field| field.word == Word::Text) {
            unusual.remove(&field.text.to_lowercase());
        }
    }
    side.fields(line).position(|field| key(field).is_some_and(|text| unusual.contains(&text)))
}
