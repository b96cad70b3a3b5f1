//! The program's own reader of the judge format, in the program's loop.

#[path = "../../../src/cli/judge/cases.rs"]
pub mod cases;
#[path = "../../../src/cli/judge/fast_path.rs"]
mod fast_path;

use std::io::Read;

use cases::{Cases, Item};
use chess_count::internal::decoded;
use chess_count_engine::arch::Isa;
use chess_count_engine::small::Batch;

/// The answers, and how the input ended.
pub fn solve(input: &mut dyn Read, isa: Isa) -> (Vec<String>, String) {
    let (mut cases, mut answers) = (Cases::lenient(decoded(Box::new(input), None)), Vec::new());
    let mut batch = Batch::new(isa);
    let ending = loop {
        answers.extend(cases.count_fast(&mut batch).iter().map(u32::to_string));
        match cases.read() {
            Ok(Item::Small { board, k }) => answers.push(board.count(k, isa).to_string()),
            Ok(Item::Large { board, k, .. }) if board.rows() <= 12 => {
                answers.push(board.rook_number(k).unwrap().to_string());
            }
            Ok(Item::Large { board, k, .. }) => answers.push(format!("{k} on {board}")),
            Ok(Item::TooLarge(at)) => break format!("{}:{}: too large", at.line, at.column),
            Ok(Item::Terminator) => break "terminator".into(),
            Ok(Item::End(_)) => break "end".into(),
            Err(error) => break error.to_string(),
        }
    };
    (answers, ending)
}
