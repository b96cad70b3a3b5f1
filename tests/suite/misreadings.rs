//! Text that could be taken for another board, and the advice that its refusal gives.

use chess_count::{Board, ConstBoard};

use crate::support::flags::{cells_of, read, suggested_readings};

#[track_caller]
fn assert_read(text: &str, flags: &str, expected: &str) {
    assert_eq!(read(text, flags).map(cells_of).as_deref(), Ok(expected), "{text}");
}

#[track_caller]
fn refusal(text: &str, flags: &str) -> String {
    read(text, flags).map(cells_of).expect_err(text).to_string()
}

#[track_caller]
fn assert_refused(text: &str, flags: &str, cause: &str) {
    let message = refusal(text, flags);
    assert!(message.contains(cause), "{text}: {message}");
}

#[track_caller]
fn assert_readings(text: &str, flags: &str, expected: &[&str]) {
    let error = read(text, flags).map(cells_of).expect_err(text);
    assert_eq!(suggested_readings(text, flags, &error), expected, "{text}: {error}");
}

#[test]
fn a_row_is_not_dropped_as_a_comment_a_rule_or_a_footer() {
    assert_readings("# x x\nx x #\n# # x", "--usable x", &["##./..#", ".##/##./..#"]);
    assert_readings("x # #\nx x #\n# x x", "--usable x", &["#../##.", "#../##./.##"]);
    assert_read("# 2 x 2 matrix\nx -\nx x", "--usable x", "#./##");
    assert_read("# rows: 2\n1 2 5\n3 4 7", "--weights", "1 2 5/3 4 7");

    refusal("Who,a,b\nAda,x,x\n% away\nBo,,", "--usable x");
    refusal("Who,a,b\nAda,x,x\nAsk Kim for changes\nBo,,", "--usable x");
    assert_read("Who,a,b\nAda,x,x\nBo,,\n% saved today", "--usable x", "##/..");

    for width in [48, 49, 200] {
        let row = ".#".repeat(width)[..width].to_string();
        refusal(&format!("{row}\n{row}\n{}", "-".repeat(width)), "");
        assert_read(&format!("{row}\n{}", "-".repeat(width + 1)), "", &row);
    }
    assert!(refusal("#x", "").starts_with("1:2:"));
}

#[test]
fn a_legend_is_not_a_row() {
    let rows = "Who,a,b\nAda,x,\nBo,x,x\n";
    assert_readings(&format!("{rows}Key:,x,free"), "--usable x", &["#./##", "#./##/#."]);
    assert_read(&format!("{rows},,\nKey:,x,free"), "--usable x", "#./##");
    assert_read("Who,a,b\nAda:,x,\nBo:,x,x", "--usable x", "#./##");
}

#[test]
fn spaces_never_vanish_as_holes() {
    for text in ["###\n ###", " ##\n##", "# ##\n## #", "# #\n#   #", "##\n    ##\n     ##"] {
        assert_refused(text, "", "spaces may be holes");
        assert!(text.parse::<Board>().is_err() && ConstBoard::try_parse(text).is_err(), "{text}");
        assert!(Board::from_rows(&Vec::from_iter(text.lines())).is_err(), "{text}");
    }
    for text in ["   a b\nAl x\nBo   x", "Al x   x\nBo   x x", "x   x\n  x x"] {
        assert_refused(text, "--usable x", "spaces may be holes");
    }
    for text in ["  ##\n  ##", "##\n      ##", "# #  \n# #", "11\n 11", "1 1\n1   1"] {
        assert_read(text, "", "##/##");
        assert_eq!(ConstBoard::try_parse(text).map(Board::from), Ok(Board::full(2, 2).unwrap()));
    }
    for text in ["Ada ##\nBo ##", "Ada ##\nBo  ##"] {
        assert_read(text, "", "##/##");
    }
    assert_read("#.\n ##", "", "#./##");
}

#[test]
fn a_separator_may_end_the_rows_and_not_the_header() {
    for text in ["Who,a,b\nAda,x,,\nBo,x,x,", "Who|a|b\n-|-|-\nAda|x| |\nBo|x|x|"] {
        let table = read(text, "--usable x").unwrap();
        assert_eq!(table.column_names().unwrap(), ["a", "b"]);
        assert_eq!(cells_of(table), "#./##");
    }
    assert_read("Who;a;b\nAda;5;0;\nBo;2;7;", "--weights", "5 0/2 7");
    assert_read("a,b\nAda,x,\nBo,x,x", "--usable x", "#./##");
}

#[test]
fn the_shape_decides_whether_numbers_are_labels() {
    for (text, expected) in [
        ("1 2 3\n0 1 5\n4 6 0", "1 2 3/0 1 5/4 6 0"),
        ("0 1 2\n7 7 1\n4 6 0", "0 1 2/7 7 1/4 6 0"),
        ("P,Q,R\n1,2,3\n4,5,6\n7,8,9", "1 2 3/4 5 6/7 8 9"),
        ("0,1\n5,7", "0 1/5 7"),
        ("1 2\n3 4\n5 6", "1 2/3 4/5 6"),
        ("7,8\n1,5\n2,2", "7 8/1 5/2 2"),
        ("500\n7\n3", "500/7/3"),
    ] {
        assert_read(text, "--weights", expected);
    }
    for (text, readings) in [
        ("0,1,2\n2,3,4\n5,6,7\n9,9,1", ["2 3 4/5 6 7/9 9 1", "0 1 2/2 3 4/5 6 7/9 9 1"]),
        ("0,5,2\n1,6,7", ["5 2/6 7", "0 5 2/1 6 7"]),
        ("1\t2\n5\t6\n9\t3", ["5 6/9 3", "1 2/5 6/9 3"]),
        ("Ada,8,9,10\nBo,5,1,5\nCy,2,6,6", ["5 1 5/2 6 6", "8 9 10/5 1 5/2 6 6"]),
        ("Ada,9,15,12\nBo,5,1,5", ["5 1 5", "9 15 12/5 1 5"]),
        ("9 10 11\n5 1 5", ["5 1 5", "9 10 11/5 1 5"]),
        ("2031 2025\n5 1", ["5 1", "2031 2025/5 1"]),
    ] {
        assert_readings(text, "--weights", &readings);
    }
}

#[test]
fn a_list_or_a_second_value_is_not_a_name() {
    for (text, cause) in [
        ("who,days\nAda,\"Mon, Wed\"\nBo,Thu\nCy,\"Thu; Fri\"", "a list, 'Mon, Wed'"),
        ("Ada,Mon/Tue\nAda,Wed\nBo,Mon\nBo,Wed", "a list, 'Mon/Tue'"),
        ("\"Ada, Bo\",Mon\nBo,Tue\nBo,Mon", "a list, 'Ada, Bo'"),
        ("Ada,Mon,Tue,Wed\nBo,Mon\nCy,Tue", "a list, 'Ada,Mon,Tue,Wed'"),
        ("who,day,am,pm\nAda,Mon,yes,no\nAda,Tue,no,no\nBo,Mon,no,yes", "a second column"),
        ("Ada,Mon,3,1\nAda,Tue,5,0\nBo,Mon,4,1", "a second column"),
        ("Ren\u{e9},Mon\nRene\u{301},Tue\nBo,Mon", "Unicode form"),
        ("Al Ng,Mon\nAl  Ng.,Tue\nBo,Mon", "a final period"),
        ("Ada,A1\nAda,Ａ１\nBo,A1", "Unicode form"),
    ] {
        let message = refusal(text, "--pairs");
        assert!(message.contains(cause) && !message.contains("::"), "{text}: {message}");
    }
    assert_read("Mon,\"Ng, Al\"\nMon,\"Ng, Bo\"\nTue,\"Ng, Bo\"\nTue,Cy", "--pairs", "##./.##");
    assert_read("Ada,Mon,9,1\nAda,Mon,14,0\nBo,Mon,14,1", "--pairs", "#./.#");

    for list in ["\"am, pm\"", "pm/AM", "pm;am"] {
        let text = format!("Who,a,b,c\nAda,am,,am\nBo,,{list},\nCy,am,,am");
        assert_refused(&text, "--usable am", "found the list");
    }
    assert_read("Who,p,q\nAda,a,N/A\nBo,\"b, c\",a", "--usable a", "#./.#");
}

#[test]
fn only_listed_code_may_surround_a_matrix() {
    let with_matrix = |code: &str| code.replace('@', "[[1, 200], [0, 3]]");
    for code in [
        "A = np.array(@)\nnp.fill_diagonal(A, 0)",
        "A = @\ndel A[0]",
        "A = matrix(@)\nA.swap_rows(0, 1)",
        "np.kron(B,\n@\n)",
        "f(B, C\n# the last factor\n@\n)",
        "np.array(@) % p",
        "@ % p",
        "np.array(@, dtype=bool)",
        "np.array(@, np.int8)",
        "np.array(@, dtype='S1')",
        "Matrix(@, shape=symmetric)",
    ] {
        refusal(&with_matrix(code), "--weights");
    }
    for code in [
        "array(@, dtype=uint8)",
        "np.array(@, np.int16)",
        "from sympy import Matrix\nCosts (spring)\nA = Matrix(\n@\n)\nSaved on Monday",
        "Out[3]:\narray(@)",
        "A = @; % costs",
        "{\n\"name\": \"f(x)\",\n\"cells\": @,\n\"note\": \"a = b\"\n}",
    ] {
        assert_read(&with_matrix(code), "--weights", "1 200/0 3");
    }
    assert_read("A = [1 200; 0 3] % costs", "--weights", "1 200/0 3");
    refusal("np.array([[0.5, 1]], dtype=int)", "--pattern");
    refusal("np.array([['#', '.']], dtype=bool)", "");
    refusal("np.array([[16777217, 1]], dtype=np.float32)", "--weights");
    assert_read("array([[0.5, 0. ]], dtype=float32)", "--pattern", "#.");
    assert_read("array([['#', '.']], dtype='<U1')", "", "#.");
}

#[test]
fn the_first_field_of_a_markdown_table_is_column_a() {
    let text = "| | a | b |\n|-|-|-|\n| Al | 5 | 2 |\n| Bo | 3 | 4 |";
    assert_read(text, "--weights --range B3:C4", "5 2/3 4");
    let table = read(text, "--weights").unwrap();
    assert!(table.notices().next().unwrap().1.starts_with("read B3:C4"));
    assert_read("    | a | b\n----+---+---\n Al | 5 | 2", "--weights --range B3:C3", "5 2");
}

#[test]
fn a_doubt_gives_the_range_of_each_reading() {
    let message = refusal("0,1,2\n4,4,1\n5,3,7\n9,9,2", "--weights");
    let ranges = "range(\"A2:C4\") reads 3×3, and TableReader::range(\"A1:C4\") reads 4×3";
    assert!(message.ends_with(ranges), "{message}");

    assert_readings(",a,b,Sum\nAl,1,0,1\nBo,1,1,2\nSum,2,1,3", "", &["#./##"]);
    assert_readings(
        ",a,b,Sum\nAl,5,0,5\nBo,1,1,2\nSum,6,1,7",
        "--weights",
        &["5 0/1 1", "5 0 5/1 1 2", "5 0/1 1/6 1", "5 0 5/1 1 2/6 1 7"],
    );
    assert_readings("Al,,\nBo,x,x\nCy,x,", "--usable x", &["##/#.", "../##/#."]);
    assert_readings("x,\nx,x\n,", "--usable x", &["#./##", "#./##/.."]);
    // A blank line may be holes even if it lies just inside the totals.
    assert_readings(
        "Al,x,x,,2\nBo,,x,,1\nCy,x,,,1",
        "--usable x",
        &["##/.#/#.", "##./.#./#..", "##../.#../#..."],
    );
    assert_readings(
        "a,b,c\nx,,x\nx,x,\n,,\n2,1,1",
        "--usable x",
        &["#.#/##.", "#.#/##./...", "#.#/##./.../..."],
    );
    assert_readings("Al,off,x,x\nBo,off,,x", "--usable x", &["##/.#", ".##/..#"]);
    assert_readings("2 2\n5 0\n1 7", "--weights", &["5 0/1 7", "2 2/5 0/1 7"]);
    assert_readings("who,day\nAl,a\nAl,b\nBo,b", "--pairs", &["##/.#", "#../.##/..#"]);
    assert_readings("Al,a\nAl,b\nBo,b\nTotal,3", "--pairs", &["##/.#", "##./.#./..#"]);
    assert_refused(",a,b\nAl,5,0\nBo,1,1\nSum,6,1", "--weights --header-rows 1", "leave out");
}

#[test]
fn advice_names_only_options_that_could_help() {
    for (text, flags, misleading) in [
        ("a,b,c\n7,0,6\n7,5,2\n3,5,5", "", "pairs"),
        ("a,b\n7,3\n7,5", "", "pairs"),
        ("0,1,0,1\n1,1,1,0\n2,0,1,1", "", "pattern"),
        ("1 1 0 1\n2 1 1 0\n3 0 1 1", "", "pattern"),
        ("who,days\nAda,\"Mon, Tue\"\nBo,Wed", "--pairs", "header_rows"),
        ("5,2,3\n4,5,6\n7,8,9", "", "range"),
        ("Who,a,b\nAda,,1\nBo,1,1\nCy,1,0", "", "range"),
        ("1/2 0 6\n1/3 5 2\n1/4 5 5", "--weights", "range"),
        ("A =\n\n 1.0e+03 *\n\n7.0 1.0\n2.0 5.0", "--weights", "range"),
    ] {
        let message = refusal(text, flags);
        assert!(!message.contains(&format!("::{misleading}")), "{text}: {message}");
    }
    assert_readings("0,1,0,1\n1,1,1,0\n2,0,1,1", "", &["#.#/##./.##"]);
}

#[test]
fn each_kind_of_title_footer_and_label_is_recognised() {
    for (text, flags, expected) in [
        ("Rota, spring\nWho,a,b,c\nAda,1,0,1", "", "#.#"),
        ("Rota for May\n\nWho a b\nAda 1 0\nBo 1 1", "", "#./##"),
        ("Rota for May\n   0  1\n0  1  0\n1  1  1", "", "#./##"),
        ("1 0 1\n1 1 0\n\nSaved on Monday", "", "#.#/##."),
        ("Who,4100,2750,3900\nAda,1,0,1", "", "#.#"),
        ("Who,9,12,15\nAda,1,0,1", "", "#.#"),
        (",0-9,10-19\nAda,5,0\nBo,2,7", "--weights", "5 0/2 7"),
        ("Ada,1,0\nBo,1,1\nCy,0,1", "--pattern", "#./##/.#"),
    ] {
        assert_read(text, flags, expected);
    }
}

#[test]
fn a_faulty_row_is_no_title_footer_or_label() {
    for (text, flags) in [
        ("1 0 1 1\n1 1 0 1\n1 1 late", ""),
        ("Who,a,b\nAda,1,0\nBo,1,1\n\nCy:,1,0", ""),
        ("Ada 1 0\nBo 1 1\n\nCy NA NA", ""),
        ("1 0 1\n1 1 0\n\nx o x", ""),
        ("Who,a,b\n,1,0\nAda,1,1\nBo,0,1", ""),
        ("Ada,NA,NA,x\nBo,1,0,1\nCy,1,1,0", ""),
        ("1,2\n1,0\n0,1\n1,1", ""),
        ("n,a,b\n5,1,0\n5,1,1", ""),
        ("0,1,2\n5,6,7\n9,9,1", "--weights"),
        (",a,b,c\nAda,8,0,6\nBo,3,5,7\nAll,2,1,2", "--pattern"),
        (",a,b,c\nAda,1,0,1\nBo,1,1,0\nNeeded,2,3,2", "--pattern"),
    ] {
        refusal(text, flags);
    }
    assert_read(
        "Who a b\nAda off away\nBo sick off\nCy x x\nDi away sick\nEd x off",
        "--usable x",
        "../../##/../#.",
    );
}
