//! Opens a board file, under the flags that all such commands share.

use std::path::{Path, PathBuf};

use chess_count::internal::{CellRange, escaped, take_weights, why_no_placement, with_weights};
use chess_count::{Board, Table, TableReader, WeightedBoard};

use crate::failure::{Failure, notify};
use crate::input::{Input, or_standard_input};
use crate::output::print;

#[derive(clap::Args)]
pub struct RooksFlag {
    /// The number of rooks [default: the shorter side]
    #[arg(short)]
    k: Option<usize>,
}

impl RooksFlag {
    pub fn on(&self, board: &Board) -> usize {
        self.k.unwrap_or(board.rows().min(board.columns()))
    }
}

#[derive(clap::Args)]
pub struct OneBoard {
    /// A board of '#' and '.', or a matrix of 1 and 0; "-" is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    flags: ReadingFlags,
}

impl OneBoard {
    pub fn open(&self) -> Result<Opened, Failure> {
        self.flags.open(&self.file, false)
    }
}

#[derive(clap::Args)]
pub struct Boards {
    /// Boards of '#' and '.', or matrices of 1 and 0; "-" or none means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Cells are integers, and each placement counts as the product of its cells
    #[arg(long, conflicts_with_all = ["pattern", "usable", "complement"])]
    weights: bool,
    #[command(flatten)]
    flags: ReadingFlags,
}

impl Boards {
    /// Prints one line for each file. It stops at the first error, so that line i always belongs to
    /// file i.
    pub fn print_each(
        &self,
        line: &dyn Fn(&Opened) -> Result<String, Failure>,
    ) -> Result<(), Failure> {
        or_standard_input(&self.files)
            .try_for_each(|path| print(&(line(&self.flags.open(path, self.weights)?)? + "\n")))
    }
}

#[derive(clap::Args)]
struct ReadingFlags {
    /// Swap usable cells and holes, for a file that marks the forbidden cells
    #[arg(long)]
    complement: bool,
    /// Read exactly this block of a table, such as B2:E5; labels are outside it
    #[arg(long, value_name = "RANGE", value_parser = range, conflicts_with = "header_rows")]
    range: Option<String>,
    /// Treat every non-zero number as a usable cell
    #[arg(long)]
    pattern: bool,
    /// Cells with this word are usable, and all others are holes; may be repeated
    #[arg(long, value_name = "WORD")]
    usable: Vec<String>,
    /// Read a list in which each line has a row's name, a column's name and perhaps a cell
    #[arg(long)]
    pairs: bool,
    /// The first N lines are titles and labels
    #[arg(long, value_name = "N")]
    header_rows: Option<usize>,
    /// The first N columns name the row
    #[arg(long, value_name = "N")]
    name_columns: Option<usize>,
    /// The character that separates fields, or "tab" [default: detected]
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<char>,
    /// The text's encoding, such as gbk or windows-1252 [default: UTF-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<String>,
}

fn range(text: &str) -> Result<String, String> {
    text.parse::<CellRange>()
        .map(|_| text.into())
        .map_err(|expected| format!("expected {expected}"))
}

fn delimiter(text: &str) -> Result<char, &'static str> {
    let delimiter = if matches!(text, "tab" | "\\t") { Some('\t') } else { text.parse().ok() };
    delimiter
        .filter(|&delimiter| delimiter != '"')
        .ok_or("expected one character other than a quote")
}

fn encoding(label: &str) -> Result<String, &'static str> {
    let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
    known.map(|_| label.into()).ok_or("expected a WHATWG label")
}

pub struct Opened {
    /// The file's name in messages.
    pub name: String,
    pub board: Board,
    /// The board with its weights, under `--weights`.
    pub weighted: Option<WeightedBoard>,
    /// Kept for its names. Its board does not have `--complement` applied.
    table: Table,
}

impl ReadingFlags {
    fn table_reader(&self) -> TableReader {
        let mut reader = Table::reader().pattern(self.pattern).pairs(self.pairs);
        for word in &self.usable {
            reader = reader.usable(word);
        }
        if let Some(range) = &self.range {
            reader = reader.range(range);
        }
        if let Some(lines) = self.header_rows {
            reader = reader.header_rows(lines);
        }
        if let Some(columns) = self.name_columns {
            reader = reader.name_columns(columns);
        }
        if let Some(delimiter) = self.delimiter {
            reader = reader.delimiter(delimiter);
        }
        if let Some(label) = &self.encoding {
            reader = reader.encoding(label);
        }
        reader
    }

    /// Reads a board, and prints the reader's notices.
    fn open(&self, path: &Path, weights: bool) -> Result<Opened, Failure> {
        let Input { name, reader } = Input::open(path)?;
        let tables = with_weights(self.table_reader(), weights);
        let mut table = tables.read(reader).map_err(|error| Failure::reading(&name, error))?;
        table.notices().for_each(|(line, notice)| notify(&format!("{name}:{line}: {notice}")));
        let board =
            if self.complement { table.board().complement() } else { table.board().clone() };
        Ok(Opened { name, board, weighted: take_weights(&mut table), table })
    }
}

impl Opened {
    /// Returns the row labels and the column labels. Each is a name, escaped for printing, or else
    /// a number from 1.
    pub fn labels(&self) -> [Vec<String>; 2] {
        let labels = |names: Option<&[String]>, lines: usize| -> Vec<String> {
            let label = |line: usize| match names.map(|names| &names[line]) {
                Some(name) if !name.is_empty() => escaped(name),
                _ => (line + 1).to_string(),
            };
            (0..lines).map(label).collect()
        };
        [
            labels(self.table.row_names(), self.board.rows()),
            labels(self.table.column_names(), self.board.columns()),
        ]
    }

    pub fn no_placement(&self, k: usize) -> Failure {
        let [rows, columns] = self.labels();
        let reason = why_no_placement(&self.board, k, &rows, &columns);
        Failure::Invalid(format!("{}: {reason}", self.name))
    }
}
