//! The `chess-count` program.
//!
//! It starts from a C `main`, because Rust's usual start-up makes system calls that a judge's C++
//! sandbox kills. For the same reason, solving never asks about its files or its terminal.

#![cfg_attr(all(unix, not(test)), no_main)]

mod args;
mod check;
mod commands;
mod counter;
mod failure;
mod generate;
mod input;
mod output;
mod solve;

use std::ffi::OsString;

use args::{Arguments, Command};
use failure::Failure;

#[cfg(all(unix, not(test)))]
#[allow(unsafe_code)]
// SAFETY: with `no_main`, this is the program's only symbol of that name.
#[unsafe(no_mangle)]
extern "C" fn main(argc: std::ffi::c_int, argv: *const *const std::ffi::c_char) -> std::ffi::c_int {
    use std::ffi::{CStr, OsStr};
    use std::os::unix::ffi::OsStrExt;

    // `env::args` is empty under a C `main` with some C libraries.
    // SAFETY: the C runtime passes `argc` strings that last as long as the program.
    let argument = |index: usize| unsafe { CStr::from_ptr(*argv.add(index)) };
    let words = (0..argc as usize).map(|index| OsStr::from_bytes(argument(index).to_bytes()));
    run(words.map(OsString::from).collect()).into()
}

#[cfg(not(all(unix, not(test))))]
fn main() -> std::process::ExitCode {
    run(std::env::args_os().collect()).into()
}

fn run(words: Vec<OsString>) -> u8 {
    args::parse(words).and_then(dispatch).unwrap_or_else(Failure::report)
}

/// Runs a command, and returns its exit code.
fn dispatch(arguments: Arguments) -> Result<u8, Failure> {
    let outer = arguments.counter;
    match arguments.command {
        None => solve::files(&arguments.files, &outer)?,
        Some(Command::Samples) => commands::samples()?,
        Some(Command::Count { k, file, counter }) => commands::count(k, &file, &counter.or(outer))?,
        Some(Command::Poly { file, counter }) => commands::poly(&file, &counter.or(outer))?,
        Some(Command::Check { dir, counter }) => check::directory(&dir, &counter.or(outer))?,
        Some(Command::Validate { file, kattis }) => return commands::validate(&file, kattis),
        Some(Command::Gen { seed, cases }) => generate::write(seed, cases)?,
    }
    Ok(0)
}
