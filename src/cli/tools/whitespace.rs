//! Finds whitespace and encodings that would make a real judge reject correct answers.

use std::io::BufRead;

const ALL: &str = "Hydro, Kattis, DMOJ and QingdaoU";

/// Returns a warning about the first such problem, naming the judges that it affects. `text` must
/// hold only counts and whitespace, and `what` names it in the message.
pub fn warning(text: impl BufRead, what: &str) -> Option<String> {
    let bytes = text.bytes().map_while(Result::ok);
    // The whitespace since the latest digit.
    let mut gap: Vec<u8> = Vec::new();
    let mut is_first = true;
    for byte in bytes {
        let found = match byte {
            0xef => Some(("a byte-order mark", ALL)),
            0xfe | 0xff => Some(("UTF-16", ALL)),
            0x1a => Some(("Ctrl-Z", ALL)),
            0x80.. => Some(("a no-break or full-width space", ALL)),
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
    has_line_of_spaces.then(|| describe(("a last line of only spaces", "Hydro"), what))
}

fn describe((error, judges): (&str, &str), what: &str) -> String {
    format!("warning: the numbers are right, but {judges} would reject them, as {what} has {error}")
}

/// Returns the problem with the whitespace before a digit, and the judges that it affects.
fn problem_in(gap: &[u8], is_first: bool) -> Option<(&'static str, &'static str)> {
    const MOST: &str = "Hydro and QingdaoU";
    let line_ends = gap.iter().filter(|&&byte| byte == b'\n').count();
    let returns = gap.iter().filter(|&&byte| byte == b'\r').count();
    match gap {
        [] => None,
        b"\n" | b"\r\n" if !is_first => None,
        _ if returns > line_ends => Some(("lines that end in CR alone", MOST)),
        _ if line_ends == 0 && !is_first => {
            Some(("two answers on a line", "Hydro, DMOJ and QingdaoU"))
        }
        _ if line_ends > usize::from(!is_first) => Some(("an empty line", MOST)),
        [.., b'\n'] => Some(("a space at the end of a line", "QingdaoU")),
        _ => Some(("a space at the start of a line", MOST)),
    }
}
