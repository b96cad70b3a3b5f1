//! `cells`: how many placements use each cell.

use std::io::{self, Write};
use std::path::PathBuf;

use chess_count::{Board, CellCounts};

use super::heat_map;
use super::open::{OneBoard, RooksFlag};
use super::picture::Picture;
use crate::counting::CountingFlags;
use crate::failure::Failure;
use crate::output;

#[derive(clap::Args)]
pub struct CellsCommand {
    #[command(flatten)]
    rooks: RooksFlag,
    /// Print the probability that each cell holds a rook, instead of a count
    #[arg(long)]
    pub probabilities: bool,
    /// Also write a heat map of the probabilities to this SVG file
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    board: OneBoard,
}

impl CellsCommand {
    pub fn run(&self, flags: &CountingFlags) -> Result<(), Failure> {
        let picture = self.svg.as_deref().map(Picture::at).transpose()?;
        let opened = &self.board.open()?;
        let board = &opened.board;
        let k = self.rooks.on(&opened.board);
        let counts = flags.run(&opened.name, |options| board.cell_counts_with(k, options))?;
        if self.probabilities && *counts.total() == 0 {
            return Err(opened.no_placement(k));
        }
        // Write the picture first, because printing to a closed pipe would end the program.
        if let Some(picture) = picture {
            picture.write(&|out| heat_map::draw(opened, k, &counts, out))?;
        }
        self.print(board, &counts, flags).map_err(Failure::Unwritable)
    }

    fn print(&self, board: &Board, counts: &CellCounts, flags: &CountingFlags) -> io::Result<()> {
        let mut out = output::buffered();
        for row in 0..board.rows() {
            for column in 0..board.columns() {
                if column > 0 {
                    out.write_all(b" ")?;
                }
                if !board.get(row, column) {
                    out.write_all(b"0")?;
                } else if self.probabilities {
                    out.write_all(probability(counts, row, column).as_bytes())?;
                } else {
                    out.write_all(flags.format(counts.get(row, column)).as_bytes())?;
                }
            }
            out.write_all(b"\n")?;
        }
        out.flush()
    }
}

/// Formats a probability with six significant digits. "0" and "1" are printed only if they are
/// exact.
fn probability(counts: &CellCounts, row: usize, column: usize) -> String {
    let count = counts.get(row, column);
    let probability = counts.probability(row, column);
    match probability {
        _ if *count == 0 => "0".into(),
        _ if count == counts.total() => "1".into(),
        1e-4.. => format!("{probability:.*}", (5.0 - probability.log10().floor()) as usize),
        1e-300.. => format!("{probability:.5e}"),
        _ => "<1e-300".into(),
    }
}
