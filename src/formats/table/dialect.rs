//! Chooses the delimiter and the words for cells: the pair that finds cells in the most lines,
//! and then the most cells.

use super::fields::Syntax;
use super::row::{Row, SPACES};
use super::size_line::size_in;
use crate::error::BoardError;
use crate::formats::cell::Vocabulary;
use crate::formats::lines::{Line, is_separator, is_space};
use crate::formats::options::ReadOptions;
use crate::formats::word::{Symbols, Word, is_made_of};
use crate::hint::Hint;

/// The delimiters that are recognised without being named. On a tie, the first one wins.
const DELIMITERS: [char; 7] = ['\t', ';', '|', ',', '；', '，', SPACES];
/// On a tie, the first of these wins too.
const SYMBOLS: [Symbols; 5] =
    [Symbols::Bits, Symbols::Marks, Symbols::YesNo, Symbols::Letters, Symbols::Chinese];

/// Removes a first line such as `sep=;`, which Excel writes, and returns the delimiter that it
/// names.
pub fn take_sep_line(head: &mut Vec<Line>) -> Option<char> {
    let index = head.iter().position(|line| !line.text.trim().is_empty())?;
    let (key, value) = head[index].text.trim_start_matches([' ', '"']).split_once('=')?;
    let mut characters = value.chars();
    let delimiter = characters.next()?;
    if !key.eq_ignore_ascii_case("sep") || !characters.all(|next| is_separator(next) || next == '"')
    {
        return None;
    }
    head.remove(index);
    Some(delimiter)
}

/// How well a delimiter and a vocabulary fit the text.
#[derive(Clone, Copy)]
struct Fit {
    delimiter: char,
    vocabulary: Vocabulary,
    cells: usize,
    /// The fields that are cells or numbers.
    values: usize,
    lines_with_cells: usize,
    split_lines: usize,
}

/// Chooses how to split the lines, unless the delimiter is `given`, and which words are cells.
pub fn choose<'a>(
    head: &[Line],
    given: Option<char>,
    options: &'a ReadOptions,
) -> Result<(Syntax<'a>, Vocabulary), BoardError> {
    let mut syntax = Syntax::new(SPACES, options);
    // A weight has no leading zero, so only such a line proves that the digits are cells.
    syntax.splits_digits |=
        head.iter().any(|line| Word::of(line.text.trim_matches(is_separator)) == Word::Packed);

    let given = given.or(has_only_spaced_cells(head).then_some(SPACES));
    let mut fits: Vec<Fit> = Vec::new();
    for &delimiter in if given.is_some() { given.as_slice() } else { &DELIMITERS } {
        let is_split = |line: &&Line| given.is_some() || may_be_split_by(line, delimiter);
        let syntax = Syntax { delimiter, ..syntax };
        let rows: Vec<Row> =
            head.iter().filter(is_split).map(|line| syntax.split(line).row).collect();
        if !rows.is_empty() || delimiter == given.unwrap_or(SPACES) {
            let each =
                SYMBOLS.map(|symbols| fit(&rows, delimiter, Vocabulary::new(symbols, options)));
            fits.extend(each.into_iter().rev().max_by_key(|fit| fit.cells));
        }
    }
    let rank = |fit: &Fit| {
        // A list of pairs may have no cells at all.
        let lines = if options.pairs { fit.split_lines } else { fit.lines_with_cells };
        (lines, fit.cells, fit.values, fit.split_lines)
    };
    let best = fits.into_iter().rev().max_by_key(rank).expect("there is always a candidate");
    if options.pairs && given.is_none() && best.values == 0 {
        check_no_rival(head, best.delimiter)?;
    }
    let has_border = best.delimiter == '|' && has_left_border(head);
    Ok((Syntax { delimiter: best.delimiter, has_border, ..syntax }, best.vocabulary))
}

/// Whether the table has a rule such as `|-|-|`, and a `|` at the start of every row.
fn has_left_border(head: &[Line]) -> bool {
    let is_rule = |line: &Line| line.text.contains('-') && is_made_of(&line.text, "-=:+| ");
    let mut rows = head.iter().filter(|line| may_be_split_by(line, '|'));
    head.iter().any(is_rule) && rows.all(|line| line.text.trim_start().starts_with('|'))
}

/// Whether the text is single cells with spaces between them. Such text may have tabs too.
fn has_only_spaced_cells(head: &[Line]) -> bool {
    let is_cell = |word: &str| word.chars().nth(1).is_none() && is_made_of(word, "#.10");
    let has_space = |line: &Line| line.text.contains(|next| is_space(next) && next != '\t');
    head.iter().any(has_space) && head.iter().all(|line| line.text.split(is_space).all(is_cell))
}

fn fit(rows: &[Row], delimiter: char, vocabulary: Vocabulary) -> Fit {
    let below_size = match rows {
        [first, rest @ ..] if !rest.is_empty() && size_in(first).is_some() => rest,
        _ => rows,
    };
    let cells = below_size.iter().map(|row| row.count(|word| vocabulary.is_cell(word)));
    Fit {
        delimiter,
        vocabulary,
        cells: cells.clone().sum(),
        values: rows.iter().map(|row| row.count(Word::is_value)).sum(),
        lines_with_cells: cells.filter(|&cells| cells > 0).count(),
        split_lines: rows.iter().filter(|row| row.length > 1).count(),
    }
}

/// Spaces also occur inside fields, as in "Room 1" or "8 200". So they split only lines that have no
/// other delimiter.
fn may_be_split_by(line: &Line, delimiter: char) -> bool {
    if line.is_comment() {
        return false;
    } else if delimiter != SPACES {
        return has_delimiter(&line.text, delimiter);
    }
    let inner = line.text.trim_matches(is_separator);
    let starts_with_delimiter = line.text.trim_start().starts_with(is_separator);
    !starts_with_delimiter
        && !DELIMITERS.into_iter().any(|other| other != SPACES && has_delimiter(inner, other))
}

/// A delimiter inside quotes is data, and so is the comma in R's labels, "[1,]" and "[,1]". If the
/// quotes on a line are not balanced, they are ignored.
fn has_delimiter(text: &str, delimiter: char) -> bool {
    if !text.contains(delimiter) {
        return false;
    }
    let step = if text.matches('"').count().is_multiple_of(2) { 2 } else { 1 };
    text.split('"').step_by(step).any(|outside| {
        let mut indices = outside.match_indices(delimiter).map(|(index, _)| index);
        indices.any(|at| !outside[..at].ends_with('[') && !outside[at..].starts_with(",]"))
    })
}

/// A list of names has no cells that could show which of two delimiters is the real one.
fn check_no_rival(head: &[Line], best: char) -> Result<(), BoardError> {
    let lines: Vec<&Line> = head.iter().filter(|line| may_be_split_by(line, best)).collect();
    let is_rival = |&other: &char| {
        other != best && lines.iter().all(|line| may_be_split_by(line, other)) && other != SPACES
    };
    match (lines.first(), DELIMITERS.into_iter().find(is_rival)) {
        (Some(line), Some(rival)) => {
            let found = format!("both {best:?} and {rival:?} on every line");
            Err(line.error("one kind of separator", &found).hint(Hint::Delimiter))
        }
        _ => Ok(()),
    }
}
