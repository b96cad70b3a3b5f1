//! Finds the non-zero cells of a Matrix Market file. An entry that is given twice is summed, and
//! that must be exact, because the sum decides between a usable cell and a hole.

use std::collections::HashMap;

use chess_count_engine::BigInt;
use chess_count_engine::matrix::{Grid, bits};
use chess_count_engine::memory::expect_allocation;
use num_traits::Zero;

use super::Entry;
use super::banner::{Format, Symmetry};
use crate::error::BoardError;
use crate::formats::cell::{Field, Vocabulary};
use crate::formats::lines::start_of;
use crate::formats::options::ReadOptions;
use crate::formats::reading::{NoticeKind, Reading};
use crate::formats::weight::MAX_DIGITS;
use crate::formats::word::{Decimal, Symbols, Word, to_ascii};
use crate::hint::Hint;

/// The number `digits` × 10^`exponent`.
#[derive(Default)]
struct Exact {
    digits: BigInt,
    exponent: i128,
}

impl Exact {
    fn one() -> Self {
        Self { digits: 1.into(), exponent: 0 }
    }

    /// Returns the value of a usable cell.
    fn of(field: Field<'_>) -> Result<Self, BoardError> {
        if field.word != Word::Number {
            return Ok(Self::one());
        }
        let text = to_ascii(field.text);
        let number = Decimal::parse(&text).expect("the field is a number");
        let digits = [number.whole, number.fraction].concat();
        if digits.len() > MAX_DIGITS {
            return Err(field.unexpected(&format!("a number of at most {MAX_DIGITS} digits")));
        }
        let digits = digits.parse().expect("it has only digits");
        let exponent = i128::from(number.exponent) - number.fraction.len() as i128;
        Ok(Self { digits, exponent }.negated_if(number.is_negative))
    }

    fn negated_if(self, condition: bool) -> Self {
        if condition { Self { digits: -self.digits, ..self } } else { self }
    }

    /// Returns `None` if the sum would have too many digits.
    fn plus(self, other: Self) -> Option<Self> {
        if self.digits.is_zero() {
            return Some(other);
        } else if other.digits.is_zero() {
            return Some(self);
        } else if self.exponent > other.exponent {
            return other.plus(self);
        }
        let shift = u32::try_from(other.exponent - self.exponent).ok()?;
        // A decimal digit takes fewer than four bits.
        if shift as usize > MAX_DIGITS || other.digits.bits() > 4 * MAX_DIGITS as u64 {
            return None;
        }
        let digits = self.digits + other.digits * BigInt::from(10).pow(shift);
        Some(Self { digits, exponent: self.exponent })
    }
}

#[derive(Default)]
struct Complex {
    real: Exact,
    imaginary: Exact,
}

impl Complex {
    fn plus(self, other: Self) -> Option<Self> {
        let real = self.real.plus(other.real)?;
        Some(Self { real, imaginary: self.imaginary.plus(other.imaginary)? })
    }

    fn mirrored(self, symmetry: Symmetry) -> Self {
        let real = self.real.negated_if(symmetry == Symmetry::Skew);
        Self { real, imaginary: self.imaginary.negated_if(symmetry != Symmetry::Symmetric) }
    }

    fn is_zero(&self) -> bool {
        self.real.digits.is_zero() && self.imaginary.digits.is_zero()
    }

    fn is_one(&self) -> bool {
        self.real.exponent == 0 && self.real.digits == 1.into() && self.imaginary.digits.is_zero()
    }
}

/// The entries so far.
pub struct Pattern<'a> {
    format: &'a Format,
    options: &'a ReadOptions,
    grid: Grid,
    /// The values other than 0 and 1, by row and column.
    sums: HashMap<(usize, usize), Complex>,
    /// How many entries made a hole, and the line of the first.
    zeros: usize,
    line_of_first_zero: Option<u64>,
}

impl<'a> Pattern<'a> {
    pub fn new(rows: usize, columns: usize, format: &'a Format, options: &'a ReadOptions) -> Self {
        let grid = Grid::new(rows, columns);
        Self { format, options, grid, sums: HashMap::new(), zeros: 0, line_of_first_zero: None }
    }

    pub fn add(&mut self, entry: &Entry<'_>) -> Result<(), BoardError> {
        let &Entry { row, column, .. } = entry;
        let is_usable = if self.format.has_coordinates {
            self.add_to_sum(entry)?
        } else {
            let has_imaginary = entry.imaginary.map_or(Ok(false), |part| self.is_usable(part));
            self.is_usable(entry.real)? | has_imaginary?
        };
        self.set(row, column, is_usable);
        if self.format.symmetry != Symmetry::General {
            self.set(column, row, is_usable);
        }
        Ok(())
    }

    fn set(&mut self, row: usize, column: usize, is_usable: bool) {
        if is_usable {
            self.grid.insert(row, column);
        } else {
            bits::remove(self.grid.row_mut(row), column);
        }
    }

    fn is_usable(&self, part: Field<'_>) -> Result<bool, BoardError> {
        Vocabulary::new(Symbols::Bits, self.options).convert(part, self.options)
    }

    fn value_of(&self, part: Option<Field<'_>>) -> Result<Exact, BoardError> {
        match part {
            Some(part) if self.is_usable(part)? => Exact::of(part),
            _ => Ok(Exact::default()),
        }
    }

    /// Adds an entry to the earlier ones for its cell. Returns whether the cell is now usable.
    fn add_to_sum(&mut self, entry: &Entry<'_>) -> Result<bool, BoardError> {
        let line = entry.real.position.line;
        let real = self.value_of(Some(entry.real))?;
        let mut value = Complex { real, imaginary: self.value_of(entry.imaginary)? };
        let mut cell = (entry.row, entry.column);
        // A symmetric matrix is summed in its lower triangle.
        if self.format.symmetry != Symmetry::General && entry.row < entry.column {
            cell = (entry.column, entry.row);
            value = value.mirrored(self.format.symmetry);
        }

        if self.grid.get(entry.row, entry.column) {
            let one = Complex { real: Exact::one(), imaginary: Exact::default() };
            let Some(sum) = self.sums.remove(&cell).unwrap_or(one).plus(value) else {
                let expected = format!("entries whose sum has at most {MAX_DIGITS} digits");
                return Err(entry.real.unexpected(&expected));
            };
            value = sum;
        }
        if value.is_zero() {
            self.zeros += 1;
            self.line_of_first_zero.get_or_insert(line);
            return Ok(false);
        } else if value.is_one() {
            return Ok(true);
        } else if !self.options.allows_numbers() {
            let found = "a sum of 2, as this entry came before";
            return Err(start_of(line).error("1 or 0", found).hint(Hint::Weights));
        }
        expect_allocation(
            (value.real.digits.bits() + value.imaginary.digits.bits()) as usize / 8
                + size_of::<Complex>(),
        )?;
        self.sums.try_reserve(1).map_err(|_| BoardError::OutOfMemory)?;
        self.sums.insert(cell, value);
        Ok(true)
    }

    pub fn finish(self) -> Reading {
        let mut reading = Reading::new(self.grid);
        // Some programs count every stored entry as part of the pattern, so say that this one does
        // not.
        if let Some(line) = self.line_of_first_zero
            && !self.options.has_usable_words()
        {
            let text = format!("took the entries of 0 for holes ({} in all)", self.zeros);
            reading.add_notice(NoticeKind::Omission, line, text);
        }
        reading
    }
}
