//! What a piece of text means as a cell. Every format converts its cells with this file.

use super::options::ReadOptions;
use super::shown::excerpt;
use super::source::Position;
use crate::error::BoardError;
use crate::hint::Hint;

/// What an error says was expected when a cell is missing.
pub const CELLS: &str = "cells of '#' and '.', or of 1 and 0";

/// The two words that a board uses for usable cells and holes. All its cells must use the same two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbols {
    /// 1 and 0 in any notation, or `true` and `false`.
    Bits,
    /// `#` and `.`.
    Marks,
    YesNo,
    /// `y` and `n`.
    Letters,
    /// 是 and 否.
    Chinese,
    /// The user named the usable words, and everything else is a hole.
    Chosen,
}

/// The kind of text in one field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    Empty,
    /// One of a pair of symbols, and whether it is the usable one.
    Cell(Symbols, bool),
    /// Several cells with nothing between them, such as `#.#` or `011`.
    Packed,
    /// Any number except 1 and 0.
    Number,
    /// A marker for a missing value, such as `NA`.
    Missing,
    Text,
}

/// Turns a full-width digit or mark, or a typeset minus sign, into its ASCII form.
fn narrow(character: char) -> char {
    match character {
        '＃' | '．' | '０'..='９' => char::from((u32::from(character) - 0xfee0) as u8),
        '−' => '-',
        _ => character,
    }
}

pub fn to_ascii(text: &str) -> String {
    text.chars().map(narrow).collect()
}

/// The parts of a number such as -1.5e3, without its sign.
pub struct Decimal<'a> {
    pub whole: &'a str,
    pub fraction: &'a str,
    pub exponent: i64,
}

impl<'a> Decimal<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let number = Self { whole, fraction, exponent: exponent.parse().ok()? };
        let is_valid =
            number.digits().next().is_some() && number.digits().all(|digit| digit.is_ascii_digit());
        is_valid.then_some(number)
    }

    fn digits(&self) -> impl Iterator<Item = u8> + use<'a> {
        self.whole.bytes().chain(self.fraction.bytes())
    }
}

pub fn is_cell_character(character: char) -> bool {
    matches!(narrow(character), '#' | '.' | '1' | '0')
}

/// Whether the text has only these ASCII characters. It avoids a branch on which one comes next.
#[inline]
pub fn is_made_of(text: &str, characters: &str) -> bool {
    text.chars().all(|next| {
        characters.bytes().fold(false, |any, one| any | (narrow(next) == char::from(one)))
    })
}

/// Parses a whole number with no sign, such as a size.
pub fn natural(text: &str) -> Option<u64> {
    let digits = to_ascii(text);
    digits.starts_with(|first: char| first.is_ascii_digit()).then(|| digits.parse().ok())?
}

impl Word {
    pub fn of(text: &str) -> Self {
        match text {
            "" => Self::Empty,
            "1" | "0" => Self::Cell(Symbols::Bits, text == "1"),
            "#" | "." => Self::Cell(Symbols::Marks, text == "#"),
            "是" | "否" => Self::Cell(Symbols::Chinese, text == "是"),
            _ if text.chars().any(|next| narrow(next) != next) => Self::of(&to_ascii(text)),
            _ if is_made_of(text, "#.") || text.starts_with('0') && is_made_of(text, "10") => {
                Self::Packed
            }
            _ => Self::of_number(text).unwrap_or_else(|| match &*text.to_ascii_lowercase() {
                word @ ("true" | "false") => Self::Cell(Symbols::Bits, word == "true"),
                word @ ("yes" | "no") => Self::Cell(Symbols::YesNo, word == "yes"),
                word @ ("y" | "n") => Self::Cell(Symbols::Letters, word == "y"),
                "na" | "n/a" | "#n/a" | "<na>" | "nan" | "null" | "none" | "?" | "-" => {
                    Self::Missing
                }
                _ => Self::Text,
            }),
        }
    }

    /// Classifies a decimal number by its digits, because a float would round 1e-400 to 0.
    pub fn of_number(text: &str) -> Option<Self> {
        let number = Decimal::parse(text)?;
        let mut significant = (1..).zip(number.digits()).filter(|&(_, digit)| digit != b'0');
        let is_units = |index: i64| {
            index - number.whole.len() as i64 == number.exponent && !text.starts_with('-')
        };
        Some(match (significant.next(), significant.next()) {
            (None, _) => Self::Cell(Symbols::Bits, false),
            (Some((index, b'1')), None) if is_units(index) => Self::Cell(Symbols::Bits, true),
            _ => Self::Number,
        })
    }

    /// Applies the user's usable words. A word matches in all its notations, so 1 also matches 1.0.
    pub fn or_chosen(self, text: &str, options: &ReadOptions) -> Self {
        let matches = |usable: &String| match self {
            Self::Cell(..) => self == Self::of(usable),
            _ => text.to_lowercase() == *usable,
        };
        if options.usable.iter().any(matches) { Self::Cell(Symbols::Chosen, true) } else { self }
    }

    /// Whether it is a cell or a number, and not a label.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Cell(..) | Self::Packed | Self::Number)
    }

    /// Whether it is a number, or cells written as digits or marks. Unlike a cell such as "No",
    /// these cannot also be ordinary words.
    pub fn is_number_or_mark(self) -> bool {
        self == Self::Packed || matches!(self.symbols(), Some(Symbols::Bits | Symbols::Marks))
    }

    pub fn is_in(self, symbols: Symbols) -> bool {
        matches!(self, Self::Cell(own, _) if own == symbols)
    }

    /// Returns the symbols that a board with this word would use.
    pub fn symbols(self) -> Option<Symbols> {
        match self {
            Self::Cell(symbols, _) => Some(symbols),
            Self::Number => Some(Symbols::Bits),
            _ => None,
        }
    }
}

/// A piece of text that may be a cell, a label or anything else.
pub struct Field {
    /// The text, without surrounding quotes or spaces.
    pub text: String,
    pub word: Word,
    /// Where it starts in its line, in characters from 1.
    pub column: u64,
}

impl Field {
    pub fn new(text: &str, column: u64, options: &ReadOptions) -> Self {
        Self { text: text.into(), word: Word::of(text).or_chosen(text, options), column }
    }

    /// Returns the error for finding this field where a cell should be.
    pub fn not_a_cell(&self, line: u64) -> BoardError {
        let (text, shown) = (&self.text, excerpt(&self.text));
        let (expected, found) = match self.word {
            Word::Empty => ("a cell in every field", "an empty field"),
            Word::Number => ("1 or 0", &*shown),
            Word::Cell(..) => ("the same two words as in other cells", &*shown),
            _ if text == "..." => (CELLS, "'...', which stands for cells left out"),
            Word::Packed => ("one cell in each field", &*shown),
            _ if text.contains([',', ';']) => ("one kind of separator in a row", &*shown),
            _ => (CELLS, &*shown),
        };
        // In a row such as "##x#", point at the first character that is not a cell.
        let good =
            text.chars().take_while(|&next| self.word == Word::Text && is_cell_character(next));
        let error =
            Position { line, column: self.column + good.count() as u64 }.error(expected, found);
        match self.word {
            Word::Number => error.hint(Hint::Weights),
            Word::Empty | Word::Missing | Word::Text => error.hint(Hint::Usable),
            Word::Cell(..) | Word::Packed => error,
        }
    }
}

/// Converts the fields of one board to cells.
pub struct Converter<'a> {
    options: &'a ReadOptions,
    /// The board's symbols. If they are not known in advance, the first cell decides.
    symbols: Option<Symbols>,
}

impl<'a> Converter<'a> {
    pub fn new(options: &'a ReadOptions, symbols: Option<Symbols>) -> Self {
        let symbols = if options.has_usable_words() { Some(Symbols::Chosen) } else { symbols };
        Self { options, symbols }
    }

    /// Returns whether the field, which is on this line, is a usable cell.
    #[inline(always)]
    pub fn convert(&mut self, field: &Field, line: u64) -> Result<bool, BoardError> {
        self.symbols = self.symbols.or(field.word.symbols());
        let allows_numbers = self.options.allows_numbers() && self.symbols != Some(Symbols::Marks);
        match field.word {
            Word::Cell(symbols, usable) if Some(symbols) == self.symbols => Ok(usable),
            Word::Number if allows_numbers => Ok(true),
            Word::Cell(Symbols::Bits, usable) if allows_numbers && self.is_chosen() => Ok(usable),
            _ if self.is_chosen() => Ok(false),
            Word::Empty | Word::Missing | Word::Text if self.options.weights => {
                let found = if field.text.is_empty() {
                    "an empty field".into()
                } else {
                    excerpt(&field.text)
                };
                Err(Position { line, column: field.column }.error("an integer", &found))
            }
            _ => Err(field.not_a_cell(line)),
        }
    }

    fn is_chosen(&self) -> bool {
        self.symbols == Some(Symbols::Chosen)
    }
}
