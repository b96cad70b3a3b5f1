//! The first line of a Matrix Market file, which says how its entries are written.

use crate::error::BoardError;
use crate::formats::lines::{Line, start_of};
use crate::formats::options::{ReadOptions, inapplicable};
use crate::formats::word::{Symbols, Word};
use crate::hint::Hint;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    General,
    /// Each entry also stands for its mirror image.
    Symmetric,
    /// The mirror image is the complex conjugate.
    Hermitian,
    /// The mirror image has the opposite sign.
    Skew,
}

pub struct Format {
    /// Whether entries give their row and column, or else come column by column.
    pub has_coordinates: bool,
    /// The numbers in a value: none for a pattern, and two for a complex number.
    pub parts: usize,
    pub symmetry: Symmetry,
}

impl Format {
    pub fn of(banner: &Line) -> Option<Self> {
        let text = banner.text.to_ascii_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let [_, "matrix", layout @ ("coordinate" | "array"), field, symmetry] = words[..] else {
            return None;
        };
        let parts = match field {
            "pattern" if layout == "coordinate" => 0,
            "real" | "double" | "integer" | "unsigned-integer" => 1,
            "complex" => 2,
            _ => return None,
        };
        let symmetry = match symmetry {
            "general" => Symmetry::General,
            "symmetric" => Symmetry::Symmetric,
            "hermitian" => Symmetry::Hermitian,
            "skew-symmetric" => Symmetry::Skew,
            _ => return None,
        };
        Some(Self { has_coordinates: layout == "coordinate", parts, symmetry })
    }

    pub fn check_options(&self, banner: &Line, options: &ReadOptions) -> Result<(), BoardError> {
        // A usable word can be compared only with values that are written in the file.
        let is_zero = |word: &String| Word::of(word) == Word::Cell(Symbols::Bits, false);
        let has_implied_values = self.parts == 2
            || self.symmetry == Symmetry::Skew
            || self.has_coordinates && options.usable.iter().any(is_zero);
        if options.has_usable_words() && has_implied_values {
            Err(inapplicable(
                "usable",
                start_of(banner.number),
                "a matrix that does not list each value as one word",
            ))
        } else if self.symmetry == Symmetry::Skew && !options.allows_numbers() {
            Err(banner.error("a matrix of 1 and 0", "a skew-symmetric one").hint(Hint::Weights))
        } else {
            Ok(())
        }
    }

    /// Returns the cells that the array format lists, in its order.
    pub fn array_cells(&self, rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..columns).flat_map(move |column| {
            let first = match self.symmetry {
                Symmetry::General => 0,
                Symmetry::Skew => column + 1,
                Symmetry::Symmetric | Symmetry::Hermitian => column,
            };
            (first..rows).map(move |row| (row, column))
        })
    }
}
