//! `list` and `pick`, and the forms in which they print a placement.

use chess_count::BoardError;

use crate::boards::open::Opened;
use crate::counting::Counter;
use crate::failure::{Failure, say};
use crate::output::Buffer;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Form {
    /// For each row its column from 1, or 0 if it is empty
    Lines,
    /// The board, with R for a rook
    Boards,
    /// "row -> column" for each rook, with the table's names
    Pairs,
}

pub fn list(opened: &Opened, k: usize, limit: Option<u64>, form: Form) -> Result<(), Failure> {
    let mut printer = Printer::new(opened, form);
    for (_, placement) in (0..limit.unwrap_or(u64::MAX)).zip(opened.board.placements(k)) {
        printer.print(&placement)?;
    }
    printer.buffer.flush()
}

pub fn pick(
    opened: &Opened,
    k: usize,
    seed: Option<u64>,
    draws: u64,
    form: Form,
    counter: &Counter,
) -> Result<(), Failure> {
    let no_seed =
        |error| Failure::Unreadable(format!("the system gave no seed, so pass --seed: {error}"));
    let seed = seed.map_or_else(getrandom::u64, Ok).map_err(no_seed)?;
    if counter.verbose {
        say(&format!("{}: seed {seed}", opened.name));
    }
    let mut printer = Printer::new(opened, form);
    let drawn = counter.run(&opened.name, |options| -> Result<Result<(), Failure>, BoardError> {
        let mut placements = opened.board.draws_with(k, seed, options)?;
        for _ in 0..draws {
            let Some(placement) = placements.next() else { return Ok(Err(opened.no_placement(k))) };
            if let failed @ Err(_) = printer.print(&placement?) {
                return Ok(failed);
            }
        }
        Ok(Ok(()))
    });
    printer.buffer.flush().and(drawn?)
}

struct Printer {
    form: Form,
    /// What stands for each row, and for each column.
    rows: Vec<String>,
    columns: Vec<String>,
    text: String,
    buffer: Buffer,
}

impl Printer {
    fn new(opened: &Opened, form: Form) -> Self {
        let (rows, columns) = match form {
            Form::Lines => (
                Vec::new(),
                (1..=opened.board.columns()).map(|column| column.to_string()).collect(),
            ),
            Form::Boards => {
                (opened.board.to_string().lines().map(String::from).collect(), Vec::new())
            }
            Form::Pairs => opened.labels(),
        };
        Self { form, rows, columns, text: String::new(), buffer: Buffer::default() }
    }

    fn print(&mut self, placement: &[Option<usize>]) -> Result<(), Failure> {
        let Self { rows, columns, text, .. } = self;
        text.clear();
        for (row, &column) in placement.iter().enumerate() {
            match (self.form, column) {
                (Form::Lines, _) => {
                    text.extend((row > 0).then_some(' '));
                    // A few pushes are quicker than a call to copy so short a text.
                    let digits = column.map_or("0", |column| &columns[column]);
                    digits.chars().for_each(|digit| text.push(digit));
                }
                (Form::Boards, Some(column)) => {
                    text.extend([&rows[row][..column], "R", &rows[row][column + 1..], "\n"])
                }
                (Form::Boards, None) => text.extend([&rows[row], "\n"]),
                (Form::Pairs, Some(column)) => {
                    text.extend([&rows[row], " -> ", &columns[column], "\n"])
                }
                (Form::Pairs, None) => {}
            }
        }
        text.push('\n');
        self.buffer.push(text)
    }
}
