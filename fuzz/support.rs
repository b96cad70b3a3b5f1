//! What the fuzz targets share: the tests' oracles, and a reader that defeats every shortcut.

#[path = "../tests/suite/support/cells.rs"]
pub mod cells;
#[path = "../tests/suite/support/judge.rs"]
pub mod judge;
#[path = "../tests/suite/support/oracle.rs"]
pub mod oracle;
#[path = "../tests/suite/support/plans.rs"]
pub mod plans;

use std::io::{self, Read};

use chess_count::Table;

/// Returns one byte a read.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// Reads a board file, which must come out the same however the input is cut, and with or without
/// `--pattern` if it needs none.
pub fn read_board_file(input: &[u8]) -> Option<Table> {
    let [whole, trickled] = [Table::read(input), Table::read(Trickle(input))];
    assert_eq!(format!("{whole:?}"), format!("{trickled:?}"));
    let told =
        Table::reader().usable("x").header_rows(input.len() % 3).name_columns(input.len() % 4);
    let range = Table::reader().range(["A1:B2", "B2:C3", "C1"][input.len() % 3]);
    let pairs = Table::reader().pairs(true);
    let pairs_in_range = range.clone().pairs(true).delimiter(',');
    for reader in [pairs, pairs_in_range, range, Table::reader().usable("1"), told] {
        reader.read(input).iter().for_each(check_names);
    }
    let (table, pattern) = (whole.ok()?, Table::read_pattern(input));
    let board = table.board();
    check_names(&table);
    if table.notices().next().is_none() {
        assert_eq!(pattern.unwrap().board(), board);
    }
    Some(table)
}

fn check_names(table: &Table) {
    let board = table.board();
    assert!(table.row_names().is_none_or(|names| names.len() == board.rows()));
    assert!(table.column_names().is_none_or(|names| names.len() == board.columns()));
}
