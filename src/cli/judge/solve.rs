//! Solves the judge format.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chess_count::BoardError;
use chess_count::internal::decoded;
use chess_count_engine::arch::Isa;
use chess_count_engine::small::Batch;

use super::answers::Answers;
use super::cases::{Cases, Item};
use crate::counting::CountingFlags;
use crate::failure::{Failure, Located, notify};
use crate::input::{Input, STANDARD_INPUT, or_standard_input};
use crate::streams;

/// Above this side a count can take long, so earlier answers go out before it starts.
const MAX_FAST_SIDE: usize = 16;

/// Takes some answers, as whole lines.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), Failure>;

/// Solves each file in turn, or standard input if there is none.
pub fn files(paths: &[PathBuf], flags: &CountingFlags) -> Result<(), Failure> {
    for path in or_standard_input(paths) {
        let mut print = |answers: &[u8]| streams::write(answers).map_err(Failure::Unwritable);
        let warning = solve(Input::open(path)?, flags, &mut print)?;
        // Some judges fail a run for anything on standard error.
        let may_warn = flags.verbose || path != Path::new(STANDARD_INPUT);
        warning.iter().filter(|_| may_warn).for_each(|warning| notify(warning));
    }
    Ok(())
}

/// Solves the cases of one input. Gives a warning if it has no terminator.
pub fn solve(
    input: Input,
    flags: &CountingFlags,
    sink: Sink<'_>,
) -> Result<Option<String>, Failure> {
    let reader = decoded(input.reader, None);
    let mut cases =
        Cases::lenient(FlushBeforeRead { reader, answers: Answers::default(), sink, failed: None });
    let solved = each_case(&input.name, &mut cases, flags);
    cases.source.reader.flush().and(solved)
}

fn each_case(
    name: &str,
    cases: &mut Cases<FlushBeforeRead<'_>>,
    flags: &CountingFlags,
) -> Result<Option<String>, Failure> {
    let isa = Isa::best();
    let mut batch = Batch::new(isa);
    let mut unexplained = flags.verbose;
    loop {
        let counts = cases.count_fast(&mut batch);
        cases.source.reader.answers.push_small(flags.reduce(counts));
        let item = cases.read().map_err(|error| Failure::reading(name, error))?;
        let output = &mut cases.source.reader;
        match item {
            Item::Small { board, k } => {
                output.answers.push_small(flags.reduce(&mut [board.count(k, isa)]));
            }
            Item::Large { board, k, position } => {
                if board.rows() > MAX_FAST_SIDE {
                    output.flush()?;
                }
                let name = Located(name, position);
                let count = flags.run(&name, |options| board.rook_number_with(k, options))?;
                output.answers.push(&flags.format(&count));
            }
            Item::TooLarge(position) => {
                return Err(Failure::reading(
                    &Located(name, position).to_string(),
                    BoardError::TooLarge,
                ));
            }
            Item::Terminator => return Ok(None),
            Item::End(position) => {
                let position = Located(name, position);
                return Ok(Some(format!("{position}: warning: the input ends without -1 -1")));
            }
        }
        if std::mem::take(&mut unexplained) {
            notify(&format!("{name}: boards up to 8x8: subset DP, {}", isa.name()));
        }
    }
}

/// Hands on the waiting answers before each read, since a read may block.
struct FlushBeforeRead<'a> {
    reader: Box<dyn Read>,
    answers: Answers,
    sink: Sink<'a>,
    /// The sink's failure during a read.
    failed: Option<Failure>,
}

impl FlushBeforeRead<'_> {
    fn flush(&mut self) -> Result<(), Failure> {
        let flushed = self.failed.take().map_or_else(|| (self.sink)(&self.answers.text), Err);
        self.answers.text.clear();
        flushed
    }
}

impl Read for FlushBeforeRead<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.failed = self.flush().err();
        if self.failed.is_some() {
            Err(io::ErrorKind::Other.into())
        } else {
            self.reader.read(buffer)
        }
    }
}
