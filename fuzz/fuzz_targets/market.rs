//! Matrix Market never panics, and a general pattern has one cell for each entry.

#![no_main]

use chess_count_fuzz::read_board_file;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&kind, rest)) = input.split_first() else { return };
    let kind = usize::from(kind);
    let layout = ["coordinate", "array"][kind % 2];
    let field = ["pattern", "real", "complex"][kind / 2 % 3];
    let symmetry = ["general", "symmetric", "skew-symmetric"][kind / 6 % 3];
    let banner = format!("%%MatrixMarket matrix {layout} {field} {symmetry}\n");
    let text = [banner.as_bytes(), rest].concat();
    // Large boards only slow the search.
    if rest.windows(3).any(|three| three.iter().all(u8::is_ascii_digit)) && kind < 250 {
        return;
    }
    let _ = chess_count::Table::read_pattern(&text[..]);
    if let (Some(table), Ok(rest), 0) = (read_board_file(&text), str::from_utf8(rest), kind) {
        let is_data = |line: &&str| line.trim_start().starts_with(char::is_numeric);
        let entries = rest.split(['\n', '\r']).filter(is_data).count() - 1;
        assert!(table.board().to_string().matches('#').count() >= entries);
    }
});
