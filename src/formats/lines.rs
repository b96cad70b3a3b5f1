//! Lines of bounded length, and what each one seems to be.

use std::io::Read;

use chess_count_core::internal::Symbol;

use super::fields::{Delimiter, is_blank, is_gap};
use super::shown::excerpt;
use super::source::{Place, Source};
use super::words::{Word, is_cell_character};
use crate::error::BoardError;

/// In bytes. The longest row of numbers that any program writes takes a tenth of this.
const MAX_LINE: usize = 1 << 21;
/// Further blanks in a run change no meaning, and are not kept.
const MAX_BLANKS: usize = 200;

pub struct Line {
    pub number: u64,
    pub text: String,
    /// Whether `text` stops just inside the brackets that open a matrix.
    opens_matrix: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Nothing but blanks and delimiters.
    Empty,
    /// A Markdown fence or rule, a lone brace, or a spreadsheet's `sep=` line.
    Decoration,
    /// Words: a title, a comment or names.
    Note,
    /// Cells, perhaps with a name or a slip.
    Row,
    /// The start of a matrix in brackets.
    Bracket,
}

pub struct Lines<R> {
    pub source: Source<R>,
    returned: Option<Line>,
}

impl<R: Read> Lines<R> {
    pub fn new(source: Source<R>) -> Self {
        Self { source, returned: None }
    }

    /// Makes `line` the next one again.
    pub fn put_back(&mut self, line: Line) {
        self.returned = Some(line);
    }

    pub fn next(&mut self) -> Result<Option<Line>, BoardError> {
        if self.returned.is_some() || self.source.peek()?.is_none() {
            return Ok(self.returned.take());
        }
        let number = self.source.place().line;
        let mut line = Line { number, text: String::new(), opens_matrix: false };
        let (mut blanks, mut after_bracket) = (0, false);
        while let Some(character) = self.source.peek()? {
            let symbol = Symbol::of(character);
            if after_bracket && symbol != Symbol::Blank && !is_opening(character) {
                line.opens_matrix = opens_matrix(&line.text, character);
                if line.opens_matrix {
                    break;
                }
                after_bracket = false;
            }
            if symbol == Symbol::Foreign && character.is_control() {
                let expected = "text (save a spreadsheet as CSV, and unpack an archive)";
                return Err(self.source.unexpected(expected, Some(character)));
            }
            self.source.pass(character);
            if symbol == Symbol::LineEnd {
                if character == '\r' && self.source.peek()? == Some('\n') {
                    self.source.pass('\n');
                }
                break;
            }
            after_bracket |= is_opening(character);
            blanks = if symbol == Symbol::Blank { blanks + 1 } else { 0 };
            if blanks <= MAX_BLANKS {
                line.text.push(character);
            }
            if line.text.len() > MAX_LINE {
                return Err(line.too_long());
            }
        }
        Ok(Some(line))
    }
}

pub fn is_opening(character: char) -> bool {
    matches!(character, '[' | '{' | '(')
}

/// Whether the brackets that end `text` start a matrix, if `next` follows. Before them may come
/// a short lead such as `array(`, `A =` or `{"board":`.
fn opens_matrix(text: &str, next: char) -> bool {
    if text.len() > MAX_BLANKS + 100 {
        return false;
    }
    let lead = text.trim_end_matches(|character| is_opening(character) || is_blank(character));
    let (brackets, lead) = (text[lead.len()..].trim(), lead.trim());
    let is_code = lead.starts_with(|first: char| first.is_alphabetic() || "{\"_".contains(first))
        && !lead.contains([']', '}'])
        && brackets.contains(['[', '{'])
        && (brackets.starts_with('(')
            || lead.ends_with(['=', ':'])
            || lead.ends_with(',') && lead.contains('('));
    let is_nested = brackets.matches(is_opening).count() > 1;
    let starts_cell = match next {
        't' | 'f' | 'T' | 'F' => is_nested,
        // This may open a JSON object, whose matrix comes further on.
        '"' | '\n' | '\r' if brackets == "{" => false,
        _ => is_cell_character(next) || next.is_ascii_digit() || "-\"'\n\r".contains(next),
    };
    starts_cell && (is_code || lead.is_empty() && brackets != "(")
}

pub fn start_of(line: u64) -> Place {
    Place { line, column: 1 }
}

impl Line {
    pub fn error(&self, expected: &str, found: &str) -> BoardError {
        start_of(self.number).error(expected, found)
    }

    pub fn kind(&self) -> Kind {
        let text = self.text.trim_matches(is_gap);
        let is_rule = text.len() >= 3 && text.chars().all(|mark| "-=_*+:| ".contains(mark));
        let names_separator = text.len() <= 5 && text.to_ascii_lowercase().starts_with("sep=");
        let language = text.strip_prefix("```").or_else(|| text.strip_prefix("~~~"));
        let is_fence = language.is_some_and(|name| name.trim().chars().all(char::is_alphabetic))
            || matches!(text, "{" | "}");
        if self.opens_matrix {
            Kind::Bracket
        } else if text.is_empty() {
            Kind::Empty
        } else if is_rule || names_separator || is_fence {
            Kind::Decoration
        } else if self.seems_a_row() {
            Kind::Row
        } else {
            Kind::Note
        }
    }

    /// Errs towards rows, since a faulty row is refused and a note is skipped.
    fn seems_a_row(&self) -> bool {
        let delimiter = Delimiter::of(self);
        let fields = delimiter.split(self);
        let words: Vec<Word> = fields.iter().map(|field| Word::of(&field.text)).collect();
        let values = words.iter().filter(|word| word.is_value()).count();
        let texts = fields.iter().zip(&words).filter(|(_, word)| **word == Word::Text);
        let characters = texts.flat_map(|(field, _)| field.text.chars());
        let (cells, foreign) = characters.fold((0, 0), |(cells, foreign), character| {
            if is_cell_character(character) { (cells + 1, foreign) } else { (cells, foreign + 1) }
        });

        let is_comment = self.text.trim_start().starts_with(['#', '%', '/']) && words.len() > 1;
        match words[..] {
            [Word::Text] => cells >= foreign,
            _ if foreign <= 1 => values + cells > 0,
            _ if is_comment && delimiter == Delimiter::Blanks => false,
            [Word::Text, Word::Marks] => true,
            [Word::Text, last] => last.is_value() && delimiter != Delimiter::Blanks,
            _ => 2 * values > words.len(),
        }
    }

    fn too_long(&self) -> BoardError {
        if self.text.chars().take(100).all(|next| is_cell_character(next) || is_gap(next)) {
            return BoardError::TooLarge;
        }
        self.error("a row or a title", &format!("a line of over 2 MiB: {}", excerpt(&self.text)))
    }
}
