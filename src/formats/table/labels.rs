//! Finds the header and the columns of names.

use std::collections::HashSet;

use super::block::{Block, Header};
use super::prose::{Outline, lacks_corner};
use super::row::{
    MAX_NAME_COLUMNS, Row, SPACES, count_distinct, is_consecutive, is_label, rises, rises_or_falls,
    value_of,
};
use crate::formats::cell::{Field, Vocabulary};
use crate::formats::options::ReadOptions;
use crate::formats::word::Word;

/// Numbers from this one up look like years or codes.
pub const SMALLEST_CODE: f64 = 100.0;

/// Divides a table into its labels and its cells.
pub fn find<'a>(
    outline: &Outline<'a>,
    has_size_line: bool,
    vocabulary: Vocabulary,
    options: &ReadOptions,
) -> Block<'a> {
    let table = &outline.table[usize::from(has_size_line)..];
    let last = table[table.len() - 1];
    let (header_lines, rows) = if options.header_rows.is_some() {
        (&outline.given_header[..], table)
    } else if has_size_line {
        table.split_at(0)
    } else {
        table.split_at(count_header_lines(table, vocabulary, options))
    };
    let is_index_name = |row: &Row| header_lines.len() > 1 && is_name_of_index(row, last);
    let headers: Vec<Header<'_>> = (header_lines.iter().filter(|row| !is_index_name(row)))
        .map(|row| Header { row, lacks_corner: lacks_corner(row, last) })
        .collect();

    let body = Body::new(rows, headers.last().copied(), vocabulary);
    let names = options.name_columns.unwrap_or_else(|| body.count_name_columns());
    let (name_columns, columns) = body.columns.split_at(names.min(body.columns.len()));
    Block {
        rows: rows.to_vec(),
        columns: columns.to_vec(),
        name_columns: name_columns.to_vec(),
        headers,
        vocabulary,
        titles: outline.titles.clone(),
        footers: outline.footers.clone(),
        size_line: None,
        is_range: false,
        is_header_given: options.header_rows.is_some(),
        are_names_given: options.name_columns.is_some(),
    }
}

/// The header is a first line of labels, with any lines of labels after it that have no name.
fn count_header_lines(table: &[&Row], vocabulary: Vocabulary, options: &ReadOptions) -> usize {
    let &[first, .., last] = table else { return 0 };
    let header = Header { row: first, lacks_corner: lacks_corner(first, last) };
    let name_column = (0..last.width()).find(|&index| last.word(index) != Word::Empty).unwrap_or(0);
    let continues_header = |row: &&&Row| {
        // ",am,pm"
        let is_unnamed = row.word(name_column) == Word::Empty || lacks_corner(row, last);
        let has_only_labels = row.filled().all(|field| field.word == Word::Text);
        // "who" under "     a  b". Under --usable it would be a row with no marks.
        let names_index =
            header.lacks_corner && !vocabulary.is_chosen() && is_name_of_index(row, last);
        is_unnamed && has_only_labels || names_index
    };
    let mut count = 1 + table[1..table.len() - 1].iter().take_while(continues_header).count();
    let mut body = Body::new(&table[count..], Some(header), vocabulary);
    let mut names = options.name_columns.unwrap_or_else(|| body.count_name_columns());
    // Without names, no further line can be told from a row by its lack of one.
    if count > 1 && names == 0 {
        count = 1;
        body = Body::new(&table[count..], Some(header), vocabulary);
        names = 0;
    }
    if last.packed_runs == 0 && body.is_labelled_by(header, names) { count } else { 0 }
}

/// Whether a line is one word, as pandas prints the name of the index below the columns' labels.
fn is_name_of_index(line: &Row, row: &Row) -> bool {
    line.delimiter == SPACES
        && line.length == 1
        && line.indent == 0
        && line.has_word()
        && row.length > 1
}

/// The rows of a table, below a header that they may have.
struct Body<'a> {
    rows: &'a [&'a Row],
    header: Option<Header<'a>>,
    vocabulary: Vocabulary,
    /// The indices of the fields that have a label, or that have text in some row.
    columns: Vec<usize>,
    /// If the user named the usable words, the other words that occur among them, in lower case.
    hole_words: HashSet<String>,
}

impl<'a> Body<'a> {
    fn new(rows: &'a [&'a Row], header: Option<Header<'a>>, vocabulary: Vocabulary) -> Self {
        let is_used = |&column: &usize| {
            header.is_some_and(|header| !header.label(column).is_empty())
                || rows.iter().any(|row| row.word(column) != Word::Empty)
        };
        let length = rows.iter().map(|row| row.length).max().unwrap_or(0);
        let columns: Vec<usize> = (0..length).filter(is_used).collect();

        let mut hole_words = HashSet::new();
        if vocabulary.is_chosen() {
            let lacks_cells =
                |column: &&usize| !rows.iter().any(|row| vocabulary.is_cell(row.word(**column)));
            for &column in columns.iter().skip_while(lacks_cells).take(MAX_NAME_COLUMNS) {
                hole_words.extend(rows.iter().map(|row| row.text(column).to_lowercase()));
            }
            // "NA" is also a region, and is judged like any missing value.
            hole_words.retain(|word| !word.is_empty() && word != "na");
        }
        Self { rows, header, vocabulary, columns, hole_words }
    }

    fn is_cell(&self, field: Field<'_>) -> bool {
        self.vocabulary.is_cell(field.word)
            || !self.hole_words.is_empty() && self.hole_words.contains(&field.text.to_lowercase())
    }

    fn column(&self, column: usize) -> Vec<Field<'a>> {
        self.rows.iter().map(|row| row.field(column)).collect()
    }

    /// Whether the header has no label over the first column, which marks that column as names.
    fn has_empty_corner(&self) -> bool {
        self.header.is_some_and(|header| header.label(self.columns[0]).is_empty())
    }

    /// Names are the leading columns of text. Below a header, the first may be numbers instead.
    fn count_name_columns(&self) -> usize {
        // In a single row, a first field of text is as likely to be a typo.
        if self.header.is_none() && self.rows.len() == 1 || self.columns.len() == 1 {
            return 0;
        }
        let identifiers = usize::from(self.starts_with_identifiers());
        let others = self.columns[identifiers..].iter().take(MAX_NAME_COLUMNS - identifiers);
        identifiers + others.take_while(|&&column| self.is_text(column)).count()
    }

    /// Whether the first column identifies the rows, although it may not be text.
    fn starts_with_identifiers(&self) -> bool {
        let fields = self.column(self.columns[0]);
        let texts: Vec<&str> = fields.iter().map(|field| field.text).collect();
        let all_differ = !texts.contains(&"") && count_distinct(&texts) == texts.len();
        if self.header.is_none() || !all_differ {
            return false;
        } else if self.has_empty_corner() {
            return true;
        }
        let cells = fields.iter().filter(|&&field| self.is_cell(field)).count();
        match values_of(&fields) {
            // "17 / 4"
            Some(_) if cells == 0 => true,
            // "1 / 2 / 3", of which only the first could be a cell.
            Some(numbers) => cells < fields.len() && rises(&numbers),
            // "12 / 12a / 14"
            None => cells == 0 && fields.iter().any(|&field| is_label(field)),
        }
    }

    /// Whether a column has some text, and no numbers or cells.
    fn is_text(&self, column: usize) -> bool {
        let fields = self.column(column);
        let is_name = |&field: &Field<'_>| match field.word {
            _ if self.is_cell(field) => false,
            // "Sat,am" over ",pm", from merged cells. Under --usable the gap would be a hole.
            Word::Empty => self.header.is_some() && !self.vocabulary.is_chosen(),
            // Among numbers, "1/2" is a weight in another notation.
            Word::Text => is_label(field) || !self.vocabulary.has_numbers,
            // "NA" or "Y", which are also names.
            _ => value_of(field).is_none() && field.word != Word::Packed,
        };
        let has_text = fields.iter().any(|field| match field.word {
            // The names "N" and "Y" beside 1 and 0. Under --usable they would be holes.
            Word::Cell(..) => !self.vocabulary.is_chosen(),
            word => word == Word::Text,
        });
        has_text && fields.iter().all(is_name)
    }

    /// Whether a line is the labels of the columns after the first `names`.
    fn is_labelled_by(&self, header: Header<'_>, names: usize) -> bool {
        let columns = self.columns.iter().skip(names);
        let labels: Vec<Field<'_>> =
            columns.map(|&column| header.label(column)).filter(|label| !label.is_empty()).collect();
        let texts: Vec<&str> = labels.iter().map(|label| label.text).collect();
        let distinct = count_distinct(&texts);
        // "Ada,x,x" is a row of other marks.
        let repeats_one_word = distinct == 1 && labels.len() > 1;
        if labels.is_empty() || repeats_one_word {
            return false;
        }
        let all_differ = distinct == labels.len();
        match values_of(&labels) {
            Some(numbers) => all_differ && self.are_numeric_labels(&labels, &numbers, names),
            None => self.are_text_labels(&labels, all_differ, names),
        }
    }

    fn are_text_labels(&self, labels: &[Field<'_>], all_differ: bool, names: usize) -> bool {
        let has_empty_corner = names > 0 && self.has_empty_corner();
        let is_word = |&label: &Field<'_>| match label.word {
            _ if self.is_cell(label) => false,
            // "EU,NA" are regions, but "NA,NA,x" is a row with gaps.
            Word::Missing => all_differ,
            // "No,Mon,Tue" over numbers
            Word::Cell(..) => true,
            // Among numbers, "$1,$2" are weights in another notation.
            _ => is_label(label) || !self.vocabulary.has_numbers || has_empty_corner,
        };
        labels.iter().any(|label| label.word == Word::Text) && labels.iter().all(is_word)
    }

    fn are_numeric_labels(&self, labels: &[Field<'_>], numbers: &[f64], names: usize) -> bool {
        let cells = labels.iter().filter(|&&label| self.is_cell(label)).count();
        if names > 0 && self.has_empty_corner() {
            return self.is_empty_corner_deliberate(numbers, cells);
        }
        // "1,2" over bare rows could be a row with one typo.
        let is_too_short = names == 0 && labels.len() < 3;
        // "0,1,2" or "1,2,3"
        let is_index = is_consecutive(numbers) && numbers[0] <= 1.0 && cells < labels.len();
        // "4100,2750"
        let are_codes = cells == 0 && numbers.iter().all(|&number| number >= SMALLEST_CODE);
        // "9,12,15"
        let is_scale = cells == 0 && labels.len() > 1 && rises_or_falls(numbers);
        !is_too_short && (is_index || are_codes || is_scale)
    }

    /// An empty corner before the `numbers` could also be a missing cell, unless names or an order
    /// show otherwise. `cells` of the numbers could be cells.
    fn is_empty_corner_deliberate(&self, numbers: &[f64], cells: usize) -> bool {
        let names = self.column(self.columns[0]);
        match values_of(&names) {
            // ",7,3" over "Ada,1,0"
            None => true,
            // ",0,1" over "17,1,0"
            Some(_) if names.iter().any(|&name| !self.is_cell(name)) => {
                cells == 0 || rises_or_falls(numbers)
            }
            // ",0,1" over "0,8,3" and "1,4,6"
            Some(index) => rises(numbers) && (rises(&index) || self.vocabulary.has_numbers),
        }
    }
}

/// Returns the values of some fields, if all of them are numbers.
pub fn values_of(fields: &[Field<'_>]) -> Option<Vec<f64>> {
    fields.iter().map(|&field| value_of(field)).collect()
}
