//! Checks the code around a matrix in brackets. It may name the matrix and construct it, but any
//! other code, such as `1 - np.array([[…]])`, could change it.

use super::lines::{Line, is_opening, is_space};
use super::shown::excerpt;
use super::word::natural;
use crate::error::BoardError;

/// The functions that keep their argument as it is, in lower case and without a module's name.
const CONSTRUCTORS: [&str; 12] = [
    "array",
    "asarray",
    "asmatrix",
    "matrix",
    "immutablematrix",
    "mat",
    "fmpz_mat",
    "tensor",
    "dataframe",
    "board",
    "weightedboard",
    "vec!",
];
/// The rings that SageMath's `matrix` may be given, in which integers stay as they are.
const RINGS: [&str; 3] = ["ZZ", "QQ", "RR"];

const ONLY_A_MATRIX: &str = "a matrix without code that may change it";
const ONE_LIST_A_ROW: &str = "what may be its shape; write one list for each row";

/// Returns the text before the brackets at the end of a line.
pub fn before_brackets(text: &str) -> &str {
    text.trim_end_matches(|last| is_opening(last) || is_space(last))
}

/// Checks the text before the opening brackets.
pub fn check_prefix(line: &Line) -> Result<(), BoardError> {
    let prefix = before_brackets(&line.text).replace("<-", "=");
    let (name, calls) = prefix.rsplit_once(['=', ':']).unwrap_or(("", &prefix));
    if is_name(name) && calls.split('(').all(is_constructor_or_arguments) {
        Ok(())
    } else {
        Err(line.error(ONLY_A_MATRIX, &excerpt(&line.text)))
    }
}

/// Whether it is a variable, a declaration, a title, or the start of a JSON object.
fn is_name(text: &str) -> bool {
    let punctuation = if text.trim_start().starts_with('{') { "_.:\"'{,-" } else { "_.:\"'" };
    text.chars().all(|next| next.is_alphanumeric() || is_space(next) || punctuation.contains(next))
}

/// Whether it is a function such as "np.array", or first arguments such as "ZZ, 2, 2,".
fn is_constructor_or_arguments(text: &str) -> bool {
    let text = text.trim();
    if let Some(arguments) = text.strip_suffix(',') {
        let mut arguments = arguments.split(',').map(str::trim);
        return arguments.all(|argument| RINGS.contains(&argument) || natural(argument).is_some());
    }
    let (module, function) = text.rsplit_once('.').unwrap_or(("", text));
    let is_known = CONSTRUCTORS.contains(&function.to_lowercase().as_str());
    text.is_empty() || is_known && module.chars().all(|next| next.is_alphanumeric() || next == '.')
}

/// Checks the rest of the line after the last bracket. It may have settings such as `dtype=int8`,
/// the end of a call, and a comment.
pub fn check_suffix(opening: &Line, suffix: &Line, is_flat: bool) -> Result<(), BoardError> {
    let prefix = before_brackets(&opening.text);
    let code = suffix.text.split(['#', '%']).next().unwrap_or("").trim();
    if is_flat && (prefix.ends_with(',') || code.contains('(') || has_numbers(prefix)) {
        return Err(opening.error("a flat list alone", ONE_LIST_A_ROW));
    }

    let (arguments, end) = split_arguments(code);
    let is_setting = |argument: &&str| {
        let is_type = argument.chars().all(|next| next.is_alphanumeric() || ". _".contains(next));
        argument.contains(['=', ':']) || is_type && !has_numbers(argument)
    };
    let has_only_settings = arguments[0].trim().is_empty()
        && arguments[1..].iter().all(is_setting)
        && !suffix.text.contains(['[', ']', '{']);
    let has_only_punctuation = end.chars().all(|next| is_space(next) || ")};,".contains(next));
    // Without a prefix, a closing parenthesis belongs to a call on an earlier line.
    let is_in_unseen_call =
        prefix.is_empty() && !suffix.text.trim().trim_matches([',', ';']).is_empty();
    // In Python, a % after the bracket takes a remainder.
    let is_remainder = suffix.text.split_once('%').is_some_and(|(before, after)| {
        !before.contains('#') && after.trim_start().starts_with(|next: char| next.is_ascii_digit())
    });
    if !has_only_settings || !has_only_punctuation || is_in_unseen_call || is_remainder {
        return Err(suffix.error("nothing after the last bracket", &excerpt(&suffix.text)));
    }
    Ok(())
}

/// Splits the rest of a call at its commas. Also returns the text from the end of the call on.
fn split_arguments(code: &str) -> (Vec<&str>, &str) {
    let mut arguments = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (index, character) in code.char_indices() {
        match character {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ',' if depth == 0 => {
                arguments.push(&code[start..index]);
                start = index + 1;
            }
            ')' | '}' | ';' => {
                arguments.push(&code[start..index]);
                return (arguments, &code[index..]);
            }
            _ => {}
        }
    }
    arguments.push(&code[start..]);
    (arguments, "")
}

/// Checks that the other lines neither continue the matrix's expression nor assign to it.
pub fn check_other_lines(before: &[Line], after: &[Line], is_flat: bool) -> Result<(), BoardError> {
    if is_flat && let Some(line) = before.iter().chain(after).find(|line| has_numbers(&line.text)) {
        return Err(line.error("a flat list alone", ONE_LIST_A_ROW));
    }
    if let Some(last) = before.last()
        && !last.is_comment()
        && last.text.trim_end().ends_with(['(', '-', '+', '*', '/', '\\', '~', '@'])
    {
        check_prefix(last)?;
    }
    let is_code = |line: &&Line| {
        let text = line.text.trim_start();
        text.contains('=') || text.starts_with([')', '.', '-', '+', '*', '/', '^', '@'])
    };
    match after.iter().filter(|line| !line.is_comment() && line.text.trim() != ")").find(is_code) {
        Some(line) => Err(line.error(ONLY_A_MATRIX, &excerpt(&line.text))),
        None => Ok(()),
    }
}

/// Whether the text has a whole number that is not part of a name.
fn has_numbers(text: &str) -> bool {
    let mut words = text.split(|next: char| !next.is_alphanumeric() && next != '_');
    words.any(|word| natural(word).is_some())
}
