//! Refuses a block whose first or last row or column may be labels, totals or notes.
//!
//! Normally such a line fails to convert. But if any word can be a hole, or any number a cell, then
//! it would convert and silently change the count.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::block::Block;
use super::labels::{SMALLEST_CODE, values_of};
use super::prose::is_unlike_names;
use super::row::{count_distinct, is_consecutive, rises_or_falls, value_of};
use crate::error::BoardError;
use crate::formats::cell::Field;
use crate::formats::cell_range::column_letters;
use crate::formats::options::ReadOptions;
use crate::formats::shown::excerpt;
use crate::formats::word::Word;
use crate::hint::Hint;

/// The words that label totals, in lower case and without a plural s.
const TOTAL_WORDS: [&str; 8] =
    ["total", "subtotal", "sum", "count", "mean", "average", "合计", "总计"];
/// The words that label a column of identifiers.
const IDENTIFIER_WORDS: [&str; 4] = ["id", "index", "编号", "序号"];

pub fn check(block: &Block<'_>, options: &ReadOptions) -> Result<(), BoardError> {
    let has_names = !block.name_columns.is_empty();
    let has_header = !block.headers.is_empty();
    let rows = Side {
        block,
        is_rows: true,
        lines: block.rows.len(),
        length: block.columns.len(),
        has_labels: has_names,
        may_start_with_labels: !has_header && options.header_rows.is_none(),
    };
    let columns = Side {
        block,
        is_rows: false,
        lines: rows.length,
        length: rows.lines,
        has_labels: has_header,
        may_start_with_labels: !has_names && options.name_columns.is_none(),
    };
    for side in [rows, columns].iter().filter(|side| side.lines > 1) {
        side.check_labels()?;
        side.check_totals()?;
        if block.vocabulary.is_chosen() {
            side.check_notes()?;
        }
        if block.vocabulary.has_numbers && side.may_start_with_labels {
            side.check_first_line()?;
        }
    }
    Ok(())
}

/// Whether a label is like "Total", "Totals:", "Total hours" or "row_sum".
pub fn is_total_label(label: &str) -> bool {
    let label = label.to_lowercase();
    let is_total = |word: &str| TOTAL_WORDS.contains(&word.trim_end_matches('s'));
    words_of(&label).next() == Some("total") || words_of(&label).next_back().is_some_and(is_total)
}

fn is_identifier_label(label: &str) -> bool {
    words_of(&label.to_lowercase()).next_back().is_some_and(|word| IDENTIFIER_WORDS.contains(&word))
}

fn words_of(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|next: char| !next.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The block seen as a sequence of rows, or as a sequence of columns. Either is called a line here.
struct Side<'a> {
    block: &'a Block<'a>,
    is_rows: bool,
    lines: usize,
    /// The number of fields in each line.
    length: usize,
    /// Whether each line has a label of its own.
    has_labels: bool,
    /// Whether the first line could be labels, as no line before it is.
    may_start_with_labels: bool,
}

impl<'a> Side<'a> {
    fn field(&self, line: usize, index: usize) -> Field<'a> {
        let (row, column) = if self.is_rows { (line, index) } else { (index, line) };
        self.block.rows[row].field(self.block.columns[column])
    }

    fn fields(&self, line: usize) -> impl Iterator<Item = Field<'a>> {
        (0..self.length).map(move |index| self.field(line, index))
    }

    fn others(&self, line: usize) -> impl Iterator<Item = usize> {
        (0..self.lines).filter(move |&other| other != line)
    }

    fn label(&self, line: usize) -> String {
        if self.is_rows {
            self.block.row_name(self.block.rows[line])
        } else {
            self.block.column_label(self.block.columns[line])
        }
    }

    /// Returns the error for a line that may not be part of the board, pointing at one of its
    /// fields.
    fn doubt(&self, line: usize, index: usize, found: &str) -> BoardError {
        let expected = if self.is_rows {
            format!("cells of the board in row {}", self.block.rows[line].number)
        } else {
            format!("cells of the board in column {}", column_letters(self.block.columns[line]))
        };
        self.field(line, index).position.error(&expected, found).hint(Hint::Range)
    }

    /// No outer line may be labelled as totals or identifiers. Among numbers, no inner one may be
    /// either.
    fn check_labels(&self) -> Result<(), BoardError> {
        for line in 0..self.lines {
            let is_outer = line == 0 || line == self.lines - 1;
            if !self.has_labels || !is_outer && !self.block.vocabulary.has_numbers {
                continue;
            }
            let label = self.label(line);
            let meaning = match &label {
                label if is_total_label(label) => "totals",
                label if !self.is_rows && is_identifier_label(label) => "identifiers",
                _ => continue,
            };
            let found = format!("what may be {meaning}, labelled {}", excerpt(&label));
            return Err(self.doubt(line, 0, &found));
        }
        Ok(())
    }

    /// No outer line may sum the others or count their usable cells. Nor may it be the only one with
    /// numbers other than 0 and 1.
    fn check_totals(&self) -> Result<(), BoardError> {
        let block = self.block;
        let is_labelled = !block.headers.is_empty() || !block.name_columns.is_empty();
        // In a small square without labels, a sum is more often chance, as in a multiplication table.
        let is_chance = !is_labelled
            && block.vocabulary.has_numbers
            && (self.length == 1 || self.lines == 3 && self.length == 3);
        if self.lines < 3 || is_chance {
            return Ok(());
        }
        let is_number = |field: Field<'_>| field.word == Word::Number;
        for line in [self.lines - 1, 0] {
            if !self.fields(line).any(is_number) {
                continue;
            }
            let is_total = |value: &dyn Fn(Field<'_>) -> f64| self.is_sum_of_others(line, value);
            let one_if_usable =
                |field: Field<'_>| f64::from(block.vocabulary.meaning(field.word) == Some(true));
            let is_large = is_labelled && self.length >= 3;
            if is_total(&|field| value_of(field).unwrap_or_else(|| one_if_usable(field)))
                || is_large && !self.is_constant(line) && is_total(&one_if_usable)
            {
                return Err(self.doubt(line, 0, "what may be totals"));
            }
            if is_large
                && block.vocabulary.has_numbers
                && self.fields(line).all(is_number)
                && !self.others(line).any(|other| self.fields(other).any(is_number))
            {
                return Err(self.doubt(line, 0, "numbers that are unlike the other cells"));
            }
        }
        Ok(())
    }

    fn is_constant(&self, line: usize) -> bool {
        self.fields(line).all(|field| field.text == self.field(line, 0).text)
    }

    /// If the first line may be labels, the sum may also leave it out.
    fn is_sum_of_others(&self, line: usize, value: &dyn Fn(Field<'_>) -> f64) -> bool {
        let is_sum_from = |first: usize| {
            (0..self.length).all(|index| {
                let terms =
                    self.others(line).skip(first).map(|other| value(self.field(other, index)));
                let sum: f64 = terms.sum();
                let total = value_of(self.field(line, index));
                total.is_some_and(|total| (total - sum).abs() <= 1e-12 * sum.abs())
            })
        };
        is_sum_from(0)
            || self.may_start_with_labels && line >= 3 && self.length >= 3 && is_sum_from(1)
    }

    /// If any number is a cell, a first line such as "Name,9,10,11" could be a row or a header.
    fn check_first_line(&self) -> Result<(), BoardError> {
        let fields: Vec<Field<'_>> = self.fields(0).collect();
        let Some(numbers) = values_of(&fields) else { return Ok(()) };
        let texts: Vec<&str> = fields.iter().map(|field| field.text).collect();
        if count_distinct(&texts) < self.length || numbers.iter().all(|&number| number <= 1.0) {
            return Ok(());
        }
        let smallest = numbers.iter().copied().fold(f64::INFINITY, f64::min);
        let others_are_below = |bound: f64| {
            let mut others = self.others(0).flat_map(|line| self.fields(line));
            others.all(|field| value_of(field).is_none_or(|other| other < bound))
        };
        // Years and codes have more digits than any cell.
        let are_codes =
            smallest >= SMALLEST_CODE && others_are_below(10f64.powi(smallest.log10() as i32));
        let is_doubtful = match (self.has_labels, self.length) {
            (has_labels, 1) => has_labels && are_codes,
            (true, _) => {
                let is_square_without = self.lines == self.length + 1;
                rises_or_falls(&numbers) || others_are_below(smallest) || is_square_without
            }
            (false, _) => are_codes || self.is_index(&numbers),
        };
        if !is_doubtful {
            return Ok(());
        }
        let hint = if self.is_rows { Hint::HeaderRows } else { Hint::NameColumns };
        Err(self.doubt(0, 0, "numbers that may be labels").hint(hint))
    }

    /// Whether the first line of a bare matrix counts up or down, and that is not a pattern of the
    /// whole matrix, as it is in a Latin square or a multiplication table.
    fn is_index(&self, first: &[f64]) -> bool {
        let counts = |numbers: &[f64]| {
            is_consecutive(numbers)
                || is_consecutive(&Vec::from_iter(numbers.iter().rev().copied()))
        };
        if self.length < 3 || !counts(first) {
            return false;
        }
        let second: Vec<f64> = self.fields(1).filter_map(value_of).collect();
        let is_square = self.lines == self.length;
        let starts_both_ways = is_square
            && (0..self.lines).all(|line| value_of(self.field(line, 0)) == Some(first[line]));
        let is_latin = is_square && first.iter().all(|number| second.contains(number));
        !(starts_both_ways || is_latin || counts(&second))
    }

    /// Refuses an outer line with text that the rest of the board does not use, such as notes or a
    /// legend.
    fn check_notes(&self) -> Result<(), BoardError> {
        let has_usable = |&line: &usize| {
            self.fields(line).any(|field| self.block.vocabulary.is_cell(field.word))
        };
        let Some(first) = (0..self.lines).find(has_usable) else { return Ok(()) };
        let last = (0..self.lines).rfind(has_usable).unwrap_or(first);
        for line in (0..=first).chain(last..self.lines) {
            let texts: Vec<&str> = self.fields(line).map(|field| field.text).collect();
            let distinct = count_distinct(&texts);
            let is_set_apart = line >= last && self.is_set_apart(line);
            let is_doubtful = if has_usable(&line) {
                // Labels are all different, even if one of them happens to be the usable word.
                let is_all_different = distinct == self.length && !texts[1..].contains(&"");
                let has_number = self.fields(line).any(|field| field.word == Word::Number);
                line == 0
                    && self.length >= 3
                    && is_all_different
                    && (self.may_start_with_labels || has_number)
            } else {
                // A line that repeats one word, such as "off", is a line of holes.
                distinct > 1 || texts[0].contains(|next: char| next.is_ascii_digit())
            };
            if (is_doubtful || is_set_apart)
                && let Some(index) = self.find_unusual(line, first..=last)
            {
                let found =
                    format!("{}, which no other part of the board has", excerpt(texts[index]));
                return Err(self.doubt(line, index, &found));
            } else if is_set_apart && texts.iter().all(|text| text.is_empty()) {
                let found = format!("{}, which may be a footer", excerpt(&self.label(line)));
                return Err(self.doubt(line, 0, &found));
            }
        }
        Ok(())
    }

    /// Whether a row follows a gap, or has a name that looks more like a remark.
    fn is_set_apart(&self, line: usize) -> bool {
        if !self.is_rows || line == 0 {
            return false;
        }
        let row = self.block.rows[line];
        let has_remark = self.block.name_columns.first().is_some_and(|&column| {
            is_unlike_names(
                row.text(column),
                self.block.rows[..line].iter().map(|row| row.text(column)),
            )
        });
        let has_usable = row.count(|word| self.block.vocabulary.is_cell(word)) > 0;
        has_remark && !has_usable
            || self.block.rows_after_gaps().any(|other| other.number == row.number)
    }

    /// Returns the index of a field whose text is in none of the `inner` lines. Words such as "no"
    /// and "NA" are never unusual.
    fn find_unusual(&self, line: usize, inner: RangeInclusive<usize>) -> Option<usize> {
        let key = |field: Field<'_>| match field.word {
            Word::Empty | Word::Missing | Word::Cell(_, false) => None,
            word if self.block.vocabulary.is_cell(word) => None,
            _ => Some(field.text.to_lowercase()),
        };
        let mut unusual: HashSet<String> = self.fields(line).filter_map(key).collect();
        for other in inner.filter(|&other| other != line) {
            if unusual.is_empty() {
                break;
            }
            // A number at the end of another line proves nothing, as it may be a label or a total.
            let is_inner = |&(index, field): &(usize, Field<'_>)| {
                field.word == Word::Text || index > 0 && index + 1 < self.length
            };
            for text in
                self.fields(other).enumerate().filter(is_inner).filter_map(|(_, field)| key(field))
            {
                unusual.remove(&text);
            }
        }
        self.fields(line).position(|field| key(field).is_some_and(|text| unusual.contains(&text)))
    }
}
