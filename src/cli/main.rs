//! The `chess-count` program.

#![cfg_attr(all(unix, not(test)), no_main)]

mod args;
mod boards;
mod counting;
#[cfg(all(unix, not(test)))]
mod entry;
mod failure;
mod input;
mod judge;
mod output;
mod streams;
mod tools;

use std::ffi::OsString;

use args::{Arguments, Command};
use boards::{cells, numbers, placements};
use failure::Failure;
use judge::solve;
use tools::{case, check, generate, stress, validate};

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
        Some(Command::Samples) => validate::samples()?,
        Some(Command::Count { rooks, files, reader, counter }) => {
            let counter = counter.or(outer);
            numbers::each(&files, &reader, |opened| numbers::count(opened, rooks.k, &counter))?;
        }
        Some(Command::Poly { pretty, files, reader, counter }) => {
            let counter = counter.or(outer);
            numbers::each(&files, &reader, |opened| numbers::poly(opened, pretty, &counter))?;
        }
        Some(Command::Hits { file, reader, counter }) => {
            numbers::each(&[file], &reader, |opened| numbers::hits(opened, &counter.or(outer)))?;
        }
        Some(Command::List { rooks, limit, form, file, reader }) => {
            let opened = reader.open(&file)?;
            placements::list(&opened, opened.rooks(rooks.k), limit, form)?;
        }
        Some(Command::Pick { rooks, seed, draws, form, file, reader, counter }) => {
            let opened = reader.open(&file)?;
            placements::pick(
                &opened,
                opened.rooks(rooks.k),
                seed,
                draws,
                form,
                &counter.or(outer),
            )?;
        }
        Some(Command::Cells { rooks, probabilities, svg, file, reader, counter }) => {
            let (opened, counter) = (reader.open(&file)?, counter.or(outer));
            cells::print(&opened, opened.rooks(rooks.k), probabilities, svg.as_deref(), &counter)?;
        }
        Some(Command::Check { dir, strict, counter }) => {
            check::directory(&dir, strict, &counter.or(outer))?;
        }
        Some(Command::Validate { files, kattis }) => return Ok(validate::validate(&files, kattis)),
        Some(Command::Gen { seed, cases, out: Some(dir), files: Some(files), max_n }) => {
            let cases = usize::try_from(cases.unwrap_or(20)).unwrap_or(usize::MAX);
            let max_side = max_n.map_or(case::STATEMENT_SIDE, usize::from);
            generate::TestSet { seed, files: files.into(), cases, max_side }.write(&dir)?;
        }
        Some(Command::Gen { seed, cases, .. }) => generate::stream(seed, cases.unwrap_or(100))?,
        Some(Command::Stress { seed, cases, time_limit, solution }) => {
            stress::run(&solution, seed, cases, time_limit)?;
        }
    }
    Ok(0)
}
