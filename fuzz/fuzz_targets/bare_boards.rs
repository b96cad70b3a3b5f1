//! A bare board reads the same however it is cut, and keeps each line's usable cells in its row.

#![no_main]

use chess_count::internal::read_board;
use chess_count_fuzz::Trickle;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let grid = read_board(input);
    assert_eq!(format!("{grid:?}"), format!("{:?}", read_board(Trickle(input))));

    let (Ok(grid), Ok(text)) = (grid, str::from_utf8(input)) else { return };
    let lines =
        text.split(['\n', '\r']).filter(|line| line.contains(['#', '＃', '.', '．', '1', '0']));
    let in_text = lines.map(|line| line.matches(['#', '＃', '1']).count());
    let in_row = |row: usize| (0..grid.columns()).filter(|&column| grid.get(row, column)).count();
    assert!(in_text.eq((0..grid.rows()).map(in_row)));
});
