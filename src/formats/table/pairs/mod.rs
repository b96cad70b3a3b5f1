//! Reads a list of pairs. Each line has a row's name, a column's name and perhaps a cell:
//!
//! ```text
//! Ada,Mon        Ada,Mon,1        Ada,Mon,am,yes
//! ```
//!
//! The list can be far longer than a table, so only its first lines are kept, to work out the
//! layout.

mod layout;
mod list;

use super::row::{Kind, Row, count_within};
use super::split::{MAX_TEXT_BYTES, Splitter};
use crate::error::BoardError;
use crate::formats::cell_range::CellRange;
use crate::formats::lines::{MAX_OTHER_LINES, start_of};
use crate::formats::options::ReadOptions;
use crate::formats::reading::{Reading, describe_skipped};
use crate::hint::Hint;
use layout::Layout;
use list::List;

pub fn read(
    mut splitter: Splitter<'_>,
    range: Option<CellRange>,
    options: &ReadOptions,
) -> Result<Reading, BoardError> {
    let (mut skipped, mut head) = read_head(&mut splitter, range, options)?;
    let layout = Layout::of(&head, range, options)?;
    let mut list = List::new(&layout, options)?;

    // The first line may be a header. That is judged once all the names are known.
    let first = head.remove(0);
    layout.check_fields(&first).map_err(|error| error.hint(Hint::HeaderRows))?;
    list.add_names(&first)?;
    let mut rest =
        head.into_iter().map(Ok).chain(std::iter::from_fn(|| splitter.next().transpose()));
    let footers = match range {
        Some(range) => add_up_to(range.bottom, &mut rest, &mut list)?,
        None => add_up_to_footers(&first, &mut rest, &mut list)?,
    };
    if let Some(range) = range {
        range.check_fits(splitter.rows_seen, usize::MAX)?;
    }

    let line = first.line;
    let is_header = range.is_none() && options.header_rows.is_none() && list.is_header(&first)?;
    if is_header {
        skipped.push(first);
    } else {
        list.set_cell(&first, [0, 0])?;
    }
    skipped.extend(footers);
    skipped.retain(|row| !row.is_rule_or_decoration());
    let omission = describe_skipped(skipped.iter().map(|row| row.start.as_str()));
    let hole_words = list.cells.describe_hole_words();
    let mut reading = list.finish(is_header)?;
    reading.add_summary(line, "pairs", hole_words, Vec::from_iter(omission));
    Ok(reading)
}

type Rows<'a> = dyn Iterator<Item = Result<Row, BoardError>> + 'a;

/// Adds the pairs up to the row with this number. Returns the row after that, if there is one.
fn add_up_to(
    bottom: u64,
    rows: &mut Rows<'_>,
    list: &mut List<'_>,
) -> Result<Vec<Row>, BoardError> {
    for row in rows {
        let row = row?;
        if row.number > bottom {
            return Ok(vec![row]);
        } else if !row.is_rule_or_decoration() {
            list.add(&row)?;
        }
    }
    Ok(Vec::new())
}

/// Adds the pairs below `first`. Returns the footers, which are single fields after an empty line.
fn add_up_to_footers(
    first: &Row,
    rows: &mut Rows<'_>,
    list: &mut List<'_>,
) -> Result<Vec<Row>, BoardError> {
    let mut footers: Vec<Row> = Vec::new();
    let mut last_pair: Option<Row> = None;
    let mut is_set_apart = false;
    for row in rows {
        let row = row?;
        let follows_gap = row.gap_after(last_pair.as_ref().unwrap_or(first)) > 0;
        if row.is_rule_or_decoration() {
            continue;
        } else if row.width() == 1 && follows_gap && footers.len() < MAX_OTHER_LINES {
            footers.push(row);
        } else if footers.is_empty() {
            list.add(&row)?;
            is_set_apart = follows_gap;
            last_pair = Some(row);
        } else {
            return Err(row.unexpected("no more pairs after a footer").hint(Hint::Range));
        }
    }
    if let Some(last) = last_pair {
        list.check_last(&last, is_set_apart)?;
    }
    Ok(footers)
}

/// Returns the titles above the list, and its first lines.
fn read_head(
    splitter: &mut Splitter<'_>,
    range: Option<CellRange>,
    options: &ReadOptions,
) -> Result<(Vec<Row>, Vec<Row>), BoardError> {
    let mut titles: Vec<Row> = Vec::new();
    let mut head: Vec<Row> = Vec::new();
    let mut bytes = 0;
    while head.len() < 2 * MAX_OTHER_LINES
        && bytes < MAX_TEXT_BYTES / 16
        && let Some(row) = splitter.next()?
    {
        if range.is_some_and(|range| row.number < range.top) {
            titles.truncate(MAX_OTHER_LINES);
            titles.push(row);
        } else {
            bytes += row.bytes();
            head.push(row);
        }
    }
    let labels = count_within(&head, options.header_rows.unwrap_or(0));
    let is_title = |row: &&Row| range.is_none() && (row.width() == 1 || row.kind != Kind::Record);
    let count = labels + head[labels..].iter().take_while(is_title).count();
    titles.extend(head.drain(..count));
    if head.first().is_none_or(|first| range.is_some_and(|range| first.number > range.bottom)) {
        return Err(start_of(1).error("pairs of names", "none"));
    }
    Ok((titles, head))
}
