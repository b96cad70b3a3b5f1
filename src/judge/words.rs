//! Reads an answer file or a solution's output.

use std::io::Read;

use chess_count_core::internal::Symbol;

use crate::error::BoardError;
use crate::formats::source::{Source, decoded};

/// Longer than any count: r_k of a 4096×4096 board has fewer than 13,200 digits.
const MAX_WORD: usize = 16_384;

pub struct Words(Source<Box<dyn Read>>);

impl Words {
    pub fn new(reader: Box<dyn Read>) -> Self {
        Self(Source::new(decoded(reader, None)))
    }

    /// Reads the next whitespace-separated word. A word that is longer than any count is truncated.
    pub fn read(&mut self) -> Result<Option<String>, BoardError> {
        let mut word = String::new();
        self.0.skip(Symbol::is_whitespace)?;
        while let Some(character) = self.0.peek()?
            && !Symbol::of(character).is_whitespace()
        {
            if word.len() <= MAX_WORD {
                word.push(character);
            }
            self.0.advance(character);
        }
        Ok((!word.is_empty()).then_some(word))
    }
}
