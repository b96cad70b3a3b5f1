//! The rules for tables, and the flags for what they leave open.

use chess_count::{Board, Table};
use proptest::prelude::*;

use crate::support::cells::{Cells, Random};
use crate::support::flags::read;
use crate::support::seeded;

/// The board, its rows' names and its columns'.
fn shown(table: &Table) -> String {
    let names =
        [table.row_names(), table.column_names()].map(|names| names.unwrap_or(&[]).join("/"));
    format!("{} {} {}", table.board().to_string().replace('\n', "/"), names[0], names[1])
}

#[test]
fn unambiguous_tables_are_read() {
    for (text, expected) in [
        ("Who,a,b\nAda,Yes,NO\nBo,yes,yes", "#./## Ada/Bo a/b"),
        ("Who,a,b\nN,是,否\nY,是,是", "#./## N/Y a/b"),
        ("Who;a;b\nAda;1,00;0,00\nBo;1,0;1", "#./## Ada/Bo a/b"),
        ("Rota,,,\n,,,\n,Who,a,b\n,Ada,1,0\n,,,\n,Bo,1,1", "#./## Ada/Bo a/b"),
        ("Staff,Days,\nWho,a,b\nAda,1,0\nBo,1,1", "#./## Ada/Bo a/b"),
        ("Who,a,,b\nAda,1,,0\nBo,1,,1", "#./## Ada/Bo a/b"),
        ("Who,\"a\n1\",b\nAda,1,0\nBo,1,1", "#./## Ada/Bo a\n1/b"),
        ("Who,1,2\nAda,1,0\nBo,1,1", "#./## Ada/Bo 1/2"),
        ("id,a,b\n17,1,0\n4,1,1", "#./## 17/4 a/b"),
        ("0,1,2\n1,0,0", "#..  0/1/2"),
        ("Day,At,a,b\nSat,9am,y,n\nSat,1pm,y,y", "#./## Sat 9am/Sat 1pm a/b"),
        ("Who,Mon,Tue\n,am,pm\nAda,1,0\nBo,1,1", "#./## Ada/Bo am/pm"),
        ("My weekly rota\n   a  b\n0  1  0\n1  1  1", "#./## 0/1 a/b"),
        ("Week 1\n\n1 0\n1 1", "#./##  "),
        ("Who,a,b\nAda,1,0\nBo,1,1\n,,\nUpdated weekly,,", "#./## Ada/Bo a/b"),
        ("Who,a,b\nAda,1,0\nBo,1,1\n,,\nKey:,1,available", "#./## Ada/Bo a/b"),
        ("\t101\nAda\t1\nBo\t0", "#/. Ada/Bo 101"),
        ("\t10\n\t11", "#./##  "),
        ("No,EU,NA\nAda,1,0\nBo,1,1", "#./## Ada/Bo EU/NA"),
        (" who | a | b\n-----+---+---\n Ada | 1 | 0\n Bo  | 1 | 1\n(2 rows)", "#./## Ada/Bo a/b"),
        ("Who,a,b\nAda,\"1,00\",\"0,00\"\nBo,1,\"1,0\"", "#./## Ada/Bo a/b"),
        ("%%MatrixMarket matrix array real general\n02 2\n1.0D+00\n01\n0d0\n1", "#./##  "),
        ("     [,1] [,2]\n[1,]    1    0\n[2,]    1    1", "#./## [1,]/[2,] [,1]/[,2]"),
    ] {
        assert_eq!(read(text, "").map(|table| shown(&table)).as_deref(), Ok(expected), "{text}");
    }
    let dropped = read("1,,0\n,,\n1,,1", "").unwrap();
    let notice =
        "read A1:C3: 2 rows and 2 columns; skipped its empty rows; skipped its empty columns";
    assert_eq!(dropped.notices().collect::<Vec<_>>(), [(1, notice)]);
}

#[test]
fn ambiguous_tables_need_a_flag() {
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
        (b"17,1,0\n4,1,1", "1:1", "--range B1:C2", "#./## 17/4 "),
        (b"Mon,Tue\nam,pm\n1,0", "2:1", "--range A3:B3", "#.  am/pm"),
        (b"a,b\nJos\xe9,1", "2:4", "--encoding windows-1252", "# Jos\u{e9} b"),
    ] {
        let message = read(text, "").unwrap_err().to_string();
        let option = flags.split(' ').next().unwrap().replace("--", "::").replace('-', "_");
        assert!(message.starts_with(place) && message.contains(&option), "{message}");
        assert_eq!(shown(&read(text, flags).unwrap()), expected);
    }
}

#[test]
fn no_row_is_lost_and_no_label_is_counted() {
    for (text, flags, cause) in [
        ("***\n###\n###", "", "'***'"),
        ("Ada,x,x\nBo,1,0\nCy,1,1", "", "'x'"),
        ("Who,a,b\nAda,1,0\nBo", "", "as long as the first"),
        ("Who a\nAda 1\nBo 0\n// a note\nCy 1", "", "found 'a'"),
        ("Ada 1\nnote\nBo 0\nCy 1", "", "as long as the first"),
        ("Who,a,b\nAda,1,0\nBo,1,1\nAll,2,1", "", "::range"),
        ("# # . late\n# . # \n# # . early", "", "::range"),
        ("Who,a,b,Total\nAda,1,0,1\nBo,1,1,2", "", "totals"),
        ("[[1,0],[],[0,1]]", "", "empty brackets"),
        ("matrix(2, 2, [1,0,0,1])", "", "its shape"),
        ("array([1,0,0,1]).reshape(n, n)", "", "its shape"),
        ("array([[1,0],[0,1]]).reshape(1, 4)", "", "nothing after"),
        ("A = [1 1]; 0 1", "", "nothing after"),
        ("a,b\n\"Ada,1\nBo,0", "", "closing quote"),
        ("a,b,c\n\"Ada,1,0\n\"Bo\",0,1", "", "closing quote"),
        ("id,a\n17,.5\n4,2", "--pattern", "identifiers"),
        ("a,b\n17,.5,0\n4,2,1", "--pattern", "::range"),
        ("Who,a\nAda,x", "--usable ok", "given as usable"),
        ("who,day\nAda,a\nAda,b", "--pairs", "::header_rows"),
        ("Ada,Mon;am\nBo,Mon;pm", "--pairs", "::delimiter"),
        ("Ada,Mon,am,1\nAda,Mon,pm,0\nBo,Mon,am,1", "", "::pairs"),
        ("[[1,0],[0,1]]", "--header-rows 1", "does not apply"),
        ("[[1,0],[0,1]]", "--delimiter ;", "does not apply"),
        ("1,0\n0,1", "--range A1:B2 --header-rows 0", "does not apply"),
        ("1,0\n0,1", "--range A1:B3", "its end after row 2"),
        ("1,0\n0,1", "--range A1:C2", "no column C"),
        ("1,0\n0,1", "--range B2:A1", "from the top left"),
        ("Ada,Mon\nAda,Tue\nBo,TUE", "--pairs", "only in case"),
        ("Ada,Mon\nada,Tue\nBo,Tue", "--pairs", "only in case"),
        ("Ada,a,1\nAda,a,0", "--pairs", "one cell for each pair"),
        ("1,0\n\u{fffd},1", "--encoding utf-8", "the encoding given"),
    ] {
        let message = read(text, flags).expect_err(text).to_string();
        assert!(message.contains(cause) && !message.contains("--"), "{text}: {message}");
    }
}

#[test]
fn a_doubtful_edge_is_refused_and_a_range_settles_it() {
    let rows = ["Who,a,b,c", "Ada,x,x,", "Bo,,x,x", "Cy,x,,x"];
    let with_row = |last: &str| format!("{}\n{last}", rows.join("\n"));
    let with_column = |fields: [&str; 4]| {
        rows.iter().zip(fields).map(|(row, field)| format!("{row},{field}\n")).collect::<String>()
    };
    for text in [
        with_row("Total,2,2,2"),
        with_row("Count,2:0:1,2:0:1,2:0:1"),
        with_row(",,,\nLegend,x,means free,"),
        with_row("Ask Kim for changes,,,"),
        with_column(["Notes", "late", "", "part-time"]),
        with_column(["Limit", "2", "3", "2"]),
    ] {
        let message = read(&text, "--usable x").expect_err(&text).to_string();
        assert!(message.contains("::range"), "{text}: {message}");
        let table = read(&text, "--usable x --range B2:D4").unwrap();
        assert_eq!(shown(&table), "##./.##/#.# Ada/Bo/Cy a/b/c");
    }
}

#[test]
fn options_apply_to_every_format() {
    for (text, flags, expected) in [
        ("Who,EU,NA\nAda,x,\nBo,x,x", "--usable x", "#./## Ada/Bo EU/NA"),
        ("Who,a,b\nAda,x,\nBo,off,off", "--usable x", "#./.. Ada/Bo a/b"),
        ("Spring rota\nAda,a\nBo,b\nAda,b", "--pairs", "##/.# Ada/Bo a/b"),
        ("\"Ann\",\"Mon;am\"\n\"Ann\",\"Mon;pm\"", "--pairs", "## Ann Mon;am/Mon;pm"),
        ("sep=,\nAnn,Mon;am\nAnn,Mon;pm", "--pairs", "## Ann Mon;am/Mon;pm"),
        ("Ann,Mon;am\nAnn,Mon;pm", "--pairs --delimiter ,", "## Ann Mon;am/Mon;pm"),
        ("Ada,Mon,am,1\nAda,Mon,pm,0\nBo,Mon,am,1", "--pairs", "#./#. Ada/Bo Mon am/Mon pm"),
        ("%%MatrixMarket matrix array integer general\n1 2\n0\n7", "--usable 0", "#.  "),
        ("Mon,Tue\nam,pm\n1,0", "--header-rows 2", "#.  Mon am/Tue pm"),
        ("17,1,0\n4,1,1", "--name-columns 1", "#./## 17/4 "),
        ("Rota\n[[1,0],[1,1]]", "--header-rows 1", "#./##  "),
        ("sep=:\nRota\n\nAda:1:0\nBo:1:1", "--range B3:C4", "#./## Ada/Bo "),
    ] {
        assert_eq!(read(text, flags).map(|table| shown(&table)).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn a_line_that_could_be_a_row_is_never_skipped() {
    for text in
        ["##.\n.##\nxxxx", "xxxx\n##.\n.##", "---\n##.\n.##", "Mary Ann 1 0\nBo 1 1\nCy 0 1"]
    {
        assert!(text.parse::<Board>().is_err() && read(text, "").is_err(), "{text}");
    }
}

#[test]
fn holes_that_look_like_rules_are_rows() {
    for (text, expected) in [
        ("x _ _\nx x _\n_ _ _", "#../##./...  "),
        ("-,-,-\nx,x,-\nx,-,-", ".../##./#..  "),
        ("x,---\n---,---\nx,x", "#./../##  "),
        ("| a | b |\n|-|-|\n| - | - |\n| x | - |", "../#.  a/b"),
        ("x|-\n-|-\nx|x", "#./../##  "),
    ] {
        let table = read(text, "--usable x");
        assert_eq!(table.map(|table| shown(&table)).as_deref(), Ok(expected), "{text}");
    }
    for text in ["x,,\nx,x,x\n,,", "a,b\nx,\n,\nx,x", "Ada,x,,x\nBo,x,,", "Ada,,\nBo,x,x\nCy,x,"] {
        let message = read(text, "--usable x").expect_err(text).to_string();
        assert!(message.contains("::range"), "{text}: {message}");
    }
}

#[test]
fn the_notice_names_the_words_that_became_holes() {
    let table = read("Who,a,b\nAda,x,leave\nBo,Off,x\nCy,x,off", "--usable x").unwrap();
    let (_, notice) = table.notices().next().unwrap();
    assert!(notice.ends_with("; took 'leave', 'Off' for holes"), "{notice}");
}

#[test]
fn a_range_takes_names_only_from_columns_without_cells() {
    let table = read(",a,b,Bar,Door\nAsh,1,1,1,0\nBay,0,1,0,1", "--range D2:E3").unwrap();
    assert_eq!(shown(&table), "#./.# Ash/Bay Bar/Door");
    let table = read("# of shifts,\"a\nb\",c\nAsh,1,0\nBay,1,1", "--range B2:C3").unwrap();
    assert_eq!(shown(&table), "#./## Ash/Bay a\nb/c");
}

#[test]
fn a_range_is_suggested_only_if_it_could_help() {
    for (text, flags, helps) in [
        ("1 2 3\n4 5.5 6\n7 8 9", "--weights", false),
        ("1 0 1\n0 2 1\n1 1 1", "", false),
        ("7 1.23457E+11\n2 5", "--weights", false),
        ("a,b\nx,y", "--usable z", false),
        ("1 0 early\n0 1 1\n1 1 late", "", true),
    ] {
        let message = read(text, flags).expect_err(text).to_string();
        assert_eq!(message.contains("::range"), helps, "{text}: {message}");
    }
}

#[test]
fn a_line_that_may_be_a_size_or_a_row_is_refused() {
    for (text, flags) in [("1\n0", ""), ("1\n1", ""), ("2 2\n1 0\n0 1", "--pattern")] {
        assert!(read(text, flags).expect_err(text).to_string().contains("a size or a row"));
    }
    assert!("1\n0".parse::<Board>().is_err());
    assert_eq!(shown(&read("1 2\n3 4", "--pattern").unwrap()), "##/##  ");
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
    fn a_corrupted_row_is_refused_or_keeps_the_shape(m in 2..=8usize, n in 2..=8usize, form in forms(), seed: u64) {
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
}
