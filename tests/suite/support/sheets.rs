//! Generates spreadsheets as people save them, each with the matrix that it means.

use super::cells::Random;

const PEOPLE: [&str; 8] = ["Ada", "Bo", "Chen", "Dara", "Eli", "Fay", "Gus", "Hana"];
const DAYS: [&str; 8] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun", "Eve"];
const REGIONS: [&str; 8] = ["EU", "NA", "APAC", "LATAM", "MEA", "UK", "JP", "ANZ"];

/// How the cells are written.
#[derive(Clone, Copy, Debug)]
pub enum Style {
    /// The words for a hole and for a usable cell, and the flags to read them with.
    Words(&'static str, &'static str, &'static str),
    /// The smallest and the largest number, and the flags.
    Numbers(i64, i64, &'static str),
}

const STYLES: [Style; 20] = [
    Style::Words("0", "1", ""),
    Style::Words("0", "1", "--usable 1"),
    Style::Words(".", "#", ""),
    Style::Words("FALSE", "TRUE", ""),
    Style::Words("FALSE", "TRUE", "--usable true"),
    Style::Words("no", "Yes", ""),
    Style::Words("No", "yes", "--usable yes"),
    Style::Words("", "x", "--usable x"),
    Style::Words("-", "x", "--usable x"),
    Style::Words("", "OK", "--usable ok"),
    Style::Words("NA", "1", "--usable 1"),
    Style::Words("busy", "free", "--usable free"),
    Style::Numbers(0, 1, "--pattern"),
    Style::Numbers(0, 9, "--pattern"),
    Style::Numbers(0, 99, "--pattern"),
    Style::Numbers(0, 3, "--weights"),
    Style::Numbers(0, 9, "--weights"),
    Style::Numbers(1, 9, "--weights"),
    Style::Numbers(-9, 9, "--weights"),
    Style::Numbers(0, 999, "--weights"),
];

/// The labels of the rows, or of the columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Labels {
    None,
    Words([&'static str; 8]),
    Rooms,
    Dates,
    /// Two lines of labels, such as "Mon" and "am".
    TwoLevels,
    /// The first number, and the step to the next.
    Counting(i64, i64),
    /// Numbers of four digits, in no order.
    Codes,
}

const LABELS: [Labels; 16] = [
    Labels::None,
    Labels::None,
    Labels::None,
    Labels::Words(PEOPLE),
    Labels::Words(PEOPLE),
    Labels::Words(DAYS),
    Labels::Words(DAYS),
    Labels::Words(REGIONS),
    Labels::Rooms,
    Labels::Dates,
    Labels::TwoLevels,
    Labels::Counting(0, 1),
    Labels::Counting(1, 1),
    Labels::Counting(9, 1),
    Labels::Counting(2024, -1),
    Labels::Codes,
];

impl Labels {
    pub fn is_text(self) -> bool {
        matches!(self, Self::Words(_) | Self::Rooms | Self::Dates | Self::TwoLevels)
    }

    fn levels(self) -> usize {
        match self {
            Self::None => 0,
            Self::TwoLevels => 2,
            _ => 1,
        }
    }

    fn label(self, level: usize, index: usize) -> String {
        match self {
            Self::None => unreachable!(),
            Self::Words(words) if index < 8 => words[index].into(),
            Self::Words(words) => format!("{}{index}", words[index % 8]),
            Self::Rooms => format!("Room {}", index + 1),
            Self::Dates => format!("2027-{:02}-{:02}", 1 + index / 28, 1 + index % 28),
            Self::TwoLevels if level == 0 => Self::Words(DAYS).label(0, index / 2),
            Self::TwoLevels => ["am", "pm"][index % 2].into(),
            Self::Counting(first, step) => (first + step * index as i64).to_string(),
            Self::Codes => (1000 + (index + 3) * 5003 % 8999).to_string(),
        }
    }
}

/// A last row or column that is not part of the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extra {
    /// Sums, with this label.
    Totals(&'static str),
    Notes,
}

#[derive(Debug)]
pub struct Sheet {
    pub values: Vec<Vec<i64>>,
    pub style: Style,
    pub header: Labels,
    pub names: Labels,
    pub extra_row: Option<Extra>,
    pub extra_column: Option<Extra>,
    pub corner: &'static str,
    /// The lines above the table, and those below it. "*" pads a line to the table's width.
    pub titles: &'static [&'static str],
    pub footers: &'static [&'static str],
    pub delimiter: &'static str,
    is_quoted: bool,
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

/// Returns one of the choices a quarter of the time.
fn rarely<T: Copy>(random: &mut Random, choices: &[T]) -> Option<T> {
    (random.below(4) == 0).then(|| pick(random, choices))
}

fn random_values(style: Style, random: &mut Random) -> Vec<Vec<i64>> {
    let is_large = random.below(1000) == 0;
    let mut side = || if is_large { 120 + random.below(40) } else { 3 + random.below(6) };
    let (rows, columns) = (side(), side());
    let mut value = || match style {
        Style::Words(..) => i64::from(random.below(100) < 60),
        Style::Numbers(low, high, _) => low + random.below((high - low + 1) as usize) as i64,
    };
    let mut values: Vec<Vec<i64>> =
        (0..rows).map(|_| (0..columns).map(|_| value()).collect()).collect();
    values[random.below(rows)][random.below(columns)] = 1;
    values
}

impl Sheet {
    pub fn random(random: &mut Random) -> Self {
        let style = pick(random, &STYLES);
        let (header, names) = (pick(random, &LABELS), pick(random, &LABELS));
        let totals = ["Total", "row_sum", "All"].map(Extra::Totals);
        let extra_row = rarely(random, &totals);
        let extra_column = rarely(random, &[totals[0], totals[1], totals[2], Extra::Notes]);

        // Spaces cannot separate fields that are empty, or that have spaces.
        let may_use_spaces = !matches!(style, Style::Words("", ..))
            && ![header, names].contains(&Labels::Rooms)
            && header != Labels::TwoLevels
            && extra_column != Some(Extra::Notes);
        let delimiter =
            pick(random, &[",", ",", ";", "\t", " | ", if may_use_spaces { " " } else { "," }]);
        let titles: [&[&str]; 4] =
            [&["Shifts for the spring"], &["Week 12"], &["Rota*"], &["Spring rota*", "*"]];
        let footers: [&[&str]; 4] = [
            &["*", "Updated weekly*"],
            &["Ask Kim for changes"],
            &["(4 rows)"],
            &["*", "Source: HR*"],
        ];
        Self {
            values: random_values(style, random),
            style,
            header,
            names,
            extra_row,
            extra_column,
            corner: pick(random, &[if delimiter == " " { "Who" } else { "" }, "Name", "No"]),
            titles: rarely(random, &titles).unwrap_or(&[]),
            footers: rarely(random, &footers).unwrap_or(&[]),
            delimiter,
            is_quoted: delimiter != " " && random.below(8) == 0,
        }
    }

    pub fn flags(&self) -> &'static str {
        let (Style::Words(_, _, flags) | Style::Numbers(_, _, flags)) = self.style;
        flags
    }

    pub fn rows(&self) -> usize {
        self.values.len()
    }

    pub fn columns(&self) -> usize {
        self.values[0].len()
    }

    pub fn column(&self, index: usize) -> Vec<i64> {
        self.values.iter().map(|row| row[index]).collect()
    }

    /// Returns the flag that says where the cells are.
    pub fn range(&self) -> String {
        fn letters(column: usize) -> String {
            let higher = if column < 26 { String::new() } else { letters(column / 26 - 1) };
            format!("{higher}{}", char::from(b'A' + (column % 26) as u8))
        }
        let top = self.titles.len() + self.header.levels();
        let left = self.names.levels();
        let right = letters(left + self.columns() - 1);
        format!("--range {}{}:{right}{}", letters(left), top + 1, top + self.rows())
    }

    pub fn text(&self) -> String {
        let mut table: Vec<Vec<String>> =
            (0..self.header.levels()).map(|level| self.header_line(level)).collect();
        table.extend((0..self.rows()).map(|index| self.row(index)));
        if let Some(Extra::Totals(label)) = self.extra_row {
            table.push(self.totals_row(label));
        }
        let width = table[0].len();
        let prose = |line: &&str| match line.strip_suffix('*') {
            Some(text) => [vec![text.into()], vec![String::new(); width - 1]].concat(),
            None => vec![line.to_string()],
        };
        let lines =
            (self.titles.iter().map(prose)).chain(table).chain(self.footers.iter().map(prose));
        let quoted = |field: String| if self.is_quoted { format!("\"{field}\"") } else { field };
        lines
            .map(|line| {
                line.into_iter().map(quoted).collect::<Vec<_>>().join(self.delimiter) + "\n"
            })
            .collect()
    }

    fn header_line(&self, level: usize) -> Vec<String> {
        let corner = if level == 0 { [self.corner, "Part"] } else { ["", ""] };
        let mut line: Vec<String> =
            corner[..self.names.levels()].iter().map(|&text| text.into()).collect();
        line.extend((0..self.columns()).map(|index| self.header.label(level, index)));
        line.extend(self.extra_column.map(|extra| match extra {
            _ if level > 0 => String::new(),
            Extra::Totals(label) => label.into(),
            Extra::Notes => "Notes".into(),
        }));
        line
    }

    fn row(&self, index: usize) -> Vec<String> {
        let mut line: Vec<String> =
            (0..self.names.levels()).map(|level| self.names.label(level, index)).collect();
        line.extend(self.values[index].iter().map(|&value| match self.style {
            Style::Words(hole, usable, _) => if value == 0 { hole } else { usable }.into(),
            Style::Numbers(..) => value.to_string(),
        }));
        line.extend(self.extra_column.map(|extra| match extra {
            Extra::Totals(_) => self.values[index].iter().sum::<i64>().to_string(),
            Extra::Notes => ["late", "", "part-time"][index % 3].into(),
        }));
        line
    }

    fn totals_row(&self, label: &str) -> Vec<String> {
        let mut line: Vec<String> =
            [label, "day"][..self.names.levels()].iter().map(|&text| text.into()).collect();
        line.extend(
            (0..self.columns()).map(|index| self.column(index).iter().sum::<i64>().to_string()),
        );
        line.extend(self.extra_column.map(|extra| match extra {
            Extra::Totals(_) => self.values.iter().flatten().sum::<i64>().to_string(),
            Extra::Notes => String::new(),
        }));
        line
    }
}
