//! Stage 3: refuses a discovered block that may not be the board that the user means.
//!
//! Normally a totals row or a notes column fails to convert. But if any word can be a hole, or any
//! number a cell, then it would convert and silently change the count. So the edges are checked
//! first.

use std::collections::HashSet;

use chess_count_engine::matrix::MAX_SIDE;

use super::block::{Block, join};
use super::body::{ascends, count_distinct, counts_up};
use super::edges::is_unlike_names;
use super::range::column_letters;
use super::row::{Row, SPACES};
use crate::error::BoardError;
use crate::formats::cell::{CELLS, Field, Symbols, Word, is_made_of, natural};
use crate::formats::lines::start_of;
use crate::formats::options::ReadOptions;
use crate::formats::shown::{could_be_either, excerpt};
use crate::hint::Hint;

const TOTAL_LABELS: [&str; 5] = ["total", "sum", "count", "合计", "总计"];

pub fn check(block: &Block<'_>, options: &ReadOptions) -> Result<(), BoardError> {
    check_shape(block, options)?;
    check_gaps(block)?;
    for side in [Side::rows(block), Side::columns(block)] {
        side.check_totals(options)?;
        side.check_numeric_labels(options)?;
        if options.has_usable_words() {
            side.check_unusual_text()?;
        }
    }
    if options.has_usable_words() { check_layout_of_marks(block, options) } else { Ok(()) }
}

fn check_shape(block: &Block<'_>, options: &ReadOptions) -> Result<(), BoardError> {
    let (first, has_header) = (&block.rows[0], !block.headers.is_empty());
    let is_stray = |row: &&Row| row.length != first.length && !row.words().any(Word::is_value);
    let stray =
        block.rows.iter().find(is_stray).filter(|_| has_header && !options.has_usable_words());
    let could_be_packed = |row: &Row| {
        let text = row.text(0);
        row.width() == 1
            && text.len() > 1
            && text.len() == first.text(0).len()
            && is_made_of(text, "10")
    };
    if let Some(stray) = stray {
        Err(start_of(stray.line).error("only rows below a header", &excerpt(&stray.start)))
    } else if block.rows.len().max(block.columns.len()) > MAX_SIDE {
        Err(BoardError::TooLarge)
    } else if block.name_columns.len() >= 2
        && block.columns.len() <= 1
        && options.name_columns.is_none()
    {
        Err(first.position(0).error("a table", "what may be a list of pairs").hint(Hint::Pairs))
    } else if options.weights && block.rows.iter().all(could_be_packed) {
        Err(first.position(0).error("one weight or a row of cells", &could_be_either(&first.start)))
    } else if block.columns.is_empty() {
        Err(first.position(0).error(CELLS, "only names"))
    } else if block.rows.len() == 1
        && !has_header
        && (first.packed_fields > 1 || first.text(block.columns[0]).contains(','))
    {
        Err(first.position(0).error("one row a line", "what may be several on one"))
    } else {
        Ok(())
    }
}

/// An empty line may separate two boards, unless a header, a size or a square shape shows
/// otherwise.
fn check_gaps(block: &Block<'_>) -> Result<(), BoardError> {
    let is_one_board =
        block.has_size_line || !block.headers.is_empty() || block.rows.len() == block.columns.len();
    let spacing = block.spacing();
    match block.rows[1..].iter().find(|row| row.gap > spacing && !row.follows_empty_fields) {
        Some(row) if !is_one_board => Err(start_of(row.line).error(
            "one board in a file",
            "rows separated by an empty line; remove it, or split the file",
        )),
        _ => Ok(()),
    }
}

/// The checks for tables in which an empty field is a hole, and which are therefore easy to
/// misread.
fn check_layout_of_marks(block: &Block<'_>, options: &ReadOptions) -> Result<(), BoardError> {
    let (first, last) = (&block.rows[0], &block.rows[block.rows.len() - 1]);
    let is_blank = |row: &Row| block.columns.iter().all(|&column| row.word(column) == Word::Empty);
    if block.headers.is_empty() && options.header_rows.is_none() && is_blank(first) {
        return Err(start_of(first.line).error("a row or a title", &could_be_either(&first.start)));
    }

    let is_usable = |row: &Row, column: usize| row.word(column).is_in(Symbols::Chosen);
    let is_full = |row: &Row| block.columns.iter().all(|&column| is_usable(row, column));
    if block.headers.is_empty()
        && block.rows.iter().any(|row| row.is_aligned)
        && block.rows.iter().all(is_full)
    {
        let found = "marks aligned with spaces, which hide the empty cells; save the table as CSV";
        return Err(start_of(last.line).error("a field for every cell", found));
    }

    // A first column that says only "off" is as likely to be holes as to be names.
    if let Some(&column) = block.name_columns.last().filter(|_| options.name_columns.is_none()) {
        let texts: Vec<&str> =
            block.rows.iter().map(|row| row.text(column)).filter(|text| !text.is_empty()).collect();
        if block.rows.len() > 1 && count_distinct(&texts) == 1 {
            let expected = format!("names or holes in column {}", column_letters(column));
            let error = first.position(column).error(&expected, &could_be_either(texts[0]));
            return Err(error.hint(Hint::NameColumns));
        }
    }
    Ok(())
}

/// The block seen as a sequence of rows, or as a sequence of columns. Either is called a line here.
struct Side<'a> {
    block: &'a Block<'a>,
    is_rows: bool,
    /// The number of lines, and the number of fields in each.
    lines: usize,
    length: usize,
}

impl<'a> Side<'a> {
    fn rows(block: &'a Block<'a>) -> Self {
        Self { block, is_rows: true, lines: block.rows.len(), length: block.columns.len() }
    }

    fn columns(block: &'a Block<'a>) -> Self {
        Self { block, is_rows: false, lines: block.columns.len(), length: block.rows.len() }
    }

    /// Returns the row and the field index of an entry of a line.
    fn locate(&self, line: usize, index: usize) -> (&'a Row, usize) {
        let (row, column) = if self.is_rows { (line, index) } else { (index, line) };
        (&self.block.rows[row], self.block.columns[column])
    }

    fn field(&self, line: usize, index: usize) -> &'a Field {
        let (row, column) = self.locate(line, index);
        row.field(column)
    }

    fn fields(&self, line: usize) -> impl Iterator<Item = &'a Field> {
        (0..self.length).map(move |index| self.field(line, index))
    }

    fn label(&self, line: usize) -> String {
        match self.is_rows {
            true => self.block.row_name(&self.block.rows[line]),
            false => {
                join(self.block.headers.iter().map(|header| header.label(self.block.columns[line])))
            }
        }
    }

    /// Whether the lines have labels, and whether there is already a line of labels before the
    /// first.
    fn labels(&self) -> (bool, bool) {
        let (has_names, has_header) =
            (!self.block.name_columns.is_empty(), !self.block.headers.is_empty());
        if self.is_rows { (has_names, has_header) } else { (has_header, has_names) }
    }

    /// Returns the error for a line that may not be part of the board, pointing at one of its
    /// fields.
    fn doubt(&self, line: usize, index: usize, found: &str) -> BoardError {
        let (row, column) = self.locate(line, index);
        let name = if self.is_rows {
            format!("row {}", row.number)
        } else {
            format!("column {}", column_letters(column))
        };
        row.position(column).error(&format!("cells of the board in {name}"), found)
    }

    /// Refuses a first or last line that holds totals, or other numbers beside a board that has
    /// none.
    fn check_totals(&self, options: &ReadOptions) -> Result<(), BoardError> {
        let has_number = |line: usize| self.fields(line).any(|field| field.word == Word::Number);
        let is_numeric = |line: usize| {
            2 * self.fields(line).filter(|field| field.word == Word::Number).count() > self.length
        };
        // Among words, a number in another outer line proves nothing, as it may be a total too.
        let margin = usize::from(!options.allows_numbers());
        let has_inner_number = |line: usize| {
            (margin..self.length - margin).any(|index| self.field(line, index).word == Word::Number)
        };
        let accepts_numbers = options.allows_numbers() || options.has_usable_words();
        let may_be_header = |row: &&Row| row.width() == self.block.columns.len();
        let is_labelled =
            self.labels() != (false, false) || self.block.skipped.iter().any(may_be_header);
        for line in [self.lines - 1, 0].into_iter().filter(|_| self.lines > 1) {
            let mut others = (margin..self.lines - margin).filter(|&other| other != line);
            let is_large = self.lines >= 3 && self.length >= 3;
            let is_suspect = is_large
                && accepts_numbers
                && has_number(line)
                && (is_labelled || !options.allows_numbers());
            let is_total = match is_total_label(&self.label(line)) {
                true => has_number(line) || self.sums_the_others(line),
                false => is_suspect && self.sums_the_others(line),
            };
            if is_total {
                return Err(self.doubt(line, 0, "what may be totals"));
            } else if is_suspect && is_numeric(line) && !others.any(has_inner_number) {
                return Err(self.doubt(line, 0, "numbers that are unlike the other cells"));
            }
        }
        Ok(())
    }

    /// Whether each field of a line is the sum, or the number, of the usable cells in the other
    /// lines.
    fn sums_the_others(&self, line: usize) -> bool {
        let value = |field: &Field| match field.word {
            Word::Number => field.text.replace(',', ".").parse().unwrap_or(f64::NAN),
            Word::Cell(symbols, usable) => f64::from(usable && Some(symbols) == self.block.symbols),
            _ => 0.0,
        };
        let is_total = |index: usize| {
            let others = (0..self.lines)
                .filter(|&other| other != line)
                .map(|other| value(self.field(other, index)));
            let (sum, count) = others.fold((0.0, 0.0), |(sum, count), value| {
                (sum + value, count + f64::from(value != 0.0))
            });
            let total = self.field(line, index).text.replace(',', ".").parse().unwrap_or(f64::NAN);
            (total - sum).abs() <= 1e-9 * sum.abs() || total == count
        };
        (0..self.length).all(is_total)
    }

    /// If numbers are cells, a first line such as "Name,1,2,3" could be a row or a header.
    fn check_numeric_labels(&self, options: &ReadOptions) -> Result<(), BoardError> {
        let is_told = if self.is_rows {
            options.header_rows.is_some()
        } else {
            options.name_columns.is_some()
        };
        if is_told || !options.allows_numbers() || self.length < 3 || self.labels() != (true, false)
        {
            return Ok(());
        }
        let texts: Vec<&str> = self.fields(0).map(|field| &*field.text).collect();
        if counts_up(&texts) || ascends(&texts) && natural(texts[0]) >= Some(100) {
            let hint = if self.is_rows { Hint::HeaderRows } else { Hint::NameColumns };
            return Err(self.doubt(0, 0, "ascending numbers, which may be labels").hint(hint));
        }
        Ok(())
    }

    /// Refuses an outer line with text that the rest of the board does not use, such as notes or a
    /// legend.
    fn check_unusual_text(&self) -> Result<(), BoardError> {
        let has_usable =
            |line: usize| self.fields(line).any(|field| field.word.is_in(Symbols::Chosen));
        let Some(first) = (0..self.lines).find(|&line| has_usable(line)) else { return Ok(()) };
        let last = (0..self.lines).rfind(|&line| has_usable(line)).unwrap_or(first);
        for line in (0..=first).chain(last..self.lines) {
            let texts: Vec<&str> = self.fields(line).map(|field| &*field.text).collect();
            let is_set_apart = line >= last && self.is_set_apart(line);
            let is_doubtful = if has_usable(line) {
                // Labels are all different, even if one of them happens to be the usable word.
                let may_be_labels =
                    line == 0 && !self.labels().1 && self.length >= 3 && !texts.contains(&"");
                is_set_apart || may_be_labels && count_distinct(&texts) == self.length
            } else {
                // A line that repeats one word, such as "off", is a line of holes.
                is_set_apart
                    || count_distinct(&texts) > 1
                    || is_total_label(&self.label(line))
                    || self.field(line, 0).word == Word::Number
            };
            if is_doubtful && let Some(index) = self.find_unusual(line, first..=last) {
                let found =
                    format!("{}, which no other part of the board has", excerpt(texts[index]));
                return Err(self.doubt(line, index, &found));
            } else if is_set_apart && texts.iter().all(|text| text.is_empty()) {
                return Err(self.doubt(
                    line,
                    0,
                    &format!("{}, which may be a footer", excerpt(&self.label(line))),
                ));
            }
        }
        Ok(())
    }

    /// Whether a row follows a gap, or has a name that looks more like a remark.
    fn is_set_apart(&self, line: usize) -> bool {
        if !self.is_rows || line == 0 {
            return false;
        }
        let (above, row) = (&self.block.rows[..line], &self.block.rows[line]);
        let has_remark = self.block.name_columns.first().is_some_and(|&column| {
            is_unlike_names(row.text(column), above.iter().map(|row| row.text(column)))
        });
        row.gap > self.block.spacing()
            || has_remark
            || row.delimiter == SPACES && row.length != above[0].length
    }

    /// Returns the index of a field whose text is in none of the `inner` lines. All numbers count
    /// as one text. Words such as "no" and "NA" are never unusual.
    fn find_unusual(&self, line: usize, inner: std::ops::RangeInclusive<usize>) -> Option<usize> {
        let key = |field: &Field| match field.word {
            Word::Text | Word::Packed => Some(field.text.to_lowercase()),
            Word::Number => Some(String::new()),
            _ => None,
        };
        let mut unusual: HashSet<String> = self.fields(line).filter_map(key).collect();
        for other in inner.filter(|&other| other != line) {
            if unusual.is_empty() {
                break;
            }
            for text in self.fields(other).filter_map(key) {
                unusual.remove(&text);
            }
        }
        self.fields(line).position(|field| key(field).is_some_and(|text| unusual.contains(&text)))
    }
}

/// Whether a label has a word such as "Total", "Totals:" or "Sum".
pub fn is_total_label(label: &str) -> bool {
    label
        .to_lowercase()
        .split(' ')
        .any(|word| TOTAL_LABELS.contains(&word.trim_end_matches(['s', ':'])))
}
