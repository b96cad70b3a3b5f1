//! A list of pairs: each line has a row's name, a column's name and perhaps a cell.

use std::collections::HashMap;

use chess_count_engine::matrix::{Grid, MAX_SIDE};

use super::lines::start_of;
use super::reading::Reading;
use super::records::Record;
use super::sheet::{MAX_KEPT, MAX_NOTES, Sheet};
use super::shown::excerpt;
use super::words::{Choices, Pair, Word};
use crate::error::BoardError;

/// The names of the rows, or of the columns, in order of first mention.
#[derive(Default)]
struct Names {
    places: HashMap<String, usize>,
    /// Each with how often it is mentioned.
    list: Vec<(String, u64)>,
}

impl Names {
    fn place(&mut self, name: &str) -> usize {
        let place = *self.places.entry(name.into()).or_insert(self.list.len());
        if place == self.list.len() {
            self.list.push((name.into(), 0));
        }
        self.list[place].1 += 1;
        place
    }
}

pub fn read(mut sheet: Sheet<'_>, choices: &Choices) -> Result<Reading, BoardError> {
    let (mut skipped, mut labels) = (Vec::<Record>::new(), choices.header_rows.unwrap_or(0));
    // The first line may turn out to be a header, so there is room for its names too.
    let (mut usable, mut given) =
        (Grid::new(MAX_SIDE + 1, MAX_SIDE + 1), Grid::new(MAX_SIDE + 1, MAX_SIDE + 1));
    let (mut names, mut pair): ([Names; 2], Option<Pair>) = Default::default();
    let (mut first, mut are_numbered, mut bytes): (Option<Record>, bool, usize) = (None, true, 0);
    while let Some(record) = sheet.next()? {
        let is_label = labels > record.gap as usize;
        labels = labels.saturating_sub(record.gap as usize + usize::from(!record.is_decoration));
        let is_title = first.is_none() && (record.words.len() == 1 || record.is_comment());
        if (is_label || is_title || record.is_rule()) && skipped.len() < MAX_NOTES {
            skipped.push(record);
            continue;
        }
        let fields = first.as_ref().unwrap_or(&record).words.len();
        if !(2..=fields.min(3)).contains(&record.words.len())
            || record.words[..2].contains(&Word::Empty)
        {
            let expected = "two names, and a cell if the first line has a third field";
            return Err(start_of(record.line).error(expected, &excerpt(&record.start)));
        }
        let [row, column] = [0, 1].map(|side| names[side].place(record.text(side)));
        bytes += if names[0].list[row].1.min(names[1].list[column].1) == 1 {
            record.kept_bytes()
        } else {
            0
        };
        if row.max(column) > MAX_SIDE || bytes > MAX_KEPT {
            return Err(BoardError::TooLarge);
        }
        let cell = match choices.next_cell(record.text(2), record.place(2), &mut pair) {
            _ if fields == 2 => true,
            Err(_) if first.is_none() => false,
            cell => cell?,
        };
        if given.get(row, column) && usable.get(row, column) != cell {
            return Err(
                start_of(record.line).error("one cell for each pair", "a second that differs")
            );
        }
        given.insert(row, column);
        if cell {
            usable.insert(row, column);
        }
        are_numbered &= first.is_none() || record.words[1].is_value();
        first.get_or_insert(record);
    }

    let Some(first) = first else { return Err(start_of(1).error("pairs of names", "none")) };
    let is_apart = names.iter().all(|names| names.list[0].1 == 1 && names.list.len() > 1);
    let has_label = first.word(2) == Word::Text && choices.usable.is_empty()
        || are_numbered && first.word(1) == Word::Text;
    let is_header = is_apart && has_label && choices.header_rows.is_none();
    if is_apart
        && !is_header
        && choices.header_rows.is_none()
        && !first.word(2).is_value()
        && !first.word(1).is_value()
    {
        let found = format!(
            "{}, whose names come only once; say --header-rows {} if it is a header, or else one less",
            excerpt(&first.start),
            first.line
        );
        return Err(start_of(first.line).error("a header or a pair", &found));
    } else if !is_header && first.words.len() == 3 {
        choices.next_cell(first.text(2), first.place(2), &mut pair)?;
    }
    let [rows, columns] = names
        .each_ref()
        .map(|names| (usize::from(is_header)..names.list.len()).collect::<Vec<usize>>());
    if rows.len().max(columns.len()) > MAX_SIDE {
        return Err(BoardError::TooLarge);
    }
    let mut reading = Reading::new(usable.select(&rows, &columns));
    let kept =
        |names: Names| names.list.into_iter().skip(is_header.into()).map(|name| name.0).collect();
    [reading.row_names, reading.column_names] = names.map(kept).map(Some);
    skipped.extend(is_header.then_some(first));
    reading.skip(&skipped);
    Ok(reading)
}
