//! Turns the rows of a table into a board with its names.

use chess_count_engine::matrix::{Grid, MAX_SIDE};

use super::advice::{self, PAIRS};
use super::labels::{Body, Header};
use super::lines::start_of;
use super::reading::Reading;
use super::records::Record;
use super::shown::excerpt;
use super::words::{CELLS, Word};
use crate::error::BoardError;

/// `labels` has all the lines of the header.
pub fn read(
    body: &Body<'_>,
    header: Option<Header<'_>>,
    labels: &[Header<'_>],
) -> Result<Reading, BoardError> {
    let (names, columns) = body.columns.split_at(body.names(header));
    check_shape(body, header, names, columns)?;
    let mut reading = Reading::new(grid(body, header, columns)?);

    let first = body.rows[0];
    if let Some(&column) = names.first() {
        let name = |row: &&Record| joined(names.iter().map(|&column| row.text(column)));
        reading.row_names = Some(body.rows.iter().map(name).collect());
        let what =
            if names.len() == 1 { "column".into() } else { format!("{} columns", names.len()) };
        reading.notice(
            first.line,
            format!("took the first {what}, from {}, as names", excerpt(first.text(column))),
        );
    }
    let is_full = |line: &&Header<'_>| columns.iter().all(|&column| !line.label(column).is_empty());
    let lowest = labels.iter().rfind(is_full).filter(|_| body.choices.header_rows.is_none());
    let lines = lowest.map_or(labels, std::slice::from_ref);
    let name = |&column: &usize| joined(lines.iter().map(|line| line.label(column)));
    reading.column_names = (!lines.is_empty()).then(|| columns.iter().map(name).collect());
    for Header { record, .. } in labels {
        reading
            .notice(record.line, format!("took {} as the columns' names", excerpt(&record.start)));
    }
    if let Some(pair) = body.columns.windows(2).find(|pair| pair[1] > pair[0] + 1) {
        reading.notice(
            first.line,
            format!("dropped the empty column {}, and any like it", pair[0] + 2),
        );
    }
    Ok(reading)
}

fn joined<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    texts.filter(|text| !text.is_empty()).collect::<Vec<&str>>().join(" ")
}

/// Refuses a table that may be something else than these names beside these columns.
fn check_shape(
    body: &Body<'_>,
    header: Option<Header<'_>>,
    names: &[usize],
    columns: &[usize],
) -> Result<(), BoardError> {
    let (first, is_told) = (body.rows[0], body.choices.name_columns.is_some());
    let is_stray = |row: &&&Record| row.length != first.length && row.count(Word::is_value) == 0;
    let is_alone = body.rows.len() == 1;
    if let Some(stray) = body
        .rows
        .iter()
        .find(is_stray)
        .filter(|_| header.is_some() && body.choices.usable.is_empty())
    {
        Err(start_of(stray.line).error("only rows below a header", &excerpt(&stray.start)))
    } else if body.rows.len().max(columns.len()) > MAX_SIDE {
        Err(BoardError::TooLarge)
    } else if names.len() == 2 && columns.len() <= 1 && !is_told {
        Err(first.place(0).error("a table", &format!("a list of pairs; {PAIRS}")))
    } else if columns.is_empty() {
        Err(first.place(0).error(CELLS, "only names"))
    } else if is_alone
        && header.is_none()
        && (first.packed_fields > 1 || first.text(columns[0]).contains(','))
    {
        Err(first.place(0).error("one row a line", "what may be several on one"))
    } else if header.is_some_and(|header| body.is_in_doubt(header)) {
        let found = "different whole numbers; --name-columns 1 takes them as names, and 0 as cells";
        Err(first.place(body.columns[0]).error("cells or names", found))
    } else {
        Ok(())
    }
}

fn grid(
    body: &Body<'_>,
    header: Option<Header<'_>>,
    columns: &[usize],
) -> Result<Grid, BoardError> {
    let mut grid = Grid::new(body.rows.len(), columns.len());
    let width = body.rows[0].length.min(columns[columns.len() - 1] + 1);
    for (index, row) in body.rows.iter().enumerate() {
        for (bit, &column) in
            columns.iter().enumerate().take_while(|(_, column)| **column < row.length)
        {
            let word = row.word(column);
            let Some(usable) = body.choices.cell(word, body.pair) else {
                let advice = advice::on_word(body, header, row, word);
                return Err(word.error(row.text(column), row.place(column), &advice));
            };
            grid.row_mut(index)[bit / 64] |= u64::from(usable) << (bit % 64);
        }
        if row.length < width || row.words.len() > width {
            return Err(start_of(row.line).ragged(width, row.length));
        }
    }
    Ok(grid)
}

/// Even spacing is harmless, but a lone empty line may part two boards unless `is_one`.
pub fn check_gaps(body: &Body<'_>, reading: &mut Reading, is_one: bool) -> Result<(), BoardError> {
    let later = &body.rows[1..];
    let is_one = is_one || reading.grid.rows() == reading.grid.columns();
    let spacing = later.iter().map(|row| row.gap).min();
    if let Some(row) =
        later.iter().find(|row| Some(row.gap) > spacing && !row.follows_empty_row && !is_one)
    {
        let found = "rows parted by an empty line; remove it, or split the file";
        return Err(start_of(row.line).error("one board in a file", found));
    }
    if let Some(row) = later.iter().find(|row| row.gap > 0) {
        reading.notice(row.line - 1, "dropped this empty row, and any like it".into());
    }
    Ok(())
}
