//! Converts a field to a cell. Every format does that with this file.

use super::options::ReadOptions;
use super::shown::excerpt;
use super::source::Position;
use super::word::{Symbols, Word, is_cell_character};
use crate::error::BoardError;
use crate::hint::Hint;

/// What an error says was expected when a cell is missing.
pub const CELLS: &str = "cells of '#' and '.', or of 1 and 0";
/// What people write between the items of a list in one field.
pub const LIST_SEPARATORS: [char; 6] = [',', ';', '/', '，', '；', '、'];

/// A piece of text that may be a cell, a label or anything else.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// The text, without surrounding quotes or spaces.
    pub text: &'a str,
    pub word: Word,
    pub position: Position,
}

impl<'a> Field<'a> {
    pub fn new(text: &'a str, position: Position, options: &ReadOptions) -> Self {
        Self { text, word: Word::of(text).or_chosen(text, &options.usable), position }
    }

    pub fn is_empty(self) -> bool {
        self.word == Word::Empty
    }

    /// Returns the error for finding this field instead of what was expected.
    pub fn unexpected(self, expected: &str) -> BoardError {
        match self.word {
            Word::Empty => self.position.error(expected, "an empty field"),
            _ => self.position.error(expected, &excerpt(self.text)),
        }
    }

    /// Refuses a field such as "am, pm" if one of its parts is a usable word. It would be a hole.
    fn check_is_no_list(self, options: &ReadOptions) -> Result<(), BoardError> {
        let is_usable = |part: &str| {
            Field::new(part.trim(), self.position, options).word
                == Word::Cell(Symbols::Chosen, true)
        };
        let is_list = self.word == Word::Text && self.text.contains(LIST_SEPARATORS);
        if is_list && self.text.split(LIST_SEPARATORS).any(is_usable) {
            let found = format!("the list {}", excerpt(self.text));
            return Err(self.position.error("one word in each cell", &found));
        }
        Ok(())
    }

    /// Returns the error for finding this field where a cell should be.
    pub fn not_a_cell(mut self) -> BoardError {
        match self.word {
            Word::Empty => self.unexpected("a cell in every field").hint(Hint::Usable),
            Word::Number => self.unexpected("1 or 0").hint(Hint::Weights),
            Word::Cell(..) => self.unexpected("the same two words as in other cells"),
            _ if self.text == "..." => {
                self.position.error(CELLS, "'...', which stands for cells left out")
            }
            Word::Packed => self.unexpected("one cell in each field"),
            _ if self.text.contains([',', ';']) => {
                self.unexpected("one kind of separator in a row")
            }
            Word::Missing | Word::Text => {
                // In a row such as "##x#", point at the first character that is not a cell.
                let cells = self.text.chars().take_while(|&next| is_cell_character(next));
                self.position.column += cells.count() as u64;
                self.unexpected(CELLS).hint(Hint::Usable)
            }
        }
    }
}

/// The words that are cells in one board.
#[derive(Clone, Copy)]
pub struct Vocabulary {
    pub symbols: Symbols,
    /// Whether every number is a cell too.
    pub has_numbers: bool,
}

impl Vocabulary {
    /// The user's usable words, if there are any, take the place of `symbols`.
    pub fn new(symbols: Symbols, options: &ReadOptions) -> Self {
        let symbols = if options.has_usable_words() { Symbols::Chosen } else { symbols };
        let has_numbers =
            options.allows_numbers() && matches!(symbols, Symbols::Bits | Symbols::Chosen);
        Self { symbols, has_numbers }
    }

    /// Whether the user named the usable words, so that any other text is a hole.
    pub fn is_chosen(self) -> bool {
        self.symbols == Symbols::Chosen
    }

    /// If the word is one of the cells' words, returns whether it is usable.
    #[inline(always)]
    pub fn meaning(self, word: Word) -> Option<bool> {
        match word {
            Word::Cell(symbols, usable) if symbols == self.symbols => Some(usable),
            Word::Cell(Symbols::Bits, usable) if self.has_numbers => Some(usable),
            Word::Number if self.has_numbers => Some(true),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn is_cell(self, word: Word) -> bool {
        self.meaning(word).is_some()
    }

    /// Returns whether the field is a usable cell.
    #[inline(always)]
    pub fn convert(self, field: Field<'_>, options: &ReadOptions) -> Result<bool, BoardError> {
        match self.meaning(field.word) {
            Some(usable) => Ok(usable),
            None if self.is_chosen() => field.check_is_no_list(options).map(|()| false),
            None if options.has_weights() && self.has_numbers => {
                Err(field.unexpected("an integer"))
            }
            None => Err(field.not_a_cell()),
        }
    }
}
