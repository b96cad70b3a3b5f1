//! Solves files in the judge format under the command-line flags.

use std::path::{Path, PathBuf};

use chess_count::internal::judge::{Ending, Handler, Position, answer_all};
use chess_count::{Board, BoardError};

use crate::counting::CountingFlags;
use crate::failure::{Failure, Located, notify};
use crate::input::{Input, STANDARD_INPUT, or_standard_input};
use crate::streams;

/// Receives some answers, as whole lines.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), Failure>;

/// How much of an input is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    ToTerminator,
    /// Any text after `-1 -1` gets a warning.
    ToEnd,
}

/// Solves each file in turn, or standard input if there is none.
pub fn files(paths: &[PathBuf], flags: &CountingFlags) -> Result<(), Failure> {
    for path in or_standard_input(paths) {
        let mut print = |answers: &[u8]| streams::write(answers).map_err(Failure::Unwritable);
        let warning = solve(Input::open(path)?, flags, Extent::ToTerminator, &mut print)?;
        // Some judges fail a run that writes anything to standard error.
        let may_warn = flags.verbose || path != Path::new(STANDARD_INPUT);
        if let Some(warning) = warning
            && may_warn
        {
            notify(&warning);
        }
    }
    Ok(())
}

/// Solves the cases of one input. Returns a warning unless `-1 -1` is its end.
pub fn solve(
    Input { name, reader }: Input,
    flags: &CountingFlags,
    extent: Extent,
    sink: Sink<'_>,
) -> Result<Option<String>, Failure> {
    let mut solver = Solver { name: &name, flags, extent, sink };
    let (position, problem) = match answer_all(reader, flags.modulus, &mut solver)? {
        Ending::Terminator => return Ok(None),
        Ending::NoTerminator(position) => (position, "ends without -1 -1"),
        Ending::TextAfterTerminator(position) => {
            (position, "goes on after -1 -1, where no solution reads it")
        }
    };
    Ok(Some(format!("{}: warning: the input {problem}", Located(&name, position))))
}

struct Solver<'a, 'sink> {
    name: &'a str,
    flags: &'a CountingFlags,
    extent: Extent,
    sink: Sink<'sink>,
}

impl Handler for Solver<'_, '_> {
    type Error = Failure;

    fn explain(&self, instructions: &str) {
        if self.flags.verbose {
            notify(&format!("{}: boards up to 8x8: subset DP, {instructions}", self.name));
        }
    }

    fn write(&mut self, lines: &[u8]) -> Result<(), Failure> {
        (self.sink)(lines)
    }

    fn count_large(&self, board: &Board, k: usize, start: Position) -> Result<String, Failure> {
        let name = Located(self.name, start);
        let count = self.flags.run(&name, |options| board.rook_number_with(k, options))?;
        Ok(self.flags.format(&count))
    }

    fn looks_past_terminator(&self) -> bool {
        self.extent == Extent::ToEnd
    }

    fn bad_input(&self, error: BoardError) -> Failure {
        Failure::reading(self.name, error)
    }

    fn too_large(&self, start: Position) -> Failure {
        Failure::reading(&Located(self.name, start).to_string(), BoardError::TooLarge)
    }
}
