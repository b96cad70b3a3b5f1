//! What would help with a table that is refused. A flag is named only if it gives the board.

use std::collections::HashSet;

use super::labels::{Body, Header, different};
use super::lines::start_of;
use super::records::{BLANKS, Record};
use super::shown::{escaped, excerpt};
use super::words::{CELLS, Choices, PATTERN, Word, natural};
use crate::error::BoardError;

pub const PAIRS: &str =
    "--pairs reads each line as a row's name, a column's name and perhaps a cell";

/// For a word of this row that is no cell.
pub fn on_word(body: &Body<'_>, header: Option<Header<'_>>, row: &Record, word: Word) -> String {
    let columns = &body.columns[body.names(header)..];
    let total = |test: &dyn Fn(Word) -> bool| -> usize {
        columns.iter().map(|&column| body.count(column, test)).sum()
    };
    let is_other = |word: Word| {
        matches!(word, Word::Text | Word::Packed | Word::Cell(..)) && !word.is_in(body.pair)
    };
    let (numbers, others) = (total(&|word| word == Word::Number), total(&is_other));
    let gaps = total(&|word| matches!(word, Word::Empty | Word::Missing));
    let usable = body.rows.iter().find_map(|row| {
        columns
            .iter()
            .find(|&&column| row.word(column) == Word::Cell(body.pair, true))
            .map(|&column| row.text(column))
    });
    let is_unnamed = columns.len() == body.columns.len() && columns.len().min(body.rows.len()) > 1;
    let labels: Vec<&str> = columns.iter().map(|&column| row.text(column)).collect();
    let are_labels =
        columns.iter().all(|&column| row.word(column) == Word::Text) && different(&labels) > 1;

    if let Some(header) = header.filter(|_| are_labels && row.line == body.rows[0].line) {
        format!(
            "if the lines from {} to here are labels, say how many with --header-rows",
            header.record.line
        )
    } else if numbers > 0 && is_list_of_pairs(body) {
        PAIRS.into()
    } else if word == Word::Number && has_totals(body, header, columns) {
        "if a line or a column holds totals, remove it".into()
    } else if is_unnamed
        && numbers == body.count(columns[0], |word| word == Word::Number)
        && body.is_numbered_from(0)
    {
        "--name-columns 1 takes the first column as names".into()
    } else if word == Word::Number && others + gaps == 0 {
        let has_numbers = header.is_some_and(|header| {
            header.record.is_surely_row(body.pair)
                && header.word(body.columns[0]) != Word::Empty
                && header.shift == 0
        });
        let caveat = ", and then takes the first line as a row unless you add --header-rows";
        if has_numbers { format!("{PATTERN}{caveat}") } else { PATTERN.into() }
    } else if let Some(usable) = usable.filter(|text| numbers + others == 0 && !text.is_empty()) {
        usable_advice(usable)
    } else if matches!(word, Word::Empty | Word::Missing) {
        "write each hole as the other holes are written".into()
    } else {
        String::new()
    }
}

fn usable_advice(word: &str) -> String {
    let is_plain = word.chars().all(|next| next.is_alphanumeric() || ".,".contains(next));
    let word = if is_plain { word.into() } else { format!("'{}'", escaped(word)) };
    format!("--usable {word} takes the cells with that word as usable, and all others as holes")
}

/// Tall, with two columns of names or whole numbers that never repeat together.
fn is_list_of_pairs(body: &Body<'_>) -> bool {
    let ([one, other] | [one, other, _]) = body.columns[..] else { return false };
    let are_names = |column: usize| {
        body.rows
            .iter()
            .all(|row| row.word(column) == Word::Text || natural(row.text(column)).is_some())
    };
    let has_numbers = |column: &usize| body.count(*column, |word| word == Word::Number) > 0;
    let pair = |row: &&Record| [row.text(one), row.text(other)].join("\0");
    let pairs = body.rows.iter().map(pair).collect::<HashSet<String>>().len();
    let is_tall = pairs == body.rows.len() && pairs > body.columns.len();
    let has_repeats = different(&body.texts(one)) < pairs;
    is_tall
        && are_names(one)
        && are_names(other)
        && !body.columns[2..].iter().any(has_numbers)
        && (has_numbers(&other) || has_repeats)
}

/// Whether the last row or the last column is called a total, or sums up the others.
fn has_totals(body: &Body<'_>, header: Option<Header<'_>>, columns: &[usize]) -> bool {
    let ([above @ .., bottom], [left @ .., right]) = (&body.rows[..], columns) else {
        return false;
    };
    let is_called_so = |text: &str| {
        ["total", "sum", "合计", "总计"].iter().any(|name| {
            text.to_lowercase().split(' ').any(|word| word.trim_end_matches(['s', ':']) == *name)
        })
    };
    let value = |row: &Record, column: usize| {
        row.text(column)
            .parse::<f64>()
            .unwrap_or(f64::from(row.word(column) == Word::Cell(body.pair, true)))
    };
    let sums_down = |&column: &usize| {
        above.iter().map(|row| value(row, column)).sum::<f64>() == value(bottom, column)
    };
    let sums_across = |row: &&Record| {
        left.iter().map(|&column| value(row, column)).sum::<f64>() == value(row, *right)
    };
    is_called_so(bottom.text(body.columns[0]))
        || header.is_some_and(|header| is_called_so(header.label(*right)))
        || above.len() > 1 && columns.iter().all(sums_down)
        || left.len() > 1 && body.rows.iter().all(sums_across)
}

/// The error for lines that have no cell at all.
pub fn no_cells(records: &[Record], choices: &Choices) -> BoardError {
    let Some(first) = records.first() else {
        return start_of(1).error("a board", "the end of the input");
    };
    let rows: Vec<&Record> = records.iter().filter(|record| record.length > 1).collect();
    let texts =
        rows.iter().skip(1).flat_map(|row| (1..row.words.len()).map(|column| row.text(column)));
    let words: HashSet<String> =
        texts.filter(|text| !text.is_empty()).map(str::to_lowercase).collect();
    let is_table = rows.len() > 1
        && rows[1..].iter().all(|row| row.delimiter != BLANKS || row.length == rows[1].length);
    let advice = match words.iter().next() {
        _ if !choices.usable.is_empty() => "; no cell has the word given with --usable".into(),
        Some(_) if is_table && rows.iter().all(|row| row.words.len() == 2) => format!("; {PAIRS}"),
        Some(word) if is_table && words.len() == 1 => format!("; {}", usable_advice(word)),
        Some(_) if is_table => "; --usable WORD says which word is a usable cell".into(),
        _ => "; save a printout as CSV".to_owned(),
    };
    start_of(first.line)
        .error(CELLS, &format!("only other text, such as {}{advice}", excerpt(&first.start)))
}
