//! `cells`: how many placements use each cell.

use std::fs;
use std::path::Path;

use chess_count::CellCounts;

use crate::boards::heat_map;
use crate::boards::open::Opened;
use crate::counting::Counter;
use crate::failure::Failure;
use crate::output::Buffer;

pub fn print(
    opened: &Opened,
    k: usize,
    as_probabilities: bool,
    svg: Option<&Path>,
    counter: &Counter,
) -> Result<(), Failure> {
    let board = &opened.board;
    let counts = counter.run(&opened.name, |options| board.cell_counts_with(k, options))?;
    if as_probabilities && *counts.total() == 0 {
        return Err(opened.no_placement(k));
    }
    let mut buffer = Buffer::default();
    for row in 0..board.rows() {
        let word = |column: usize| {
            if as_probabilities {
                probability(&counts, row, column)
            } else {
                counter.format(counts.get(row, column))
            }
        };
        buffer.push(&((0..board.columns()).map(word).collect::<Vec<String>>().join(" ") + "\n"))?;
    }
    buffer.flush()?;
    let Some(path) = svg else { return Ok(()) };
    fs::write(path, heat_map::draw(opened, k, &counts))
        .map_err(|error| Failure::Invalid(format!("cannot write {}: {error}", path.display())))
}

/// Six significant digits. Only never is "0", and only always is "1".
fn probability(counts: &CellCounts, row: usize, column: usize) -> String {
    let (count, probability) = (counts.get(row, column), counts.probability(row, column));
    match probability {
        _ if *count == 0 => "0".into(),
        _ if count == counts.total() => "1".into(),
        1e-4.. => format!("{probability:.*}", (5.0 - probability.log10().floor()) as usize),
        1e-300.. => format!("{probability:.5e}"),
        _ => "<1e-300".into(),
    }
}
