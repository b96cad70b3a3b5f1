//! Decides whether a table has names above it and beside it.

use super::delimited::Row;
use super::fields::{Delimiter, is_blank};
use super::lines::Line;
use super::shown::excerpt;
use super::words::{Word, natural};

/// A line with a field for each field of a row, or for each but the first.
pub struct Header {
    line: u64,
    start: String,
    fields: Vec<String>,
    /// Whether the place above the first field is left empty.
    has_corner: bool,
}

impl Header {
    fn fitting(line: &Line, row: &Row) -> Option<Self> {
        let has_tabs = row.delimiter == Delimiter::Blanks && line.text.contains('\t');
        let delimiter = if has_tabs { Delimiter::Single('\t') } else { row.delimiter };
        let fields: Vec<String> =
            delimiter.split(line).into_iter().map(|field| field.text.into_owned()).collect();
        let margin = line.text.len() - line.text.trim_start_matches(is_blank).len();
        let has_corner = match row.fields.checked_sub(fields.len())? {
            0 => fields.first()?.is_empty(),
            1 => margin > row.margin,
            _ => return None,
        };
        Some(Self { line: line.number, start: excerpt(&line.text), fields, has_corner })
    }

    /// The names in the line of words above `row`.
    pub fn of_words(line: &Line, row: &Row) -> Option<Self> {
        let is_apart = row.delimiter == Delimiter::Blanks && line.number + 1 != row.line();
        let is_comment = line.text.starts_with("# ") || line.text.starts_with("% ");
        Self::fitting(line, row).filter(|_| !is_apart && !is_comment && row.fields > 1)
    }

    /// The names in a line of numbers, such as ",0,1,2" or "Name,2025,2026". A row with one slip
    /// has one number that is not a cell, so it takes two to make names.
    pub fn of_numbers(line: &Line, row: &Row, pattern: bool) -> Option<Self> {
        let header = Self::fitting(line, row)?;
        let has_label = !Word::of(header.fields.first()?).is_value();
        let numbers = &header.fields[usize::from(has_label)..];
        let weights = numbers.iter().filter(|text| !Word::of(text).is_cell()).count();
        let are_codes = has_label && numbers.iter().all(|text| natural(text) >= Some(100));
        let is_numbered = !numbers.is_empty() && (are_codes || counts_up(numbers.iter()));
        let is_no_row = header.has_corner || (!pattern && weights >= 2);
        let is_split_alike =
            Delimiter::of(line) == row.delimiter || row.delimiter == Delimiter::Single('\t');
        (is_numbered && is_no_row && is_split_alike).then_some(header)
    }

    /// The names of the board's columns, if they fit, and the notice to give.
    pub fn into_names(
        mut self,
        columns: usize,
        has_names: bool,
    ) -> (Option<Vec<String>>, (u64, String)) {
        if has_names && self.fields.len() == columns + 1 {
            self.fields.remove(0);
        }
        if self.fields.len() == columns {
            (Some(self.fields), (self.line, format!("took {} as the columns' names", self.start)))
        } else {
            (None, (self.line, format!("skipped {} as a title", self.start)))
        }
    }
}

/// Whether the texts are 0, 1, 2, … or 1, 2, 3, ….
fn counts_up<'a>(texts: impl Iterator<Item = &'a String> + Clone) -> bool {
    let from = |first: u64| texts.clone().zip(first..).all(|(text, n)| *text == n.to_string());
    from(0) || from(1)
}

pub fn has_row_names(header: Option<&Header>, rows: &[Row]) -> bool {
    let leads = rows.iter().map(|row| &row.lead);
    let are_words = leads.clone().all(|lead| Word::of(lead) == Word::Text);
    let are_cells = leads.clone().all(|lead| Word::of(lead).is_cell());
    let is_named = match header {
        None => are_words && rows.len() > 1,
        Some(header) if header.has_corner => {
            let has_words = header.fields.iter().any(|name| Word::of(name) == Word::Text);
            !are_cells || counts_up(leads) || (has_words && header.fields[0].is_empty())
        }
        Some(_) => are_words || (!are_cells && counts_up(leads)),
    };
    is_named && rows.iter().all(|row| row.fields > 1)
}

/// Whether a line that has numbers, such as "Week 1 2026", is a title above rows with no names.
pub fn is_title(line: &Line, rows: &[Row]) -> bool {
    let (Some(row), delimiter) = (rows.first(), Delimiter::of(line)) else { return false };
    let fields = delimiter.split(line);
    let starts_with_word = Word::of(&fields[0].text) == Word::Text
        && fields[0].text.chars().filter(|letter| letter.is_alphabetic()).count() > 1;
    let has_names = Word::of(&row.lead) == Word::Text;
    let is_unlike = delimiter != row.delimiter || (!has_names && fields.len() != row.fields);
    starts_with_word && is_unlike
}
