//! What a word means as a cell, in every bare format.

use super::shown::excerpt;
use super::source::Position;
use crate::error::BoardError;

pub const CELLS: &str = "cells of '#' and '.', or of 1 and 0";
pub const PATTERN: &str = "--pattern takes any number but zero for a usable cell";

/// What the user says where the rules cannot tell.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub pattern: bool,
    /// In lower case.
    pub usable: Vec<String>,
    pub pairs: bool,
    pub header_rows: Option<usize>,
    pub name_columns: Option<usize>,
    pub encoding: Option<String>,
}

/// The two words that a board's cells use. `Chosen` is `--usable`, and has no word for a hole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pair {
    Bits,
    Marks,
    YesNo,
    Letters,
    Chinese,
    Chosen,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    Empty,
    /// With whether it is usable. Bits are 1 and 0 in any notation, or `true` and `false`.
    Cell(Pair, bool),
    /// Several cells with no gap, unless they could be a number.
    Packed,
    /// Any number but 1 and 0.
    Number,
    /// `NA` and its like.
    Missing,
    Text,
}

/// Turns a full-width digit or mark into its ASCII form.
fn narrow(character: char) -> char {
    match character {
        '＃' | '．' | '０'..='９' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}

pub fn is_cell_character(character: char) -> bool {
    matches!(narrow(character), '#' | '.' | '1' | '0')
}

pub fn is_made_of(text: &str, characters: &str) -> bool {
    text.chars().all(|next| characters.contains(narrow(next)))
}

/// A whole number with no sign, such as a size.
pub fn natural(text: &str) -> Option<u64> {
    let digits: String = text.chars().map(narrow).collect();
    digits.starts_with(|first: char| first.is_ascii_digit()).then(|| digits.parse().ok())?
}

impl Word {
    pub fn of(text: &str) -> Self {
        match text {
            "" => Self::Empty,
            "1" | "0" => Self::Cell(Pair::Bits, text == "1"),
            "#" | "." => Self::Cell(Pair::Marks, text == "#"),
            "是" | "否" => Self::Cell(Pair::Chinese, text == "是"),
            _ if text.chars().any(|next| narrow(next) != next) => {
                Self::of(&text.chars().map(narrow).collect::<String>())
            }
            _ if is_made_of(text, "#.") || text.starts_with('0') && is_made_of(text, "10") => {
                Self::Packed
            }
            _ => Self::of_number(text).unwrap_or_else(|| match &*text.to_ascii_lowercase() {
                word @ ("true" | "false") => Self::Cell(Pair::Bits, word == "true"),
                word @ ("yes" | "no") => Self::Cell(Pair::YesNo, word == "yes"),
                word @ ("y" | "n") => Self::Cell(Pair::Letters, word == "y"),
                "na" | "n/a" | "#n/a" | "<na>" | "nan" | "null" | "none" | "?" | "-" => {
                    Self::Missing
                }
                _ => Self::Text,
            }),
        }
    }

    /// Works on the digits, since a float would take 1e-400 for 0.
    fn of_number(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i64 = exponent.parse().ok()?;
        let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let mut significant = (1..).zip(digits()).filter(|&(_, digit)| digit != b'0');
        let is_units =
            |place: i64| place - whole.len() as i64 == exponent && !text.starts_with('-');
        Some(match (significant.next(), significant.next()) {
            (None, _) => Self::Cell(Pair::Bits, false),
            (Some((place, b'1')), None) if is_units(place) => Self::Cell(Pair::Bits, true),
            _ => Self::Number,
        })
    }

    pub fn is_value(self) -> bool {
        matches!(self, Self::Cell(..) | Self::Packed | Self::Number)
    }

    pub fn is_in(self, pair: Pair) -> bool {
        matches!(self, Self::Cell(own, _) if own == pair)
    }

    /// The pair that it speaks for.
    pub fn pair(self) -> Option<Pair> {
        match self {
            Self::Cell(pair, _) => Some(pair),
            Self::Number => Some(Pair::Bits),
            _ => None,
        }
    }

    /// The error for this word, written as `text`, where a cell should be.
    pub fn error(self, text: &str, place: Position, advice: &str) -> BoardError {
        let (expected, found) = match self {
            Self::Empty => ("a cell in every field", "an empty field".into()),
            Self::Number => ("1 or 0", excerpt(text)),
            Self::Cell(..) => ("the same two words as in other cells", excerpt(text)),
            _ if text == "..." => (CELLS, "'...', which stands for cells left out".into()),
            Self::Packed => ("one cell in each field", excerpt(text)),
            _ if text.contains([',', ';']) => ("one kind of separator in a row", excerpt(text)),
            _ => (CELLS, excerpt(text)),
        };
        let cells_before =
            text.chars().take_while(|&next| self == Self::Text && is_cell_character(next));
        let place = Position { column: place.column + cells_before.count() as u64, ..place };
        place.error(expected, &if advice.is_empty() { found } else { format!("{found}; {advice}") })
    }
}

impl Choices {
    /// A chosen word stands for all its notations, so `--usable 1` takes 1.0 too.
    #[inline]
    pub fn word(&self, text: &str) -> Word {
        let word = Word::of(text);
        let is_same = |usable: &String| match word {
            Word::Cell(..) => word == Word::of(usable),
            _ => text.to_lowercase() == *usable,
        };
        if self.usable.iter().any(is_same) { Word::Cell(Pair::Chosen, true) } else { word }
    }

    /// Whether a word is a usable cell on a board that uses this pair, if it is a cell at all.
    pub fn cell(&self, word: Word, pair: Pair) -> Option<bool> {
        match word {
            Word::Cell(own, usable) if own == pair => Some(usable),
            Word::Number if self.pattern && pair != Pair::Marks => Some(true),
            _ => (!self.usable.is_empty()).then_some(false),
        }
    }

    /// The cell that `text` is, in a stream of cells whose first settles the pair.
    pub fn next_cell(
        &self,
        text: &str,
        place: Position,
        pair: &mut Option<Pair>,
    ) -> Result<bool, BoardError> {
        let word = self.word(text);
        *pair = if self.usable.is_empty() { pair.or(word.pair()) } else { Some(Pair::Chosen) };
        self.cell(word, pair.unwrap_or(Pair::Bits))
            .ok_or_else(|| word.error(text, place, if word == Word::Number { PATTERN } else { "" }))
    }
}
