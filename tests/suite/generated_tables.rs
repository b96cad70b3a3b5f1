//! Generated spreadsheets are read correctly or refused, and ordinary ones are read.
//!
//! The variable `TABLES` sets how many are generated. With `--nocapture`, the test prints a tally.

use std::collections::BTreeMap;

use chess_count::Table;
use chess_count::internal::take_weights;

use crate::support::cells::Random;
use crate::support::flags::{cells_of, read, suggested_readings};
use crate::support::sheets::{Extra, Labels, Sheet, Style};

/// A square of numbers is read as a matrix, unless its first line is an index that pandas writes.
const SQUARE: &str = "numeric labels that make a rectangle into a square matrix";

fn is_right(table: &Table, sheet: &Sheet) -> bool {
    let board = table.board();
    let weights = take_weights(&mut table.clone());
    let is_right_at = |row: usize, column: usize| match &weights {
        Some(weights) => weights.get(row, column) == sheet.values[row][column],
        None => board.get(row, column) == (sheet.values[row][column] != 0),
    };
    (board.rows(), board.columns()) == (sheet.rows(), sheet.columns())
        && (0..sheet.rows()).all(|row| (0..sheet.columns()).all(|column| is_right_at(row, column)))
}

/// If the same text is also a valid table with other cells, returns why.
fn second_reading(sheet: &Sheet) -> Option<&'static str> {
    let is_numeric = |labels: Labels| labels != Labels::None && !labels.is_text();
    let has_totals = |extra: Option<Extra>| matches!(extra, Some(Extra::Totals(_)));
    let has_numbers = matches!(sheet.style, Style::Numbers(..));
    let has_digits = has_numbers || matches!(sheet.style, Style::Words(_, "1" | "TRUE", _));
    let is_at_most_1 = |line: &Vec<i64>| line.iter().sum::<i64>() <= 1;
    let columns: Vec<Vec<i64>> = (0..sheet.columns()).map(|index| sheet.column(index)).collect();

    let with = |side: usize, labels: Labels| side + usize::from(is_numeric(labels));
    let has_numeric_labels = has_numbers && (is_numeric(sheet.header) || is_numeric(sheet.names));

    if has_numeric_labels && with(sheet.rows(), sheet.header) == with(sheet.columns(), sheet.names)
    {
        Some(SQUARE)
    } else if has_numeric_labels {
        Some("numeric labels that are also a valid row or column of numbers")
    } else if has_digits
        && (has_totals(sheet.extra_row) && columns.iter().all(is_at_most_1)
            || has_totals(sheet.extra_column) && sheet.values.iter().all(is_at_most_1))
    {
        Some("totals of only 0 and 1, which are also valid cells")
    } else {
        None
    }
}

/// Whether an outer line of the cells is an index or a sum, or stands out by its numbers.
fn has_doubtful_edge(sheet: &Sheet) -> bool {
    let columns: Vec<Vec<i64>> = (0..sheet.columns()).map(|index| sheet.column(index)).collect();
    let is_sum = |lines: &[Vec<i64>], edge: usize, value: fn(i64) -> i64| {
        let others = || lines.iter().enumerate().filter(|&(index, _)| index != edge);
        let sum = |at: usize| others().map(|(_, line)| value(line[at])).sum::<i64>();
        (0..lines[0].len()).all(|at| lines[edge][at] == sum(at))
    };
    [&sheet.values, &columns].into_iter().any(|lines| {
        let is_index = lines[0].windows(2).all(|pair| pair[1] == pair[0] + 1)
            || lines[0].windows(2).all(|pair| pair[1] == pair[0] - 1);
        let has_number = |line: &&Vec<i64>| line.iter().any(|value| !(0..=1).contains(value));
        let has_sum = [0, lines.len() - 1].into_iter().any(|edge| {
            is_sum(lines, edge, |value| value)
                || edge >= 3 && is_sum(&lines[1..], edge - 1, |value| value)
                || is_sum(lines, edge, |value| i64::from(value != 0))
        });
        is_index || has_sum || lines.iter().filter(has_number).count() == 1
    })
}

/// Returns how many sides have labels, if the table is ordinary: it has only cells and text labels.
fn labelled_sides(sheet: &Sheet) -> Option<usize> {
    let labels = [sheet.header, sheet.names];
    let sides = labels.iter().filter(|labels| labels.is_text()).count();
    let is_blank = |line: &Vec<i64>| line.iter().all(|&value| value == 0);
    let has_unlabelled_blank_line = matches!(sheet.style, Style::Words("", ..))
        && (sheet.names == Labels::None && sheet.values.iter().any(is_blank)
            || sheet.header == Labels::None
                && (0..sheet.columns()).any(|at| is_blank(&sheet.column(at))));
    let is_ordinary = labels.iter().all(|&labels| labels == Labels::None || labels.is_text())
        && sheet.extra_row.or(sheet.extra_column).is_none()
        && sheet.titles.is_empty()
        && sheet.footers.is_empty()
        && !has_unlabelled_blank_line
        && !has_doubtful_edge(sheet);
    is_ordinary.then_some(sides)
}

#[test]
fn generated_tables_are_read_correctly_or_refused() {
    let total = std::env::var("TABLES").map_or(20_000, |text| text.parse().unwrap());
    let mut random = Random(1321);
    let mut miscounted: BTreeMap<&str, usize> = BTreeMap::new();
    let mut faults: Vec<String> = Vec::new();
    let mut refused = 0;
    let mut advised = 0;
    let mut misled = 0;
    let mut one_sided = 0;
    let mut one_sided_read = 0;
    for _ in 0..total {
        let sheet = Sheet::random(&mut random);
        let text = sheet.text();
        let flags = format!("{} {}", sheet.flags(), sheet.range());
        let in_range = read(&text, &flags);
        assert!(
            in_range.as_ref().is_ok_and(|table| is_right(table, &sheet)),
            "{text}{flags}: {in_range:?}"
        );

        let found = read(&text, sheet.flags());
        match &found {
            Ok(table) if is_right(table, &sheet) => {}
            Ok(_) => match second_reading(&sheet) {
                Some(reason) => *miscounted.entry(reason).or_default() += 1,
                None => faults.push(format!("{text}{flags}: miscounted")),
            },
            Err(error) => {
                refused += 1;
                // This also checks that each suggested range can be read.
                let readings = suggested_readings(&text, sheet.flags(), error);
                let truth = cells_of(in_range.unwrap());
                misled += usize::from(!readings.is_empty() && !readings.contains(&truth));
                advised += usize::from(!readings.is_empty());
            }
        }
        match labelled_sides(&sheet) {
            Some(0 | 2) if found.is_err() => faults.push(format!("{text}{flags}: {found:?}")),
            Some(1) if sheet.rows().min(sheet.columns()) >= 4 => {
                one_sided += 1;
                one_sided_read += usize::from(found.is_ok());
            }
            _ => {}
        }
    }
    println!("{total} tables, {refused} refused, miscounted: {miscounted:?}");
    println!("{advised} refusals suggested ranges, and {misled} of those lacked the right one");
    println!("{one_sided_read} of {one_sided} with text labels on one side were read");
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(10)].join("\n\n")
    );
    assert!(500 * miscounted.remove(SQUARE).unwrap_or(0) <= total);
    assert!(1000 * miscounted.values().sum::<usize>() <= total, "{miscounted:?}");
    assert!(2 * advised > refused && 1000 * misled <= advised);
    assert!(one_sided > 100 && 10 * one_sided_read >= 9 * one_sided);
}
