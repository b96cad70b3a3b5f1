//! Collects the pairs of a list, and judges whether its first and last lines are pairs too.

use std::collections::HashMap;

use chess_count_engine::matrix::{Grid, MAX_SIDE};

use super::layout::{COLUMN, Layout, ROW};
use crate::error::BoardError;
use crate::formats::cell::Field;
use crate::formats::cells::Cells;
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use crate::formats::shown::excerpt;
use crate::formats::table::edges::is_total_label;
use crate::formats::table::row::Row;
use crate::formats::table::split::MAX_TEXT_BYTES;
use crate::formats::weight::Notation;
use crate::formats::word::Word;
use crate::hint::Hint;

/// The names of the rows, or of the columns, in order of first mention.
#[derive(Default)]
struct Names {
    /// The index of each name, by its lower-case form.
    indices: HashMap<String, usize>,
    /// Each name, and how many lines mention it.
    list: Vec<(String, u64)>,
    /// How many of the names are numbers.
    numbers: usize,
}

impl Names {
    /// Returns the name's index. A name that differs from an earlier one only in letter case may or
    /// may not mean the same, so that is an error.
    fn mention(&mut self, name: String, line: &Row) -> Result<usize, BoardError> {
        let index = *self.indices.entry(name.to_lowercase()).or_insert(self.list.len());
        if index == self.list.len() {
            self.numbers += usize::from(is_number(&name));
            self.list.push((name, 0));
        } else if name != self.list[index].0 {
            let earlier = excerpt(&self.list[index].0);
            let found = format!("{}, which differs from {earlier} only in case", excerpt(&name));
            return Err(line.position().error("one spelling for each name", &found));
        }
        self.list[index].1 += 1;
        Ok(index)
    }

    /// Whether this name is the only number among several names, or the only one that is not.
    fn is_odd_one_out(&self, name: &str) -> bool {
        let alike = if is_number(name) { self.numbers } else { self.list.len() - self.numbers };
        alike == 1 && self.list.len() > 1
    }
}

fn is_number(name: &str) -> bool {
    Word::of_number(name).is_some()
}

/// The pairs so far.
pub struct List<'a> {
    layout: &'a Layout,
    options: &'a ReadOptions,
    names: [Names; 2],
    name_bytes: usize,
    /// The usable cells, and all the cells that a line has given. Both have room for a header's
    /// names.
    pub cells: Cells<'a>,
    given: Grid,
}

impl<'a> List<'a> {
    pub fn new(layout: &'a Layout, options: &'a ReadOptions) -> Result<Self, BoardError> {
        let cells = Cells::new(MAX_SIDE + 1, MAX_SIDE + 1, Notation::Sheet, options)?;
        let given = Grid::new(MAX_SIDE + 1, MAX_SIDE + 1);
        Ok(Self { layout, options, names: Default::default(), name_bytes: 0, cells, given })
    }

    pub fn add(&mut self, row: &Row) -> Result<(), BoardError> {
        self.layout.check_fields(row)?;
        let cell = self.add_names(row)?;
        self.set_cell(row, cell)
    }

    /// Returns the indices of the line's row and column.
    pub fn add_names(&mut self, row: &Row) -> Result<[usize; 2], BoardError> {
        let mut cell = [0; 2];
        for side in [ROW, COLUMN] {
            cell[side] = self.names[side].mention(self.layout.name(row, side), row)?;
            if let (name, 1) = &self.names[side].list[cell[side]] {
                self.name_bytes += name.len();
            }
        }
        if cell[ROW].max(cell[COLUMN]) > MAX_SIDE || self.name_bytes > MAX_TEXT_BYTES {
            return Err(BoardError::TooLarge);
        }
        Ok(cell)
    }

    pub fn set_cell(&mut self, line: &Row, [row, column]: [usize; 2]) -> Result<(), BoardError> {
        let field = match self.layout.cell {
            Some(index) => line.field(index),
            None => Field::new("1", line.position(), self.options),
        };
        let was_given = self.given.get(row, column);
        let was_usable = self.cells.grid.get(row, column);
        let usable = self.cells.put(row, column, field)?;
        self.given.insert(row, column);
        let found = match was_given {
            true if self.options.has_weights() => {
                "a second, which may replace the first or add to it"
            }
            true if usable != was_usable => "a second that differs",
            _ => return Ok(()),
        };
        Err(line.position().error("one cell for each pair", found))
    }

    /// Whether no other line mentions either of this line's names, although there are other lines.
    fn is_isolated(&self, row: &Row) -> bool {
        [ROW, COLUMN].into_iter().all(|side| {
            let names = &self.names[side];
            let index = names.indices[&self.layout.name(row, side).to_lowercase()];
            names.list.len() > 1 && names.list[index].1 == 1
        })
    }

    /// Whether the line has a number for a name where the others have text, or the other way round.
    fn is_odd_one_out(&self, row: &Row, side: usize) -> bool {
        self.names[side].is_odd_one_out(&self.layout.name(row, side))
    }

    /// An isolated first line is a header if it has text where the others have numbers or cells. It
    /// is a pair if it has numbers or a cell as they do. Otherwise it could be either.
    pub fn is_header(&self, first: &Row) -> Result<bool, BoardError> {
        let cell = self.layout.cell.map(|index| first.word(index));
        let has_numeric_column = is_number(&self.layout.name(first, COLUMN));
        if !self.is_isolated(first) {
            Ok(false)
        } else if cell == Some(Word::Text) && !self.options.has_usable_words()
            || self.is_odd_one_out(first, COLUMN) && !has_numeric_column
        {
            Ok(true)
        } else if (cell.is_some_and(Word::is_value) || has_numeric_column)
            && !self.is_odd_one_out(first, COLUMN)
        {
            Ok(false)
        } else {
            let found = format!("{}, whose names appear on no other line", excerpt(&first.start));
            Err(first
                .position()
                .error("a header or a pair", &found)
                .hint(Hint::HeaderRows)
                .hint(Hint::Range))
        }
    }

    /// Refuses an isolated last line that is unlike the others, such as "Total,11".
    pub fn check_last(&self, last: &Row, is_set_apart: bool) -> Result<(), BoardError> {
        let is_unlike = [ROW, COLUMN]
            .into_iter()
            .any(|side| self.names[side].list.len() > 2 && self.is_odd_one_out(last, side))
            || is_total_label(&self.layout.name(last, ROW))
            || is_set_apart && self.layout.cell.is_none_or(|index| !last.word(index).is_value());
        if is_unlike && self.is_isolated(last) {
            let found = format!("{}, whose names appear on no other line", excerpt(&last.start));
            return Err(last.position().error("a pair or a footer", &found).hint(Hint::Range));
        }
        Ok(())
    }

    /// A header's names are the first row and column, which are dropped.
    pub fn finish(mut self, has_header: bool) -> Result<Reading, BoardError> {
        let first = usize::from(has_header);
        let [rows, columns] =
            self.names.each_ref().map(|names| (first..names.list.len()).collect::<Vec<usize>>());
        if rows.len().max(columns.len()) > MAX_SIDE {
            return Err(BoardError::TooLarge);
        }
        self.cells.keep(&rows, &columns)?;
        let mut reading = self.cells.finish()?;
        let kept =
            |names: Names| Some(names.list.into_iter().skip(first).map(|(name, _)| name).collect());
        [reading.row_names, reading.column_names] = self.names.map(kept);
        Ok(reading)
    }
}
