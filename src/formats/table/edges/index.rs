//! A first line of numbers that may be labels.
//!
//! Most matrices are square, and taking labels for cells usually spoils that. So the shape decides
//! first, and the values only where it cannot.

use super::{Doubt, Side};
use crate::formats::cell::Field;
use crate::formats::table::labels::{SMALLEST_CODE, values_of};
use crate::formats::table::row::{
    count_distinct, is_consecutive, is_label, rises_or_falls, value_of,
};

pub fn find(side: &Side<'_>) -> Vec<Doubt> {
    let fields: Vec<Field<'_>> = side.fields(0).collect();
    let all_differ = count_distinct(&side.texts(0)) == side.length;
    // "No,1,2,3" over "1,8,1,6"
    let has_text_corner = side.block.vocabulary.has_numbers
        && is_label(fields[0])
        && values_of(&fields[1..]).is_some_and(|numbers| is_consecutive(&numbers));
    let is_doubtful = || {
        has_text_corner || values_of(&fields).is_some_and(|numbers| may_be_labels(side, &numbers))
    };
    if side.may_start_with_labels && all_differ && is_doubtful() {
        vec![side.doubt(0, 0, "numbers that may be labels")]
    } else {
        Vec::new()
    }
}

fn may_be_labels(side: &Side<'_>, numbers: &[f64]) -> bool {
    let counts_up = side.length > 1 && is_consecutive(numbers);
    if !side.block.vocabulary.has_numbers {
        // "0,1,2" is no line of 1 and 0, but it may be their index.
        return counts_up && numbers.iter().any(|&number| number > 1.0);
    }
    let smallest = numbers.iter().copied().fold(f64::INFINITY, f64::min);
    let is_square = side.lines == side.length;
    let rest_is_square = side.lines == side.length + 1;

    // "2024,2025" has more digits than any cell below it. The column "500 / 7 / 3" may be weights.
    let are_codes = smallest >= SMALLEST_CODE
        && (side.length > 1 || side.has_labels)
        && others_are_below(side, 10f64.powi(smallest.log10() as i32));
    if are_codes || counts_up && is_default_index(side, numbers[0]) {
        true
    } else if side.length == 1 {
        false
    } else if is_square {
        // "Name,8,9,10" over two rows.
        side.has_labels && side.length >= 3 && counts_up
    } else if side.has_labels {
        // "Name,9,12,15", or "key" over "31 / 7 / 19".
        let is_bits = numbers.iter().all(|&number| number <= 1.0);
        !is_bits && (rises_or_falls(numbers) || others_are_below(side, smallest) || rest_is_square)
    } else {
        // "9 10 11" over "8 1 6", but not "1 2 3" over "4 5 6", nor "7 8" over anything.
        let second: Vec<f64> = side.fields(1).filter_map(value_of).collect();
        let is_long_enough = side.length >= 3 || numbers[0] == 0.0 || numbers[0] == 1.0;
        counts_up && is_long_enough && !is_consecutive(&second)
    }
}

/// Whether a first line that counts up from `start` is what a program writes by default.
fn is_default_index(side: &Side<'_>, start: f64) -> bool {
    let rest_is_square = side.lines == side.length + 1;
    if start == 0.0 {
        // pandas, in a CSV file or a printed frame. "0,1 / 1,0" is too common to doubt.
        let is_two_by_two = side.lines == 2 && side.length == 2;
        rest_is_square || !side.is_spaced() && !is_two_by_two
    } else {
        // A spreadsheet, or R, which quotes its labels. People type "1 2 / 3 4 / 5 6".
        let is_typed = side.is_spaced() && !side.block.rows[0].start.starts_with('"');
        start == 1.0 && rest_is_square && !is_typed
    }
}

fn others_are_below(side: &Side<'_>, bound: f64) -> bool {
    let mut others = side.others(0).flat_map(|line| side.fields(line));
    others.all(|field| value_of(field).is_none_or(|other| other < bound))
}
