//! The flags of every command that reads a bare board.

use std::path::Path;

use chess_count::{Board, BoardError, Table};

use crate::failure::{Failure, escaped, say};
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
    table: Table,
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

    /// For the rows and for the columns: their names, safe to print, or else their numbers from 1.
    pub fn labels(&self) -> (Vec<String>, Vec<String>) {
        let labels = |names: Option<&[String]>, lines: usize| -> Vec<String> {
            let label = |line: usize| match names.map(|names| &names[line]) {
                Some(name) if !name.is_empty() => escaped(name),
                _ => (line + 1).to_string(),
            };
            (0..lines).map(label).collect()
        };
        (
            labels(self.table.row_names(), self.board.rows()),
            labels(self.table.column_names(), self.board.columns()),
        )
    }

    pub fn no_placement(&self, k: usize) -> Failure {
        let (name, most) = (&self.name, self.board.most_rooks());
        Failure::Invalid(format!("{name}: {k} rooks cannot be placed; at most {most} can"))
    }
}
