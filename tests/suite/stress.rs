use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::support::cells::{Cells, Random};
use crate::support::process::{C_WARNINGS, PROGRAM, build, in_project, program, run, tool};

/// The sides of the cases in an input, which must be valid.
fn sides(input: &str) -> Vec<usize> {
    program(&["validate"], input).output();
    input.lines().filter_map(|line| line.split_once(' ')?.0.parse().ok()).collect()
}

fn build_faulty(dir: &Path) -> PathBuf {
    let mut compiler = tool("CC", "cc");
    build(
        compiler.args(C_WARNINGS).arg("-O2").arg(in_project("tests/suite/faulty.c")),
        dir,
        "faulty",
    )
}

fn send(signal: &str, child: &Child) {
    run(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]), "").output();
}

#[test]
fn each_mistake_is_found_and_shrunk() {
    let dir = tempfile::tempdir().unwrap();
    let faulty = build_faulty(dir.path());
    let stress = |mistake| {
        program(&["stress", "--time-limit=60", "--", faulty.to_str().unwrap(), mistake], "")
    };

    assert_eq!(stress("none").ends(0, "passed 1000 cases"), "");
    for (mistake, message, smallest) in [
        ("counter-not-reset", "wrong answer in case 2", &[1, 1][..]),
        ("stale-row", "wrong answer in case 2", &[2, 1]),
        (
            "row-never-skipped",
            "wrong answer in case 1: expected 1, but the solution printed 0",
            &[2],
        ),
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
    send("TERM", &stress);
    assert!(stress.wait().unwrap().code().is_none() && eventually(all_ended));
}

#[test]
fn a_layout_that_judges_reject_and_the_end_of_a_traceback_are_shown() {
    let stress = |script| {
        program(&["stress", "--cases=9", "--time-limit=60", "sh", "-c", script, PROGRAM], "")
    };
    stress("$0 | xargs").ends(0, "would reject them, as the output has two answers on a line");
    stress("printf '\\357\\273\\277'; $0").ends(0, "as the output has a byte-order mark");
    stress("echo debug >&2; $0").ends(0, "wrote to standard error: debug");
    stress("seq 20000 >&2; echo IndexError >&2; exit 1").ends(1, "20000 IndexError");
}

#[test]
fn ignored_signals_do_no_harm() {
    let solution = ["sh", "-c", "kill -HUP $PPID; exec $0", PROGRAM];
    let mut stress = Command::new("env");
    stress.args(["--ignore-signal=HUP,CHLD", PROGRAM, "stress", "--cases=9", "--time-limit=60"]);
    run(stress.args(solution), "").ends(0, "passed 9 cases");
}

#[test]
fn the_largest_side_can_be_chosen() {
    let dir = tempfile::tempdir().unwrap();
    let log = dir.path().join("log");
    for max_n in [1, 3, 16] {
        let flags = ["stress", "--cases=200", "--time-limit=60", &format!("--max-n={max_n}")];
        let solution = ["sh", "-c", "tee -a $1 | $0", PROGRAM, log.to_str().unwrap()];
        program(&[&flags[..], &solution].concat(), "").ends(0, "passed 200 cases");
        let text = fs::read_to_string(&log).unwrap();
        assert_eq!(
            text.lines().filter_map(|line| line.split_once(' ')?.0.parse().ok()).max(),
            Some(max_n)
        );
    }
}

#[test]
fn only_the_solutions_own_memory_counts() {
    let (dir, data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let faulty = build_faulty(dir.path());
    // The first input makes `check` itself hold more than the limit.
    for (name, cases) in [("1", 3_000_000), ("2", 1)] {
        fs::write(data.path().join(format!("{name}.in")), "1 1\n#\n".repeat(cases) + "-1 -1\n")
            .unwrap();
        fs::write(data.path().join(format!("{name}.out")), "1\n".repeat(cases)).unwrap();
    }
    let judged = |command: &[&str], mistake| {
        let rest =
            ["--memory-limit=5000", "--time-limit=60", "--", faulty.to_str().unwrap(), mistake];
        program(&[command, &rest].concat(), "")
    };
    assert!(judged(&["check", data.path().to_str().unwrap()], "none").output().contains("2 right"));

    let report =
        judged(&["check", data.path().join("2.in").to_str().unwrap()], "memory").ends(1, "failed");
    let peak: u64 =
        report.split("its peak was ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(report.contains("too much memory") && (50 << 10..60 << 10).contains(&peak), "{report}");
    assert_eq!(sides(&judged(&["stress"], "memory").ends(1, "too much memory")), [1]);
}

#[test]
fn a_run_is_repeated_after_a_suspension() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("1.in"), "1 1\n#\n-1 -1\n").unwrap();
    fs::write(dir.path().join("1.out"), "1\n").unwrap();
    // The first run suspends `check` and answers correctly. Any later run fails.
    let script = "test ! -e seen || exit 7; kill -STOP $PPID; echo 1; touch seen";
    let mut check = Command::new(PROGRAM);
    check.args(["check", "--time-limit=60", ".", "--", "sh", "-c", script]).current_dir(&dir);
    let check = check.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    assert!(eventually(|| dir.path().join("seen").exists()));
    send("CONT", &check);
    let report = String::from_utf8(check.wait_with_output().unwrap().stdout).unwrap();
    assert!(report.contains("exit status: 7"), "{report}");
}

#[test]
fn ctrl_z_stops_the_solution_too() {
    let dir = tempfile::tempdir().unwrap();
    let script = "echo $$ > next; mv next pid; exec sleep 600";
    let mut stress = Command::new(PROGRAM);
    stress.args(["stress", "--time-limit=600", "--", "sh", "-c", script]).current_dir(&dir);
    // The system ignores Ctrl-Z in a process group that no shell could resume.
    let mut stress = stress.process_group(0).spawn().unwrap();
    assert!(eventually(|| dir.path().join("pid").exists()));
    let solution = fs::read_to_string(dir.path().join("pid")).unwrap();
    let is_stopped = |id: &str| {
        fs::read_to_string(format!("/proc/{}/stat", id.trim())).unwrap().contains(") T ")
    };

    send("TSTP", &stress);
    let both_stop = eventually(|| is_stopped(&solution) && is_stopped(&stress.id().to_string()));
    send("CONT", &stress);
    let goes_on = eventually(|| !is_stopped(&solution));
    send("TERM", &stress);
    stress.wait().unwrap();
    assert!(both_stop && goes_on);
}

#[test]
fn no_draft_is_left_behind() {
    let dir = tempfile::tempdir().unwrap();
    let files = || fs::read_dir(&dir).unwrap().count();
    let hard = Cells::random(32, 32, 50, &mut Random(1));
    fs::write(dir.path().join("1.in"), hard.case(16)).unwrap();
    let mut fill =
        Command::new(PROGRAM).args(["check", "--fill", "."]).current_dir(&dir).spawn().unwrap();
    assert!(eventually(|| files() == 2));
    send("TERM", &fill);
    assert!(fill.wait().unwrap().code().is_none() && files() == 1);

    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -f 1; exec $0 cells --svg map.svg", PROGRAM]).current_dir(&dir);
    run(&mut shell, Cells::new(8, 8, |_, _| true).text()).ends(1, "cannot write");
    assert_eq!(files(), 1);
}
