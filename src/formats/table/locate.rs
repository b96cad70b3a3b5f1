//! Stage 2 if the user gives no range: discovers the block of cells.
//!
//! 1. Find the lines that are certainly rows, because they hold cells.
//! 2. Look for a header in or above the first of them.
//! 3. Decide which of the first columns are names.
//! 4. Extend the block over the neighbouring lines that could be rows.

use super::block::Block;
use super::body::Body;
use super::edges::Edges;
use super::header::{self, Header};
use super::row::{Row, SPACES};
use crate::error::BoardError;
use crate::formats::cell::{CELLS, Symbols, Word};
use crate::formats::lines::{is_separator, start_of};
use crate::formats::options::ReadOptions;
use crate::formats::shown::excerpt;
use crate::hint::Hint;

/// Finds the block in `all`. `size_line` is the index of a line that states its size, if there is
/// one.
pub fn discover<'a>(
    all: &'a [Row],
    size_line: Option<usize>,
    options: &'a ReadOptions,
) -> Result<Block<'a>, BoardError> {
    let (rows, legend) = split_off_legend(&all[size_line.map_or(0, |index| index + 1)..]);
    let symbols = most_common_symbols(rows, options);
    let given_header = options.header_rows.map(|lines| count_within(rows, lines));
    let mut certain = certain_rows(rows, given_header, symbols, options);
    if certain.is_empty() {
        return Err(no_cells(&rows[given_header.unwrap_or(0)..], options));
    }
    let spacing = certain[1..].iter().map(|&index| rows[index].gap).min().unwrap_or(0);

    let found = match given_header {
        Some(lines) => lines.checked_sub(1).map(|last| (0, Header { row: &rows[last], shift: 0 })),
        None => find_header(rows, &mut certain, symbols, options),
    };
    let body = body_of(rows, &certain, symbols, options);
    let mut header = found.map(|(_, header)| header);
    let edges = Edges { rows, body: &body, name_columns: body.name_columns(header), spacing };
    let start = match found {
        Some((top, _)) => edges.top_below_header(given_header.unwrap_or(top + 1), certain[0]),
        None if given_header.is_some() => 0,
        None => edges.top_without_header(certain[0]),
    };
    let (top, end) =
        (found.map_or(start, |(top, _)| top), edges.bottom(certain[certain.len() - 1], header));

    let shift = |row: &Row| match header {
        Some(header) if given_header.is_none() => header.shift,
        _ => usize::from(row.length + 1 == body.rows[0].length && edges.name_columns > 0),
    };
    let label_rows = rows[top..start].iter().filter(|row| !row.is_rule());
    let headers: Vec<Header<'_>> =
        label_rows.map(|row| Header { row, shift: shift(row) }).collect();
    if given_header.is_some() {
        header = headers.last().copied().or(header);
    }

    let whole = Body::new(rows[start..end].iter().collect(), header, symbols, options);
    if header.is_some_and(|header| whole.has_ambiguous_numbers(header)) {
        let found = "different whole numbers, which could be either";
        let position = whole.rows[0].position(whole.columns[0]);
        return Err(position.error("cells or names in this column", found).hint(Hint::NameColumns));
    }
    let (name_columns, columns) = whole.columns.split_at(whole.name_columns(header));
    Ok(Block {
        rows: &rows[start..end],
        columns: columns.to_vec(),
        name_columns: name_columns.to_vec(),
        headers,
        symbols: Some(symbols),
        skipped: all[..size_line.unwrap_or(0)]
            .iter()
            .chain(&rows[..top])
            .chain(&rows[end..])
            .chain(legend)
            .collect(),
        has_size_line: size_line.is_some(),
        is_range: false,
    })
}

/// A last line such as "Key:,1,available" is a legend if an empty row sets it apart. It has a cell,
/// so it would otherwise be taken for a row.
fn split_off_legend(rows: &[Row]) -> (&[Row], Option<&Row>) {
    let has_colon = |row: &Row| row.text(0).ends_with(':');
    match rows {
        [above @ .., last]
            if last.gap > 0
                && has_colon(last)
                && last.count(|word| word == Word::Text) > 1
                && above.iter().any(|row| row.words().any(Word::is_value))
                && !above.iter().any(has_colon) =>
        {
            (above, Some(last))
        }
        _ => (rows, None),
    }
}

fn body_of<'a>(
    rows: &'a [Row],
    indices: &[usize],
    symbols: Symbols,
    options: &'a ReadOptions,
) -> Body<'a> {
    Body::new(indices.iter().map(|&index| &rows[index]).collect(), None, symbols, options)
}

/// Returns the symbols that most lines end in. On a tie, digits and marks win, and then the last
/// line.
pub fn most_common_symbols(rows: &[Row], options: &ReadOptions) -> Symbols {
    if options.has_usable_words() {
        return Symbols::Chosen;
    }
    let last_symbols = |row: &Row| row.words().rev().find_map(Word::symbols);
    let votes: Vec<Symbols> =
        rows.iter().filter(|row| !row.is_prose()).filter_map(last_symbols).collect();
    let mut totals = [0; Symbols::Chosen as usize];
    votes.iter().for_each(|&vote| totals[vote as usize] += 1);
    let rank =
        |&vote: &Symbols| (totals[vote as usize], matches!(vote, Symbols::Bits | Symbols::Marks));
    votes.into_iter().max_by_key(rank).unwrap_or(Symbols::Bits)
}

/// Returns how many rows lie within the first `lines` lines. Empty lines count, but code fences do
/// not.
pub fn count_within(rows: &[Row], mut lines: usize) -> usize {
    let fits = |row: &&Row| {
        let taken = row.gap as usize + usize::from(!row.is_decoration);
        lines.checked_sub(taken).map(|left| lines = left).is_some()
    };
    rows.iter().take_while(fits).count()
}

/// Returns the indices of the lines that must be rows, below any header that the user gave.
fn certain_rows(
    rows: &[Row],
    given_header: Option<usize>,
    symbols: Symbols,
    options: &ReadOptions,
) -> Vec<usize> {
    let all = given_header.unwrap_or(0)..rows.len();
    let is_certain = |index: usize| rows[index].is_certain_row(symbols);
    let mut certain: Vec<usize> =
        all.clone().filter(|&index| is_certain(index) || is_in_named_column(rows, index)).collect();
    if !certain.is_empty() && !certain.iter().any(|&index| is_certain(index)) {
        // The board is one named column. Then every such line is a row, even after other text.
        certain = all.filter(|&index| is_name_and_value(&rows[index])).collect();
    }
    if let ([title, next, ..], None) = (&certain[..], given_header)
        && is_title_with_numbers(&rows[*title], &rows[*next])
    {
        certain.remove(0);
    }
    if !options.has_usable_words() && !options.weights && are_numbered_labels(rows, &certain) {
        certain.clear();
    }
    certain
}

fn is_name_and_value(row: &Row) -> bool {
    row.width() == 2 && row.word(1).is_value() && !row.is_comment()
}

/// One line such as "Week 1" is a title, but several in a row are a single column with names.
fn is_in_named_column(rows: &[Row], index: usize) -> bool {
    let continues =
        |next: &Row| is_name_and_value(next) && (next.gap == 0 || !next.word(0).is_value());
    is_name_and_value(&rows[index])
        && rows[index].delimiter == SPACES
        && (rows[..index].last().is_some_and(is_name_and_value)
            || rows.get(index + 1).is_some_and(continues))
}

/// Whether a line such as "Week 1 2026" is a title, because the row below has no name and another
/// length.
fn is_title_with_numbers(line: &Row, next: &Row) -> bool {
    let letters = line.text(0).chars().filter(|next| next.is_alphabetic()).count();
    let starts_with_word =
        line.word(0) == Word::Text && letters > 1 && line.start.contains(is_separator);
    starts_with_word && matches!(next.word(0), Word::Cell(..)) && line.length != next.length
}

/// Whether the only values in these lines are numbers that label a table of unknown words.
fn are_numbered_labels(rows: &[Row], indices: &[usize]) -> bool {
    let has_only_numeric_name = |row: &Row| {
        let has_more = row.has(Word::Text) || row.word(0) == Word::Number;
        has_more && row.length > 1 && !row.words().skip(1).any(Word::is_value)
    };
    let is_numeric_header = |index: usize| {
        let is_above_row = rows
            .get(index + 1)
            .is_some_and(|next| next.gap == 0 && next.length == rows[index].length);
        index == indices[0]
            && rows[index].words().skip(1).any(|word| word == Word::Number)
            && is_above_row
    };
    indices.iter().all(|&index| has_only_numeric_name(&rows[index]) || is_numeric_header(index))
}

/// Returns the header and its index. Labels such as 1, 2, 3 make a header look like a row, so if
/// the first certain row can be a header, it is removed from `certain`.
fn find_header<'a>(
    rows: &'a [Row],
    certain: &mut Vec<usize>,
    symbols: Symbols,
    options: &'a ReadOptions,
) -> Option<(usize, Header<'a>)> {
    let first = certain[0];
    let rest = (certain.len() > 1).then(|| body_of(rows, &certain[1..], symbols, options));
    let numbered =
        rest.and_then(|body| (0..2).find_map(|shift| Header::new(&rows[first], shift, &body)));
    if numbered.is_some() {
        certain.remove(0);
    }
    let above = header::find(&rows[..=certain[0]], &body_of(rows, certain, symbols, options));
    above.or(numbered.map(|header| (first, header)))
}

fn no_cells(rows: &[Row], options: &ReadOptions) -> BoardError {
    let Some(first) = rows.first() else {
        return start_of(1).error("a board", "the end of the input");
    };
    let found = format!("only other text, such as {}", excerpt(&first.start));
    if options.has_usable_words() {
        start_of(first.line).error("a cell with the word that was given as usable", &found)
    } else if options.weights {
        start_of(first.line).error("integers", &found)
    } else {
        start_of(first.line).error(CELLS, &found).hint(Hint::Usable)
    }
}
