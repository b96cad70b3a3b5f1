//! The rules for tables, and the flags for what they leave open.

use chess_count::{BoardError, Table, TableReader};
use proptest::prelude::*;

use crate::support::cells::{Cells, Random};
use crate::support::seeded;

/// Under flags as the program takes them.
fn read(text: impl AsRef<[u8]>, flags: &str) -> Result<Table, BoardError> {
    let add = |reader: TableReader, flag: &str| match flag
        .trim()
        .split_once(' ')
        .unwrap_or((flag.trim(), ""))
    {
        ("pattern", _) => reader.pattern(true),
        ("pairs", _) => reader.pairs(true),
        ("usable", rest) => reader.usable(rest.split(' ').next().unwrap().trim_matches('\'')),
        ("encoding", label) => reader.encoding(label),
        ("header-rows", rest) => reader.header_rows(rest[..1].parse().unwrap()),
        ("name-columns", rest) => reader.name_columns(rest[..1].parse().unwrap()),
        _ => panic!("{flag}"),
    };
    flags.split("--").skip(1).fold(Table::reader(), add).read(text.as_ref())
}

/// The board, its rows' names and its columns'.
fn shown(table: &Table) -> String {
    let names =
        [table.row_names(), table.column_names()].map(|names| names.unwrap_or(&[]).join("/"));
    format!("{} {} {}", table.board().to_string().replace('\n', "/"), names[0], names[1])
}

#[test]
fn what_the_rules_settle_is_read() {
    for (text, expected) in [
        ("Who,a,b\nAda,Yes,NO\nBo,yes,yes", "#./## Ada/Bo a/b"),
        ("Who,a,b\nN,是,否\nY,是,是", "#./## N/Y a/b"),
        ("Who;a;b\nAda;1,00;0,00\nBo;1,0;1", "#./## Ada/Bo a/b"),
        ("Rota,,,\n,,,\n,Who,a,b\n,Ada,1,0\n,,,\n,Bo,1,1", "#./## Ada/Bo a/b"),
        ("Who,a,,b\nAda,1,,0\nBo,1,,1", "#./## Ada/Bo a/b"),
        ("Who,\"a\n1\",b\nAda,1,0\nBo,1,1", "#./## Ada/Bo a\n1/b"),
        ("Who,1,2\nAda,1,0\nBo,1,1", "#./## Ada/Bo 1/2"),
        ("id,a,b\n17,1,0\n4,1,1", "#./## 17/4 a/b"),
        ("0,1,2\n1,0,0", "#..  0/1/2"),
        ("Day,At,a,b\nSat,9am,y,n\nSat,1pm,y,y", "#./## Sat 9am/Sat 1pm a/b"),
        ("Who,Mon,Tue\n,am,pm\nAda,1,0\nBo,1,1", "#./## Ada/Bo am/pm"),
        ("My weekly rota\n   a  b\n0  1  0\n1  1  1", "#./## 0/1 a/b"),
        ("Week 1\n\n1 0\n1 1", "#./##  "),
        ("     [,1] [,2]\n[1,]    1    0\n[2,]    1    1", "#./## [1,]/[2,] [,1]/[,2]"),
    ] {
        assert_eq!(read(text, "").map(|table| shown(&table)).as_deref(), Ok(expected), "{text}");
    }
    let dropped = read("1,,0\n,,\n1,,1", "").unwrap();
    assert_eq!(dropped.notices().filter(|notice| notice.1.starts_with("dropped")).count(), 2);
}

#[test]
fn what_they_leave_open_is_refused_until_a_flag_says() {
    for (text, place, flags, expected) in [
        (&b"at,a,b\nnorth,,1\nsouth,1,1"[..], "2:7", "--usable 1", ".#/## north/south a/b"),
        (b"at,a,b\nnorth,1,1\nsouth,,", "3:1", "--usable 1", "##/.. north/south a/b"),
        (b"at,a,b\nnorth,NA,NA\nsouth,1,0", "2:7", "--usable 1", "../#. north/south a/b"),
        (b"at,a,b\nnorth,,X\nsouth,,x", "1:1", "--usable x", ".#/.# north/south a/b"),
        (
            b"at,a,b\nnorth,busy,busy\nsouth,busy,free",
            "1:1",
            "--usable free",
            "../.# north/south a/b",
        ),
        (b"Ada,a\nBo,b\nAda,b", "1:1", "--pairs", "##/.# Ada/Bo a/b"),
        (b"who,day,can\nAda,a,0\nBo,b,1\nAda,b,1", "2:1", "--pairs", ".#/.# Ada/Bo a/b"),
        (b"who,job\n1,21\n2,22\n1,22", "2:3", "--pairs", "##/.# 1/2 21/22"),
        (b"17,1,0\n4,1,1", "1:1", "--name-columns 1", "#./## 17/4 "),
        (b"Mon,Tue\nam,pm\n1,0", "2:1", "--header-rows 2", "#.  Mon am/Tue pm"),
        (b"a,b\nJos\xe9,1", "2:4", "--encoding windows-1252", "# Jos\u{e9} b"),
    ] {
        let message = read(text, "").unwrap_err().to_string();
        let flag = flags.split(' ').next().unwrap();
        assert!(message.starts_with(place) && message.contains(flag), "{message}");
        assert_eq!(shown(&read(text, flags).unwrap()), expected);
    }
}

#[test]
fn no_row_is_lost_and_no_label_is_counted() {
    for (text, flags, cause) in [
        ("***\n###\n###", "", "'***'"),
        ("Ada,x,x\nBo,1,0\nCy,1,1", "", "'x'"),
        ("Who,a,b\nAda,1,0\nBo", "", "only rows below a header"),
        ("Who a\nAda 1\nBo 0\n// a note\nCy 1", "", "only rows below a header"),
        ("Ada 1\nnote\nBo 0\nCy 1", "", "as long as the first"),
        ("Who,a,b\nAda,1,0\nBo,1,1\nAll,2,1", "", "totals"),
        ("Who,a,b,Total\nAda,1,0,1\nBo,1,1,2", "", "totals"),
        ("[[1,0],[],[0,1]]", "", "empty brackets"),
        ("matrix(2, 2, [1,0,0,1])", "", "its shape"),
        ("array([1,0,0,1]).reshape(n, n)", "", "its shape"),
        ("array([[1,0],[0,1]]).reshape(1, 4)", "", "nothing after"),
        ("A = [1 1]; 0 1", "", "nothing after"),
        ("a,b\n\"Ada,1\nBo,0", "", "closing quote"),
        ("a,b,c\n\"Ada,1,0\n\"Bo\",0,1", "", "closing quote"),
        ("id,a\n17,.5\n4,2", "--pattern", "--name-columns"),
        ("a,b\n17,.5,0\n4,2,1", "--pattern", "--name-columns"),
        ("Who,a\nAda,x", "--usable ok", "no cell has the word"),
        ("who,day\nAda,a\nAda,b", "--pairs", "--header-rows 1"),
        ("Ada,a,1\nAda,a,0", "--pairs", "one cell for each pair"),
        ("1,0\n\u{fffd},1", "--encoding utf-8", "the encoding given"),
    ] {
        let message = read(text, flags).expect_err(text).to_string();
        assert!(message.contains(cause) && !message.contains("--pattern"), "{text}: {message}");
    }
}

/// How a table is written.
#[derive(Clone, Debug)]
struct Form {
    gap: &'static str,
    words: [&'static str; 2],
    /// The corner and the start of each column's label, and the start of each row's name.
    header: Option<(&'static str, &'static str)>,
    names: Option<&'static str>,
}

fn forms() -> impl Strategy<Value = Form> {
    use prop::sample::select;
    let gaps = select(vec![",", ";", "\t", " | ", ", "]);
    let words = select(vec![
        ["0", "1"],
        [".", "#"],
        ["FALSE", "TRUE"],
        ["no", "Yes"],
        ["n", "y"],
        ["否", "是"],
    ]);
    let labels = select(vec![
        (None, None),
        (None, Some("Room ")),
        (Some(("", "Day ")), None),
        (Some(("Who", "Day ")), Some("Room ")),
        (Some(("", "d")), Some("r")),
        (Some(("id", "Day ")), Some("10")),
        (Some(("Who", "202")), Some("r")),
    ]);
    (gaps, words, labels).prop_map(|(gap, words, (header, names))| Form {
        gap,
        words,
        header,
        names,
    })
}

impl Form {
    fn write(&self, cells: &Cells, word: impl Fn(usize, usize, &'static str) -> String) -> String {
        let line = |name: Option<String>, fields: &dyn Fn(usize) -> String| {
            let fields = name.into_iter().chain((0..cells.columns).map(fields));
            fields.collect::<Vec<_>>().join(self.gap) + "\n"
        };
        let header = self.header.map(|(corner, label)| {
            line(self.names.map(|_| corner.into()), &|j| format!("{label}{j}"))
        });
        let row = |i: usize| {
            let name = self.names.map(|name| format!("{name}{}", i + 2));
            line(name, &|j| word(i, j, self.words[usize::from(cells.rows[i][j])]))
        };
        header.into_iter().chain((0..cells.rows.len()).map(row)).collect()
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn a_spoiled_row_is_refused_or_keeps_the_shape(m in 2..=8usize, n in 2..=8usize, form in forms(), seed: u64) {
        let mut random = Random(seed);
        let cells = Cells::random(m, n, 50, &mut random);
        let clean = form.write(&cells, |_, _, word| word.into());
        prop_assert_eq!(read(&clean, "").map(Table::into_board), Ok(cells.board()), "{}", clean);

        let (row, set) = (random.below(m), 1 + random.below((1 << n) - 1));
        let spoil = ["", "NA", "maybe", "x", "?", "-"][random.below(6)];
        let text = form.write(&cells, |i, j, word| if i == row && set >> j & 1 == 1 { spoil } else { word }.into());
        // By the first rule, a line with no text at all is no part of the board.
        let is_gone = spoil.is_empty() && set + 1 == 1 << n && form.names.is_none();
        if let Ok(table) = read(&text, "") {
            let shape = (table.board().rows(), table.board().columns());
            prop_assert_eq!(shape, (m - usize::from(is_gone), n), "{}", text);
        }
    }

    #[test]
    fn following_a_suggestion_gives_the_board_that_was_meant(
        m in 3..=8usize, n in 3..=8usize, form in forms(), kind in 0..6, seed: u64,
    ) {
        let mut random = Random(seed);
        let mut cells = Cells::random(m, n, 50, &mut random);
        // No line is without a usable cell, and a list mentions them in order.
        (0..m * n).filter(|cell| cell / n == 0 || cell % n == 0 || cell + 1 == m * n).for_each(|cell| cells.rows[cell / n][cell % n] = true);
        let digits = Form { words: ["0", "1"], ..form.clone() };
        let pairs = (0..m * n).map(|cell| (cell / n, cell % n)).filter(|&(i, j)| cells.rows[i][j]);
        let text = match kind {
            0 => form.write(&cells, |i, j, word| if cells.rows[i][j] { word } else { ["", "NA"][seed as usize % 2] }.into()),
            1 => form.write(&cells, |i, j, _| if cells.rows[i][j] { "x" } else { "" }.into()),
            2 => digits.write(&cells, |i, j, word| if cells.rows[i][j] { format!("{}.5", i * j) } else { word.into() }),
            3 => Form { header: None, names: Some("10"), ..digits }.write(&cells, |_, _, word| word.into()),
            4 => pairs.map(|(i, j)| format!("{}{}{}{}\n", form.names.unwrap_or(""), i + 1, form.gap, j + 21)).collect(),
            _ => {
                let sum = |j: usize| cells.rows.iter().filter(|row| row[j]).count().to_string();
                let summed = Cells::new(m + 1, n, |i, j| i < m && cells.rows[i][j]);
                digits.write(&summed, |i, j, word| if i == m { sum(j) } else { word.into() })
            }
        };
        let (mut flags, mut result) = (String::new(), read(&text, ""));
        while let Some(advice) = result.as_ref().err().and_then(|error| Some(error.to_string().split_once("; --")?.1.to_owned())) {
            flags += &format!("--{} ", advice.split("--").next().unwrap());
            if advice.ends_with("unless you add --header-rows") && form.header.is_some() {
                flags += "--header-rows 1 ";
            }
            result = read(&text, &flags);
            prop_assert!(flags.len() < 400, "{}", text);
        }
        match result {
            Ok(table) => prop_assert_eq!(table.board(), &cells.board(), "{}{}", text, flags),
            Err(error) => prop_assert!(kind == 5 && flags.is_empty(), "{}{}{}", text, flags, error),
        }
    }
}
