//! The command line: solving, `count`, `poly`, `samples`, flags and exit codes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::support::SAMPLE;
use crate::support::cells::{Cells, Random};
use crate::support::oracle::brute_force;
use crate::support::process::{PROGRAM, program, run};

fn full(n: usize) -> Cells {
    Cells::new(n, n, |_, _| true)
}

#[test]
fn random_cases_agree_with_brute_force() {
    let (mut random, mut input, mut expected) = (Random(12), String::new(), String::new());
    for _ in 0..6000 {
        let n = 1 + random.below(10);
        let percent = 10 + random.below(if n < 7 { 91 } else { 30 });
        let (cells, k) = (Cells::random(n, n, percent, &mut random), random.below(n + 1));
        input += &cells.case(k);
        expected += &format!("{}\n", brute_force(&cells)[k]);
    }
    assert!(program(&[], input + "-1 -1\n").output() == expected);
}

#[test]
fn files_are_solved_in_order_until_one_fails() {
    let dir = tempfile::tempdir().unwrap();
    let paths = ["good", "bad", "absent"].map(|name| dir.path().join(name));
    let [good, bad, absent] = paths.each_ref().map(|path| path.to_str().unwrap());
    fs::write(good, SAMPLE).unwrap();
    fs::write(bad, "1 1\n#\n2 1\n#.\nx#\n").unwrap();

    assert_eq!(program(&[good, "-", good], "1 1\n.\n-1 -1").output(), "2\n1\n0\n2\n1\n");
    let message = format!("chess-count: {bad}:5:1: expected '#' or '.'");
    assert_eq!(program(&[good, bad, good], "").ends(1, &message), "2\n1\n1\n");
    assert_eq!(program(&[good, absent], "").ends(1, absent), "2\n1\n");
}

#[test]
fn a_missing_terminator_is_no_warning_on_a_judges_standard_input() {
    assert_eq!(program(&[], "1 1\n#\n").output(), "1\n");
    assert_eq!(program(&["--verbose"], "1 1\n#\n").ends(0, "<stdin>:3:1: warning"), "1\n");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "1 1\n#\n").unwrap();
    assert_eq!(program(&[file.path().to_str().unwrap()], "").ends(0, ":3:1: warning"), "1\n");
}

#[test]
fn the_flags_for_board_files() {
    assert_eq!(program(&["count"], "##.\n.##\n").output(), "3\n");
    assert_eq!(program(&["count", "--complement"], "#..\n.#.\n..#\n").output(), "2\n");
    assert_eq!(program(&["poly", "--pattern"], "2.5 -1 0\n0 10 7\n").output(), "1 4 3\n");
    program(&["poly"], "2.5 -1 0\n0 10 7\n").ends(1, "--pattern");
    let told = ["poly", "--usable=x", "--usable=OK", "--header-rows=1", "--name-columns=1"];
    assert_eq!(program(&told, "0,1,2\n7,X,\n7,ok,x\n").ends(0, "read B2:C3"), "1 3 1\n");
    assert_eq!(
        program(&["poly", "--pairs", "--encoding=latin1"], b"\xe9,a\n\xe9,b").ends(0, "pairs"),
        "1 2\n"
    );
    program(&["poly", "--encoding=klingon"], "").ends(2, "WHATWG");
    program(&["count", "-k5"], ".#### #.### ##.## ###.# ####.\n").ends(1, "one row a line");
    program(&["poly"], "1\n0\n").ends(1, "<stdin>:1:1: expected a size or a row");
}

#[test]
fn several_boards_give_a_line_each_until_one_fails() {
    let dir = tempfile::tempdir().unwrap();
    let paths = ["good", "bad"].map(|name| dir.path().join(name));
    let [good, bad] = paths.each_ref().map(|path| path.to_str().unwrap());
    fs::write(good, "##\n##\n").unwrap();
    fs::write(bad, "##\n#\n").unwrap();
    assert_eq!(program(&["poly", good, "-", good], "#").output(), "1 4 2\n1 1\n1 4 2\n");
    assert_eq!(program(&["count", good, bad, good], "").ends(1, "bad:2:1"), "2\n");
}

#[test]
fn each_answer_comes_before_the_next_wait() {
    let mut command = Command::new(PROGRAM);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    // The limit only turns a hang into a failure.
    let next = || lines.recv_timeout(Duration::from_secs(60));

    for (case, answer) in [("1 1\n#\n", "1"), ("2 1\r##\r##\r", "4"), (&full(9).case(2), "2592")] {
        stdin.write_all(case.as_bytes()).unwrap();
        assert_eq!(next().as_deref(), Ok(answer));
    }
    stdin.write_all(b"-1 -1").unwrap();
    assert_eq!(next(), Err(mpsc::RecvTimeoutError::Disconnected));
    assert!(child.wait().unwrap().success());
}

#[test]
fn bare_boards_and_big_counts() {
    assert_eq!(program(&["count", "-k", "2"], "##.\n.##\n").output(), "3\n");
    assert_eq!(program(&["count", "-k", "3", "-"], "##.\n.##\n").output(), "0\n");
    assert_eq!(program(&["poly"], "1,1,0\n0,0,0\n").output(), "1 2 0\n");
    assert_eq!(program(&[], full(21).case(21) + "-1 -1").output(), "51090942171709440000\n");
    program(&["poly"], "##\n#\n").ends(1, "chess-count: <stdin>:2:1: expected a row as long");
}

#[test]
fn the_modulus_applies_to_every_count() {
    let cases = full(8).case(6) + &full(22).case(22) + "-1 -1";
    assert_eq!(program(&["--mod", "23"], cases).output(), "14\n22\n");
    assert_eq!(program(&["poly", "--mod=5"], full(3).text()).output(), "1 4 3 1\n");
    assert_eq!(program(&["--mod=1", "poly", "--threads=2"], "#").output(), "0 0\n");
    let largest = ["count", "-k21", "--unlimited", "--mod=18446744073709551615"];
    assert_eq!(program(&largest, full(21).text()).output(), "14197454024290336770\n");
}

#[test]
fn verbose_names_the_methods_on_standard_error() {
    let outcome = program(&["count", "-k13", "--verbose"], full(13).text());
    assert_eq!(outcome.ends(0, "13x13: Ferrers recurrence"), "6227020800\n");
    assert_eq!(program(&["--verbose"], SAMPLE).ends(0, "subset DP"), "2\n1\n");
}

#[test]
fn limits_exit_3_and_keep_earlier_answers() {
    // Only the first could finish in days.
    for (n, ending) in [(40, "work limit; --unlimited lifts the limit\n"), (60, "work limit\n")] {
        let case = Cells::random(n, n, 50, &mut Random(13)).case(n / 2);
        assert_eq!(program(&[], format!("1 1\n#\n{case}")).ends(3, ending), "1\n");
    }
    assert_eq!(program(&[], "1 1\n#\n4097 1\n").ends(3, ":3:1: a board has at most 4096"), "1\n");
}

#[test]
fn wrong_usage_exits_2() {
    for arguments in [
        &["--no-such-flag"][..],
        &["count", "-k", "-1"],
        &["gen", "--files", "3"],
        &["stress"],
        &["stress", "--time-limit", "0", "--", "cat"],
        &["--mod", "0"],
        &["--threads", "many"],
        &["check"],
        &["--mod", "5", "gen"],
        &["validate", "--unlimited"],
    ] {
        assert_eq!(program(arguments, "").ends(2, "error"), "", "{arguments:?}");
    }
}

#[test]
fn help_version_and_samples() {
    let help = program(&["--help"], "").output();
    assert!(help.contains("Exit codes"));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed.map_while(|line| line.trim_start().split_once(' ')).collect();
    assert_eq!(commands.len(), 12);
    for (command, summary) in commands.into_iter().filter(|(command, _)| *command != "help") {
        assert!(program(&[command, "-h"], "").output().starts_with(summary.trim()), "{command}");
    }
    let version = format!("chess-count {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(program(&["--version"], "").output(), version);
    let samples = program(&["samples"], "").output();
    assert!(samples.contains("2 1\n#.\n.#\nanswer: 2\n") && samples.contains("answer: 564480\n"));
}

#[test]
fn the_sheet_in_the_manual_is_read_as_shown() {
    let page = include_str!("../../docs/boards.md");
    let block = |kind: &str| page.split(kind).nth(1).unwrap().split("```").next().unwrap();
    let [doubtful, refusal, settled, notice, count] =
        block("```console\n").lines().collect::<Vec<_>>()[..]
    else {
        panic!("expected a command and its refusal, then a command, a notice and a count");
    };
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("week.csv"), block("```text\n")).unwrap();
    let follow = |command: &str| {
        run(Command::new(PROGRAM).args(command.split(' ').skip(2)).current_dir(&dir), "")
    };
    for piece in refusal.split('…') {
        follow(doubtful).ends(1, piece);
    }
    assert_eq!(follow(settled).ends(0, notice).trim(), count);
}
