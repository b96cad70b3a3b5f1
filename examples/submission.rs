//! POJ 1321 in one file, for 1 <= k <= n <= 8. Build it with `rustc -O submission.rs`.
//!
//! A judge's C++ sandbox kills Rust's usual start-up, and a buffer that grows large. So this
//! starts from a C `main`, and reads a byte at a time.

#![no_main]

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::iter::Peekable;

/// Some DOS tools end a file with this byte.
const CTRL_Z: u8 = 0x1a;

/// `ways[set]` counts the placements on the rows so far that use exactly the columns in `set`.
/// That is at most 8!, which fits 16 bits. Returns `None` unless n * n cells follow.
fn count(bytes: &mut impl Iterator<Item = u8>, n: usize, k: usize) -> Option<u32> {
    let mut ways = [0u16; 256];
    ways[0] = 1;
    for _ in 0..n {
        let old = ways;
        for column in 0..n {
            match bytes.find(|byte| !byte.is_ascii_whitespace())? {
                b'#' => add_rook(&mut ways[..1 << n], &old, 1 << column),
                b'.' => {}
                _ => return None,
            }
        }
    }
    let sets = (0..1usize << n).filter(|set| set.count_ones() as usize == k);
    Some(sets.map(|set| u32::from(ways[set])).sum())
}

/// Adds `old[lower]` to `ways[lower + bit]` where `lower` lacks `bit`.
/// The compiler vectorises this form.
fn add_rook(ways: &mut [u16], old: &[u16], bit: u16) {
    let sums = &mut ways[usize::from(bit)..];
    for (lower, (sum, &more)) in sums.iter_mut().zip(old).enumerate() {
        *sum += if lower as u16 & bit == 0 { more } else { 0 };
    }
}

/// The next word, if it is a number.
fn number(bytes: &mut Peekable<impl Iterator<Item = u8>>) -> Option<usize> {
    let digit = |byte: u8| char::from(byte).to_digit(10).map(|digit| digit as usize);
    let mut number = digit(bytes.find(|byte| !byte.is_ascii_whitespace())?)?;
    while let Some(next) = bytes.next_if(u8::is_ascii_digit) {
        number = number.checked_mul(10)?.checked_add(digit(next)?)?;
    }
    Some(number)
}

/// Returns `None` if the input breaks the problem's rules.
fn solve(bytes: impl Iterator<Item = u8>, out: &mut impl Write) -> Option<()> {
    let mut bytes = bytes.peekable();
    // Skip a byte-order mark.
    if bytes.next_if_eq(&0xef).is_some() {
        bytes.next_if_eq(&0xbb)?;
        bytes.next_if_eq(&0xbf)?;
    }
    loop {
        while bytes.next_if(u8::is_ascii_whitespace).is_some() {}
        if bytes.next_if_eq(&CTRL_Z).is_some() || bytes.peek().is_none() {
            return bytes.next().is_none().then_some(());
        } else if bytes.next_if_eq(&b'-').is_some() {
            return number(&mut bytes).filter(|&one| one == 1).map(|_| ());
        }
        let n = number(&mut bytes).filter(|&n| n <= 8)?;
        let k = number(&mut bytes)?;
        writeln!(out, "{}", count(&mut bytes, n, k)?).ok()?;
    }
}

/// Edition 2024 requires `unsafe(no_mangle)`, which Rust before 1.82 cannot parse. Only in edition
/// 2024 does `expr` match `_`, so each edition gets the spelling that it accepts.
macro_rules! c_main {
    ($edition_2024:expr) => {
        #[unsafe(no_mangle)]
        pub extern "C" fn main() -> i32 {
            run()
        }
    };
    (_) => {
        #[no_mangle]
        pub extern "C" fn main() -> i32 {
            run()
        }
    };
}
c_main!(_);

fn run() -> i32 {
    // A byte that cannot be read becomes one that is refused.
    let bytes = BufReader::new(io::stdin()).bytes().map(|byte| byte.unwrap_or(b'?'));
    let mut out = BufWriter::new(io::stdout());
    let solved = solve(bytes, &mut out);
    if out.flush().is_ok() && solved.is_some() {
        return 0;
    }
    eprintln!("the input is not valid, or the output cannot be written");
    1
}
