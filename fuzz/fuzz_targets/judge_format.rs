//! The judge format reads the same however it is cut, and only the statement's bytes validate.

#![no_main]

use std::io::Read;

use chess_count::internal::{Cases, Item, ReadError};
use chess_count_fuzz::Trickle;
use chess_count_fuzz::cells::Cells;

fn read_all(mut cases: Cases<impl Read>) -> (Vec<Item>, Result<Item, ReadError>) {
    let mut items: Vec<Item> = Vec::new();
    loop {
        match cases.read() {
            Ok(item @ (Item::Small { .. } | Item::Large { .. })) => items.push(item),
            ending => return (items, ending),
        }
    }
}

fn written(item: &Item) -> String {
    let &Item::Small { board, k } = item else { panic!("a large board is not valid") };
    assert!(1 <= k && k <= board.n);
    Cells::new(board.n, board.n, |row, column| board.cells >> (8 * column + row) & 1 == 1).case(k)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (items, ending) = read_all(Cases::lenient(input));
    let (trickled, trickled_ending) = read_all(Cases::lenient(Trickle(input)));
    assert_eq!(items, trickled);
    // The reader does not wait to see whether "-1 -1" goes on as "-1 -12".
    if !matches!((&ending, &trickled_ending), (Err(_), Ok(Item::Terminator))) {
        assert_eq!(format!("{ending:?}"), format!("{trickled_ending:?}"));
    }

    if let (valid, Ok(_)) = read_all(Cases::strict(input)) {
        assert_eq!(valid, items);
        let text = valid.iter().map(written).collect::<String>() + "-1 -1\n";
        assert_eq!(text.as_bytes(), input);
    }
});
