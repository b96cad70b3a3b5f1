//! Outer lines whose numbers may be totals of the other lines.

use super::{Doubt, Side};
use crate::formats::cell::Field;
use crate::formats::table::row::{count_distinct, value_of};
use crate::formats::word::Word;

pub fn find(side: &Side<'_>) -> Vec<Doubt> {
    // In "1 2 3 / 2 4 6 / 3 6 9", or in the single row "1 2 3", a sum is more often chance.
    let is_small = side.length == 1 || side.lines == 3 && side.length == 3;
    let is_chance = is_small && !is_labelled(side) && side.block.vocabulary.has_numbers;
    if side.lines < 3 || is_chance {
        return Vec::new();
    }
    let doubt = |line: usize| describe(side, line).map(|found| side.doubt(line, 0, found));
    [side.lines - 1, 0].into_iter().filter_map(doubt).collect()
}

fn is_labelled(side: &Side<'_>) -> bool {
    !side.block.headers.is_empty() || !side.block.name_columns.is_empty()
}

/// Says what is doubtful about a line's numbers, if anything is.
fn describe(side: &Side<'_>, line: usize) -> Option<&'static str> {
    let vocabulary = side.block.vocabulary;
    let is_number = |field: Field<'_>| field.word == Word::Number;
    if !side.fields(line).any(is_number) {
        return None;
    }
    let one_if_usable = |field: Field<'_>| f64::from(vocabulary.meaning(field.word) == Some(true));
    let value = |field: Field<'_>| value_of(field).unwrap_or_else(|| one_if_usable(field));
    let is_sheet = is_labelled(side) && side.length >= 3;

    // "All,15,15,15" under a magic square.
    let sums_the_others = is_sum_of_others(side, line, &value);
    // "All,2,1,2" under "Ada,8,0,6" and "Bo,3,5,7". A line such as "2,2,2" is more often weights.
    let counts_the_others = is_sheet
        && count_distinct(&side.texts(line)) > 1
        && is_sum_of_others(side, line, &one_if_usable);
    // "Needed,2,3,2" under rows of 1 and 0.
    let has_the_only_numbers = is_sheet
        && vocabulary.has_numbers
        && side.fields(line).all(is_number)
        && !side.others(line).any(|other| side.fields(other).any(is_number));

    if sums_the_others || counts_the_others {
        Some("what may be totals")
    } else if has_the_only_numbers {
        Some("numbers that are unlike the other cells")
    } else {
        None
    }
}

fn is_sum_of_others(side: &Side<'_>, line: usize, value: &dyn Fn(Field<'_>) -> f64) -> bool {
    let is_sum_from = |first: usize| {
        (0..side.length).all(|index| {
            let terms = side.others(line).skip(first).map(|other| value(side.field(other, index)));
            let sum: f64 = terms.sum();
            let total = value_of(side.field(line, index));
            total.is_some_and(|total| (total - sum).abs() <= 1e-12 * sum.abs())
        })
    };
    // Totals leave out a first line of labels such as "9,10,11".
    let may_skip_labels = side.may_start_with_labels && line >= 3 && side.length >= 3;
    is_sum_from(0) || may_skip_labels && is_sum_from(1)
}
