//! Describes a plan, for `--verbose`.

use super::node::Node;
use crate::sort::argsort;

impl Node {
    /// Returns one line for each node, with its children indented. Parts with the same description
    /// share a line.
    pub fn describe(&self) -> Vec<String> {
        let mut lines = vec![self.summary()];
        let mut texts: Vec<Vec<String>> = self.children().iter().map(Self::describe).collect();
        let order = argsort(&texts);
        let groups: Vec<&[usize]> =
            order.chunk_by(|&one, &next| texts[one] == texts[next]).collect();
        for alike in groups {
            let times = alike.len();
            let text = &mut texts[alike[0]];
            let first = &self.children()[alike[0]];
            if times > 1 {
                text[0] += &format!(" ({times} times)");
            } else if self.children().len() > 1 {
                let (row, column) = (first.region.rows[0] + 1, first.region.columns[0] + 1);
                text[0] += &format!(" (from row {row} and column {column})");
            }
            lines.extend(text.iter().map(|line| format!("  {line}")));
        }
        lines
    }

    fn summary(&self) -> String {
        let (rows, columns) = (self.region.rows.len(), self.region.columns.len());
        let tables = match (self.cost.bytes / f64::from(1 << 20)).round() {
            0.0 => String::new(),
            mebibytes => format!(" and {mebibytes} MiB"),
        };
        format!("{rows}x{columns}: {}, about {:.0e} steps{tables}", self.name, self.cost.steps)
    }
}
