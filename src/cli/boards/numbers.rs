//! The commands that print one line of numbers for a board.

use std::path::PathBuf;

use chess_count::Count;

use crate::boards::open::{Opened, Reader};
use crate::counting::Counter;
use crate::failure::Failure;
use crate::input::or_standard_input;
use crate::output::print;

/// Prints a line for each file. The first fault ends the run, so that lines and files stay in step.
pub fn each(
    paths: &[PathBuf],
    reader: &Reader,
    line: impl Fn(&Opened) -> Result<String, Failure>,
) -> Result<(), Failure> {
    or_standard_input(paths).try_for_each(|path| print(&(line(&reader.open(path)?)? + "\n")))
}

pub fn count(opened: &Opened, k: Option<usize>, counter: &Counter) -> Result<String, Failure> {
    let k = opened.rooks(k);
    let count = counter.run(&opened.name, |options| opened.board.rook_number_with(k, options))?;
    Ok(counter.format(&count))
}

pub fn poly(opened: &Opened, is_pretty: bool, counter: &Counter) -> Result<String, Failure> {
    let counts = counter.run(&opened.name, |options| opened.board.rook_polynomial_with(options))?;
    let numbers = formatted(&counts, counter);
    Ok(if is_pretty { pretty(&numbers) } else { numbers.join(" ") })
}

pub fn hits(opened: &Opened, counter: &Counter) -> Result<String, Failure> {
    let counts = counter.run(&opened.name, |options| opened.board.hit_numbers_with(options))?;
    Ok(formatted(&counts, counter).join(" "))
}

/// As in "1 + 4x + x^3".
fn pretty(coefficients: &[String]) -> String {
    let term = |(power, coefficient): (usize, &String)| {
        let factor = if coefficient == "1" { "" } else { coefficient };
        match power {
            0 => coefficient.clone(),
            1 => format!("{factor}x"),
            _ => format!("{factor}x^{power}"),
        }
    };
    let terms: Vec<String> =
        coefficients.iter().enumerate().filter(|(_, text)| *text != "0").map(term).collect();
    if terms.is_empty() { "0".into() } else { terms.join(" + ") }
}

fn formatted(counts: &[Count], counter: &Counter) -> Vec<String> {
    counts.iter().map(|count| counter.format(count)).collect()
}
