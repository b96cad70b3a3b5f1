use std::fs;
use std::process::Command;

use crate::support::SAMPLE;
use crate::support::process::{Outcome, PROGRAM, run};

fn check(files: &[(&str, &str)]) -> Outcome {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir_all(dir.path().join("data/secret")).unwrap();
    for (name, text) in files {
        fs::write(dir.path().join("data").join(name), text).unwrap();
    }
    run(Command::new(PROGRAM).args(["check", "data"]).current_dir(&dir), "")
}

#[test]
fn answers_agree_whatever_their_blanks_and_line_ends() {
    let outcome = check(&[
        ("1.in", SAMPLE),
        ("1.out", "2\n1\n"),
        ("secret/a.b.in", SAMPLE),
        ("secret/a.b.ans", "\u{feff}2 \r\n\r\n1"),
        ("C.IN", SAMPLE),
        ("C.OUT", "2 1"),
        ("notes.txt", "not data"),
    ]);
    assert_eq!(outcome.output(), "all agree (cases: 6, input files: 3)\n");
}

#[test]
fn each_difference_is_named() {
    for (answers, differences) in [
        ("2\n7\n", &["case 2: expected 7, computed 1"][..]),
        ("02\n1.0\n", &["case 1: expected 02, computed 2", "case 2: expected 1.0, computed 1"]),
        ("2\n", &["case 2: expected nothing, computed 1"]),
        ("2\n1\n5\n", &["case 3: expected 5, computed nothing"]),
    ] {
        let files = [("1.in", SAMPLE), ("1.out", answers), ("2.in", SAMPLE), ("2.out", "2 1")];
        let report = check(&files).ends(1, "1 of 2 input files failed").replace('\\', "/");
        let lines = differences.iter().map(|text| format!("data/1.in: {text} (data/1.out)\n"));
        assert_eq!(report, lines.collect::<String>());
    }
}

#[test]
fn both_answer_files_are_compared() {
    let report = check(&[("1.in", SAMPLE), ("1.out", "2 1"), ("1.ans", "2 2")]).ends(1, "failed");
    assert!(report.contains("1.ans") && !report.contains("1.out"), "{report}");
}

#[test]
fn nothing_to_compare_is_a_failure() {
    check(&[("1.in", SAMPLE)]).ends(1, "1.in: expected a .out or .ans file");
    check(&[]).ends(1, "found none");
    check(&[("1.in", "-1 -1\n"), ("1.out", "")]).ends(1, "found none");
}

#[test]
fn a_bad_input_does_not_hide_later_differences() {
    let files = [("1.in", "1 1\nx"), ("1.out", "1"), ("2.in", SAMPLE), ("2.out", "3 1")];
    assert!(check(&files).ends(1, "1.in:2:1: expected").contains("2.in: case 1"));
}
