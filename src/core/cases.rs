//! `const_assert_cases!`, which checks a judge's input against its answers at compile time. It
//! reads text by the same rules as the command-line program.
//!
//! The compiler gives up on a constant after two million steps. So the macro expands to a chain of
//! 32 constants. Each checks as many cases as it can, and passes the rest to the next.

use crate::board::ConstBoard;
use crate::error::{Error, ParseError, attempt};
use crate::message::Message;
use crate::parse;
use crate::sizes::MAX_CONST_SIDE;
use crate::symbols::Symbol;
use crate::text::Text;

/// The longest input. If its boards are at most 8×8, the chain can always check this much.
const MAX_BYTES: usize = 256 * 1024;
/// The compiler steps that one constant may use.
const LINK_STEPS: usize = 1_500_000;
/// An upper bound on the steps for one byte of input.
const BYTE_STEPS: usize = 60;
/// An upper bound on the steps for one subset of a board's columns.
const SUBSET_STEPS: usize = 24;
/// An error message shows at most this many characters of an answer.
const MAX_SHOWN: usize = 24;

/// Fails the build unless every case in a judge's input has the count that the answer file lists.
///
/// ```
/// // Or include_str!("1.in") and include_str!("1.out").
/// chess_count_core::const_assert_cases!("2 1\n#.\n.#\n1 1\n.\n-1 -1\n", "2\n0\n");
/// ```
///
/// The error shows the case's number, its line and both values. A missing or extra answer also
/// fails, and so does an input with no cases. The input may be up to 256 KiB, which is over 3000
/// boards of 8×8. Boards may be up to 16×16, but fewer large ones fit: about 400 of 12×12, or 32 of
/// 16×16.
#[macro_export]
macro_rules! const_assert_cases {
    ($input:expr, $answers:expr $(,)?) => {
        const _: () = $crate::const_assert_cases!(
            @doubled [1 2 3 4 5] $crate::internal::Link::start($input, $answers)
        )
        .finish();
    };
    (@doubled [] $before:expr) => {{
        const CHESS_COUNT_LINK: $crate::internal::Link = $before.advance();
        CHESS_COUNT_LINK
    }};
    (@doubled [$once:tt $($more:tt)*] $before:expr) => {
        $crate::const_assert_cases!(
            @doubled [$($more)*] $crate::const_assert_cases!(@doubled [$($more)*] $before)
        )
    };
}

/// The value of one constant in the chain: the input and the answers that are still unchecked.
#[derive(Clone, Copy)]
pub struct Link {
    input: Text<'static>,
    answers: Text<'static>,
    done: u64,
    /// The result, once it is known. Only the last constant panics, so the user sees a single
    /// error.
    verdict: Option<Result<(), Message>>,
}

impl Link {
    pub const fn start(input: &'static str, answers: &'static str) -> Self {
        let too_long = Message::EMPTY.text("the input is past the limit of 256 KiB: split it");
        let verdict = if input.len() > MAX_BYTES { Some(Err(too_long)) } else { None };
        Self { input: Text::new(input, 1), answers: Text::new(answers, 1), done: 0, verdict }
    }

    /// Checks as many cases as one constant can, and at least one.
    pub const fn advance(mut self) -> Self {
        let mut steps = 0;
        while self.verdict.is_none() {
            self.input.skip_whitespace();
            let is_first = steps == 0;
            let mut after = self.input;
            match case(&mut after) {
                Err(error) => self.fail(self.heading().text(", ").text(error.message().as_str())),
                Ok(None) => self.end(),
                Ok(Some((board, k))) => {
                    let bytes = self.input.rest.len() - after.rest.len();
                    steps += BYTE_STEPS * bytes + (SUBSET_STEPS << board.rows());
                    if steps > LINK_STEPS && !is_first {
                        break;
                    }
                    self.compare(board.rook_number(k));
                    self.input = after;
                    self.done += 1;
                }
            }
        }
        self
    }

    #[track_caller]
    pub const fn finish(self) {
        let message = match self.verdict {
            Some(Ok(())) => return,
            Some(Err(message)) => message,
            None => self.heading().text(" is past the limit on boards above 8x8: split the input"),
        };
        panic!("{}", message.as_str())
    }

    const fn compare(&mut self, count: u64) {
        self.answers.skip_whitespace();
        let at_answer = self.answers;
        if !matches!(answer(&mut self.answers), Some(value) if value == count) {
            let position = self.heading().text(", line ").decimal(self.input.line as u64);
            let expected = match at_answer.rest {
                [] => position.text(": the answer is missing"),
                _ => with_word(position.text(": expected "), at_answer),
            };
            self.fail(expected.text(", but the count is ").decimal(count));
        }
    }

    const fn end(&mut self) {
        self.verdict = Some(Ok(()));
        self.answers.skip_whitespace();
        if !self.answers.rest.is_empty() {
            let position = self.heading().text(": line ").decimal(self.answers.line as u64);
            let found = with_word(position.text(" of the answers has "), self.answers);
            self.fail(found.text(", but the input has no such case"));
        } else if self.done == 0 {
            self.fail(Message::EMPTY.text("expected cases in the input, found none"));
        }
    }

    const fn heading(&self) -> Message {
        Message::EMPTY.text("case ").decimal(self.done + 1)
    }

    const fn fail(&mut self, message: Message) {
        self.verdict = Some(Err(message));
    }
}

/// Reads one case. Returns its board and k, or `None` at `-1 -1` or the end of the input.
const fn case(text: &mut Text<'_>) -> Result<Option<(ConstBoard, usize)>, ParseError> {
    const BAD_N: (Error, &str) = (Error::ForeignCharacter, "expected n of 0 or more, or -1 -1");
    const BAD_K: (Error, &str) = (Error::ForeignCharacter, "expected k of 0 or more, or -1 -1");
    if text.rest.is_empty() {
        return Ok(None);
    }
    let at_n = *text;
    let Some(n @ -1..) = integer(text) else { return Err(at_n.error(BAD_N)) };
    if n > MAX_CONST_SIDE as i128 {
        return Err(at_n.error(Error::TooLarge.with_message()));
    }
    text.skip_whitespace();
    let at_k = *text;
    let k = match (n, integer(text)) {
        (-1, Some(-1)) => return Ok(None),
        (0.., Some(k @ 0..)) if k <= n => k,
        (0.., Some(0..)) => n + 1,
        _ => return Err(at_k.error(BAD_K)),
    };
    let board = attempt!(parse::cells(text, n as usize));

    // The next case may start on the same line, after a space.
    let after_cells = text.column;
    text.skip_spaces();
    let starts_case =
        text.column != after_cells && matches!(text.rest, [b'0'..=b'9' | b'+' | b'-', ..]);
    if !text.is_at_line_end() && !starts_case {
        return Err(text.error((Error::TooManyCells, "expected the end of the board")));
    }
    Ok(Some((board, k as usize)))
}

/// Reads an optional sign and a decimal number below 2^64.
const fn integer(text: &mut Text<'_>) -> Option<i128> {
    let is_negative = matches!(text.rest, [b'-', ..]);
    if let [sign @ (b'+' | b'-'), ..] = *text.rest {
        text.advance(sign as char);
    }
    match digits(text) {
        Some(size) if is_negative => Some(-(size as i128)),
        Some(size) => Some(size as i128),
        None => None,
    }
}

/// Reads a decimal number below 2^64.
const fn digits(text: &mut Text<'_>) -> Option<u64> {
    let start = text.column;
    let mut number: u128 = 0;
    while let [digit @ b'0'..=b'9', rest @ ..] = text.rest {
        number = 10 * number + (*digit - b'0') as u128;
        if number > u64::MAX as u128 {
            return None;
        }
        text.rest = rest;
        text.column += 1;
    }
    if text.column == start { None } else { Some(number as u64) }
}

/// Reads an answer, which must be a whole word and have no sign or leading zero.
const fn answer(text: &mut Text<'_>) -> Option<u64> {
    if let [b'0', b'0'..=b'9', ..] = text.rest {
        return None;
    }
    let value = digits(text);
    match text.peek() {
        Some(next) if !Symbol::of(next).is_whitespace() => None,
        _ => value,
    }
}

/// Appends the start of the word that `text` is at.
const fn with_word(mut message: Message, mut text: Text<'_>) -> Message {
    let end = text.column + MAX_SHOWN;
    while let Some(character) = text.peek() {
        if Symbol::of(character).is_whitespace() || text.column == end {
            break;
        }
        message = message.character(character);
        text.advance(character);
    }
    message
}
