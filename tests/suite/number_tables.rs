//! Tables in which any number may be a cell, so that a label or a total looks like one.

use crate::support::flags::{cells_of, read};

fn weights(text: &str, flags: &str) -> Result<String, String> {
    read(text, &format!("--weights {flags}")).map(cells_of).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let message = weights(text, "").expect_err(text);
    assert!(message.contains(cause), "{text}: {message}");
}

#[test]
fn ordinary_tables_are_read() {
    for (text, expected) in [
        ("1 2\n3 4", "1 2/3 4"),
        ("Mon,Tue,Wed\n8,1,6\n3,5,7\n4,9,2", "8 1 6/3 5 7/4 9 2"),
        (",a,b,c\nAda,2,2,2\nBo,2,2,2\nCy,2,2,2", "2 2 2/2 2 2/2 2 2"),
        ("Cost matrix\n1 4 7\n2 5 8\n3 6 9", "1 4 7/2 5 8/3 6 9"),
        ("1 2 3\n2 4 6\n3 6 9", "1 2 3/2 4 6/3 6 9"),
        (",0,1\n0,8,3\n1,4,6", "8 3/4 6"),
        ("   0  1\n0  8  3\n1  4  6", "8 3/4 6"),
        ("     a  b\nwho\nAda  8  3\nBo   4  6", "8 3/4 6"),
        ("\"V1\" \"V2\"\n\"1\" 8 3\n\"2\" 4 6", "8 3/4 6"),
        ("\ta\tb\nRoom 1\t8\t3\nRoom 2\t4\t6", "8 3/4 6"),
        ("[[7.000, 0], [2, 5]]", "7 0/2 5"),
        ("7.000 0.000\n2.000 5.000", "7 0/2 5"),
        ("1e3 1.5e3\n1e+05 1.e+03", "1000 1500/100000 1000"),
        ("1.000000000000000000e+03", "1000"),
        ("%%MatrixMarket matrix array real general\n1 2\n1.25E+9\n3.000", "1250000000 3"),
    ] {
        assert_eq!(weights(text, "").as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn labels_and_totals_never_become_weights() {
    for (text, range) in [
        ("Name,9,10,11\nAda,8,1,6\nBo,3,5,7\nCy,4,9,2", "B2:D4"),
        ("0,1,2\n8,1,6\n3,5,7\n4,9,2", "A2:C4"),
        ("0,8,1,6\n1,3,5,7\n2,4,9,2", "B1:D3"),
        ("key,a,b,c\n31,8,1,6\n7,3,5,7\n19,4,9,2", "B2:D4"),
        ("Name,Staff ID,a,b,c\nAda,3,8,1,6\nBo,3,3,5,7\nCy,1,4,9,2", "C2:E4"),
        (",a,b,c,row_sum\nAda,8,1,6,15\nBo,3,5,7,15\nCy,4,9,2,15", "B2:D4"),
        (",a,b,c\nAda,8,1,6\nBo,3,5,7\nCy,4,9,2\nAll,15,15,15", "B2:D4"),
        ("8,1,6\n3,5,7\n4,9,2\n15,15,15", "A1:C3"),
    ] {
        assert_refused(text, "::range");
        assert!(read(text, "--pattern").is_err(), "{text}");
        let in_range = weights(text, &format!("--range {range}"));
        assert_eq!(in_range.as_deref(), Ok("8 1 6/3 5 7/4 9 2"), "{text}");
    }
}

#[test]
fn the_totals_of_a_large_table_are_found() {
    let weight = |i: usize, j: usize| (i * 7919 + j * 104_729) % 1009;
    let mut text: String = (0..=200).map(|j| format!(",c{j}")).collect();
    for i in 0..200 {
        text += &format!("\nr{i}");
        text.extend((0..200).map(|j| format!(",{}", weight(i, j))));
        text += &format!(",{}", (0..200).map(|j| weight(i, j)).sum::<usize>());
    }
    assert!(read(&text, "--pattern").unwrap_err().to_string().contains("totals"));
}

#[test]
fn weights_in_other_notations_never_become_labels() {
    assert_refused("1/2 0 6\n1/3 5 2\n1/4 5 5", "'1/2'");
    assert_refused(",a,b\nAda,(7),0\nBo,(3),5", "'(7)'");
    assert_refused("$1,$2\n3,9\n3,4", "'$1'");
    assert_refused("1+2j 3\n2+1j 4", "'1+2j'");
}

#[test]
fn numbers_that_may_be_rounded_or_grouped_are_refused() {
    for number in ["1.23457E+11", "1E+11", "1.2346e+09", "9007199254740992.0", "1.5e20"] {
        assert_refused(&format!("5 {number}\n2 3"), "may have been rounded");
        assert_refused(&format!("[[5, {number}], [2, 3]]"), "may have been rounded");
    }
    assert_refused("%%MatrixMarket matrix array real general\n1 1\n1.5e20", "rounded");
    assert_refused("7.000;0\n2.000;5.000", "thousands");
    assert_refused("7.000;6.000\n2.000;5.000", "thousands");
    assert_refused("8 050\n3 020", "thousands");
    assert_refused("8 200\t7\n3 200\t6", "'8 200'");
    assert_refused("8\u{a0}200 7\n3\u{a0}200 6", "an integer");
    assert_refused("A =\n\n   1.0e+09 *\n\n7.0000 1.0000\n2.0000 5.0000", "'*'");
    assert_refused(&format!("[[{}]]", "7".repeat(20_000)), "at most 10000 digits");
}

#[test]
fn repeated_market_entries_are_summed_exactly() {
    let entries = "1 1 9007199254740993\n1 1 -9007199254740992\n1 2 .1\n1 2 .2\n1 2 -3e-1";
    let text = format!("%%MatrixMarket matrix coordinate real general\n1 2 5\n{entries}");
    assert_eq!(read(text, "--pattern").unwrap().board().to_string(), "#.");
}

#[test]
fn code_that_may_change_a_matrix_is_refused() {
    let list = "[[1, 0], [1, 1]]";
    for code in [
        "A = 1 - np.array(@)",
        "np.triu(@)",
        "-np.array(@)",
        "2*@",
        "A -= @",
        "matrix(GF(2), @)",
        "np.array(@) - np.eye(2)",
        "np.array(@, dtype=int) * 2",
        "np.array(@) % 2",
        "A = @'",
        "A = np.tril(\n@\n)",
        "A = @\nA = 1 - A",
    ] {
        let text = code.replace('@', list);
        assert!(read(&text, "").is_err() && weights(&text, "").is_err(), "{text}");
    }
    for code in
        ["A = np.array(@, dtype=int)  # free", "import numpy\nA := Matrix(@);", "matrix(ZZ, @)"]
    {
        assert_eq!(weights(&code.replace('@', list), "").as_deref(), Ok("1 0/1 1"), "{code}");
    }
    assert_refused("# type: diagonal matrix\n# rows: 2\n# columns: 2\n5\n7", "a full matrix");
}
