use crate::support::SAMPLE;
use crate::support::cells::Cells;
use crate::support::process::program;

#[test]
fn the_statements_format_is_valid() {
    for input in [SAMPLE, "-1 -1\n"] {
        assert_eq!(program(&["validate"], input).output(), "");
        program(&["validate", "--kattis"], input).ends(42, "");
    }
}

#[test]
fn input_that_the_solver_tolerates_is_invalid() {
    let changed = |from, to| SAMPLE.replacen(from, to, 1);
    for (input, message) in [
        (changed("2 1", "2 0"), "1:3: expected k from 1 to n"),
        (changed("2 1", "2 3"), "1:3: expected k from 1 to n"),
        (changed("2 1", "0 0\n2 1"), "1:1: expected n from 1 to 8"),
        (Cells::new(9, 9, |_, _| true).case(1) + SAMPLE, "1:1: expected n from 1 to 8"),
        (changed("2 1", "02 1"), "leading zero"),
        (changed("-1 -1", "-1 -01"), "leading zero"),
        (changed("2 1", "+2 1"), "1:1: expected"),
        (changed("2 1", " 2 1"), "1:1: expected"),
        (changed("2 1", "2  1"), "1:3: expected k"),
        (changed("2 1", "2\t1"), "1:2: expected one space"),
        (changed("2 1", "\u{feff}2 1"), "byte-order mark"),
        (changed("\n", "\r\n"), "1:4: expected LF"),
        (changed("#.\n", "#. \n"), "2:3: expected LF"),
        (changed("#.\n", "#."), "2:3: expected LF"),
        (changed("#.", "# ."), "2:2: expected '#' or '.'"),
        (changed("#.", "＃."), "2:1: expected '#' or '.'"),
        (changed("4 4", "\n4 4"), "4:1: expected"),
        (changed("-1 -1\n", ""), "9:1: expected"),
        (changed("-1 -1\n", "-1 -1"), "9:6: expected LF"),
        (format!("{SAMPLE}\n"), "10:1: expected nothing after"),
        (format!("{SAMPLE}\u{1a}"), "10:1: expected nothing after"),
    ] {
        program(&[], &input).ends(0, "");
        program(&["validate"], &input).ends(1, message);
        program(&["validate", "--kattis"], &input).ends(43, message);
    }
}

#[test]
fn the_kattis_exit_code_is_for_bad_input_and_not_for_a_missing_file() {
    program(&["validate", "--kattis"], "2000 1\n").ends(43, "n from 1 to 8");
    program(&["validate", "--kattis", "no-such-file"], "").ends(1, "no-such-file");
}

#[test]
fn every_file_is_validated() {
    let dir = tempfile::tempdir().unwrap();
    let paths = ["first", "good", "last"].map(|name| dir.path().join(name));
    for (path, text) in paths.iter().zip(["1 1\n#\n", SAMPLE, "x"]) {
        std::fs::write(path, text).unwrap();
    }
    let [first, good, last] = paths.each_ref().map(|path| path.to_str().unwrap());
    assert_eq!(program(&["validate", good, good], "").output(), "");
    let outcome = program(&["validate", first, good, last], "");
    assert!(outcome.err.contains("first:3:1") && outcome.err.lines().count() == 2);
    outcome.ends(1, "last:1:1");
    program(&["validate", "--kattis", good, last], "").ends(43, "last:1:1");
}

#[test]
fn a_generated_folder_is_valid_up_to_its_own_side() {
    let dir = tempfile::tempdir().unwrap();
    let data = dir.path().to_str().unwrap();
    program(&["validate", data], "").ends(1, "found none");
    program(&["gen", "--out", data, "--files=3", "--max-n=11", "--answer-suffix=ans"], "").output();
    assert!(dir.path().join("3.ans").exists() && !dir.path().join("3.out").exists());
    program(&["validate", "--max-n=11", data], "").output();
    program(&["validate", data], "").ends(1, "3.in:1:1: expected n from 1 to 8");
    program(&["validate", "--max-n=10", data], "").ends(1, "n from 1 to 10");
}

#[test]
fn an_inner_row_must_end_in_lf_alone() {
    for line_end in [" \n", "\r\n"] {
        program(&["validate"], format!("3 1\n###\n###{line_end}###\n-1 -1\n"))
            .ends(1, "3:4: expected LF");
    }
}
