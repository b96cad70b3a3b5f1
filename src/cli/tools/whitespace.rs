//! Finds whitespace and encodings that would make a real judge reject correct answers.

use std::io::BufRead;

const ALL: &str = "Hydro, Kattis, DMOJ and QingdaoU";

struct Problem {
    found: &'static str,
    /// The judges that would reject it.
    judges: &'static str,
}

/// Returns a warning about the first such problem, naming the judges that it affects. `text` must
/// hold only counts and whitespace, and `what` names it in the message.
pub fn warning(text: impl BufRead, what: &str) -> Option<String> {
    let bytes = text.bytes().map_while(Result::ok);
    // The whitespace since the latest digit.
    let mut gap: Vec<u8> = Vec::new();
    let mut is_first = true;
    for byte in bytes {
        let found = match byte {
            0xef => Some(Problem { found: "a byte-order mark", judges: ALL }),
            0xfe | 0xff => Some(Problem { found: "UTF-16", judges: ALL }),
            0x1a => Some(Problem { found: "Ctrl-Z", judges: ALL }),
            0x80.. => Some(Problem { found: "a no-break or full-width space", judges: ALL }),
            b'0'..=b'9' => problem_in(&std::mem::take(&mut gap), std::mem::take(&mut is_first)),
            _ => {
                // The first 256 bytes are enough to show what is wrong with a longer gap.
                if gap.len() < 256 {
                    gap.push(byte);
                }
                None
            }
        };
        if let Some(problem) = found {
            return Some(describe(problem, what));
        }
    }
    // Judges ignore most whitespace at the very end.
    let mut last_lines = gap.iter().skip_while(|&&byte| byte != b'\n');
    let has_line_of_spaces = last_lines.any(|byte| !b"\r\n".contains(byte));
    has_line_of_spaces
        .then(|| describe(Problem { found: "a last line of only spaces", judges: "Hydro" }, what))
}

fn describe(Problem { found, judges }: Problem, what: &str) -> String {
    format!("warning: the numbers are right, but {judges} would reject them, as {what} has {found}")
}

/// Returns the problem with the whitespace before a digit.
fn problem_in(gap: &[u8], is_first: bool) -> Option<Problem> {
    const MOST: &str = "Hydro and QingdaoU";
    let line_ends = gap.iter().filter(|&&byte| byte == b'\n').count();
    let returns = gap.iter().filter(|&&byte| byte == b'\r').count();
    match gap {
        [] => None,
        b"\n" | b"\r\n" if !is_first => None,
        _ if returns > line_ends => {
            Some(Problem { found: "lines that end in CR alone", judges: MOST })
        }
        _ if line_ends == 0 && !is_first => {
            Some(Problem { found: "two answers on a line", judges: "Hydro, DMOJ and QingdaoU" })
        }
        _ if line_ends > usize::from(!is_first) => {
            Some(Problem { found: "an empty line", judges: MOST })
        }
        [.., b'\n'] => Some(Problem { found: "a space at the end of a line", judges: "QingdaoU" }),
        _ => Some(Problem { found: "a space at the start of a line", judges: MOST }),
    }
}
