//! The loop that reads every case of one input, counts it and writes the answer.

use std::io::{self, Read};
use std::num::NonZeroU64;

use chess_count_core::internal::Symbol;
use chess_count_engine::arch::Isa;
use chess_count_engine::small::BatchCounter;

use super::answers::Answers;
use super::cases::{Cases, Item};
use crate::board::Board;
use crate::error::BoardError;
use crate::formats::source::{Position, decoded};

/// A larger board can take long to count, so the earlier answers are written first.
const MAX_FAST_SIDE: usize = 16;

/// How an input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Terminator,
    /// It ended here, without `-1 -1`.
    NoTerminator(Position),
    /// It goes on here, after `-1 -1`.
    TextAfterTerminator(Position),
}

/// What the loop leaves to its caller.
pub trait Handler {
    type Error;

    /// The vector instructions to use. Only tests choose other than the best.
    fn isa(&self) -> Isa {
        Isa::best()
    }
    /// Receives the name of those instructions, before anything is read.
    fn explain(&self, instructions: &str);
    /// Writes some answers, as whole lines.
    fn write(&mut self, lines: &[u8]) -> Result<(), Self::Error>;
    /// Returns the answer for a board larger than 8×8, which starts at `start`.
    fn count_large(&self, board: &Board, k: usize, start: Position) -> Result<String, Self::Error>;
    /// Whether to read on after `-1 -1`. A solver must not, as an interactive judge sends nothing more.
    fn looks_past_terminator(&self) -> bool;
    /// Converts an error in the input.
    fn bad_input(&self, error: BoardError) -> Self::Error;
    /// Returns the error for a case that is over the size limit.
    fn too_large(&self, start: Position) -> Self::Error;
}

/// Answers every case. Boards up to 8×8 are counted here, and reduced by `modulus` if there is one.
pub fn answer_all<H: Handler>(
    input: Box<dyn Read + '_>,
    modulus: Option<NonZeroU64>,
    handler: &mut H,
) -> Result<Ending, H::Error> {
    let isa = handler.isa();
    handler.explain(isa.name());
    let input = decoded(input, None);
    let answers = Answers::new(modulus);
    let mut cases = Cases::lenient(FlushBeforeRead { input, answers, handler, write_error: None });
    let ending = answer_until_the_end(&mut cases, isa);
    cases.source.reader.flush().and(ending)
}

fn answer_until_the_end<H: Handler>(
    cases: &mut Cases<FlushBeforeRead<'_, H>>,
    isa: Isa,
) -> Result<Ending, H::Error> {
    let mut batch = BatchCounter::new(isa);
    loop {
        let counts = cases.count_fast(&mut batch);
        cases.source.reader.answers.push_small(counts);

        let item = cases.read();
        let output = &mut cases.source.reader;
        match item.map_err(|error| output.handler.bad_input(error))? {
            Item::Small { board, k } => output.answers.push_small(&mut [board.count(k, isa)]),
            Item::Large { board, k, position } => {
                if board.rows() > MAX_FAST_SIDE {
                    output.flush()?;
                }
                output.answers.push(&output.handler.count_large(&board, k, position)?);
            }
            Item::TooLarge(position) => return Err(output.handler.too_large(position)),
            Item::Terminator if output.handler.looks_past_terminator() => {
                let is_end = cases.source.skip(Symbol::is_whitespace) == Ok(None);
                let more = Ending::TextAfterTerminator(cases.source.position());
                return Ok(if is_end { Ending::Terminator } else { more });
            }
            Item::Terminator => return Ok(Ending::Terminator),
            Item::End(position) => return Ok(Ending::NoTerminator(position)),
        }
    }
}

/// A reader that writes the pending answers before each read, because a read may block.
struct FlushBeforeRead<'a, H: Handler> {
    input: Box<dyn Read + 'a>,
    answers: Answers,
    handler: &'a mut H,
    /// `Read` can return only an `io::Error`, so a failed write waits here for the last flush.
    write_error: Option<H::Error>,
}

impl<H: Handler> FlushBeforeRead<'_, H> {
    fn flush(&mut self) -> Result<(), H::Error> {
        let result = match self.write_error.take() {
            Some(error) => Err(error),
            None => self.handler.write(&self.answers.text),
        };
        self.answers.text.clear();
        result
    }
}

impl<H: Handler> Read for FlushBeforeRead<'_, H> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.write_error = self.flush().err();
        if self.write_error.is_some() {
            return Err(io::ErrorKind::Other.into());
        }
        self.input.read(buffer)
    }
}
