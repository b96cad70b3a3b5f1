//! Gives each line of a table its part: title, size, header or row.
//!
//! The lines that are surely rows come first, and the header is sought above them. Every line from
//! there down is a row, and so is any line at the edges that has the shape of one.

use super::labels::{Body, Header};
use super::lines::{is_gap, start_of};
use super::reading::Reading;
use super::records::{BLANKS, Record};
use super::shown::excerpt;
use super::words::{Choices, Pair, Word, natural};
use super::{advice, body};
use crate::error::BoardError;

pub fn read(records: &[Record], choices: &Choices) -> Result<Reading, BoardError> {
    let pair = pair_of(records, choices);
    let first =
        records.iter().position(|record| size_in(record).is_some() || record.is_surely_row(pair));
    let size =
        first.and_then(|first| size_in(&records[first])).filter(|_| choices.header_rows.is_none());
    let (Some(first), Some(size)) = (first, size) else { return table(records, choices, false) };

    let (line, below) = (&records[first], &records[first + 1..]);
    let could_be_row = below
        .first()
        .is_some_and(|row| row.words.len() == line.words.len() || row.length == line.length);
    let is_drawn = pair_of(below, choices) == Pair::Marks;
    let is_bits =
        line.words.iter().all(|&word| word == Word::Empty || word.is_in(Pair::Bits)) && !is_drawn;
    let shape = |reading: &Reading| (reading.grid.rows() as u64, reading.grid.columns() as u64);
    match table(below, choices, true) {
        Ok(reading) if shape(&reading) == (1, 1) && could_be_row && is_bits && size == (1, 1) => {
            let mut reading = table(records, choices, false)?;
            let warning = "warning: read as a 2x1 board, but this may be a size line over a 1x1 board; for that, remove the line";
            reading.notice(line.line, warning.into());
            Ok(reading)
        }
        Ok(mut reading) if shape(&reading) == size => {
            reading.skip(&records[..first]);
            if could_be_row {
                reading.notice(
                    line.line,
                    format!("took {} as the size, and not as a row", excerpt(&line.start)),
                );
            }
            Ok(reading)
        }
        sized => table(records, choices, false).map_err(|error| match sized.as_ref().map(shape) {
            Ok(_) if is_bits || could_be_row && !is_drawn => error,
            Ok((rows, columns)) => start_of(line.line).error(
                &format!("the size of the {rows}x{columns} board below"),
                &format!("{}x{}", size.0, size.1),
            ),
            Err(_)
                if is_drawn
                    && below.iter().any(|row| row.start == "-1 -1" || size_in(row).is_some()) =>
            {
                start_of(line.line).error(
                    "one board",
                    "cases; for the judge format, run chess-count with no command",
                )
            }
            Err(_) if is_bits || could_be_row => error,
            Err(below) => below.clone(),
        }),
    }
}

/// The rows and columns that a line of one or two whole numbers would declare. "01" is a row.
fn size_in(record: &Record) -> Option<(u64, u64)> {
    let natural = |text: &str| natural(text.trim_matches('"')).filter(|_| !text.starts_with('0'));
    if record.delimiter != BLANKS && record.words.contains(&Word::Empty) {
        return None;
    }
    let words = record.start.split(is_gap).filter(|word| !word.is_empty());
    match words.map(natural).collect::<Option<Vec<u64>>>()?[..] {
        [side] => Some((side, side)),
        [rows, columns] => Some((rows, columns)),
        _ => None,
    }
}

/// The pair of words that most lines end in, or of those the last.
fn pair_of(records: &[Record], choices: &Choices) -> Pair {
    let ends: Vec<Pair> = records
        .iter()
        .filter(|record| !record.is_prose())
        .filter_map(|record| record.words.iter().rev().find_map(|word| word.pair()))
        .collect();
    let mut tally = [0; Pair::Chosen as usize + 1];
    ends.iter().for_each(|&end| tally[end as usize] += 1);
    let most = ends
        .into_iter()
        .max_by_key(|&end| (tally[end as usize], matches!(end, Pair::Bits | Pair::Marks)));
    if choices.usable.is_empty() { most.unwrap_or(Pair::Bits) } else { Pair::Chosen }
}

fn table(records: &[Record], choices: &Choices, has_size: bool) -> Result<Reading, BoardError> {
    let pair = pair_of(records, choices);
    let given = choices.header_rows.map(|lines| lines_within(records, lines));
    let mut sure: Vec<usize> = (given.unwrap_or(0)..records.len())
        .filter(|&at| records[at].is_surely_row(pair) || is_in_column(records, at))
        .collect();
    // In a named column, no text between its lines makes a title of one.
    if !sure.is_empty() && !sure.iter().any(|&at| records[at].is_surely_row(pair)) {
        sure = (given.unwrap_or(0)..records.len()).filter(|&at| is_short(&records[at])).collect();
    }
    if let [title, row, ..] = sure[..]
        && given.is_none()
        && is_title(&records[title], &records[row])
    {
        sure.remove(0);
    }
    if choices.usable.is_empty() && are_only_labels(records, &sure) {
        sure.clear();
    }
    let (Some(&first), Some(&last)) = (sure.first(), sure.last()) else {
        return Err(advice::no_cells(&records[given.unwrap_or(0)..], choices));
    };
    let body_of = |places: &[usize]| {
        Body::new(places.iter().map(|&at| &records[at]).collect(), None, pair, choices)
    };
    let spacing = sure[1..].iter().map(|&at| records[at].gap).min().unwrap_or(0);
    let is_adjacent = |at: usize| records[at].gap <= spacing;

    // A line of numbers may be labels.
    let below = (sure.len() > 1 && given.is_none()).then(|| body_of(&sure[1..]));
    let numbered = below
        .as_ref()
        .and_then(|body| (0..2).find_map(|shift| body.header(&records[first], shift)));
    let (body, first) = match (below, numbered) {
        (Some(body), Some(_)) => (body, sure[1]),
        _ => (body_of(&sure), first),
    };
    let found = match given {
        Some(lines) => {
            lines.checked_sub(1).map(|at| (0, Header { record: &records[at], shift: 0 }))
        }
        None => find_header(&records[..=first], &body).or(numbered.map(|header| (sure[0], header))),
    };
    let names = body.names(found.map(|found| found.1));
    let is_shaped = |at: usize| body.is_shaped_as_row(&records[at], names);

    let mut labels: Vec<Header<'_>> = Vec::new();
    let (top, mut start) = (given.map(|_| 0).or(found.map(|found| found.0)), first);
    if let Some(top) = top {
        let is_unnamed = |record: &Record| {
            names > 0
                && body.columns[..names].iter().all(|&column| record.word(column) == Word::Empty)
        };
        let is_label = |at: &usize| {
            records[*at].is_rule() && (!is_shaped(*at) || records[*at].delimiter == '|')
                || is_unnamed(&records[*at]) && !records[*at].words.contains(&Word::Missing)
        };
        start = given.unwrap_or(top + 1);
        start += (start..first).take_while(is_label).count();
        let shift_of =
            |record: &Record| usize::from(record.length + 1 == body.rows[0].length && names > 0);
        let lines = records[top..start].iter().filter(|record| !record.is_rule());
        labels.extend(lines.map(|record| Header {
            record,
            shift:
                found.filter(|_| given.is_none()).map_or(shift_of(record), |found| found.1.shift),
        }));
    } else {
        let is_underline = |at: usize| {
            records[at].is_rule() && at > 0 && records[at].gap == 0 && !is_shaped(at - 1)
        };
        while start > 0 && is_adjacent(start) && is_shaped(start - 1) && !is_underline(start - 1) {
            start -= 1;
        }
    }

    let has_delimiters = body.rows[0].delimiter != BLANKS;
    let mut end = last + 1;
    for (at, record) in records.iter().enumerate().skip(last + 1) {
        let is_near = at == end && is_adjacent(at) || has_delimiters && record.length > 1;
        let is_bound = top.is_some() || record.count(|word| word.is_in(pair)) > 0;
        if is_near && (is_shaped(at) || is_bound && !record.is_rule() && !record.is_comment()) {
            end = at + 1;
        }
    }

    let header = found.map(|found| {
        if given.is_some() { labels.last().copied().unwrap_or(found.1) } else { found.1 }
    });
    let body = Body::new(records[start..end].iter().collect(), header, pair, choices);
    let mut reading = body::read(&body, header, &labels)?;
    body::check_gaps(&body, &mut reading, has_size || header.is_some())?;
    reading.skip(&records[..top.unwrap_or(start)]);
    reading.skip(&records[end..]);
    Ok(reading)
}

/// How many records lie within so many lines. Empty lines count, as in a spreadsheet.
fn lines_within(records: &[Record], mut lines: usize) -> usize {
    let fits = |record: &&Record| {
        let taken = record.gap as usize + usize::from(!record.is_decoration);
        lines.checked_sub(taken).map(|left| lines = left).is_some()
    };
    records.iter().take_while(fits).count()
}

/// Whether the values in these lines are just numbers above, or beside, a body of words.
fn are_only_labels(records: &[Record], places: &[usize]) -> bool {
    let is_name_alone = |record: &Record| {
        let has_more = record.words.contains(&Word::Text) || record.word(0) == Word::Number;
        has_more && record.length > 1 && !record.words[1..].iter().any(|word| word.is_value())
    };
    let is_above_words = |at: usize| {
        let is_as_long = records
            .get(at + 1)
            .is_some_and(|next| next.gap == 0 && next.length == records[at].length);
        at == places[0] && records[at].words[1..].contains(&Word::Number) && is_as_long
    };
    places.iter().all(|&at| is_name_alone(&records[at]) || is_above_words(at))
}

fn is_short(record: &Record) -> bool {
    record.words.len() == 2 && record.word(1).is_value() && !record.is_comment()
}

/// "Week 1" is a title, but several such lines together are a named column.
fn is_in_column(records: &[Record], at: usize) -> bool {
    let is_alike = |next: &Record| next.gap == 0 || !next.word(0).is_value();
    is_short(&records[at])
        && records[at].delimiter == BLANKS
        && (records[..at].last().is_some_and(is_short)
            || records.get(at + 1).is_some_and(|next| is_short(next) && is_alike(next)))
}

/// Whether a line with numbers, such as "Week 1 2026", is unlike the unnamed row below it.
fn is_title(line: &Record, row: &Record) -> bool {
    let letters = line.text(0).chars().filter(|next| next.is_alphabetic()).count();
    let starts_with_word = line.word(0) == Word::Text && letters > 1 && line.start.contains(is_gap);
    starts_with_word && matches!(row.word(0), Word::Cell(..)) && line.length != row.length
}

/// The topmost line that labels every column, and its place. The last record is the first row.
fn find_header<'a>(records: &'a [Record], body: &Body<'a>) -> Option<(usize, Header<'a>)> {
    let (first, names) = (records.len() - 1, body.names(None));
    // Any sentence could fit a table of blanks, so there the header must touch it.
    let is_joined = |at: &usize| {
        let touches = records[at + 1].gap == 0 && !records[*at].is_rule();
        body.rows[0].delimiter != BLANKS
            || touches
                && (names > 0 || at + 1 == first || body.is_shaped_as_row(&records[at + 1], 0))
    };
    let block = first - (0..first).rev().take_while(is_joined).count()..first;
    let header = |at: usize, shift: usize| Some((at, body.header(&records[at], shift)?));
    // One label alone could be any title.
    let may_shift = |at: usize| {
        let is_above_row = records[at + 1].gap == 0 && body.is_shaped_as_row(&records[at + 1], 1);
        at + 1 == first || is_above_row && records[at].words.len() > 1
    };
    // A line that is set in, as pandas prints it, outranks a title with a word for each field.
    let set_in = block.clone().last().filter(|_| body.rows[0].delimiter == BLANKS);
    let set_in = set_in.and_then(|at| header(at, 1)).filter(|found| body.has_corner(found.1));
    let topmost = |at: usize| header(at, 0).or_else(|| header(at, 1).filter(|_| may_shift(at)));
    set_in.or_else(|| block.into_iter().find_map(topmost))
}
