//! What every reader gives.

use chess_count_engine::matrix::Grid;

use super::records::Record;
use super::shown::excerpt;

#[derive(Clone, Debug)]
pub struct Reading {
    pub grid: Grid,
    pub row_names: Option<Vec<String>>,
    pub column_names: Option<Vec<String>>,
    /// What the reader chose on the user's behalf, each with its line.
    pub notices: Vec<(u64, String)>,
}

impl Reading {
    pub fn new(grid: Grid) -> Self {
        Self { grid, row_names: None, column_names: None, notices: Vec::new() }
    }

    pub fn notice(&mut self, line: u64, text: String) {
        let place = self.notices.partition_point(|earlier| earlier.0 <= line);
        self.notices.insert(place, (line, text));
    }

    /// Gives one notice for each run of lines of words.
    pub fn skip(&mut self, records: &[Record]) {
        let worded: Vec<&Record> = records.iter().filter(|record| !record.is_rule()).collect();
        for run in worded.chunk_by(|one, next| one.line + 1 == next.line) {
            let start = excerpt(&run[0].start);
            self.notice(
                run[0].line,
                match run.len() {
                    1 => format!("skipped {start} as a title or comment"),
                    lines => format!("skipped {lines} lines of comment, from {start}"),
                },
            );
        }
    }
}
