//! Reads a list of pairs. Each line has a row's name, a column's name and perhaps a cell:
//!
//! ```text
//! Ada,Mon        Ada,Mon,1        Ada,Mon,am,yes
//! ```
//!
//! The list can be far longer than a table, so only its first lines are kept, to work out the
//! layout.

use std::collections::HashMap;
use std::ops::Range;

use chess_count_engine::matrix::{Grid, MAX_SIDE};

use super::block::join;
use super::locate::count_within;
use super::name::describe_shape;
use super::range::CellRange;
use super::row::Row;
use super::split::Splitter;
use super::{MAX_OTHER_LINES, MAX_TEXT_BYTES};
use crate::error::BoardError;
use crate::formats::cell::{Field, Word};
use crate::formats::cells::Cells;
use crate::formats::lines::start_of;
use crate::formats::options::{ReadOptions, inapplicable};
use crate::formats::reading::{Reading, describe_skipped};
use crate::formats::shown::{could_be_either, excerpt};
use crate::hint::Hint;

pub fn read(
    mut splitter: Splitter<'_>,
    range: Option<CellRange>,
    options: &ReadOptions,
) -> Result<Reading, BoardError> {
    let is_told = range.is_some() || options.header_rows.is_some();
    let (mut skipped, head) = read_head(&mut splitter, range, options)?;
    let layout = Layout::of(&head, range, options)?;
    let mut list = List::new(&layout, options)?;

    // The first and the last line may not be pairs. That is judged once all the names are known.
    let mut rows =
        head.into_iter().map(Ok).chain(std::iter::from_fn(|| splitter.next().transpose()));
    let first = rows.next().expect("the head has a line")?;
    layout.check_fields(&first).map_err(|error| error.hint(Hint::HeaderRows))?;
    list.add_names(&first)?;
    let (mut last, mut has_footer): (Option<Row>, bool) = (None, false);
    for row in rows {
        let row = row?;
        if range.is_some_and(|range| row.number > range.bottom) {
            skipped.push(row);
            break;
        }
        let is_footer = range.is_none() && row.width() == 1 && (row.gap > 0 || has_footer);
        if (row.is_rule() || is_footer) && skipped.len() < 2 * MAX_OTHER_LINES {
            has_footer |= is_footer;
            skipped.push(row);
        } else if has_footer {
            return Err(start_of(row.line)
                .error("no more pairs after a footer", &excerpt(&row.start))
                .hint(Hint::Range));
        } else {
            list.add(&row)?;
            last = Some(row);
        }
    }
    range.map_or(Ok(()), |range| range.check_fits(splitter.rows_seen, usize::MAX))?;
    if let Some(last) = last.filter(|_| range.is_none()) {
        list.check_last(&last)?;
    }

    let (line, is_header) = (first.line, !is_told && list.is_header(&first)?);
    if is_header {
        skipped.insert(skipped.partition_point(|row| row.line < line), first);
    } else {
        list.set_cell(&first, [0, 0])?;
    }
    let mut reading = list.finish(is_header)?;
    let summary = format!("read pairs: {}", describe_shape(&reading));
    let remarks = describe_skipped(&skipped).map_or(String::new(), |remark| format!("; {remark}"));
    reading.notices.push((line, summary + &remarks));
    Ok(reading)
}

/// Returns the titles above the list, and its first lines.
fn read_head(
    splitter: &mut Splitter<'_>,
    range: Option<CellRange>,
    options: &ReadOptions,
) -> Result<(Vec<Row>, Vec<Row>), BoardError> {
    let (mut titles, mut head, mut bytes) = (Vec::<Row>::new(), Vec::<Row>::new(), 0);
    while head.len() < 2 * MAX_OTHER_LINES
        && bytes < MAX_TEXT_BYTES / 16
        && let Some(row) = splitter.next()?
    {
        if range.is_some_and(|range| row.number < range.top) {
            titles.truncate(MAX_OTHER_LINES);
            titles.push(row);
        } else {
            bytes += row.text_bytes() + row.width();
            head.push(row);
        }
    }
    let labels = count_within(&head, options.header_rows.unwrap_or(0));
    let is_title =
        |row: &&Row| range.is_none() && (row.width() == 1 || row.is_comment() || row.is_rule());
    let count = labels + head[labels..].iter().take_while(is_title).count();
    titles.extend(head.drain(..count));
    if head.first().is_none_or(|first| range.is_some_and(|range| first.number > range.bottom)) {
        return Err(start_of(1).error("pairs of names", "none"));
    }
    Ok((titles, head))
}

/// Which fields of a line mean what.
struct Layout {
    /// The fields that name the row, and those that name the column.
    names: [Range<usize>; 2],
    cell: Option<usize>,
    /// Whether fields to the right of these are ignored, because they are outside the range.
    is_range: bool,
}

impl Layout {
    fn of(
        head: &[Row],
        range: Option<CellRange>,
        options: &ReadOptions,
    ) -> Result<Self, BoardError> {
        let is_inside =
            |row: &&Row| !row.is_rule() && range.is_none_or(|range| row.number <= range.bottom);
        let rows: Vec<&Row> = head.iter().filter(is_inside).collect();
        let left = (0..head[0].width())
            .find(|&index| rows.iter().any(|row| row.word(index) != Word::Empty));
        // The first line may be a title, so it decides the width only if it is not the odd one out.
        let widest_of_rest =
            rows.iter().skip(1).map(|row| row.length.min(head[0].width()).max(row.width())).max();
        let fields = match range {
            Some(range) => range.left..range.right + 1,
            None => {
                left.unwrap_or(0)
                    ..widest_of_rest.filter(|&width| width > 1).unwrap_or(head[0].width())
            }
        };
        let (row_fields, last) = (options.name_columns.unwrap_or(1), fields.end - 1);
        if row_fields == 0 || fields.len() <= row_fields {
            let expected = "a row's name and then a column's name";
            return Err(start_of(head[0].line).error(expected, &excerpt(&head[0].start)));
        }

        let has_spare_field = fields.len() > row_fields + 1;
        let has_values =
            options.has_usable_words() || rows.iter().any(|row| row.word(last).is_value());
        if options.has_usable_words() && !has_spare_field {
            return Err(inapplicable("usable", start_of(head[0].line), "pairs that have no cell"));
        } else if has_spare_field && !has_values && options.name_columns.is_none() {
            check_last_field_is_a_name(&rows, fields.clone())?;
        }
        let cell = (has_spare_field && has_values).then_some(last);
        let middle = fields.start + row_fields;
        Ok(Self {
            names: [fields.start..middle, middle..cell.unwrap_or(fields.end)],
            cell,
            is_range: range.is_some(),
        })
    }

    fn check_fields(&self, row: &Row) -> Result<(), BoardError> {
        let end = self.cell.map_or(self.names[1].end, |cell| cell + 1);
        let has_name =
            |fields: &Range<usize>| fields.clone().any(|index| row.word(index) != Word::Empty);
        if self.names.iter().all(has_name) && (self.is_range || row.width() <= end) {
            return Ok(());
        }
        let expected = format!("{} fields, like the other lines", end - self.names[0].start);
        Err(start_of(row.line).error(&expected, &excerpt(&row.start)).hint(Hint::Range))
    }

    fn name(&self, row: &Row, side: usize) -> String {
        join(self.names[side].clone().map(|index| row.text(index)))
    }
}

/// In "Ada,Mon,am" the last word could also be a cell, as in "Ada,Mon,free". It is certainly part
/// of a name only if two lines differ in nothing else.
fn check_last_field_is_a_name(rows: &[&Row], fields: Range<usize>) -> Result<(), BoardError> {
    let (last, mut seen) = (fields.end - 1, HashMap::<Vec<&str>, &str>::new());
    for row in rows {
        let others = (fields.start..last).map(|index| row.text(index)).collect();
        if *seen.entry(others).or_insert(row.text(last)) != row.text(last) {
            return Ok(());
        }
    }
    let row = rows[rows.len().min(2) - 1];
    let found = could_be_either(row.text(last));
    Err(row
        .position(last)
        .error("a cell or part of a name", &found)
        .hint(Hint::Usable)
        .hint(Hint::NameColumns))
}

/// The names of the rows, or of the columns, in order of first mention.
#[derive(Default)]
struct Names {
    indices: HashMap<String, usize>,
    /// Each name, and how many lines mention it.
    list: Vec<(String, u64)>,
    /// How many of the names are numbers.
    numbers: usize,
}

impl Names {
    fn mention(&mut self, name: String) -> usize {
        let index = self.indices.get(&name).copied().unwrap_or(self.list.len());
        if index == self.list.len() {
            self.numbers += usize::from(is_number(&name));
            self.indices.insert(name.clone(), index);
            self.list.push((name, 0));
        }
        self.list[index].1 += 1;
        index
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
struct List<'a> {
    layout: &'a Layout,
    options: &'a ReadOptions,
    names: [Names; 2],
    name_bytes: usize,
    /// The usable cells, and all the cells that a line has given. Both have room for a header's
    /// names.
    cells: Cells<'a>,
    given: Grid,
}

impl<'a> List<'a> {
    fn new(layout: &'a Layout, options: &'a ReadOptions) -> Result<Self, BoardError> {
        let (cells, given) = (
            Cells::new(MAX_SIDE + 1, MAX_SIDE + 1, None, options)?,
            Grid::new(MAX_SIDE + 1, MAX_SIDE + 1),
        );
        Ok(Self { layout, options, names: Default::default(), name_bytes: 0, cells, given })
    }

    fn add(&mut self, row: &Row) -> Result<(), BoardError> {
        self.layout.check_fields(row)?;
        let cell = self.add_names(row)?;
        self.set_cell(row, cell)
    }

    /// Returns the indices of the line's row and column.
    fn add_names(&mut self, row: &Row) -> Result<[usize; 2], BoardError> {
        let cell = [0, 1].map(|side| {
            let index = self.names[side].mention(self.layout.name(row, side));
            let (name, mentions) = &self.names[side].list[index];
            self.name_bytes += if *mentions == 1 { name.len() } else { 0 };
            index
        });
        if cell[0].max(cell[1]) > MAX_SIDE || self.name_bytes > MAX_TEXT_BYTES {
            return Err(BoardError::TooLarge);
        }
        Ok(cell)
    }

    fn set_cell(&mut self, line: &Row, [row, column]: [usize; 2]) -> Result<(), BoardError> {
        let implied = self.layout.cell.is_none().then(|| Field::new("1", 1, self.options));
        let field = implied.as_ref().unwrap_or_else(|| line.field(self.layout.cell.unwrap_or(0)));
        let (was_given, was_usable) =
            (self.given.get(row, column), self.cells.grid.get(row, column));
        let usable = self.cells.put((row, column), field, line.line)?;
        self.given.insert(row, column);
        let found = match was_given {
            true if self.options.weights => "a second, which may replace the first or add to it",
            true if usable != was_usable => "a second that differs",
            _ => return Ok(()),
        };
        Err(start_of(line.line).error("one cell for each pair", found))
    }

    /// Whether no other line mentions either of this line's names, although there are other lines.
    fn is_isolated(&self, row: &Row) -> bool {
        (0..2).all(|side| {
            let names = &self.names[side];
            names.list.len() > 1 && names.list[names.indices[&self.layout.name(row, side)]].1 == 1
        })
    }

    /// Whether the line has a number for a name where the others have text, or the other way round.
    fn is_odd_one_out(&self, row: &Row, side: usize) -> bool {
        self.names[side].is_odd_one_out(&self.layout.name(row, side))
    }

    /// An isolated first line is a header if it has text where the others have numbers or cells. It
    /// is a pair if it has numbers or a cell as they do. Otherwise it could be either.
    fn is_header(&self, first: &Row) -> Result<bool, BoardError> {
        let cell = self.layout.cell.map(|index| first.word(index));
        let has_numeric_column = is_number(&self.layout.name(first, 1));
        if !self.is_isolated(first) {
            Ok(false)
        } else if cell == Some(Word::Text) && !self.options.has_usable_words()
            || self.is_odd_one_out(first, 1) && !has_numeric_column
        {
            Ok(true)
        } else if (cell.is_some_and(Word::is_value) || has_numeric_column)
            && !self.is_odd_one_out(first, 1)
        {
            Ok(false)
        } else {
            let found = format!("{}, whose names appear on no other line", excerpt(&first.start));
            Err(start_of(first.line)
                .error("a header or a pair", &found)
                .hint(Hint::HeaderRows)
                .hint(Hint::Range))
        }
    }

    /// Refuses an isolated last line that is unlike the others, such as "Total,11".
    fn check_last(&self, last: &Row) -> Result<(), BoardError> {
        let is_unlike = (0..2)
            .any(|side| self.names[side].list.len() > 2 && self.is_odd_one_out(last, side))
            || super::check::is_total_label(&self.layout.name(last, 0))
            || last.gap > 0 && self.layout.cell.is_none_or(|index| !last.word(index).is_value());
        if is_unlike && self.is_isolated(last) {
            let found = format!("{}, whose names appear on no other line", excerpt(&last.start));
            return Err(start_of(last.line).error("a pair or a footer", &found).hint(Hint::Range));
        }
        Ok(())
    }

    /// A header's names are the first row and column, which are dropped.
    fn finish(self, has_header: bool) -> Result<Reading, BoardError> {
        let first = usize::from(has_header);
        let [rows, columns] =
            self.names.each_ref().map(|names| (first..names.list.len()).collect::<Vec<usize>>());
        if rows.len().max(columns.len()) > MAX_SIDE {
            return Err(BoardError::TooLarge);
        }
        let mut reading = self.cells.select(&rows, &columns)?;
        let kept =
            |names: Names| Some(names.list.into_iter().skip(first).map(|(name, _)| name).collect());
        [reading.row_names, reading.column_names] = self.names.map(kept);
        Ok(reading)
    }
}
