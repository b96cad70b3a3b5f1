//! The frontier DP agrees with Glynn's formula, on boards with repeated rows and columns.

#![no_main]

use chess_count_engine::matrix::Grid;
use chess_count_fuzz::plans::count_by;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&[columns, first, second], rest)) = input.split_first_chunk() else { return };
    let Some((kind_of_column, rest)) = rest.split_at_checked(usize::from(columns % 12)) else {
        return;
    };
    // Each byte left is a row, with a bit for each kind of column.
    let rows = &rest[..rest.len().min(40)];
    let usable = |row: usize, column: usize| rows[row] >> (kind_of_column[column] % 8) & 1 == 1;
    let board = Grid::from_fn(rows.len(), kind_of_column.len(), usable);

    let sizes = board.rows().min(board.columns()) + 1;
    let [first, second] = [first, second].map(|k| usize::from(k) % sizes);
    let window = (first.min(second), first.max(second));
    let [frontier, glynn] = ["frontier DP", "Glynn's formula"]
        .map(|method| count_by(method, &board, window, &Default::default()));
    assert!(frontier == glynn || board.cell_count() == 0);
});
