//! Collects the pairs of a list, and judges whether its first and last lines are pairs too.

use chess_count_engine::matrix::{Grid, MAX_SIDE};

use super::layout::{COLUMN, Layout, ROW};
use super::names::{Names, is_number};
use crate::error::BoardError;
use crate::formats::cell::Field;
use crate::formats::cells::Cells;
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use crate::formats::table::edges::is_total_label;
use crate::formats::table::row::Row;
use crate::formats::table::split::MAX_TEXT_BYTES;
use crate::formats::weight::Notation;
use crate::formats::word::Word;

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
            let name = &self.names[side].list[cell[side]];
            if name.mentions == 1 {
                self.name_bytes += name.text.len();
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
        [ROW, COLUMN]
            .into_iter()
            .all(|side| self.names[side].is_isolated(&self.layout.name(row, side)))
    }

    /// Whether the line has a number for a name where the others have text, or the other way round.
    fn is_odd_one_out(&self, row: &Row, side: usize) -> bool {
        self.names[side].is_odd_one_out(&self.layout.name(row, side))
    }

    /// Refuses lines such as `Ada,"Mon, Tue"`. A file of such lists names each row once.
    pub fn check_no_lists(&self) -> Result<(), BoardError> {
        self.names[ROW].check_no_lists(false)?;
        self.names[COLUMN].check_no_lists(self.names[ROW].mostly_occur_once())
    }

    /// The numbers of rows and of columns so far.
    pub fn shape(&self) -> [usize; 2] {
        self.names.each_ref().map(|names| names.list.len())
    }

    /// An isolated first line is a header if it has text where the others have numbers or cells. It
    /// is a pair if it has numbers or a cell as they do. Returns `None` if it could be either.
    pub fn is_header(&self, first: &Row) -> Option<bool> {
        let cell = self.layout.cell.map(|index| first.word(index));
        let has_numeric_column = is_number(&self.layout.name(first, COLUMN));
        let is_odd_one_out = self.is_odd_one_out(first, COLUMN);
        // "who,day,free" over "Ada,Mon,1"
        let labels_cells = cell == Some(Word::Text) && !self.options.has_usable_words();
        // "worker,job" over "1,21"
        let labels_numbers = is_odd_one_out && !has_numeric_column;
        // "Ada,Mon,1", or "1,21" over "2,22"
        let is_like_others =
            (cell.is_some_and(Word::is_value) || has_numeric_column) && !is_odd_one_out;
        if !self.is_isolated(first) {
            Some(false)
        } else if labels_cells || labels_numbers {
            Some(true)
        } else {
            is_like_others.then_some(false)
        }
    }

    /// Whether the last line is isolated and unlike the others, as "Total,11" is.
    pub fn may_be_footer(&self, last: &Row, is_set_apart: bool) -> bool {
        let is_unlike = [ROW, COLUMN]
            .into_iter()
            .any(|side| self.names[side].list.len() > 2 && self.is_odd_one_out(last, side))
            || is_total_label(&self.layout.name(last, ROW))
            || is_set_apart && self.layout.cell.is_none_or(|index| !last.word(index).is_value());
        is_unlike && self.is_isolated(last)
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
            |names: Names| Some(names.list.into_iter().skip(first).map(|name| name.text).collect());
        [reading.row_names, reading.column_names] = self.names.map(kept);
        Ok(reading)
    }
}
