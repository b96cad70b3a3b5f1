//! The flags of every command that reads a bare board.

use std::path::Path;

use chess_count::{Board, BoardError, Table};

use crate::failure::{Failure, say};
use crate::input::Input;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Reader {
    /// The marked cells are the forbidden ones
    #[arg(long)]
    complement: bool,
    /// Take any number but zero for a usable cell
    #[arg(long)]
    pattern: bool,
}

pub struct Opened {
    /// How messages name the file.
    pub name: String,
    pub board: Board,
    /// For its names. Its own board is as the file has it.
    pub table: Table,
}

impl Reader {
    /// Reads a board, and passes on the reader's notices.
    pub fn open(&self, path: &Path) -> Result<Opened, Failure> {
        let Input { name, reader } = Input::open(path)?;
        let table = if self.pattern { Table::read_pattern(reader) } else { Table::read(reader) };
        let table = table.map_err(|error| match error {
            BoardError::Syntax { .. } => Failure::Invalid(format!("{name}:{error}")),
            BoardError::TooLarge => Failure::OverLimit(format!("{name}: {error}")),
            _ => Failure::Unreadable(format!("{name}: {error}")),
        })?;
        table.notices().for_each(|(line, notice)| say(&format!("{name}:{line}: {notice}")));
        let board =
            if self.complement { table.board().complement() } else { table.board().clone() };
        Ok(Opened { name, board, table })
    }
}

impl Opened {
    /// The number of rooks: that given, or else the shorter side.
    pub fn rooks(&self, k: Option<usize>) -> usize {
        k.unwrap_or(self.board.rows().min(self.board.columns()))
    }
}
