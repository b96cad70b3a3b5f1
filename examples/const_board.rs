//! Counts a board from a file while compiling. A wrong answer or a malformed board fails the build.

const BOARD: &str = include_str!("menage.txt");
const SEATINGS: u64 = chess_count::count(BOARD, 7, 7);

// The ménage number for 7 couples, from OEIS A000179.
const _: () = assert!(SEATINGS == 579);

fn main() {
    println!("{SEATINGS}");
}
