//! Runs the program's own loop for the judge format inside the test, on any reader.

#[path = "../../../src/cli/judge/answers.rs"]
pub mod answers;
#[path = "../../../src/cli/judge/cases.rs"]
pub mod cases;
#[path = "../../../src/cli/judge/driver.rs"]
mod driver;
#[path = "../../../src/cli/judge/fast_path.rs"]
mod fast_path;

use std::io::Read;

use chess_count::internal::{Isa, Position};
use chess_count::{Board, BoardError};

struct Recorder(Vec<String>);

impl driver::Handler for Recorder {
    type Error = String;

    fn write(&mut self, lines: &[u8]) -> Result<(), String> {
        self.0.extend(str::from_utf8(lines).unwrap().lines().map(String::from));
        Ok(())
    }

    /// Counting a larger board would slow the fuzzer down, so it is only described.
    fn count_large(&self, board: &Board, k: usize, _: Position) -> Result<String, String> {
        Ok(match board.rows() {
            ..=12 => board.rook_number(k).unwrap().to_string(),
            _ => format!("{k} on {}", board.to_string().replace('\n', " ")),
        })
    }

    fn looks_past_terminator(&self) -> bool {
        false
    }

    fn bad_input(&self, error: BoardError) -> String {
        error.to_string()
    }

    fn too_large(&self, start: Position) -> String {
        format!("{}:{}: too large", start.line, start.column)
    }
}

/// Returns the answers, and how the input ended.
pub fn solve(input: &mut dyn Read, isa: Isa) -> (Vec<String>, String) {
    let mut recorder = Recorder(Vec::new());
    let ending = match driver::answer_all(Box::new(input), isa, None, &mut recorder) {
        Ok(driver::Ending::Terminator) => "terminator".into(),
        Ok(_) => "end".into(),
        Err(message) => message,
    };
    (recorder.0, ending)
}
