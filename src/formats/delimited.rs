//! One row a line, packed or in fields, perhaps with a size line or with names.
//!
//! The first line may be a size, names, a title or a row, and the first field of each row may be
//! a name or a cell. Only the whole table tells, so both wait until it is read.

use std::io::Read;

use super::Reading;
use super::fields::{Delimiter, is_blank, is_gap, is_separator};
use super::lines::{Kind, Line, Lines, start_of};
use super::names::{self, Header};
use super::shown::excerpt;
use super::source::Place;
use super::words::{CELLS, Cells, Packing, Rows, Word, natural};
use crate::error::BoardError;
use chess_count_engine::matrix::MAX_SIDE;

const JUDGE_FORMAT: &str = "for the judge format, run chess-count with no command";

pub struct Row {
    /// The first field, not yet read as cells.
    pub lead: String,
    place: Place,
    /// The cells of the other fields.
    rest: Vec<bool>,
    pub fields: usize,
    pub delimiter: Delimiter,
    /// The blanks before the first field, and how many of them are tabs.
    pub margin: usize,
    indent: usize,
    packed_fields: usize,
}

/// Reads from `first` to the last row. `note` is the line of words before it, and is taken if it
/// holds the names.
pub fn read(
    first: Line,
    note: &mut Option<Line>,
    lines: &mut Lines<impl Read>,
    mut cells: Cells,
) -> Result<Reading, BoardError> {
    let size = size_in(&first);
    let mut rows = further_rows(&first, size, lines, &mut cells)?;
    let mut notices: Vec<(u64, String)> = Vec::new();
    let mut notice = |text: String| notices.push((first.number, text));

    let shape = rows.first().map(|row| (rows.len() as u64, row.length() as u64));
    let is_sized = size.is_some() && size == shape;
    let could_be_row = rows.first().is_some_and(|row| {
        row.fields == Delimiter::of(&first).split(&first).len() && row.fields == row.length()
    });
    // Whether it would read as a row of 1 and 0 above the one that follows.
    let is_ambiguous = is_sized && could_be_row && matches!(Word::of(&rows[0].lead), Word::Bit(_));
    let numbered = rows.first().and_then(|row| Header::of_numbers(&first, row, cells.pattern));
    let (mut header, mut has_size) = (None, false);
    if is_ambiguous && size == Some((1, 1)) {
        notice(
            "warning: read as a 2x1 board, but this may be a size line over a 1x1 board; \
             for that, remove the line"
                .into(),
        );
        rows.insert(0, Row::new(&first, &mut cells)?);
    } else if is_sized {
        has_size = true;
        if could_be_row {
            notice(format!("took {} as the size, and not as a row", excerpt(&first.text)));
        }
    } else if numbered.is_some() {
        header = numbered;
    } else if names::is_title(&first, &rows) {
        notice(format!("skipped {} as a title", excerpt(&first.text)));
    } else if let (Some(size), Some(shape), false) = (size, shape, could_be_row)
        && !first.text.chars().all(|next| "10".contains(next) || is_gap(next))
    {
        let expected = format!("the size of the {}x{} board below", shape.0, shape.1);
        return Err(first.error(&expected, &format!("{}x{}", size.0, size.1)));
    } else {
        rows.insert(0, Row::new(&first, &mut cells)?);
    }

    if header.is_none() && !has_size {
        header = note.as_ref().and_then(|line| Header::of_words(line, &rows[0]));
        note.take_if(|_| header.is_some());
    }
    let has_names = names::has_row_names(header.as_ref(), &rows);
    let row_names = has_names.then(|| rows.iter().map(|row| row.lead.clone()).collect());
    if has_names {
        let text = format!("took the first column, from {}, as names", excerpt(&rows[0].lead));
        notices.push((rows[0].place.line, text));
    }
    check_end(&rows, has_names, lines)?;

    let grid = assemble(&rows, has_names, &mut cells)?.grid();
    if !has_size && grid.rows() != grid.columns() {
        check_spacing(&rows)?;
    }
    let column_names = header.and_then(|header| {
        let (names, notice) = header.into_names(grid.columns(), has_names);
        notices.push(notice);
        names
    });
    Ok(Reading { grid, row_names, column_names, notices })
}

/// The rows and columns that a line of one or two whole numbers would declare.
fn size_in(line: &Line) -> Option<(u64, u64)> {
    // "01" is a row.
    let natural = |text: &str| natural(text).filter(|_| !text.starts_with('0'));
    match &Delimiter::of(line).split(line)[..] {
        [side] => natural(&side.text).map(|side| (side, side)),
        [rows, columns] => natural(&rows.text).zip(natural(&columns.text)),
        _ => None,
    }
}

fn further_rows(
    first: &Line,
    size: Option<(u64, u64)>,
    lines: &mut Lines<impl Read>,
    cells: &mut Cells,
) -> Result<Vec<Row>, BoardError> {
    let mut rows: Vec<Row> = Vec::new();
    while let Some(line) = lines.next()? {
        match line.kind() {
            Kind::Empty => {}
            // The rule below the names of a Markdown table.
            Kind::Decoration if rows.is_empty() && line.text.contains('|') => {}
            Kind::Row if rows.len() == MAX_SIDE => {
                return Err(BoardError::TooLarge);
            }
            Kind::Row => {
                let is_drawn = rows.first().is_some_and(|row| row.lead.starts_with(['#', '.']));
                if size.is_some()
                    && is_drawn
                    && Word::of(line.text.split(' ').next().unwrap_or("")) == Word::Weight
                {
                    return Err(first.error("one board", &format!("cases; {JUDGE_FORMAT}")));
                }
                rows.push(Row::new(&line, cells)?);
            }
            _ => {
                lines.put_back(line);
                break;
            }
        }
    }
    Ok(rows)
}

impl Row {
    fn new(line: &Line, cells: &mut Cells) -> Result<Self, BoardError> {
        let delimiter = Delimiter::of(line);
        let fields = delimiter.split(line);
        let margin = &line.text[..line.text.len() - line.text.trim_start_matches(is_blank).len()];
        let mut row = Self {
            lead: fields[0].text.to_string(),
            place: fields[0].place,
            rest: Vec::new(),
            fields: fields.len(),
            delimiter,
            margin: margin.len(),
            indent: margin.matches('\t').count(),
            packed_fields: usize::from(Word::of(&fields[0].text) == Word::Marks),
        };
        for field in &fields[1..] {
            let before = row.rest.len();
            cells.push(&field.text, field.place, row.packing(), &mut row.rest)?;
            row.packed_fields += usize::from(row.rest.len() > before + 1);
        }
        if row.rest.len().max(row.lead.chars().count()) > MAX_SIDE {
            return Err(BoardError::TooLarge);
        }
        Ok(row)
    }

    pub fn line(&self) -> u64 {
        self.place.line
    }

    fn packing(&self) -> Packing {
        match (self.fields, self.delimiter) {
            (1, _) => Packing::Any,
            (_, Delimiter::Blanks) => Packing::Marks,
            _ => Packing::None,
        }
    }

    /// How many cells it has.
    fn length(&self) -> usize {
        let lead = match (Word::of(&self.lead), self.fields) {
            (Word::Marks, _) | (Word::Digits | Word::Text, 1) => self.lead.chars().count(),
            _ => 1,
        };
        lead + self.rest.len()
    }
}

fn assemble(rows: &[Row], has_names: bool, cells: &mut Cells) -> Result<Rows, BoardError> {
    if let [only @ Row { packed_fields: 2.., .. }] = rows {
        let found = "several on one line; put each row on a line of its own";
        return Err(only.place.error("one row a line", found));
    }
    let mut assembled = Rows::default();
    for row in rows {
        // A spreadsheet saves an empty first cell as a tab, which would shift the cells after it.
        let lead = if row.indent == rows[0].indent { row.lead.as_str() } else { "" };
        let mut whole: Vec<bool> = Vec::new();
        if !has_names {
            cells.push(lead, row.place, row.packing(), &mut whole)?;
        }
        whole.extend(&row.rest);
        assembled.push(whole, start_of(row.line()))?;
    }
    Ok(assembled)
}

/// Double spacing is harmless, but a lone gap may part two boards.
fn check_spacing(rows: &[Row]) -> Result<(), BoardError> {
    let gaps: Vec<u64> = rows.windows(2).map(|pair| pair[1].line() - pair[0].line()).collect();
    let least = gaps.iter().min();
    match gaps.iter().position(|gap| Some(gap) != least) {
        None => Ok(()),
        Some(before) => Err(start_of(rows[before + 1].line()).error(
            "one board in a file",
            "rows parted by an empty line; remove it, or split the file",
        )),
    }
}

/// Refuses a line of words that has the look of one more row, such as "Bob,yes,no".
fn check_end(
    rows: &[Row],
    has_names: bool,
    lines: &mut Lines<impl Read>,
) -> Result<(), BoardError> {
    let (Some(last), Some(line)) = (rows.last(), lines.next()?) else { return Ok(()) };
    let has_fields = last.delimiter != Delimiter::Blanks
        && (last.delimiter.split(&line).len() == last.fields
            || has_names && line.text.ends_with(is_separator));
    if line.kind() == Kind::Note && line.number == last.line() + 1 && has_fields {
        return Err(line.error(CELLS, &excerpt(&line.text)));
    }
    lines.put_back(line);
    Ok(())
}
