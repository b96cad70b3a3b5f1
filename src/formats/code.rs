//! Checks the code around a matrix in brackets. It may name the matrix and construct it, but any
//! other code, such as `1 - np.array([[…]])`, could change it. So this file lists what is allowed.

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

const OPERATORS: [char; 9] = ['-', '+', '*', '/', '\\', '~', '@', '^', '&'];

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

/// Checks the rest of the line after the last bracket. It may have a type, further JSON keys, the
/// end of a call, and a comment. `keeps_values` judges the name of a type.
pub fn check_suffix(
    opening: &Line,
    suffix: &Line,
    is_flat: bool,
    keeps_values: &dyn Fn(&str) -> bool,
) -> Result<(), BoardError> {
    let prefix = before_brackets(&opening.text);
    let code = without_comment(opening, &suffix.text).trim();
    if is_flat && (prefix.ends_with(',') || code.contains('(') || has_numbers(prefix)) {
        return Err(opening.error("a flat list alone", ONE_LIST_A_ROW));
    }

    let (arguments, end) = split_arguments(code);
    let is_allowed = |argument: &&str| match argument.split_once('=') {
        _ if argument.trim().is_empty() || is_json_member(argument) => true,
        Some((keyword, name)) => keyword.trim() == "dtype" && keeps_values(name),
        None => keeps_values(argument),
    };
    if let Some(argument) = arguments[1..].iter().find(|argument| !is_allowed(argument)) {
        return Err(suffix.error(ONLY_A_MATRIX, &excerpt(argument)));
    }
    let has_only_punctuation = arguments[0].trim().is_empty()
        && end.chars().all(|next| is_space(next) || ")};,".contains(next));
    let has_more_brackets = suffix.text.contains(['[', ']', '{']);
    // Without a prefix, a closing parenthesis belongs to a call on an earlier line.
    let is_in_unseen_call = prefix.is_empty() && !code.trim_matches([',', ';']).is_empty();
    if !has_only_punctuation || has_more_brackets || is_in_unseen_call {
        return Err(suffix.error("nothing after the last bracket", &excerpt(&suffix.text)));
    }
    Ok(())
}

/// A `%` starts a comment after MATLAB's `[1 0; 0 1]`, or after a semicolon. After Python's nested
/// brackets, or after a call, it takes a remainder.
fn without_comment<'a>(opening: &Line, suffix: &'a str) -> &'a str {
    let suffix = suffix.split('#').next().unwrap_or("");
    let is_one_bracket = opening.text.matches(is_opening).count() == 1;
    match suffix.split_once('%') {
        Some((code, _)) if is_one_bracket || code.trim_end().ends_with(';') => code,
        _ => suffix,
    }
}

/// Whether the text is like `"name": "rota"`.
fn is_json_member(text: &str) -> bool {
    let key = text.trim_start_matches(|first| is_space(first) || first == '{').strip_prefix('"');
    key.and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| rest.trim().starts_with(':'))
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

/// Checks the lines before and after the matrix. They may be comments, imports, JSON members and
/// text without code. The line just before may start the call that a later line closes.
pub fn check_other_lines(before: &[Line], after: &[Line], is_flat: bool) -> Result<(), BoardError> {
    if is_flat && let Some(line) = before.iter().chain(after).find(|line| has_numbers(&line.text)) {
        return Err(line.error("a flat list alone", ONE_LIST_A_ROW));
    }
    let is_harmless = |line: &Line| {
        let is_import = ["import ", "from "].iter().any(|word| line.text.starts_with(word));
        line.is_comment() || is_json_member(&line.text) || is_import && !line.text.contains(';')
    };
    for (index, line) in before.iter().enumerate().filter(|(_, line)| !is_harmless(line)) {
        // "A = np.array("
        let starts_call = index + 1 == before.len() && check_prefix(line).is_ok();
        // "1 -"
        let goes_on = line.text.trim_end().ends_with(OPERATORS);
        if !starts_call && (goes_on || has_code(&line.text)) {
            return Err(line.error(ONLY_A_MATRIX, &excerpt(&line.text)));
        }
    }
    for line in after.iter().filter(|line| !is_harmless(line)) {
        let ends_call = line.text.trim().trim_end_matches(';') == ")";
        // ".T" or "* 2"
        let text = line.text.trim_start();
        let goes_on = text.starts_with(OPERATORS) || text.starts_with('.');
        if !ends_call && (goes_on || has_code(&line.text)) {
            return Err(line.error(ONLY_A_MATRIX, &excerpt(&line.text)));
        }
    }
    Ok(())
}

/// Whether a line assigns, calls or indexes. "Rota (spring)" does not, and nor does "Out[1]:".
fn has_code(text: &str) -> bool {
    let assigns = text.contains('=') || text.contains("<-");
    let follows_name = |index: usize| {
        text[..index].ends_with(|last: char| last.is_ascii_alphanumeric() || "_!".contains(last))
    };
    let calls = text.match_indices(['(', '[']).any(|(index, _)| follows_name(index));
    let is_unbalanced = text.matches(['(', '[']).count() != text.matches([')', ']']).count();
    assigns || is_unbalanced || calls && !text.trim_end().ends_with(':')
}

/// Whether the text has a whole number that is not part of a name.
fn has_numbers(text: &str) -> bool {
    let mut words = text.split(|next: char| !next.is_alphanumeric() && next != '_');
    words.any(|word| natural(word).is_some())
}
