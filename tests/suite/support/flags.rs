//! Reads a table through the library, under flags as the program takes them.

use chess_count::internal::{take_weights, with_weights};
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

/// Returns the cells that were read, with "/" between the rows.
pub fn cells_of(mut table: Table) -> String {
    let Some(weights) = take_weights(&mut table) else {
        return table.board().to_string().replace('\n', "/");
    };
    let row = |i| (0..weights.columns()).map(|j| weights.get(i, j).to_string()).collect::<Vec<_>>();
    (0..weights.rows()).map(|i| row(i).join(" ")).collect::<Vec<_>>().join("/")
}

/// Returns the cells that each range in an error's message gives. It checks the printed sizes.
#[track_caller]
pub fn suggested_readings(text: &str, flags: &str, error: &BoardError) -> Vec<String> {
    let message = error.to_string();
    let reading = |advice: &str| {
        let (range, size) = advice.split_once("\") reads ").unwrap();
        let table = read(text, &format!("{flags} --range {range}"));
        let table = table.unwrap_or_else(|error| panic!("{text}\n{message}\n{error}"));
        let size_read = format!("{}×{}", table.board().rows(), table.board().columns());
        assert_eq!(size.split([',', ';']).next(), Some(&*size_read), "{text}\n{message}");
        cells_of(table)
    };
    message.split("::range(\"").skip(1).map(reading).collect()
}
