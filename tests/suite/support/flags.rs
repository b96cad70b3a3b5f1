//! Reads a table through the library, under flags as the program takes them.

use chess_count::internal::with_weights;
use chess_count::{BoardError, Table, TableReader};

pub fn reader(flags: &str) -> TableReader {
    let add = |reader: TableReader, flag: &str| match flag
        .trim()
        .split_once(' ')
        .unwrap_or((flag.trim(), ""))
    {
        ("pattern", _) => reader.pattern(true),
        ("weights", _) => with_weights(reader, true),
        ("pairs", _) => reader.pairs(true),
        ("usable", word) => reader.usable(word),
        ("encoding", label) => reader.encoding(label),
        ("header-rows", count) => reader.header_rows(count.parse().unwrap()),
        ("name-columns", count) => reader.name_columns(count.parse().unwrap()),
        ("range", range) => reader.range(range),
        ("delimiter", character) => reader.delimiter(character.parse().unwrap()),
        _ => panic!("{flag}"),
    };
    flags.split("--").skip(1).fold(Table::reader(), add)
}

pub fn read(text: impl AsRef<[u8]>, flags: &str) -> Result<Table, BoardError> {
    reader(flags).read(text.as_ref())
}
