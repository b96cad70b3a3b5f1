use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::support::process::{C_WARNINGS, PROGRAM, build, in_project, program, run, tool};

/// The sides of the cases in an input, which must be valid.
fn sides(input: &str) -> Vec<usize> {
    program(&["validate"], input).output();
    input.lines().filter_map(|line| line.split_once(' ')?.0.parse().ok()).collect()
}

#[test]
fn each_mistake_is_found_and_shrunk() {
    let dir = tempfile::tempdir().unwrap();
    let mut compiler = tool("CC", "cc");
    compiler.args(C_WARNINGS).arg("-O2").arg(in_project("tests/suite/faulty.c"));
    let faulty = build(&mut compiler, dir.path(), "faulty");
    let stress = |mistake| {
        program(&["stress", "--time-limit=60", "--", faulty.to_str().unwrap(), mistake], "")
    };

    assert_eq!(stress("none").ends(0, "passed 1000 cases"), "");
    for (mistake, message, smallest) in [
        ("counter-not-reset", "wrong answer in case 2", &[1, 1][..]),
        ("stale-row", "wrong answer in case 2", &[2, 1]),
        ("row-never-skipped", "wrong answer in case 1: 1 is right, and 0 came", &[2]),
        ("silent", "no answer for case 1", &[3]),
        ("crash", "crashed (signal: 6", &[5]),
        ("short", "wrong answer in case 1", &[7]),
    ] {
        let input = stress(mistake).ends(1, message);
        assert_eq!(sides(&input), smallest, "{mistake}");
        let came = run(Command::new(&faulty).arg(mistake), &input);
        assert!(!came.status.success() || came.out != program(&[], &input).output());
    }
}

#[test]
fn endless_output_and_a_missing_program() {
    assert_eq!(sides(&program(&["stress", "--", "yes"], "").ends(1, "far more")), [1]);
    program(&["stress", "--", "./no-such-solution"], "").ends(2, "cannot run ./no-such-solution");
    // No shell splits this.
    program(&["stress", "--", "echo 1"], "").ends(2, "cannot run echo 1");
}

/// Polls for a minute at most, which only turns a hang into a failure.
fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..6000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        condition()
    })
}

#[test]
fn an_endless_loop_and_an_interrupt_leave_no_process() {
    let dir = tempfile::tempdir().unwrap();
    let log = dir.path().join("children");
    let script = "sleep 600 & echo $! >> \"$0\"; while :; do :; done";
    let solution = ["--", "sh", "-c", script, log.to_str().unwrap()];
    let children = || fs::read_to_string(&log).unwrap_or_default();
    let all_ended = || {
        let state = |pid| fs::read_to_string(format!("/proc/{pid}/stat"));
        children().lines().all(|pid| !state(pid).is_ok_and(|state| state.contains("(sleep) S")))
    };

    let outcome = program(&[&["stress", "--time-limit=0.3"][..], &solution].concat(), "");
    assert_eq!(outcome.ends(1, "too slow"), "1 1\n.\n-1 -1\n");
    assert!(!children().is_empty() && eventually(all_ended));

    fs::remove_file(&log).unwrap();
    let mut stress = Command::new(PROGRAM);
    stress.args(["stress", "--time-limit=600"]).args(solution).stdout(Stdio::null());
    let mut stress = stress.spawn().unwrap();
    assert!(eventually(|| !children().is_empty()));
    run(Command::new("sh").args(["-c", &format!("kill {}", stress.id())]), "").output();
    assert!(stress.wait().unwrap().code().is_none() && eventually(all_ended));
}

#[test]
fn a_layout_that_judges_reject_and_the_end_of_a_traceback_are_shown() {
    let stress = |script| {
        program(&["stress", "--cases=9", "--time-limit=60", "sh", "-c", script, PROGRAM], "")
    };
    stress("$0 | xargs").ends(0, "would reject them, as the output has two answers on a line");
    stress("seq 20000 >&2; echo IndexError >&2; exit 1").ends(1, "20000 IndexError");
}

#[test]
fn ignored_signals_do_no_harm() {
    let solution = ["sh", "-c", "kill -HUP $PPID; exec $0", PROGRAM];
    let mut stress = Command::new("env");
    stress.args(["--ignore-signal=HUP,CHLD", PROGRAM, "stress", "--cases=9", "--time-limit=60"]);
    run(stress.args(solution), "").ends(0, "passed 9 cases");
}
