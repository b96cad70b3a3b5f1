//! Counts a board from a file while compiling. A wrong answer or a malformed board fails the build.

use chess_count::{ConstBoard, const_assert_count};

const BOARD: ConstBoard = ConstBoard::parse(include_str!("menage.txt"));
const ROOK_NUMBERS: [u64; 8] = BOARD.rook_polynomial();

// The ménage number for 7 couples, from OEIS A000179.
const_assert_count!(BOARD, 7, 579);

fn main() {
    println!("{ROOK_NUMBERS:?}");
}
