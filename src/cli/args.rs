//! The commands and flags. The doc comments here are the text of `--help`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand, value_parser};

use crate::boards::open::Reader;
use crate::boards::placements::Form;
use crate::counting::Counter;
use crate::failure::Failure;

const BOARD: &str = "A board of '#' and '.', or a matrix of 1 and 0; \"-\" is standard input";
const BOARDS: &str =
    "Boards of '#' and '.', or matrices of 1 and 0; \"-\" or none means standard input";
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
    /// Count the ways to put K rooks on each board
    Count {
        #[command(flatten)]
        rooks: Rooks,
        #[arg(value_name = "FILE", help = BOARDS)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        reader: Reader,
        #[command(flatten)]
        counter: Counter,
    },
    /// Print each board's rook polynomial: the counts for 0, 1, 2, ... rooks
    Poly {
        /// Print it as 1 + 4x + 3x^2
        #[arg(long)]
        pretty: bool,
        #[arg(value_name = "FILE", help = BOARDS)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        reader: Reader,
        #[command(flatten)]
        counter: Counter,
    },
    /// Print the hit numbers: how many full placements have 0, 1, 2, ... rooks on usable cells
    Hits {
        #[arg(default_value = "-", help = BOARD)]
        file: PathBuf,
        #[command(flatten)]
        reader: Reader,
        #[command(flatten)]
        counter: Counter,
    },
    /// Print every placement of K rooks, in order
    List {
        #[command(flatten)]
        rooks: Rooks,
        /// Stop after N placements
        #[arg(long, value_name = "N")]
        limit: Option<u64>,
        /// How to print a placement
        #[arg(long = "as", value_name = "FORM", default_value = "lines")]
        form: Form,
        #[arg(default_value = "-", help = BOARD)]
        file: PathBuf,
        #[command(flatten)]
        reader: Reader,
    },
    /// Draw placements of K rooks, each as likely as any other
    #[command(mut_arg("modulus", |flag| flag.hide(true)))]
    Pick {
        #[command(flatten)]
        rooks: Rooks,
        /// The same seed gives the same draws within one release [default: from the system]
        #[arg(long, value_name = "S")]
        seed: Option<u64>,
        /// How many to draw, independently
        #[arg(long, value_name = "N", default_value_t = 1)]
        draws: u64,
        /// How to print a placement
        #[arg(long = "as", value_name = "FORM", default_value = "lines")]
        form: Form,
        #[arg(default_value = "-", help = BOARD)]
        file: PathBuf,
        #[command(flatten)]
        reader: Reader,
        #[command(flatten)]
        counter: Counter,
    },
    /// Print for each cell how many placements of K rooks use it
    Cells {
        #[command(flatten)]
        rooks: Rooks,
        /// Print each cell's share of the placements
        #[arg(long)]
        probabilities: bool,
        /// Also draw a heat map in this file
        #[arg(long, value_name = "OUT")]
        svg: Option<PathBuf>,
        #[arg(default_value = "-", help = BOARD)]
        file: PathBuf,
        #[command(flatten)]
        reader: Reader,
        #[command(flatten)]
        counter: Counter,
    },
    /// Solve the test data under DIR, and compare with its answer files
    Check {
        /// A directory of test data, such as 1.in with 1.out
        dir: PathBuf,
        /// Make every warning a failure
        #[arg(long)]
        strict: bool,
        #[command(flatten)]
        counter: Counter,
    },
    /// Hold judge input to the problem's statement, byte for byte
    Validate {
        /// Files in the judge format; "-" or none means standard input
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Exit with 42 if the input is valid and 43 if not, as Kattis expects
        #[arg(long)]
        kattis: bool,
    },
    /// Write valid judge input, or a whole test set, with cases that catch common mistakes
    Gen {
        /// The same seed gives the same input on every machine
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
        /// How many cases to write [default: 100, or 20 in each file of a test set]
        #[arg(long, value_name = "N")]
        cases: Option<u64>,
        /// Write a test set here: 1.in, 1.out and so on, from tiny boards to the hardest
        #[arg(long, value_name = "DIR", requires = "files")]
        out: Option<PathBuf>,
        /// How many inputs the test set has
        #[arg(long, value_name = "N", requires = "out", value_parser = value_parser!(u16).range(1..))]
        files: Option<u16>,
        /// The test set's largest side, up to 16 [default: 8, as in the statement]
        #[arg(long, value_name = "M", requires = "out", value_parser = value_parser!(u8).range(1..=16))]
        max_n: Option<u8>,
    },
    /// Find a small input on which a solution fails, and print it
    Stress {
        /// Another seed gives other cases
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
        /// How many cases to try, at most 50 in each run
        #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
        cases: u64,
        /// The time for each run
        #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
        time_limit: Duration,
        /// The solution and its arguments, run with no shell
        #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
        solution: Vec<OsString>,
    },
    /// Show the embedded boards, with the answers that the compiler worked out
    Samples,
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Rooks {
    /// The number of rooks [default: the shorter side]
    #[arg(short)]
    pub k: Option<usize>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|seconds| !seconds.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn parse(words: Vec<OsString>) -> Result<Arguments, Failure> {
    // A judge passes no arguments, and should not pay for building the parser.
    if words.len() <= 1 {
        return Ok(Arguments::default());
    }
    let arguments = Arguments::try_parse_from(words).map_err(Failure::Usage)?;
    let message = match &arguments.command {
        Some(_) if !arguments.files.is_empty() => "files go after the command",
        Some(
            Command::Samples
            | Command::List { .. }
            | Command::Validate { .. }
            | Command::Gen { .. }
            | Command::Stress { .. },
        ) if arguments.counter != Counter::default() => {
            "this command counts nothing, and takes none of the counting options"
        }
        Some(Command::Gen { out: Some(_), cases: Some(0), .. }) => {
            "a test set needs --cases above 0"
        }
        Some(
            Command::Pick { counter, .. } | Command::Cells { probabilities: true, counter, .. },
        ) if counter.or(arguments.counter).modulus.is_some() => {
            "--mod applies to counts, and this prints none"
        }
        _ => return Ok(arguments),
    };
    Err(Failure::Usage(Arguments::command().error(ErrorKind::ArgumentConflict, message)))
}
