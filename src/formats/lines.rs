//! Reads lines of bounded length. A line stops early if a matrix in brackets starts in it.

use std::io::Read;

use chess_count_core::internal::Symbol;

use super::shown::excerpt;
use super::source::{Position, Source};
use super::word::{is_cell_character, is_made_of};
use crate::error::BoardError;

/// The longest line, in bytes. A row of 4096 numbers at full precision takes less than a tenth of
/// this.
pub const MAX_LINE: usize = 1 << 21;
/// The most lines that are not rows. Text with more is probably not a board at all.
pub const MAX_OTHER_LINES: usize = 1000;
/// Longer runs of spaces are shortened to this, which changes no meaning. Tabs are always kept,
/// because each may end an empty field.
const MAX_SPACES: usize = 200;
/// The most bytes before the brackets that open a matrix.
const MAX_PREFIX: usize = MAX_SPACES + 100;

pub struct Line {
    pub number: u64,
    pub text: String,
    /// Whether `text` stops just inside the brackets that open a matrix.
    pub opens_matrix: bool,
}

pub struct Lines<'a> {
    pub source: Source<Box<dyn Read + 'a>>,
    /// Once a table has begun, brackets are text like any other.
    pub may_open_matrix: bool,
}

impl Lines<'_> {
    pub fn next(&mut self) -> Result<Option<Line>, BoardError> {
        if self.source.peek()?.is_none() {
            return Ok(None);
        }
        let number = self.source.position().line;
        let mut line = Line { number, text: String::new(), opens_matrix: false };
        let mut spaces = 0;
        let mut after_bracket = false;
        while let Some(character) = self.source.peek()? {
            let symbol = Symbol::of(character);
            if after_bracket && symbol != Symbol::Space && !is_opening(character) {
                // R prints "[1,]" as the name of a row.
                let is_name =
                    number > 1 && line.text.trim() == "[" && self.source.is_next(b"1,]")?;
                line.opens_matrix = !is_name && opens_matrix(&line.text, character);
                if line.opens_matrix {
                    break;
                }
                after_bracket = false;
            }
            if symbol == Symbol::Foreign && character.is_control() {
                let expected = "text (save a spreadsheet as CSV, and unpack an archive)";
                return Err(self.source.unexpected(expected, Some(character)));
            }
            self.source.advance(character);
            if symbol == Symbol::LineEnd {
                if character == '\r' && self.source.peek()? == Some('\n') {
                    self.source.advance('\n');
                }
                break;
            }
            after_bracket |= self.may_open_matrix && is_opening(character);
            spaces = if symbol == Symbol::Space { spaces + 1 } else { 0 };
            if spaces <= MAX_SPACES || character == '\t' {
                line.text.push(character);
            }
            if spaces == 0 && !self.may_open_matrix {
                // A shortcut for the characters that need none of the checks above.
                line.text += self.source.take_plain(|byte| byte.is_ascii_graphic());
            }
            if line.text.len() > MAX_LINE {
                return Err(line.too_long());
            }
        }
        Ok(Some(line))
    }
}

pub fn is_space(character: char) -> bool {
    Symbol::of(character) == Symbol::Space
}

/// Whether a character is a space, or one of the usual delimiters.
pub fn is_separator(character: char) -> bool {
    is_space(character) || matches!(character, ',' | ';' | '|' | '，' | '；')
}

pub fn is_opening(character: char) -> bool {
    matches!(character, '[' | '{' | '(')
}

/// Whether the brackets at the end of `text` start a matrix, given the `next` character.
fn opens_matrix(text: &str, next: char) -> bool {
    if text.len() > MAX_PREFIX {
        return false;
    }
    let prefix = text.trim_end_matches(|character| is_opening(character) || is_space(character));
    let brackets = text[prefix.len()..].trim();
    let is_nested = brackets.matches(is_opening).count() > 1;
    if !may_start_cells(next, brackets, is_nested) {
        return false;
    }
    let prefix = prefix.trim();
    if prefix.is_empty() {
        // A line that starts with one parenthesis is a remark, or a name such as "(1)".
        return brackets != "(";
    }
    // One bracket after other text, as in "Room [1]", is usually part of a name.
    brackets.contains(['[', '{']) && (is_nested || expects_value(prefix))
}

/// Whether a matrix could go on with this character after these brackets.
fn may_start_cells(next: char, brackets: &str, is_nested: bool) -> bool {
    match next {
        // The start of "true" or "false", but also of many other words.
        't' | 'f' | 'T' | 'F' => is_nested,
        // This may open a JSON object, whose matrix comes further on.
        '"' | '\n' | '\r' if brackets == "{" => false,
        _ => is_cell_character(next) || next.is_ascii_digit() || "-\"'\n\r".contains(next),
    }
}

/// Whether the text is code that a value would follow, such as `A =` or `matrix(2, 2,`.
fn expects_value(text: &str) -> bool {
    let is_inside_call = text.ends_with(',') && text.contains('(');
    text.starts_with(|first: char| first.is_alphabetic() || "{\"_".contains(first))
        && !text.contains([']', '}'])
        && (text.ends_with(['=', ':']) || is_inside_call)
}

pub fn start_of(line: u64) -> Position {
    Position { line, column: 1 }
}

impl Line {
    pub fn error(&self, expected: &str, found: &str) -> BoardError {
        start_of(self.number).error(expected, found)
    }

    /// Whether it is a Markdown code fence, a lone brace of JSON, or a `sep=` line that is not the
    /// first.
    pub fn is_decoration(&self) -> bool {
        let text = self.text.trim_matches(is_separator);
        let language = text.strip_prefix("```").or_else(|| text.strip_prefix("~~~"));
        language.is_some_and(|name| name.trim().chars().all(char::is_alphabetic))
            || matches!(text, "{" | "}")
            || text.len() <= 5 && text.to_ascii_lowercase().starts_with("sep=")
    }

    /// Whether it is a horizontal rule, such as "---+---" or "|:-:|:-:|".
    pub fn is_rule(&self) -> bool {
        let text = self.text.trim_matches(is_separator);
        is_made_of(text, "-=+:|,; \t") && ["---", "===", ":-:"].iter().any(|run| text.contains(run))
    }

    /// Whether it is a comment such as "# saved by hand", and not a row that starts with a `#`
    /// cell.
    pub fn is_comment(&self) -> bool {
        let text = self.text.trim_start();
        if !text.starts_with(['#', '%', '/']) {
            return false;
        }
        let Some((marker, rest)) = text.split_once(is_space) else { return false };
        let is_marker = is_made_of(marker, "#") || is_made_of(marker, "%") || marker == "//";
        let rest = rest.trim();
        is_marker
            && !rest.starts_with(['#', '.', '|'])
            && !rest.ends_with(" #")
            && !rest.ends_with(" .")
            && rest.contains(char::is_alphabetic)
    }

    /// Whether it has anything that a notice should mention if the line is skipped.
    pub fn has_content(&self) -> bool {
        !self.text.trim_matches(is_separator).is_empty() && !self.is_rule() && !self.is_decoration()
    }

    fn too_long(&self) -> BoardError {
        if self.text.chars().take(100).all(|next| is_cell_character(next) || is_separator(next)) {
            return BoardError::TooLarge;
        }
        self.error("a row or a title", &format!("a line of over 2 MiB: {}", excerpt(&self.text)))
    }
}
