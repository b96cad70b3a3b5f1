use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::SAMPLE;
use crate::support::process::{Outcome, PROGRAM, run};

fn check(files: &[(&str, &str)]) -> Outcome {
    run_on(files, &["check", "data"], |_| {})
}

/// Writes the files under `data`, lets `prepare` add to it, and runs the program beside it.
fn run_on(files: &[(&str, &str)], arguments: &[&str], prepare: impl Fn(&Path)) -> Outcome {
    let dir = tempfile::tempdir().unwrap();
    let data = dir.path().join("data");
    fs::create_dir(&data).unwrap();
    for (name, text) in files {
        fs::create_dir_all(data.join(name).parent().unwrap()).unwrap();
        fs::write(data.join(name), text).unwrap();
    }
    prepare(&data);
    run(Command::new(PROGRAM).args(arguments).current_dir(&dir), "")
}

const ANSWERS: &str = "2\n1\n";

#[test]
fn answers_are_compared_without_their_whitespace() {
    let outcome = check(&[
        ("1.in", SAMPLE),
        ("1.out", "2\n1\n"),
        ("secret/a.b.in", SAMPLE),
        ("secret/a.b.ans", "\u{feff}2 \r\n\r\n1"),
        ("C.IN", SAMPLE),
        ("C.OUT", "2 1"),
        ("notes.txt", "not data"),
    ]);
    assert_eq!(outcome.ends(0, "would reject"), "all agree (cases: 6, input files: 3)\n");
}

#[test]
fn each_layout_is_paired_and_compared() {
    for (input, answer) in [
        ("#.in", "#.out"),
        ("sample/#.in", "sample/#.ans"),
        ("Test#.IN", "test#.out"),
        ("input#.txt", "output#.txt"),
        ("input#.in", "output#.out"),
        ("c.in#", "c.out#"),
        ("#.in.txt", "#.out.txt"),
        ("input/input#.txt", "output/output#.txt"),
        ("tests/0#", "tests/0#.a"),
        ("in/#.txt", "out/#.txt"),
        ("#.txt", "#.out"),
        ("c.in#", "c.ou#"),
        ("input#.txt", "input#.out"),
        ("#.in", "#.out.txt"),
        ("#.in.txt", "#.out"),
        ("input#.in", "output#.txt"),
        ("statements/example.0#", "statements/example.0#.a"),
    ] {
        let names = ["1", "2"].map(|number| [input, answer].map(|name| name.replace('#', number)));
        let [[in1, out1], [in2, out2]] = &names;
        let with = |last| check(&[(in1, SAMPLE), (out1, ANSWERS), (in2, SAMPLE), (out2, last)]);
        assert_eq!(with(ANSWERS).output(), "all agree (cases: 4, input files: 2)\n", "{input}");
        let report = with("2\n7\n").ends(1, "1 of 2 input files failed").replace('\\', "/");
        assert!(report.starts_with(&format!("data/{in2}: case 2: data/{out2} has 7")), "{report}");

        let unanswered = [(&**in1, SAMPLE), (out1, ANSWERS), (in2, SAMPLE)];
        let filled = run_on(&unanswered, &["check", "--fill", "data"], |_| {}).output();
        let expected = format!("wrote data/{out2}\nall agree (cases: 4, input files: 2)\n");
        assert_eq!(filled.replace('\\', "/").to_lowercase(), expected);
    }
}

#[test]
fn the_first_difference_is_shown_and_the_rest_summed_up() {
    let [first, second] =
        ["    2 1\n    #.\n    .#\n", "    4 4\n    ...#\n    ..#.\n    .#..\n    #...\n"];
    for (answers, case, difference, board) in [
        ("2\n7\n", 2, "7, but chess-count gives 1", second),
        ("02\n1.0\n", 1, "02, but chess-count gives 2 (and 1 more in this file)", first),
        ("2\n", 2, "no answer, but chess-count gives 1", second),
        ("2\n1\n5\n", 3, "5, but the input has no such case", ""),
    ] {
        let report = check(&[("1.in", SAMPLE), ("1.out", answers)]).ends(1, "1 of 1 input files");
        let expected = format!("data/1.in: case {case}: data/1.out has {difference}\n{board}");
        assert_eq!(report.replace('\\', "/"), expected);
    }

    let names: Vec<[String; 2]> =
        (0..30).map(|n| [format!("{n}.in"), format!("{n}.out")]).collect();
    let files: Vec<_> =
        names.iter().flat_map(|[i, o]| [(&**i, SAMPLE), (&**o, "0\n0\n")]).collect();
    let report = check(&files).ends(1, "30 of 30 input files failed (answers that differ: 60)");
    assert!(report.lines().count() == 14 && report.ends_with("20 more answer files differ\n"));
}

#[test]
fn data_that_was_not_compared_is_named() {
    for (name, text) in
        [("2.out", "5\n"), ("input7.txt", "x"), ("cases.dat", SAMPLE), ("more.zip", "")]
    {
        let files = [("1.in", SAMPLE), ("1.out", ANSWERS), (name, text)];
        let report = check(&files).ends(0, &format!("{name}: warning: not compared"));
        assert!(report.starts_with("those compared agree"), "{report}");
        run_on(&files, &["check", "--strict", "data"], |_| {}).ends(1, "--strict");
    }
    run_on(&[("all.zip", "PK")], &["check", "data/all.zip"], |_| {}).ends(1, "unpack it");
}

#[test]
fn what_is_not_test_data_is_skipped() {
    let mut files =
        vec![("1.in", SAMPLE), ("1.out", ANSWERS), ("sign-in.md", "text"), ("1.txt", "text")];
    files.extend(
        ["__MACOSX/._1.in", "invalid_input/1.in", "invalid_output/1.out"].map(|name| (name, "x")),
    );
    files.extend([("valid_output/1.in", SAMPLE), ("valid_output/1.out", " 2   1")]);
    files.extend([("files/tests/validator-tests/01", "x"), ("files/tests/checker-tests/01", "x")]);
    for command in [&["check", "--strict", "--fill", "data"][..], &["validate", "data"]] {
        assert!(!run_on(&files, command, |_| {}).output().contains("wrote"));
    }
    run_on(&files, &["check", "--", PROGRAM], |_| {}).ends(2, "expected DIR before --");
    for target in ["data", "data/1.in"] {
        let outcome = run_on(&files, &["check", "--strict", "--", target], |_| {});
        assert_eq!(outcome.output(), "all agree (cases: 2, input files: 1)\n");
    }
}

#[cfg(unix)]
#[test]
fn links_and_fifos_neither_block_nor_count_twice() {
    let with_special = |link: &str, fifo: &str| {
        run_on(
            &[("a/1.in", SAMPLE), ("a/1.out", ANSWERS), ("2.out", "")],
            &["check", "data"],
            |data| {
                for (target, name) in [("absent", link), ("a", "again"), ("..", "a/loop")] {
                    std::os::unix::fs::symlink(target, data.join(name)).unwrap();
                }
                run(Command::new("mkfifo").arg(data.join(fifo)), "").output();
            },
        )
    };
    assert!(with_special("latest", "pipe").ends(0, "2.out").contains("cases: 2, input files: 1,"));
    with_special("2.in", "pipe").ends(1, "2.in: it is a broken link");
    with_special("latest", "2.in").ends(1, "2.in: it is not a regular file");
}

#[test]
fn answer_files_that_a_judge_would_reject_get_a_warning() {
    for (answers, fault) in [
        ("\u{feff}2\n1\n", "a byte-order mark"),
        ("2\n1\n\u{1a}", "Ctrl-Z"),
        ("2\u{a0}\n1\n", "no-break"),
        ("2 1\n", "two answers on a line"),
        ("2\n\n1\n", "an empty line"),
        ("\n2\n1\n", "an empty line"),
        ("2\n 1\n", "a space at the start"),
        ("2\r1\r", "CR alone"),
        ("2\n1\n  ", "Hydro would reject them, as the file has a last line of only spaces"),
        ("2\r\n1\r\n\t\r\n", "a last line of only spaces"),
        ("2 \n1\n", "QingdaoU would reject them, as the file has a space at the end"),
    ] {
        check(&[("1.in", SAMPLE), ("1.out", answers)]).ends(0, fault);
    }
    for answers in ["2\r\n1\r\n", "2\n1", "2\n1 \n\n"] {
        check(&[("1.in", SAMPLE), ("1.out", answers)]).output();
    }
    check(&[("1.in", "1 1\n#\n"), ("1.out", "1\n")]).ends(0, "ends without -1 -1");
    let more = [("1.in", "1 1\n#\n-1 -1\n\n1 1\n.\n-1 -1\n"), ("1.out", "1\n")];
    run_on(&more, &["check", "--strict", "data"], |_| {})
        .ends(1, "1.in:5:1: warning: the input goes on");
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

#[test]
fn filling_replaces_nothing_and_answers_no_bad_input() {
    let dir = tempfile::tempdir().unwrap();
    let bad = SAMPLE.replace("-1 -1", "1 1\nx");
    for (name, text) in [("1.in", SAMPLE), ("1.ans", "7"), ("2.in", SAMPLE), ("3.in", &bad)] {
        fs::write(dir.path().join(name), text).unwrap();
    }
    let outcome = run(Command::new(PROGRAM).args(["check", "--fill", "."]).current_dir(&dir), "");
    assert!(outcome.err.contains("2 of 3 input files failed"), "{outcome:?}");
    assert!(outcome.ends(1, "3.in:10:1: expected").contains("1.ans has 7"));
    assert_eq!(fs::read_to_string(dir.path().join("2.ans")).unwrap(), ANSWERS);
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 5);

    for (input, answer) in [("a.in", "a.out"), ("in/1.txt", "1.txt"), ("input1.txt", "output1.txt")]
    {
        let report = run_on(&[(input, SAMPLE)], &["check", "--fill", "data"], |_| {}).output();
        assert!(report.contains(&format!("{answer}\nall agree")), "{report}");
    }
}

#[cfg(unix)]
#[test]
fn a_solution_gets_a_verdict_for_each_input() {
    let files = [("1.in", SAMPLE), ("1.out", ANSWERS), ("2.in", "1 1\n#\n-1 -1\n"), ("2.out", "1")];
    let judged = |limit: &str, script: &str| {
        run_on(
            &files,
            &["check", "--time-limit", limit, "data", "--", "sh", "-c", script, PROGRAM],
            |_| {},
        )
    };
    let report = judged("60", "$0").output();
    assert!(
        report.starts_with("data/1.in: right, ")
            && report.contains("2 right, 0 wrong, 0 crashed, 0 too slow"),
        "{report}"
    );
    judged("60", "$0; echo debug >&2").ends(0, "wrote to standard error: debug");
    let noisy = ["check", "--strict", "data", "--", "sh", "-c", "$0; echo >&2", PROGRAM];
    run_on(&[("1.in", SAMPLE), ("1.out", ANSWERS)], &noisy, |_| {}).ends(1, "--strict");
    judged("60", "$0 | xargs").ends(0, "as the output has two answers on a line");

    for (limit, script, failed, verdict, detail) in [
        ("60", "echo 1", 1, "wrong", "case 1: the output has 1, but chess-count gives 2"),
        ("60", "printf '\\377'", 2, "wrong", "case 1"),
        ("60", "yes", 2, "wrong", "far more"),
        ("60", "$0; seq 99999 >&2; exit 3", 2, "crashed", "99998 99999\n"),
        ("0.2", "while :; do :; done", 2, "too slow", "stopped"),
    ] {
        let report = judged(limit, script).ends(1, &format!("failed on {failed} of 2"));
        assert!(report.starts_with(&format!("data/1.in: {verdict}, ")), "{report}");
        assert!(
            report.contains(detail) && report.contains(&format!("{failed} {verdict}")),
            "{report}"
        );
    }
    run_on(&files, &["check", "data", "--", "./absent"], |_| {}).ends(2, "cannot run ./absent");

    let (long, ones) = ("1 1\n#\n".repeat(100_000) + "-1 -1\n", "1\n".repeat(100_000));
    let arguments = ["check", "--time-limit=60", "data", "--", PROGRAM];
    assert!(
        run_on(&[("1.in", &long), ("1.out", &ones)], &arguments, |_| {})
            .output()
            .contains("1 right")
    );
}

#[cfg(unix)]
#[test]
fn a_solution_meets_the_files_in_order_and_is_shown_its_first_wrong_board() {
    let dir = tempfile::tempdir().unwrap();
    for number in 1..=11 {
        let is_trap = number == 2 || number == 10;
        let (case, answer) = if is_trap { ("2 1\n#.\n.#\n", "2\n") } else { ("1 1\n#\n", "1\n") };
        fs::write(dir.path().join(format!("{number}.in")), format!("{case}-1 -1\n")).unwrap();
        fs::write(dir.path().join(format!("{number}.out")), answer).unwrap();
    }
    let folder = dir.path().to_str().unwrap();
    let arguments = ["check", folder, "--memory-limit=900000", "--", "echo", "1"];
    let report = run(Command::new(PROGRAM).args(arguments), "").ends(1, "failed on 2 of 11");
    let lines = Vec::from_iter(report.lines().map(|line| line.trim_start_matches(folder)));
    assert_eq!(lines[2..5], ["    2 1", "    #.", "    .#"], "{report}");
    let verdicts = [&lines[..2], &lines[5..14]].concat();
    for (number, verdict) in (1..).zip(verdicts) {
        assert!(
            verdict.starts_with(&format!("/{number}.in: ")) && verdict.contains(" KB"),
            "{report}"
        );
    }
}
