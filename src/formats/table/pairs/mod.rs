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
mod names;

use super::row::{Kind, Row, count_within};
use super::split::{MAX_TEXT_BYTES, Splitter};
use crate::error::BoardError;
use crate::formats::cell_range::CellRange;
use crate::formats::lines::{MAX_OTHER_LINES, start_of};
use crate::formats::options::ReadOptions;
use crate::formats::reading::{Reading, describe_skipped};
use crate::formats::shown::excerpt;
use crate::hint::{Hint, Suggestion};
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
    let second = head.first().unwrap_or(&first).number;
    let mut rest =
        head.into_iter().map(Ok).chain(std::iter::from_fn(|| splitter.next().transpose()));
    let End { footers, last, above_doubtful_last } = match range {
        Some(range) => add_up_to(range.bottom, &mut rest, &mut list)?,
        None => add_up_to_footers(&first, &mut rest, &mut list)?,
    };
    if let Some(range) = range {
        range.check_fits(splitter.rows_seen, usize::MAX)?;
    }
    list.check_no_lists()?;

    let is_header_given = range.is_some() || options.header_rows.is_some();
    let is_header = if is_header_given { Some(false) } else { list.is_header(&first) };
    let last = last.as_ref().unwrap_or(&first);
    let (Some(is_header), None) = (is_header, above_doubtful_last) else {
        let tops = match is_header {
            Some(true) => vec![second],
            Some(false) => vec![first.number],
            None => vec![second, first.number],
        };
        let bottoms: Vec<u64> = above_doubtful_last.into_iter().chain([last.number]).collect();
        let whole = layout.range(first.number, last.number);
        let error = match is_header {
            None => isolated(&first, "a header or a pair").hint(Hint::HeaderRows),
            Some(_) => isolated(last, "a pair or a footer"),
        };
        return Err(error.ranges(suggestions(whole, &tops, &bottoms, list.shape())));
    };

    let line = first.line;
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

fn isolated(row: &Row, expected: &str) -> BoardError {
    let found = format!("{}, whose names appear on no other line", excerpt(&row.start));
    row.position().error(expected, &found)
}

/// Returns a range for each choice of the first and the last row. `shape` is that of the `whole`
/// list. A doubtful line shares no name, so the board is one row and one column smaller without it.
fn suggestions(
    whole: CellRange,
    tops: &[u64],
    bottoms: &[u64],
    shape: [usize; 2],
) -> Vec<Suggestion> {
    let mut suggestions = Vec::new();
    for &top in tops {
        for &bottom in bottoms.iter().filter(|&&bottom| bottom >= top) {
            let left_out = usize::from(top != whole.top) + usize::from(bottom != whole.bottom);
            let [rows, columns] = shape.map(|side| side - left_out);
            suggestions.push(Suggestion {
                range: CellRange { top, bottom, ..whole },
                rows,
                columns,
            });
        }
    }
    suggestions
}

type Rows<'a> = dyn Iterator<Item = Result<Row, BoardError>> + 'a;

/// How a list ends.
#[derive(Default)]
struct End {
    footers: Vec<Row>,
    /// The last pair below the first line, if there is no range.
    last: Option<Row>,
    /// If that pair may be a footer, the number of the row above it.
    above_doubtful_last: Option<u64>,
}

/// Adds the pairs up to the row with this number. The row after that is a footer.
fn add_up_to(bottom: u64, rows: &mut Rows<'_>, list: &mut List<'_>) -> Result<End, BoardError> {
    for row in rows {
        let row = row?;
        if row.number > bottom {
            return Ok(End { footers: vec![row], ..End::default() });
        } else if !row.is_rule_or_decoration() {
            list.add(&row)?;
        }
    }
    Ok(End::default())
}

/// Adds the pairs below `first`. Footers are single fields after an empty line.
fn add_up_to_footers(
    first: &Row,
    rows: &mut Rows<'_>,
    list: &mut List<'_>,
) -> Result<End, BoardError> {
    let mut end = End::default();
    let mut above_last = first.number;
    for row in rows {
        let row = row?;
        let above = end.last.as_ref().unwrap_or(first);
        if row.is_rule_or_decoration() {
            continue;
        } else if row.width() == 1
            && row.gap_after(above) > 0
            && end.footers.len() < MAX_OTHER_LINES
        {
            end.footers.push(row);
        } else if end.footers.is_empty() {
            list.add(&row)?;
            above_last = above.number;
            end.last = Some(row);
        } else {
            return Err(row.unexpected("no more pairs after a footer"));
        }
    }
    if end.last.as_ref().is_some_and(|last| list.may_be_footer(last, last.number > above_last + 1))
    {
        end.above_doubtful_last = Some(above_last);
    }
    Ok(end)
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
