//! The commands and flags. The doc comments here are the text of `--help`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::counter::Counter;
use crate::failure::Failure;

const EXIT_CODES: &str = "\
Exit codes: 0 done; 1 bad input, an I/O failure or a failed check; 2 wrong usage;
3 over the size limit or the work limit.";

/// Counts the ways to put k rooks on a board with holes so that no two share a row or a column
///
/// With no command, solves the judge format of POJ 1321. Each case is "n k" and n rows of n cells,
/// where '#' is usable and '.' is a hole. "-1 -1" ends the input. Prints one count a line.
#[derive(Default, Parser)]
#[command(name = "chess-count", version, after_help = EXIT_CODES, verbatim_doc_comment)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Files in the judge format; "-" or none means standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub counter: Counter,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show the embedded boards, with the answers that the compiler worked out
    Samples,
    /// Count the ways to put K rooks on one board
    Count {
        /// The number of rooks
        #[arg(short)]
        k: usize,
        /// A board: one row a line, of '#' and '.' or of 1 and 0; "-" is standard input
        #[arg(default_value = "-")]
        file: PathBuf,
        #[command(flatten)]
        counter: Counter,
    },
    /// Print the rook polynomial of one board: the counts for 0, 1, 2, ... rooks
    Poly {
        /// A board: one row a line, of '#' and '.' or of 1 and 0; "-" is standard input
        #[arg(default_value = "-")]
        file: PathBuf,
        #[command(flatten)]
        counter: Counter,
    },
    /// Solve each X.in under DIR, and compare with X.out or X.ans
    Check {
        /// A directory of test data
        dir: PathBuf,
        #[command(flatten)]
        counter: Counter,
    },
    /// Hold judge input to the problem's statement, byte for byte
    Validate {
        /// A file in the judge format; "-" is standard input
        #[arg(default_value = "-")]
        file: PathBuf,
        /// Exit with 42 if the input is valid and 43 if not, as Kattis expects
        #[arg(long)]
        kattis: bool,
    },
    /// Write valid judge input, starting with cases that catch common mistakes
    Gen {
        /// The same seed gives the same input on every machine
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
        /// How many cases to write
        #[arg(long, value_name = "N", default_value_t = 100)]
        cases: u64,
    },
}

pub fn parse(words: Vec<OsString>) -> Result<Arguments, Failure> {
    // A judge passes no arguments, and should not pay for building the parser.
    if words.len() <= 1 {
        return Ok(Arguments::default());
    }
    let arguments = Arguments::try_parse_from(words).map_err(Failure::Usage)?;
    let message = match &arguments.command {
        Some(_) if !arguments.files.is_empty() => "files go after the command",
        Some(Command::Samples | Command::Validate { .. } | Command::Gen { .. })
            if arguments.counter != Counter::default() =>
        {
            "this command counts nothing, and takes none of the counting options"
        }
        _ => return Ok(arguments),
    };
    Err(Failure::Usage(Arguments::command().error(ErrorKind::ArgumentConflict, message)))
}
