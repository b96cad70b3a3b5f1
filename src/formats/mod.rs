//! A bare board, as people draw it or as programs save a 0/1 matrix.
//!
//! This file hands the text to the reader of its format. A table goes from `lines` through
//! `records` and `sheet` to `layout`, which asks `labels` and then `body`.

mod advice;
#[path = "table/convert.rs"]
mod body;
mod brackets;
#[path = "table/header.rs"]
mod labels;
#[path = "table/locate.rs"]
mod layout;
mod lines;
mod market;
#[path = "table/pairs.rs"]
mod pairs;
mod reading;
#[path = "table/row.rs"]
mod records;
#[path = "table/split.rs"]
mod sheet;
pub mod shown;
pub mod source;
#[path = "cell.rs"]
mod words;

use std::io::Read;

use chess_count_engine::matrix::MAX_SIDE;
use encoding_rs::Encoding;

use crate::error::BoardError;
use lines::{Line, Lines, start_of};
pub use reading::Reading;
use records::{Cutter, MAX_NAMES, Record};
use sheet::{MAX_KEPT, MAX_NOTES, Sheet};
use source::{Source, decoded};
pub use words::Choices;
use words::{CELLS, Pair};

/// Reads the one board in the input.
pub fn read(reader: &mut dyn Read, choices: &Choices) -> Result<Reading, BoardError> {
    let named = |label: &String| {
        let unknown =
            || start_of(1).error("the WHATWG label of an encoding", &shown::excerpt(label));
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)
    };
    let encoding = choices.encoding.as_ref().map(named).transpose()?;
    let mut source = Source::new(decoded(Box::new(reader), encoding));
    source.advice = "; --encoding names another, such as gbk or windows-1252";
    source.is_recoded = encoding.is_some();
    let reading = by_format(Lines { source, may_open_matrix: !choices.pairs }, choices)?;
    if !choices.usable.is_empty() && reading.grid.cell_count() == 0 {
        return Err(start_of(1).error("a cell with the word given with --usable", "none"));
    }
    Ok(reading)
}

fn by_format(mut lines: Lines<'_>, choices: &Choices) -> Result<Reading, BoardError> {
    let mut cutter = Cutter::new(choices);

    // Only words may come before a banner or a bracket.
    let (mut head, mut notes, mut bytes) = (Vec::<Line>::new(), Vec::<Record>::new(), 0);
    while head.len() < 2 * MAX_NOTES
        && bytes < MAX_KEPT / 16
        && let Some(line) = lines.next()?
    {
        if line.opens_matrix || market::is_banner(&line) {
            return matrix(&line, notes, lines, cutter);
        }
        let (record, _) = cutter.cut_alone(&line);
        bytes += line.text.len();
        head.push(line);
        if record.is_surely_row(Pair::Bits) {
            break;
        }
        notes.extend((!record.words.is_empty()).then_some(record));
    }

    let sheet = Sheet::new(head, lines, cutter)?;
    if choices.pairs { pairs::read(sheet, choices) } else { table(sheet, choices) }
}

/// Reads a matrix that says itself where it starts and ends. `notes` came before it.
fn matrix(
    first: &Line,
    mut notes: Vec<Record>,
    mut lines: Lines<'_>,
    mut cutter: Cutter<'_>,
) -> Result<Reading, BoardError> {
    let read = if first.opens_matrix { brackets::read } else { market::read };
    let mut reading = read(first, &mut lines, cutter.choices)?;
    lines.may_open_matrix = true;
    while let Some(line) = lines.next()? {
        let (note, _) = cutter.cut_alone(&line);
        if line.opens_matrix || note.is_surely_row(Pair::Bits) || notes.len() > 2 * MAX_NOTES {
            return Err(line.error("one board in a file", "more after its end"));
        }
        notes.extend((!note.words.is_empty()).then_some(note));
    }
    let numbered = notes.iter().find(|note| brackets::has_numbers(&note.start));
    if let Some(note) = numbered.filter(|_| brackets::is_flat(first, &reading.grid)) {
        return Err(start_of(note.line).error("a flat list alone", brackets::ONE_LIST_A_ROW));
    }
    reading.skip(&notes);
    Ok(reading)
}

fn table(mut sheet: Sheet<'_>, choices: &Choices) -> Result<Reading, BoardError> {
    let (mut records, mut bytes) = (Vec::<Record>::new(), 0);
    while let Some(record) = sheet.next()? {
        bytes += record.kept_bytes();
        if bytes > MAX_KEPT {
            return Err(start_of(record.line).error(CELLS, "over 64 MiB of other text"));
        } else if record.words.len() > MAX_SIDE + MAX_NAMES
            || records.len() == MAX_SIDE + MAX_NOTES + MAX_NAMES
        {
            // What has come may tell the cause better, as for a long list of pairs.
            records.truncate(MAX_SIDE);
            let cause = layout::read(&records, choices).err().filter(|_| records.len() == MAX_SIDE);
            return Err(cause.unwrap_or(BoardError::TooLarge));
        }
        records.push(record);
    }
    layout::read(&records, choices)
}
