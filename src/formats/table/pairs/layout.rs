//! Which fields of a list of pairs are names, and which is the cell.

use std::collections::HashMap;
use std::ops::Range;

use super::names::list_error;
use crate::error::BoardError;
use crate::formats::cell_range::CellRange;
use crate::formats::options::{ReadOptions, inapplicable};
use crate::formats::shown::{could_be_either, excerpt};
use crate::formats::table::block::join;
use crate::formats::table::row::{Row, count_distinct};
use crate::formats::word::Word;
use crate::hint::Hint;

/// The index of the row's name, of the two names on a line.
pub const ROW: usize = 0;
/// The index of the column's name.
pub const COLUMN: usize = 1;

pub struct Layout {
    /// The fields that name the row, and those that name the column.
    names: [Range<usize>; 2],
    pub cell: Option<usize>,
    /// Whether fields to the right of these are ignored, because they are outside the range.
    is_range: bool,
}

impl Layout {
    pub fn of(
        head: &[Row],
        range: Option<CellRange>,
        options: &ReadOptions,
    ) -> Result<Self, BoardError> {
        let is_inside = |row: &&Row| {
            !row.is_rule_or_decoration() && range.is_none_or(|range| row.number <= range.bottom)
        };
        let rows: Vec<&Row> = head.iter().filter(is_inside).collect();
        let fields = match range {
            Some(range) => range.left..range.right + 1,
            None => used_fields(&head[0], &rows),
        };
        let row_fields = options.name_columns.unwrap_or(1);
        let last = fields.end - 1;
        if row_fields == 0 || fields.len() <= row_fields {
            return Err(head[0].unexpected("a row's name and then a column's name"));
        }

        let has_spare_field = fields.len() > row_fields + 1;
        let has_values =
            options.has_usable_words() || rows.iter().any(|row| row.word(last).is_value());
        if options.has_usable_words() && !has_spare_field {
            return Err(inapplicable("usable", head[0].position(), "pairs that have no cell"));
        }
        let cell = (has_spare_field && has_values).then_some(last);
        let middle = fields.start + row_fields;
        let layout = Self {
            names: [fields.start..middle, middle..cell.unwrap_or(fields.end)],
            cell,
            is_range: range.is_some(),
        };
        if cell.is_some() {
            layout.check_one_value(&rows)?;
        } else if range.is_none() {
            layout.check_no_lists(&rows)?;
        }
        if has_spare_field && !has_values && options.name_columns.is_none() {
            check_last_field_is_a_name(&rows, fields)?;
        }
        Ok(layout)
    }

    /// Returns the range of these rows, across the fields that are used.
    pub fn range(&self, top: u64, bottom: u64) -> CellRange {
        let right = self.cell.unwrap_or(self.names[COLUMN].end - 1);
        CellRange { top, bottom, left: self.names[ROW].start, right }
    }

    /// Refuses "Ada,Mon,1,0", where the field before the cell may be a second one. A number, as in
    /// "Ada,Mon,9,1", is part of the column's name if two lines differ in no other name.
    fn check_one_value(&self, rows: &[&Row]) -> Result<(), BoardError> {
        let index = self.names[COLUMN].end - 1;
        let below_header = &rows[usize::from(rows.len() > 1)..];
        let words =
            || below_header.iter().map(|row| row.word(index)).filter(|&word| word != Word::Empty);
        let has_only_cells = words().all(|word| matches!(word, Word::Cell(..)));
        let has_spare_numbers = words().all(Word::is_value)
            && !tells_lines_apart(rows, self.names[ROW].start..index + 1);
        match below_header.iter().find(|row| row.word(index) != Word::Empty) {
            Some(row) if self.names[COLUMN].len() > 1 && (has_only_cells || has_spare_numbers) => {
                let found = format!("a second column of values, from {}", excerpt(row.text(index)));
                Err(row.field(index).position.error("one value for each pair", &found))
            }
            _ => Ok(()),
        }
    }

    /// Refuses "Ada,Mon,Tue" over "Bo,Wed": lines of several lengths that each name a new row.
    fn check_no_lists(&self, rows: &[&Row]) -> Result<(), BoardError> {
        let start = self.names[COLUMN].start;
        let lines: Vec<&Row> = rows.iter().copied().filter(|row| row.width() > start).collect();
        let row_names: Vec<&str> = lines.iter().map(|row| row.text(start - 1)).collect();
        let shortest = lines.iter().map(|row| row.width()).min().unwrap_or(0);
        match lines.iter().find(|row| row.width() > shortest) {
            Some(row) if count_distinct(&row_names) == lines.len() => {
                Err(list_error(row.line, &row.start))
            }
            _ => Ok(()),
        }
    }

    pub fn check_fields(&self, row: &Row) -> Result<(), BoardError> {
        let end = self.cell.map_or(self.names[COLUMN].end, |cell| cell + 1);
        let has_name =
            |fields: &Range<usize>| fields.clone().any(|index| row.word(index) != Word::Empty);
        if self.names.iter().all(has_name) && (self.is_range || row.width() <= end) {
            return Ok(());
        }
        let expected = format!("{} fields, like the other lines", end - self.names[ROW].start);
        Err(row.unexpected(&expected))
    }

    pub fn name(&self, row: &Row, side: usize) -> String {
        join(self.names[side].clone().map(|index| row.text(index)))
    }
}

/// Returns the fields that the lines use. The first line may be a title, so it decides their number
/// only if it is not the odd one out.
fn used_fields(first: &Row, rows: &[&Row]) -> Range<usize> {
    let is_used = |&index: &usize| rows.iter().any(|row| row.word(index) != Word::Empty);
    let left = (0..first.width()).find(is_used).unwrap_or(0);
    let widths = rows.iter().skip(1).map(|row| row.length.min(first.width()).max(row.width()));
    left..widths.max().filter(|&width| width > 1).unwrap_or(first.width())
}

/// In "Ada,Mon,am" the last word could also be a cell, as in "Ada,Mon,free". It is certainly part
/// of a name only if two lines differ in nothing else.
fn check_last_field_is_a_name(rows: &[&Row], fields: Range<usize>) -> Result<(), BoardError> {
    let last = fields.end - 1;
    if tells_lines_apart(rows, fields) {
        return Ok(());
    }
    let row = rows[rows.len().min(2) - 1];
    let found = could_be_either(row.text(last));
    Err(row
        .field(last)
        .position
        .error("a cell or part of a name", &found)
        .hint(Hint::Usable)
        .hint(Hint::NameColumns))
}

/// Whether two lines differ in the last of these fields, and in none of the others.
fn tells_lines_apart(rows: &[&Row], fields: Range<usize>) -> bool {
    let last = fields.end - 1;
    let mut seen: HashMap<Vec<&str>, &str> = HashMap::new();
    rows.iter().any(|row| {
        let others = (fields.start..last).map(|index| row.text(index)).collect();
        *seen.entry(others).or_insert(row.text(last)) != row.text(last)
    })
}
