//! Generates spreadsheets as people save them, each with the board that it means.

use super::cells::{Cells, Random};

pub struct Sheet {
    pub text: String,
    pub cells: Cells,
    /// The flags that say what its cells mean, and the range that they are in.
    pub flags: String,
    pub range: String,
    /// If the same text could just as well mean another board, the reason.
    pub second_reading: Option<&'static str>,
}

const NAMES: [&str; 8] = ["Ada", "Bo", "Chen", "Dara", "Eli", "Fay", "Gus", "Hana"];
const DAYS: [&str; 8] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun", "Eve"];
const REGIONS: [&str; 8] = ["EU", "NA", "APAC", "LATAM", "MEA", "UK", "JP", "ANZ"];

/// The words for a hole and for a usable cell, and the flags to read them with. "weight" stands for
/// any positive number.
const WORDS: [(&str, &str, &str); 14] = [
    ("0", "1", ""),
    ("0", "1", ""),
    ("0", "1", "--pattern"),
    ("0", "1", "--usable 1"),
    (".", "#", ""),
    ("FALSE", "TRUE", ""),
    ("FALSE", "TRUE", "--usable true"),
    ("no", "Yes", ""),
    ("No", "yes", "--usable yes"),
    ("", "x", "--usable x"),
    ("", "OK", "--usable ok"),
    ("NA", "1", "--usable 1"),
    ("busy", "free", "--usable free"),
    ("0", "weight", "--pattern"),
];

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

/// Returns one of the choices a third of the time, and otherwise "".
fn rarely(random: &mut Random, choices: &[&'static str]) -> &'static str {
    if random.below(3) == 0 { pick(random, choices) } else { "" }
}

fn label(kind: &str, index: usize) -> String {
    match kind {
        "people" => NAMES[index].into(),
        "days" | "two header lines" => DAYS[index].into(),
        "regions" => REGIONS[index].into(),
        "rooms" => format!("Room {}", index + 1),
        "dates" => format!("2027-03-{}", index + 10),
        "ids" | "codes" => (101 + index).to_string(),
        _ => (index + 1).to_string(),
    }
}

/// A table that is being built, with the position of its first cell.
struct Layout {
    rows: Vec<Vec<String>>,
    top: usize,
    left: usize,
}

impl Layout {
    fn add_left(&mut self, field: impl Fn(usize) -> String) {
        self.rows.iter_mut().enumerate().for_each(|(i, row)| row.insert(0, field(i)));
        self.left += 1;
    }

    fn add_above(&mut self, row: Vec<String>) {
        self.rows.insert(0, row);
        self.top += 1;
    }

    /// Returns a row that starts with these fields, padded as a spreadsheet would pad it.
    fn padded(&self, start: &[&str]) -> Vec<String> {
        let width = self.rows[self.top].len().max(start.len());
        (0..width).map(|index| start.get(index).unwrap_or(&"").to_string()).collect()
    }
}

impl Sheet {
    pub fn random(random: &mut Random) -> Self {
        let (m, n) = (1 + random.below(7), 1 + random.below(7));
        let mut cells = Cells::random(m, n, 60, random);
        cells.rows[random.below(m)][random.below(n)] = true;
        let (hole, usable, flags) = pick(random, &WORDS);
        let delimiter =
            pick(random, &[",", ",", ";", "\t", " | ", if hole.is_empty() { "," } else { " " }]);
        let header = pick(
            random,
            &["", "days", "days", "regions", "dates", "numbers", "codes", "two header lines"],
        );
        let names = pick(random, &["", "people", "people", "rooms", "ids", "two name columns"]);
        let names = if delimiter == " " && names == "rooms" { "people" } else { names };
        let extra_column = rarely(random, &["totals column", "notes column", "quota column"]);
        let extra_row = rarely(random, &["totals row", "count row"]);
        let title =
            rarely(random, &["title", "padded title", "title and gap", "title with a number"]);
        let footer = rarely(
            random,
            &["footer after a gap", "bare footer", "padded footer", "row count", "legend"],
        );

        let mut value = |&cell: &bool| {
            usize::from(cell) * if usable == "weight" { 1 + random.below(9) } else { 1 }
        };
        let values: Vec<Vec<usize>> =
            cells.rows.iter().map(|row| row.iter().map(&mut value).collect()).collect();
        let word = |&value: &usize| match value {
            0 => hole.into(),
            _ if usable == "weight" => value.to_string(),
            _ => usable.to_string(),
        };
        let rows = values.iter().map(|row| row.iter().map(word).collect()).collect();
        let mut layout = Layout { rows, top: 0, left: 0 };

        for (i, row) in layout.rows.iter_mut().enumerate() {
            row.extend(match extra_column {
                "totals column" => Some(values[i].iter().sum::<usize>().to_string()),
                "notes column" => Some(["late", "", "part-time"][i % 3].into()),
                "quota column" => Some((2 + i % 3).to_string()),
                _ => None,
            });
        }
        if names == "two name columns" {
            layout.add_left(|i| ["am", "pm"][i % 2].into());
            layout.add_left(|i| label("people", i / 2));
        } else if !names.is_empty() {
            layout.add_left(|i| label(names, i));
        }
        if !extra_row.is_empty() {
            let total = |j: usize| values.iter().map(|row| row[j]).sum::<usize>();
            let mut row =
                layout.padded(&[if extra_row == "totals row" { "Total" } else { "Count" }]);
            for j in 0..n {
                row[layout.left + j] =
                    format!("{}{}", total(j), if extra_row == "count row" { ":0:1" } else { "" });
            }
            layout.rows.push(row);
        }
        if !header.is_empty() {
            let corner = pick(random, &[if delimiter == " " { "Who" } else { "" }, "Name", "No"]);
            let [mut first, mut second] = [layout.padded(&[corner, "Part"]), layout.padded(&[])];
            for j in 0..n {
                (first[layout.left + j], second[layout.left + j]) =
                    (label(header, j), ["am", "pm"][j % 2].into());
            }
            if let Some(last) = first.get_mut(layout.left + n).filter(|_| !extra_column.is_empty())
            {
                *last = match extra_column {
                    "totals column" => "Total",
                    "notes column" => "Notes",
                    _ => "Limit",
                }
                .into();
            }
            if header == "two header lines" {
                layout.add_above(second);
            }
            layout.add_above(first);
        }
        match title {
            "title" => layout.add_above(vec!["Shifts for the spring".into()]),
            "title with a number" => layout.add_above(vec!["Week 12".into()]),
            "padded title" => layout.add_above(layout.padded(&["Rota"])),
            "title and gap" => [layout.padded(&[]), layout.padded(&["Spring rota"])]
                .into_iter()
                .for_each(|row| layout.add_above(row)),
            _ => {}
        }
        let below = match footer {
            "footer after a gap" => vec![layout.padded(&[]), layout.padded(&["Updated weekly"])],
            "bare footer" => vec![vec!["Ask Kim for changes".into()]],
            "padded footer" => vec![layout.padded(&["Ask Kim for changes"])],
            "row count" => vec![vec![format!("({m} rows)")]],
            "legend" => vec![
                layout.padded(&[]),
                layout.padded(&[
                    "Key:",
                    if usable == "weight" { "hours" } else { usable },
                    "available",
                ]),
            ],
            _ => Vec::new(),
        };
        layout.rows.extend(below);

        let is_quoted = delimiter != " " && random.below(8) == 0;
        let field = |text: &String| if is_quoted { format!("\"{text}\"") } else { text.clone() };
        let line =
            |row: &Vec<String>| row.iter().map(field).collect::<Vec<_>>().join(delimiter) + "\n";
        let letter = |column: usize| char::from(b'A' + column as u8);
        let Layout { rows, top, left } = &layout;
        let mut sheet = Self {
            text: rows.iter().map(line).collect(),
            flags: flags.into(),
            range: format!(
                "--range {}{}:{}{}",
                letter(*left),
                top + 1,
                letter(left + n - 1),
                top + m
            ),
            second_reading: None,
            cells,
        };
        sheet.second_reading = sheet.find_second_reading(
            &layout,
            [header, names, extra_column, extra_row],
            hole,
            usable,
        );
        sheet
    }

    fn find_second_reading(
        &self,
        layout: &Layout,
        features: [&str; 4],
        hole: &str,
        usable: &str,
    ) -> Option<&'static str> {
        let [header, names, ..] = features;
        let has = |feature: &str| features.contains(&feature);
        let (rows, n) = (&self.cells.rows, self.cells.columns);
        let most_in_row = rows.iter().map(|row| row.iter().filter(|&&cell| cell).count()).max();
        let count_in_column = (0..n).map(|j| rows.iter().filter(|row| row[j]).count());
        let most_in_column = count_in_column.clone().max();
        let (is_pattern, is_unnamed) = (self.flags == "--pattern", layout.left == 0);
        let has_numeric_labels = matches!(header, "numbers" | "codes") || names == "ids";

        if hole.is_empty()
            && (is_unnamed && rows.iter().any(|row| !row.contains(&true))
                || header.is_empty() && (0..n).any(|j| rows.iter().all(|row| !row[j])))
        {
            Some("an unlabelled row or column with no text at all")
        } else if has("totals row") && is_unnamed && (is_pattern || most_in_column <= Some(1))
            || has("totals column") && header.is_empty() && (is_pattern || most_in_row <= Some(1))
        {
            Some("unlabelled totals that are valid cells")
        } else if has("count row") && is_unnamed && count_in_column.clone().min() == most_in_column
        {
            Some("an unlabelled last row that repeats one word")
        } else if is_pattern && has_numeric_labels {
            Some("numeric labels beside numeric cells")
        } else if is_pattern
            && has("quota column")
            && (usable == "weight" || header.is_empty() && is_unnamed)
        {
            Some("one more column of numbers")
        } else {
            None
        }
    }
}
