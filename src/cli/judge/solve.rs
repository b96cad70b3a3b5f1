//! Solves files in the judge format under the command-line flags.

use std::path::{Path, PathBuf};

use chess_count::internal::{Isa, Position};
use chess_count::{Board, BoardError};

use super::driver::{Handler, answer_all};
use crate::counting::CountingFlags;
use crate::failure::{Failure, Located, notify};
use crate::input::{Input, STANDARD_INPUT, or_standard_input};
use crate::streams;

/// Receives some answers, as whole lines.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), Failure>;

/// Solves each file in turn, or standard input if there is none.
pub fn files(paths: &[PathBuf], flags: &CountingFlags) -> Result<(), Failure> {
    for path in or_standard_input(paths) {
        let mut print = |answers: &[u8]| streams::write(answers).map_err(Failure::Unwritable);
        let warning = solve(Input::open(path)?, flags, &mut print)?;
        // Some judges fail a run that writes anything to standard error.
        let may_warn = flags.verbose || path != Path::new(STANDARD_INPUT);
        if let Some(warning) = warning.filter(|_| may_warn) {
            notify(&warning);
        }
    }
    Ok(())
}

/// Solves the cases of one input. Returns a warning if the input ends without `-1 -1`.
pub fn solve(
    Input { name, reader }: Input,
    flags: &CountingFlags,
    sink: Sink<'_>,
) -> Result<Option<String>, Failure> {
    let isa = Isa::best();
    if flags.verbose {
        notify(&format!("{name}: boards up to 8x8: subset DP, {}", isa.name()));
    }
    let end = answer_all(reader, isa, flags.modulus, &mut Solver { name: &name, flags, sink })?;
    Ok(end.map(|end| format!("{}: warning: the input ends without -1 -1", Located(&name, end))))
}

struct Solver<'a, 'sink> {
    name: &'a str,
    flags: &'a CountingFlags,
    sink: Sink<'sink>,
}

impl Handler for Solver<'_, '_> {
    type Error = Failure;

    fn write(&mut self, lines: &[u8]) -> Result<(), Failure> {
        (self.sink)(lines)
    }

    fn count_large(&self, board: &Board, k: usize, start: Position) -> Result<String, Failure> {
        let name = Located(self.name, start);
        let count = self.flags.run(&name, |options| board.rook_number_with(k, options))?;
        Ok(self.flags.format(&count))
    }

    fn bad_input(&self, error: BoardError) -> Failure {
        Failure::reading(self.name, error)
    }

    fn too_large(&self, start: Position) -> Failure {
        Failure::reading(&Located(self.name, start).to_string(), BoardError::TooLarge)
    }
}
