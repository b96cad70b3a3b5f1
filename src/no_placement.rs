//! Explains why a number of rooks does not fit on a board.

use chess_count_engine::matrix::matching::Matching;

use crate::board::Board;

pub fn why_no_placement(
    board: &Board,
    k: usize,
    row_labels: &[String],
    column_labels: &[String],
) -> String {
    let matching = Matching::maximum(&board.0);
    let message = format!("{k} rooks cannot be placed; at most {} can", matching.size());
    if k > board.0.shorter_side() {
        return message;
    }
    let [rows, columns] = matching.hall_violator(&board.0);
    let rows = listed(&rows, row_labels, "row");
    let columns = listed(&columns, column_labels, "column");
    format!("{message}, as the cells of {rows} lie in {columns}")
}

/// Describes some rows or columns, such as "2 rows (Ada, Bo)".
fn listed(lines: &[usize], labels: &[String], kind: &str) -> String {
    const MAX_LISTED: usize = 20;
    let names: Vec<&str> = lines.iter().take(MAX_LISTED).map(|&line| &*labels[line]).collect();
    let more = if lines.len() > MAX_LISTED { ", …" } else { "" };
    match lines.len() {
        0 => format!("no {kind}"),
        1 => format!("1 {kind} ({})", names[0]),
        count => format!("{count} {kind}s ({}{more})", names.join(", ")),
    }
}
