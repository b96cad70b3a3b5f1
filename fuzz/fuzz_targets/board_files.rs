//! No cell of a board file is lost without a notice, and the const reader agrees.

#![no_main]

use chess_count::{Board, ConstBoard};
use chess_count_fuzz::read_board_file;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let table = read_board_file(input);
    let Ok(text) = str::from_utf8(input) else { return };
    // Only the table reader knows that the first of two cells in a column may be a size.
    if let Ok(board) = ConstBoard::try_parse(text)
        && (board.rows(), board.columns()) != (2, 1)
    {
        assert_eq!(table.as_ref().map(|table| table.board()), Some(&Board::from(board)));
    }
    // Text in brackets or after a banner may have comments of its own.
    if let Some(table) = table.filter(|_| !text.contains(['[', '{', '(', '%']))
        && table.notices().next().is_none()
    {
        let lines = text.lines().filter(|line| !line.to_lowercase().contains("sep="));
        let in_text: usize = lines.map(|line| line.matches(['#', '＃']).count()).sum();
        assert!(in_text == 0 || in_text == table.board().to_string().matches('#').count());
    }
});
