//! A matrix in brackets keeps every cell, in order.

#![no_main]

use chess_count_fuzz::read_board_file;

const PIECES: [&str; 16] =
    ["[", "]", "{", "}", "(", ")", ",", ";", " ", "\n", "1", "0", "true", "\"", "'", "[1,0]"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    read_board_file(&[b"[", input].concat());

    let pieces = input.iter().map(|&byte| PIECES[usize::from(byte) % PIECES.len()]);
    let text: String = ["["].into_iter().chain(pieces).collect();
    if let Some(table) =
        read_board_file(text.as_bytes()).filter(|table| table.notices().next().is_none())
    {
        let cells = text.chars().filter(|cell| "10t".contains(*cell));
        let cells: String = cells.map(|cell| if cell == '0' { '.' } else { '#' }).collect();
        assert_eq!(table.board().to_string().replace('\n', ""), cells, "{text}");
    }
});
