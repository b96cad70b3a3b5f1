//! Chooses the character that separates a table's fields. Each of the first lines votes for one.

use super::row::{Row, SPACES};
use super::split::Rules;
use crate::error::BoardError;
use crate::formats::cell::is_made_of;
use crate::formats::lines::{Line, is_separator, is_space};
use crate::formats::options::ReadOptions;
use crate::hint::Hint;

/// The delimiters that are recognised without being named, in order of preference.
pub const DELIMITERS: [char; 7] = ['\t', ';', '|', ',', '；', '，', SPACES];

/// The votes of a line that ends in cells once it is split, and of one that merely has the
/// delimiter.
const STRONG: usize = 4;
const WEAK: usize = 1;

/// Removes a first line such as `sep=;`, which Excel writes, and returns the delimiter that it
/// names.
pub fn take_sep_line(head: &mut Vec<Line>) -> Option<char> {
    let index = head.iter().position(|line| !line.text.trim().is_empty())?;
    let (key, value) = head[index].text.trim_start_matches([' ', '"']).split_once('=')?;
    let mut characters = value.chars();
    let delimiter = characters.next().filter(|_| key.eq_ignore_ascii_case("sep"))?;
    characters.all(|next| is_separator(next) || next == '"').then(|| head.remove(index))?;
    Some(delimiter)
}

/// Returns the delimiter with the most votes.
pub fn choose(head: &[Line], options: &ReadOptions) -> Result<char, BoardError> {
    let vote = |line: &Line| {
        let (row, strength) = split_alone(line, options);
        (row.delimiter, strength)
    };
    let votes: Vec<(char, usize)> = head.iter().map(vote).collect();
    let total = |delimiter: &char| -> usize {
        votes.iter().filter(|vote| vote.0 == *delimiter).map(|vote| vote.1).sum()
    };
    let best = DELIMITERS.into_iter().rev().max_by_key(total).filter(|best| total(best) > 0);
    let best = best.unwrap_or(SPACES);

    // A list of names has no cells that could show which of two delimiters is the real one.
    let voters = || head.iter().filter(|line| has_outside_quotes(&line.text, best));
    let is_rival = |&other: &char| {
        other != best
            && other != SPACES
            && voters().all(|line| has_outside_quotes(&line.text, other))
    };
    let is_unsure = options.pairs && votes.iter().all(|vote| vote.1 < STRONG);
    match (voters().next(), DELIMITERS.into_iter().filter(|_| is_unsure).find(is_rival)) {
        (Some(line), Some(rival)) => {
            let found = format!("both {best:?} and {rival:?} on every line");
            Err(line.error("one kind of separator", &found).hint(Hint::Delimiter))
        }
        _ => Ok(best),
    }
}

/// Splits a line by the delimiter that suits it best. Also returns the strength of that vote.
pub fn split_alone(line: &Line, options: &ReadOptions) -> (Row, usize) {
    let split = |delimiter: char| Rules::new(delimiter, options).split(line).0;
    // Tabs around a single run of cells may be only indentation.
    let is_one_run = is_made_of(line.text.trim_matches(is_space), "#.10");
    let occurs = |&delimiter: &char| {
        delimiter != SPACES && !is_one_run && has_outside_quotes(&line.text, delimiter)
    };
    let mut rows: Vec<Row> = DELIMITERS.into_iter().filter(occurs).map(split).collect();
    rows.retain(|row| row.length > 1);

    let final_values = |row: &Row| row.words().rev().take_while(|word| word.is_value()).count();
    if let Some(best) = rows.iter().position(|row| final_values(row) > 0 && row.width() > 1) {
        return (rows.swap_remove(best), STRONG);
    }
    let by_spaces = split(SPACES);
    if final_values(&by_spaces) > usize::from(!rows.is_empty()) {
        // It may be a title such as "Week 12".
        let strength = if by_spaces.is_prose() { WEAK } else { STRONG };
        return (by_spaces, strength);
    }
    rows.into_iter().next().map_or((by_spaces, 0), |row| (row, WEAK))
}

/// A delimiter inside quotes is data. If the quotes on a line are not balanced, they are ignored.
fn has_outside_quotes(text: &str, delimiter: char) -> bool {
    let step = if text.matches('"').count().is_multiple_of(2) { 2 } else { 1 };
    text.trim_matches(' ').split('"').step_by(step).any(|outside| outside.contains(delimiter))
}
