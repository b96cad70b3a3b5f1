//! The short commands: `samples`, `count`, `poly` and `validate`.

use std::path::Path;

use chess_count::Board;
use chess_count::internal::{Cases, Item, SAMPLES, board_of, read_board};

use crate::counter::Counter;
use crate::failure::{Failure, say};
use crate::input::Input;
use crate::output::print;

const KATTIS_VALID: u8 = 42;
const KATTIS_INVALID: u8 = 43;

pub fn samples() -> Result<(), Failure> {
    let texts = SAMPLES.iter().map(|sample| {
        let (title, rows) = (sample.title, sample.rows.replace(' ', "\n"));
        format!("{title}\n{} {}\n{rows}\nanswer: {}\n", sample.n, sample.k, sample.answer)
    });
    print(&texts.collect::<Vec<String>>().join("\n"))
}

pub fn count(k: usize, path: &Path, counter: &Counter) -> Result<(), Failure> {
    let (name, board) = open_board(path)?;
    let count = counter.run(&name, |options| board.rook_number_with(k, options))?;
    print(&(counter.format(&count) + "\n"))
}

pub fn poly(path: &Path, counter: &Counter) -> Result<(), Failure> {
    let (name, board) = open_board(path)?;
    let counts = counter.run(&name, |options| board.rook_polynomial_with(options))?;
    let texts: Vec<String> = counts.iter().map(|count| counter.format(count)).collect();
    print(&(texts.join(" ") + "\n"))
}

fn open_board(path: &Path) -> Result<(String, Board), Failure> {
    let Input { name, reader } = Input::open(path)?;
    let grid = read_board(reader).map_err(|error| Failure::reading(&name, error))?;
    Ok((name, board_of(grid)))
}

/// Returns the exit code.
pub fn validate(path: &Path, kattis: bool) -> Result<u8, Failure> {
    let Input { name, reader } = Input::open(path)?;
    let mut cases = Cases::strict(reader);
    loop {
        match cases.read().map_err(|error| Failure::reading(&name, error)) {
            Ok(Item::Terminator) => return Ok(if kattis { KATTIS_VALID } else { 0 }),
            Ok(_) => {}
            Err(Failure::Invalid(message)) if kattis => {
                say(&message);
                return Ok(KATTIS_INVALID);
            }
            Err(failure) => return Err(failure),
        }
    }
}
