//! What a word means as cells, in every bare format.

use chess_count_core::internal::Symbol;

use super::fields::is_separator;
use super::shown::excerpt;
use super::source::Place;
use crate::error::BoardError;
use chess_count_engine::matrix::{Grid, MAX_SIDE};

pub const CELLS: &str = "cells of '#' and '.', or of 1 and 0";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    Empty,
    /// `#` or `.`.
    Mark(bool),
    /// Exactly 1 or 0 in any notation, or `true` or `false`.
    Bit(bool),
    /// Several of `#` and `.`.
    Marks,
    /// Several of `1` and `0`.
    Digits,
    /// Any other number.
    Weight,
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

/// A whole number with no sign, such as a size.
pub fn natural(text: &str) -> Option<u64> {
    let digits: String = text.chars().map(narrow).collect();
    digits.starts_with(|first: char| first.is_ascii_digit()).then(|| digits.parse().ok())?
}

impl Word {
    pub fn of(text: &str) -> Self {
        let is_made_of = |pair: [char; 2]| text.chars().all(|next| pair.contains(&narrow(next)));
        let mut characters = text.chars().map(narrow);
        match (characters.next(), characters.next()) {
            (None, _) => Self::Empty,
            (Some(mark @ ('#' | '.')), None) => Self::Mark(mark == '#'),
            (Some(digit @ ('1' | '0')), None) => Self::Bit(digit == '1'),
            _ if is_made_of(['#', '.']) => Self::Marks,
            _ if is_made_of(['1', '0']) => Self::Digits,
            _ if text.eq_ignore_ascii_case("true") => Self::Bit(true),
            _ if text.eq_ignore_ascii_case("false") => Self::Bit(false),
            _ if text.is_ascii() => Self::of_number(text).unwrap_or(Self::Text),
            _ => {
                Self::of_number(&text.chars().map(narrow).collect::<String>()).unwrap_or(Self::Text)
            }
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
        Some(match (significant.next(), significant.next()) {
            (None, _) => Self::Bit(false),
            (Some((position, b'1')), None)
                if position - whole.len() as i64 == exponent && !text.starts_with('-') =>
            {
                Self::Bit(true)
            }
            _ => Self::Weight,
        })
    }

    pub fn is_value(self) -> bool {
        !matches!(self, Self::Empty | Self::Text)
    }

    pub fn is_cell(self) -> bool {
        matches!(self, Self::Mark(_) | Self::Bit(_))
    }
}

/// Which words of several cells a place in the text may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    /// "10,11" may be two numbers, and "#.,.#" two rows.
    None,
    Marks,
    /// The word is the whole row.
    Any,
}

/// Turns words into cells, all of one alphabet.
#[derive(Clone, Copy)]
pub struct Cells {
    pub pattern: bool,
    has_marks: Option<bool>,
}

impl Cells {
    pub fn new(pattern: bool) -> Self {
        Self { pattern, has_marks: None }
    }

    pub fn push(
        &mut self,
        text: &str,
        place: Place,
        packing: Packing,
        row: &mut Vec<bool>,
    ) -> Result<(), BoardError> {
        let word = Word::of(text);
        let unpacked = text.chars().map(|cell| matches!(narrow(cell), '#' | '1'));
        match (word, packing) {
            (Word::Marks, Packing::Marks | Packing::Any) | (Word::Digits, Packing::Any) => {
                row.extend(unpacked);
            }
            _ => row.push(self.single(word, text, place)?),
        }
        let has_marks = matches!(word, Word::Mark(_) | Word::Marks);
        if *self.has_marks.get_or_insert(has_marks) != has_marks {
            let others = if has_marks { "1 or 0" } else { "'#' or '.'" };
            return Err(place.error(&format!("{others}, as in other cells"), &excerpt(text)));
        }
        Ok(())
    }

    /// The one cell that `text` is.
    pub fn single(&self, word: Word, text: &str, place: Place) -> Result<bool, BoardError> {
        let is_number =
            word == Word::Weight || word == Word::Digits && !text.starts_with(['0', '０']);
        let (expected, advice) = match word {
            Word::Mark(usable) | Word::Bit(usable) => return Ok(usable),
            _ if is_number && self.pattern => return Ok(true),
            _ if is_number => ("1 or 0", "; --pattern takes any number but zero for a usable cell"),
            Word::Empty => {
                let found = "an empty field; write each hole as 0 or '.'";
                return Err(place.error("a cell in every field", found));
            }
            _ if text == "..." => (CELLS, ", which stands for cells left out; use numpy.savetxt"),
            Word::Marks | Word::Digits => ("one cell in each field", "; put each row on a line"),
            _ if text.contains(is_separator) => ("one kind of separator in a row", ""),
            _ => {
                let is_fine = |&next: &char| is_cell_character(next) || Symbol::of(next).is_gap();
                let column = place.column + text.chars().take_while(is_fine).count() as u64;
                return Err(Place { column, ..place }.error(CELLS, &excerpt(text)));
            }
        };
        Err(place.error(expected, &(excerpt(text) + advice)))
    }
}

/// Rows of one length, within the size limit.
#[derive(Default)]
pub struct Rows(Vec<Vec<bool>>);

impl Rows {
    pub fn push(&mut self, row: Vec<bool>, place: Place) -> Result<(), BoardError> {
        if self.0.len() == MAX_SIDE || row.len() > MAX_SIDE {
            return Err(BoardError::TooLarge);
        }
        if let Some(first) = self.0.first().filter(|first| first.len() != row.len()) {
            let expected = format!("a row as long as the first ({})", first.len());
            return Err(place.error(&expected, &format!("one of length {}", row.len())));
        }
        self.0.push(row);
        Ok(())
    }

    pub fn grid(&self) -> Grid {
        let columns = self.0.first().map_or(0, Vec::len);
        Grid::from_fn(self.0.len(), columns, |row, column| self.0[row][column])
    }
}
