//! POJ 1321 in one file, for 1 <= k <= n <= 8. Build it with `rustc -O submission.rs`.
//!
//! It starts from a C `main`, because a judge's C++ sandbox kills Rust's usual start-up.

#![no_main]

use std::io::{self, BufRead, BufWriter, Write};

/// `ways[set]` counts the placements on the rows so far that use exactly the columns in `set`.
fn count(rows: &[usize], k: u32) -> u32 {
    let mut ways = vec![0u32; 1 << rows.len()];
    ways[0] = 1;
    for &row in rows {
        // Going down, each set reads smaller ones that this row has not yet changed.
        for set in (0..ways.len()).rev() {
            let mut columns = set & row;
            while columns != 0 {
                ways[set] += ways[set ^ (1 << columns.trailing_zeros())];
                columns &= columns - 1;
            }
        }
    }
    (0..ways.len()).filter(|set| set.count_ones() == k).map(|set| ways[set]).sum()
}

/// A row as a set of columns, if it has `n` cells.
fn read_row(word: &str, n: usize) -> Option<usize> {
    if word.len() != n {
        return None;
    }
    word.bytes().try_fold(0, |row, cell| match cell {
        b'#' => Some(2 * row + 1),
        b'.' => Some(2 * row),
        _ => None,
    })
}

/// Gives `None` for input outside the statement.
fn solve(words: &mut dyn Iterator<Item = String>, out: &mut dyn Write) -> Option<()> {
    while let Some(word) = words.next().filter(|word| word != "-1") {
        let n: usize = word.parse().ok().filter(|&n| n <= 8)?;
        let k: u32 = words.next()?.parse().ok()?;
        let rows: Option<Vec<usize>> = (0..n).map(|_| read_row(&words.next()?, n)).collect();
        writeln!(out, "{}", count(&rows?, k)).ok()?;
    }
    Some(())
}

#[no_mangle]
pub extern "C" fn main() -> i32 {
    // A line that cannot be read becomes a word that is refused.
    let lines = io::stdin().lock().lines().map(|line| line.unwrap_or_else(|_| "?".into()));
    let mut words =
        lines.flat_map(|line| line.split_whitespace().map(String::from).collect::<Vec<String>>());
    let mut out = BufWriter::new(io::stdout());
    let solved = solve(&mut words, &mut out);
    if out.flush().is_ok() && solved.is_some() {
        return 0;
    }
    eprintln!("the input is outside the statement, or the output cannot be written");
    1
}
