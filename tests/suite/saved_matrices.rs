//! Square matrices, as pandas, R and spreadsheets save them by default.
//!
//! With `--nocapture`, the tests print how many were refused.

use crate::support::cells::Random;
use crate::support::flags::{cells_of, read, suggested_readings};

type Matrix = Vec<Vec<i64>>;

#[derive(Clone, Copy, PartialEq)]
enum Labels {
    /// This text, followed by a number from 1.
    Text(&'static str),
    /// Numbers from this one up.
    From(usize),
}

/// How a program writes a table.
#[derive(Clone, Copy)]
struct Writer {
    /// `None` aligns the columns with spaces.
    delimiter: Option<&'static str>,
    header: Labels,
    index: Labels,
    /// The header's field above the index, if it has one.
    corner: Option<&'static str>,
    quote: &'static str,
}

const PANDAS: Writer = Writer {
    delimiter: Some(","),
    header: Labels::From(0),
    index: Labels::From(0),
    corner: Some(""),
    quote: "",
};
const R: Writer =
    Writer { header: Labels::Text("V"), index: Labels::From(1), quote: "\"", ..PANDAS };
const SHEET: Writer = Writer {
    header: Labels::Text("Day "),
    index: Labels::Text("Room "),
    corner: Some("Who"),
    ..PANDAS
};
const WRITERS: [Writer; 11] = [
    PANDAS,
    Writer { header: Labels::Text("c"), ..PANDAS },
    Writer { delimiter: None, ..PANDAS },
    R,
    Writer { delimiter: Some(";"), ..R },
    Writer { delimiter: Some(" "), corner: None, ..R },
    Writer { delimiter: None, quote: "", ..R },
    SHEET,
    Writer { delimiter: Some("\t"), corner: Some(""), ..SHEET },
    Writer { header: Labels::From(1), index: Labels::From(1), corner: Some(""), ..SHEET },
    Writer { delimiter: Some(";"), header: Labels::From(1), index: Labels::From(1), ..SHEET },
];

impl Writer {
    fn label(self, labels: Labels, index: usize) -> String {
        match labels {
            Labels::Text(text) => format!("{0}{text}{1}{0}", self.quote, index + 1),
            Labels::From(first) => format!("{0}{1}{0}", self.quote, first + index),
        }
    }

    fn write(self, matrix: &Matrix, has_header: bool, has_index: bool) -> String {
        let mut lines: Vec<Vec<String>> = Vec::new();
        if has_header {
            let corner = if has_index { self.corner } else { None };
            let corner = corner.map(|text| format!("{0}{text}{0}", self.quote));
            let labels = (0..matrix.len()).map(|column| self.label(self.header, column));
            lines.push(corner.into_iter().chain(labels).collect());
        }
        for (index, row) in matrix.iter().enumerate() {
            let name = has_index.then(|| self.label(self.index, index));
            lines.push(name.into_iter().chain(row.iter().map(i64::to_string)).collect());
        }
        let width = |column: usize| lines.iter().map(|line| line[column].len()).max().unwrap();
        let join = |line: &Vec<String>| match self.delimiter {
            Some(delimiter) => line.join(delimiter),
            None => {
                let pad = |(column, field)| format!("{field:>0$}", width(column));
                line.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ")
            }
        };
        lines.iter().map(|line| join(line) + "\n").collect()
    }
}

#[derive(Debug, Default)]
struct Tally {
    /// The tables that have text labels or none, and how many of those were refused.
    plain: usize,
    refused: usize,
}

/// Checks that every form of the matrix is read correctly, or is refused with the right range.
fn check(matrix: &Matrix, flags: &str, tally: &mut Tally) {
    let row = |row: &Vec<i64>| match flags {
        "--weights" => row.iter().map(i64::to_string).collect::<Vec<_>>().join(" "),
        _ => row.iter().map(|&value| if value == 0 { '.' } else { '#' }).collect(),
    };
    let expected = matrix.iter().map(row).collect::<Vec<_>>().join("/");
    for writer in WRITERS {
        for (has_header, has_index) in [(false, false), (false, true), (true, false), (true, true)]
        {
            // R always prints both.
            if writer.delimiter.is_none() && writer.index == R.index && !has_header {
                continue;
            }
            let text = writer.write(matrix, has_header, has_index);
            let is_plain = (!has_header || matches!(writer.header, Labels::Text(_)))
                && (!has_index || matches!(writer.index, Labels::Text(_)));
            tally.plain += usize::from(is_plain);
            match read(&text, flags) {
                Ok(table) => assert_eq!(cells_of(table), expected, "{flags}\n{text}"),
                Err(error) => {
                    tally.refused += usize::from(is_plain);
                    let readings = suggested_readings(&text, flags, &error);
                    assert!(readings.contains(&expected), "{flags}\n{text}{error}");
                }
            }
        }
    }
}

fn square(side: usize, mut entry: impl FnMut(i64, i64) -> i64) -> Matrix {
    (0..side as i64).map(|i| (0..side as i64).map(|j| entry(i, j)).collect()).collect()
}

#[test]
fn no_textbook_matrix_is_miscounted() {
    let mut tally = Tally::default();
    for side in 3..=8 {
        let n = side as i64;
        let entries: [&dyn Fn(i64, i64) -> i64; 12] = [
            &|i, j| i + j,
            &|i, j| (i - j).abs(),
            &|i, j| i - j,
            // Hankel
            &|i, j| i + j + 1,
            &|i, j| if i + j < n { i + j + 1 } else { 0 },
            // circulant
            &|i, j| (n + j - i) % n,
            &|i, j| (n + j - i) % n + 1,
            // Vandermonde
            &|i, j| (i + 1).pow(j as u32),
            &|i, j| (i + 1).pow((n - 1 - j) as u32),
            &|i, j| (i + 1) * (j + 1),
            &|i, j| n * i + j + 1,
            &|i, j| i.min(j) + 1,
        ];
        for entry in entries {
            for flags in ["--weights", "--pattern"] {
                check(&square(side, entry), flags, &mut tally);
            }
        }
    }
    println!("textbook matrices: {tally:?}");
}

#[test]
fn no_random_matrix_is_miscounted_and_few_are_refused() {
    let mut random = Random(1321);
    for (values, flags) in [(2, ""), (2, "--weights"), (10, "--weights"), (10, "--pattern")] {
        let mut tally = Tally::default();
        for round in 0..180 {
            check(&square(3 + round % 6, |_, _| random.below(values) as i64), flags, &mut tally);
        }
        println!("{values} values, {flags}: {tally:?}");
        assert!(1000 * tally.refused <= 15 * tally.plain, "{flags}: {tally:?}");
    }
}
