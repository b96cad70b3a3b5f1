//! `gen`: valid judge input. A seed's output is part of the interface, so the random numbers are
//! defined here and not by a crate that may change them.

use crate::failure::Failure;
use crate::output::print;

/// Cases that catch common mistakes, as k and the rows.
const TRAPS: [(u64, &[&str]); 6] = [
    // The most placements, and so the slowest search.
    (6, &["########"; 8]),
    // The answer is 1. A counter left from the last case, or its third row, gives more.
    (1, &["..", ".#"]),
    // A search that never skips a row finds nothing.
    (2, &["#.#", "...", "#.#"]),
    // Every row and column is needed.
    (8, &["########"; 8]),
    // The smallest boards.
    (1, &["."]),
    (1, &["#"]),
];

pub fn write(seed: u64, cases: u64) -> Result<(), Failure> {
    let mut random = SplitMix64(seed);
    let mut text = String::new();
    for case in 0..cases {
        match usize::try_from(case).ok().and_then(|case| TRAPS.get(case)) {
            Some((k, rows)) => text += &format!("{} {k}\n{}\n", rows.len(), rows.join("\n")),
            None => push_random(&mut text, &mut random),
        }
        if text.len() >= 32 * 1024 {
            print(&text)?;
            text.clear();
        }
    }
    print(&(text + "-1 -1\n"))
}

fn push_random(text: &mut String, random: &mut SplitMix64) {
    let n = 1 + random.below(8);
    let k = 1 + random.below(n);
    let percent_usable = 20 + random.below(81);
    *text += &format!("{n} {k}\n");
    for _ in 0..n {
        text.extend((0..n).map(|_| if random.below(100) < percent_usable { '#' } else { '.' }));
        text.push('\n');
    }
}

/// The generator of Steele, Lea and Flood.
struct SplitMix64(u64);

impl SplitMix64 {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % bound
    }
}
