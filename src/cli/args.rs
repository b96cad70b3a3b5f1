//! The command-line grammar. The doc comments here and on each command's flags are the text of
//! `--help`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::boards::{cells, numbers, placements};
use crate::counting::CountingFlags;
use crate::failure::Failure;
use crate::tools::{check, generate, stress, validate};

const EXIT_CODES: &str = "\
Exit codes: 0 success; 1 bad input, an I/O error or a failed check; 2 wrong usage;
3 over the limit on size, work or memory.";

/// Counts the ways to put k rooks on a board with holes so that no two share a row or a column
///
/// With no command, it solves POJ 1321 and prints one count for each case. A case is a line "n k"
/// and then n rows of n cells, where '#' is usable and '.' is a hole. "-1 -1" ends the input.
/// For example, this input prints 4:
///
///   3 2
///   ##.
///   .#.
///   ..#
///   -1 -1
#[derive(Default, Parser)]
#[command(name = "chess-count", version, after_help = EXIT_CODES, verbatim_doc_comment)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Files in the judge format; "-" or none means standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub flags: CountingFlags,
}

#[derive(Subcommand)]
pub enum Command {
    /// Count the ways to put K rooks on each board
    Count(Counting<numbers::Count>),
    /// Print each board's rook polynomial: the counts for 0, 1, 2, ... rooks
    Poly(Counting<numbers::Poly>),
    /// Print the hit numbers: how many permutations use 0, 1, 2, ... usable cells
    Hits(Counting<numbers::Hits>),
    /// Print every placement of K rooks, in order
    List(placements::List),
    /// Pick uniformly random placements of K rooks
    #[command(mut_arg("modulus", |flag| flag.hide(true)))]
    Pick(Counting<placements::Pick>),
    /// Print for each cell how many placements of K rooks use it
    Cells(Counting<cells::CellsCommand>),
    /// Check the answer files in DIR, and optionally test a solution on its inputs
    Check(Counting<check::Check>),
    /// Check that judge input follows the problem's format exactly
    Validate(validate::Validate),
    /// Generate judge input or a whole test set, with cases that catch common mistakes
    Gen(generate::Gen),
    /// Test a solution on random cases, and print a small input that it gets wrong
    Stress(stress::Stress),
    /// Show the built-in sample boards, with answers computed at compile time
    Samples,
}

#[derive(Args)]
pub struct Counting<T: Args> {
    #[command(flatten)]
    pub command: T,
    #[command(flatten)]
    flags: CountingFlags,
}

impl Command {
    fn flags(&self) -> Option<CountingFlags> {
        match self {
            Self::Count(Counting { flags, .. })
            | Self::Poly(Counting { flags, .. })
            | Self::Hits(Counting { flags, .. })
            | Self::Pick(Counting { flags, .. })
            | Self::Cells(Counting { flags, .. })
            | Self::Check(Counting { flags, .. }) => Some(*flags),
            _ => None,
        }
    }
}

/// Parses the arguments. Counting flags may come before or after the command, and are merged into
/// `flags`.
pub fn parse(words: Vec<OsString>) -> Result<Arguments, Failure> {
    // A judge passes no arguments, so skip the cost of building the parser.
    if words.len() <= 1 {
        return Ok(Arguments::default());
    }
    let mut arguments = Arguments::try_parse_from(words).map_err(Failure::Usage)?;
    let Some(command) = &arguments.command else { return Ok(arguments) };
    arguments.flags = command.flags().unwrap_or_default().or(arguments.flags);
    let has_modulus = arguments.flags.modulus.is_some();
    let message = match command {
        _ if !arguments.files.is_empty() => "files go after the command",
        _ if command.flags().is_none() && arguments.flags != CountingFlags::default() => {
            "this command does not take the options for counting"
        }
        Command::Gen(generate::Gen { out: Some(_), cases: Some(0), .. }) => {
            "a test set needs --cases above 0"
        }
        Command::Pick(_)
        | Command::Cells(Counting {
            command: cells::CellsCommand { probabilities: true, .. },
            ..
        }) if has_modulus => "--mod applies to counts, and this command prints none",
        _ => return Ok(arguments),
    };
    Err(Failure::Usage(Arguments::command().error(ErrorKind::ArgumentConflict, message)))
}
