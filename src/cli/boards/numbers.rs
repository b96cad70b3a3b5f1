//! The commands that print one line of numbers for a board.

use super::open::{Boards, OneBoard, RooksFlag};
use crate::counting::CountingFlags;
use crate::failure::Failure;
use crate::output::print;

#[derive(clap::Args)]
pub struct Count {
    #[command(flatten)]
    rooks: RooksFlag,
    #[command(flatten)]
    boards: Boards,
}

impl Count {
    pub fn run(&self, flags: &CountingFlags) -> Result<(), Failure> {
        self.boards.print_each(&|opened| {
            let k = self.rooks.on(&opened.board);
            flags.run(&opened.name, |options| match &opened.weighted {
                Some(board) => Ok(flags.format_signed(&board.rook_number_with(k, options)?)),
                None => Ok(flags.format(&opened.board.rook_number_with(k, options)?)),
            })
        })
    }
}

#[derive(clap::Args)]
pub struct Poly {
    /// Print it as 1 + 4x + 3x^2
    #[arg(long)]
    pretty: bool,
    #[command(flatten)]
    boards: Boards,
}

impl Poly {
    pub fn run(&self, flags: &CountingFlags) -> Result<(), Failure> {
        self.boards.print_each(&|opened| {
            let numbers = flags.run(&opened.name, |options| match &opened.weighted {
                Some(board) => Ok(board
                    .rook_polynomial_with(options)?
                    .iter()
                    .map(|sum| flags.format_signed(sum))
                    .collect()),
                None => Ok(formatted(&opened.board.rook_polynomial_with(options)?, flags)),
            })?;
            Ok(if self.pretty { pretty(&numbers) } else { numbers.join(" ") })
        })
    }
}

#[derive(clap::Args)]
pub struct Hits {
    #[command(flatten)]
    board: OneBoard,
}

impl Hits {
    pub fn run(&self, flags: &CountingFlags) -> Result<(), Failure> {
        let opened = self.board.open()?;
        let counts = flags.run(&opened.name, |options| opened.board.hit_numbers_with(options))?;
        print(&(formatted(&counts, flags).join(" ") + "\n"))
    }
}

/// Formats a polynomial, such as "1 - 4x + x^3". Its constant term is not negative.
fn pretty(coefficients: &[String]) -> String {
    let mut terms: Vec<String> = Vec::new();
    for (power, coefficient) in coefficients.iter().enumerate() {
        let factor = match coefficient.as_str() {
            "0" => continue,
            "1" => "",
            "-1" => "-",
            other => other,
        };
        terms.push(match power {
            0 => coefficient.clone(),
            1 => format!("{factor}x"),
            _ => format!("{factor}x^{power}"),
        });
    }
    if terms.is_empty() { "0".into() } else { terms.join(" + ").replace("+ -", "- ") }
}

fn formatted(counts: &[chess_count::Count], flags: &CountingFlags) -> Vec<String> {
    counts.iter().map(|count| flags.format(count)).collect()
}
