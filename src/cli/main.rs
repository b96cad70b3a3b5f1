//! The `chess-count` program.

// On Unix the program starts in `entry.rs`, unless the test harness starts it.
#![cfg_attr(all(unix, not(test)), no_main)]

mod args;
mod boards;
mod counting;
mod drafts;
#[cfg(all(unix, not(test)))]
mod entry;
mod failure;
mod input;
mod output;
mod progress;
mod solve;
mod streams;
mod system;
mod tools;

use std::ffi::OsString;

use args::{Arguments, Command};
use failure::Failure;

#[cfg(any(not(unix), test))]
fn main() -> std::process::ExitCode {
    run(std::env::args_os().collect()).into()
}

fn run(words: Vec<OsString>) -> u8 {
    args::parse(words).and_then(dispatch).unwrap_or_else(Failure::report)
}

/// Runs a command, and returns its exit code.
fn dispatch(Arguments { command, files, flags }: Arguments) -> Result<u8, Failure> {
    match command {
        None => solve::files(&files, &flags)?,
        Some(Command::Count(count)) => count.command.run(&flags)?,
        Some(Command::Poly(poly)) => poly.command.run(&flags)?,
        Some(Command::Hits(hits)) => hits.command.run(&flags)?,
        Some(Command::List(list)) => list.run()?,
        Some(Command::Pick(pick)) => pick.command.run(&flags)?,
        Some(Command::Cells(cells)) => cells.command.run(&flags)?,
        Some(Command::Check(check)) => check.command.run(&flags)?,
        Some(Command::Validate(validate)) => return Ok(validate.run()),
        Some(Command::Gen(generate)) => generate.run()?,
        Some(Command::Stress(stress)) => stress.run()?,
        Some(Command::Samples) => tools::samples::print_all()?,
    }
    Ok(0)
}
