//! `list` and `pick`, and their output formats.

use std::hash::{BuildHasher, RandomState};
use std::io::{BufWriter, Write};

use chess_count::BoardError;

use super::open::{OneBoard, Opened, RooksFlag};
use crate::counting::CountingFlags;
use crate::failure::{Failure, notify};
use crate::output::{self, StandardOutput};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// One line with each row's column from 1, or 0 if the row is empty
    Lines,
    /// The board, with R for a rook
    Boards,
    /// "row -> column" for each rook, with the table's names
    Pairs,
}

#[derive(clap::Args)]
pub struct List {
    #[command(flatten)]
    rooks: RooksFlag,
    /// Stop after N placements
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// How to print a placement
    #[arg(long = "as", default_value = "lines")]
    form: Form,
    #[command(flatten)]
    board: OneBoard,
}

impl List {
    pub fn run(&self) -> Result<(), Failure> {
        let opened = self.board.open()?;
        let mut printer = Printer::new(&opened, self.form);
        let placements = opened.board.placements(self.rooks.on(&opened.board));
        for (_, placement) in (0..self.limit.unwrap_or(u64::MAX)).zip(placements) {
            printer.print(&placement)?;
        }
        printer.finish()
    }
}

#[derive(clap::Args)]
pub struct Pick {
    #[command(flatten)]
    rooks: RooksFlag,
    /// The same seed picks the same placements within one release [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many independent placements to pick
    #[arg(long, value_name = "N", default_value_t = 1)]
    draws: u64,
    /// How to print a placement
    #[arg(long = "as", default_value = "lines")]
    form: Form,
    #[command(flatten)]
    board: OneBoard,
}

impl Pick {
    pub fn run(&self, flags: &CountingFlags) -> Result<(), Failure> {
        let opened = self.board.open()?;
        let k = self.rooks.on(&opened.board);
        // The standard library seeds each new hasher from the operating system.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        if flags.verbose {
            notify(&format!("{}: seed {seed}", opened.name));
        }
        let mut printer = Printer::new(&opened, self.form);
        let drawn = flags.run(&opened.name, |options| -> Result<Result<(), Failure>, BoardError> {
            let mut placements = opened.board.draws_with(k, seed, options)?;
            for _ in 0..self.draws {
                let Some(placement) = placements.next() else {
                    return Ok(Err(opened.no_placement(k)));
                };
                if let failed @ Err(_) = printer.print(&placement?) {
                    return Ok(failed);
                }
            }
            Ok(Ok(()))
        });
        printer.finish().and(drawn?)
    }
}

struct Printer {
    form: Form,
    /// The text to print for each row and for each column.
    rows: Vec<String>,
    columns: Vec<String>,
    text: String,
    out: BufWriter<StandardOutput>,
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
            Form::Pairs => opened.labels().into(),
        };
        Self { form, rows, columns, text: String::new(), out: output::buffered() }
    }

    fn print(&mut self, placement: &[Option<usize>]) -> Result<(), Failure> {
        let Self { rows, columns, text, .. } = self;
        text.clear();
        for (row, &column) in placement.iter().enumerate() {
            match (self.form, column) {
                (Form::Lines, _) => {
                    text.extend((row > 0).then_some(' '));
                    // For one to four digits, pushing characters is faster than calling `memcpy`.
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
        self.out.write_all(text.as_bytes()).map_err(Failure::Unwritable)
    }

    fn finish(mut self) -> Result<(), Failure> {
        self.out.flush().map_err(Failure::Unwritable)
    }
}
