//! Every method, on every instruction set, agrees with the planner, and that with a plain DP.

#![no_main]

use chess_count_engine::arch::Isa;
use chess_count_engine::settings::Settings;
use chess_count_fuzz::cells::Cells;
use chess_count_fuzz::oracle::{all_big, big, by_map};
use chess_count_fuzz::plans::{count_by, method_names};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&[rows, columns, first, second, mode], bytes)) = input.split_first_chunk() else {
        return;
    };
    // Missing bytes make a sparse or a nearly full board. Tall boards have wide counts.
    let rows = usize::from(if mode & 2 == 0 { rows % 16 } else { rows });
    let columns = usize::from(columns) % if rows < 16 { 16 } else { 11 };
    let cells = Cells::new(rows, columns, |row, column| {
        let byte = bytes.get(2 * row + column / 8).unwrap_or(&0);
        byte >> (column % 8) & 1 != mode & 1
    });
    let board = cells.board();
    let expected = all_big(&board.rook_polynomial().unwrap());
    if columns <= 8 && rows < 16 {
        assert_eq!(expected, by_map(&cells));
    }

    let [first, second] = [first, second].map(|k| usize::from(k) % expected.len());
    assert_eq!(big(&board.rook_number(first).unwrap()), expected[first]);
    let (low, high) = (first.min(second), first.max(second));
    let isa = Isa::available().nth(usize::from(mode >> 2) % 3).unwrap_or(Isa::best());
    for method in method_names() {
        // Cancels the methods that are hopeless on this board.
        let stop = |_: f64| std::ops::ControlFlow::Break(());
        let settings = Settings { progress: Some(&stop), isa, ..Settings::default() };
        if let Some(Ok(counts)) = count_by(method, &cells.grid(), (low, high), &settings) {
            assert_eq!(counts, expected[low..=high], "{method} on {}", isa.name());
        }
    }
});
