//! Runs the program's own loop for the judge format inside the test, on any reader.

use std::io::Read;

use chess_count::internal::judge::{Ending, Handler, Position, answer_all};
use chess_count::{Board, BoardError};
use chess_count_engine::arch::Isa;

struct Recorder {
    answers: Vec<String>,
    isa: Isa,
}

impl Handler for Recorder {
    type Error = String;

    fn isa(&self) -> Isa {
        self.isa
    }

    fn explain(&self, _: &str) {}

    fn write(&mut self, lines: &[u8]) -> Result<(), String> {
        self.answers.extend(str::from_utf8(lines).unwrap().lines().map(String::from));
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
    let mut recorder = Recorder { answers: Vec::new(), isa };
    let ending = match answer_all(Box::new(input), None, &mut recorder) {
        Ok(Ending::Terminator) => "terminator".into(),
        Ok(_) => "end".into(),
        Err(message) => message,
    };
    (recorder.answers, ending)
}
