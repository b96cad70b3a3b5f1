//! Cuts a line into fields.

use std::borrow::Cow;

use chess_count_core::internal::Symbol;

use super::lines::Line;
use super::source::Place;
use super::words::Word;
use chess_count_engine::matrix::MAX_SIDE;

/// A name, a row of the greatest length and one more, which shows that a row is too long.
const MAX_FIELDS: usize = MAX_SIDE + 2;

pub struct Field<'a> {
    /// Without quotes or blanks around it.
    pub text: Cow<'a, str>,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delimiter {
    /// Any run of blanks. Two tabs in it enclose an empty field.
    Blanks,
    Single(char),
}

pub fn is_blank(character: char) -> bool {
    Symbol::of(character) == Symbol::Blank
}

pub fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|' | '，' | '；')
}

pub fn is_gap(character: char) -> bool {
    is_blank(character) || is_separator(character)
}

impl Delimiter {
    /// That before the last field, since a name at the start may hold any character.
    pub fn of(line: &Line) -> Self {
        let text = line.text.trim_end_matches(is_gap).trim_end_matches(|last| !is_gap(last));
        let gap = &text[text.trim_end_matches(is_gap).len()..];
        let has_words =
            || Self::Blanks.split(line).iter().any(|field| Word::of(&field.text) == Word::Text);
        match gap.chars().find(|&character| is_separator(character)) {
            Some(separator) => Self::Single(separator),
            None if gap.contains('\t') && gap != text && has_words() => Self::Single('\t'),
            None => Self::Blanks,
        }
    }

    /// The fields up to the last that is not empty.
    pub fn split(self, line: &Line) -> Vec<Field<'_>> {
        let ends_field = |character: char| match self {
            Self::Blanks => is_blank(character),
            Self::Single(separator) => character == separator,
        };
        let is_padding = |character: char| is_blank(character) && self != Self::Single(character);
        let text = line.text.trim_end_matches(is_gap);
        let mut rest = text.trim_start_matches(is_padding);
        if self == Self::Single('|') {
            rest = rest.strip_prefix('|').unwrap_or(rest).trim_start_matches(is_padding);
        }

        let mut fields: Vec<Field<'_>> = Vec::new();
        let (mut place, mut counted) = (Place { line: line.number, column: 1 }, 0);
        while !rest.is_empty() && fields.len() < MAX_FIELDS {
            let start = text.len() - rest.len();
            place.column += text[counted..start].chars().count() as u64;
            counted = start;

            let quoted = quoted_length(rest).unwrap_or(0);
            let end = rest[quoted..].find(ends_field).map_or(rest.len(), |end| quoted + end);
            let (field, after) = rest.split_at(end);
            fields.push(Field { text: unquoted(field.trim_end_matches(is_blank)), place });

            rest = after.strip_prefix(ends_field).unwrap_or(after).trim_start_matches(is_padding);
            let gap = &after[..after.len() - rest.len()];
            if gap.len() > 1 && self == Self::Blanks && gap.matches('\t').count() > 1 {
                let place = Place { column: place.column + field.chars().count() as u64, ..place };
                fields.push(Field { text: "".into(), place });
            }
        }
        fields
    }
}

/// The length of the quoted text that `text` starts with, in which a quote is written twice.
fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(more) => rest = more,
            None => return Some(text.len() - rest.len()),
        }
    }
}

fn unquoted(field: &str) -> Cow<'_, str> {
    if quoted_length(field) != Some(field.len()) {
        return field.into();
    }
    let inner = &field[1..field.len() - 1];
    if inner.contains('"') { inner.replace("\"\"", "\"").into() } else { inner.into() }
}
