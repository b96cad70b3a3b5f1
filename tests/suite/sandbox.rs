//! Programs under a judge's limits on system calls and memory.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::SAMPLE;
use crate::support::cells::{Cells, Random};
use crate::support::oracle::brute_force;
use crate::support::process::{C_WARNINGS, PROGRAM, build, in_project, program, run, tool};

const SIGSYS: i32 = 31;

fn sandbox(dir: &Path) -> PathBuf {
    build(tool("CC", "cc").args(C_WARNINGS).arg(in_project("c_tests/sandbox.c")), dir, "sandbox")
}

#[test]
fn the_sandbox_enforces_both_limits() {
    let dir = tempfile::tempdir().unwrap();
    let (sandbox, source) = (sandbox(dir.path()), dir.path().join("probe.c"));
    let probe = |body: &str| {
        let headers = "#include <stdlib.h>\n#include <unistd.h>";
        fs::write(&source, format!("{headers}\nint main(void) {{ {body}; }}")).unwrap();
        let probe = build(tool("CC", "cc").arg(&source), dir.path(), "probe");
        run(Command::new(&sandbox).arg(probe), "").status
    };
    assert_eq!(probe("return isatty(0)").signal(), Some(SIGSYS));
    assert_eq!(probe("void *volatile p = malloc(1 << 20); return !p").code(), Some(0));
    assert_eq!(probe("void *volatile p = malloc(16 << 20); return !p").code(), Some(1));
}

#[test]
fn the_program_passes() {
    let dir = tempfile::tempdir().unwrap();
    let sandbox = sandbox(dir.path());
    let judged = |input: &str| run(Command::new(&sandbox).arg(PROGRAM), input);

    assert_eq!(judged(SAMPLE).output(), "2\n1\n");
    assert_eq!(judged("1 1\n#\n2 1\n#x\n").ends(1, "<stdin>:4:2: expected"), "1\n");
    assert_eq!(judged("1 1\n#\n").output(), "1\n");

    let more_than_memory = Cells::new(8, 8, |_, _| true).case(6).repeat(220_000) + "-1 -1\n";
    assert!(judged(&more_than_memory).output() == "564480\n".repeat(220_000));

    let untidy = more_than_memory.replace('\n', " \t\r\n");
    assert!(judged(&untidy).output() == "564480\n".repeat(220_000));
    assert_eq!(judged("1 1 \n# \n \n2 1 \n#. \n#x \n").ends(1, "<stdin>:6:2: expected"), "1\n");

    let mut random = Random(16);
    let large = (9..=20).map(|n| Cells::random(n, n, 50, &mut random).case(n - n % 4));
    let large = large.collect::<String>() + "-1 -1\n";
    assert_eq!(judged(&large).output(), program(&[], &large).output());
    assert_eq!(judged(&large.replace('\n', " \n")).output(), program(&[], &large).output());
}

#[test]
fn any_mix_of_sizes_run_lengths_and_layouts_passes() {
    let dir = tempfile::tempdir().unwrap();
    let (sandbox, path) = (sandbox(dir.path()), dir.path().join("input"));
    // From a file, as a judge gives it, each read fills the program's buffer.
    let judged = |input: String| {
        fs::write(&path, input + "-1 -1\n").unwrap();
        let mut shell = Command::new("sh");
        run(
            shell.args(["-c", r#"exec "$0" "$1" < "$2""#]).arg(&sandbox).arg(PROGRAM).arg(&path),
            "",
        )
    };
    let ever_shorter = "2 1\n##\n##\n".repeat(500) + &"1 1\n#\n".repeat(60_000);
    assert!(judged(ever_shorter).output() == "4\n".repeat(500) + &"1\n".repeat(60_000));

    for seed in 0..60 {
        let (mut random, mut input, mut expected) = (Random(seed), String::new(), String::new());
        for _ in 0..1 + random.below(8) {
            let most = [1, 2, 8][random.below(3)];
            let n = 1 + random.below(most);
            let (cells, k) = (Cells::random(n, n, 60, &mut random), 1 + random.below(n));
            let line_end =
                ["\n", "\n", "\r\n", "\n\n", " \n", "\t \r\n", " \n \n", " "][random.below(8)];
            let most = [10, 1000, 60_000][random.below(3)];
            let times = 1 + random.below(most) / n;
            input += &cells.case(k).replace('\n', line_end).repeat(times);
            expected += &format!("{}\n", brute_force(&cells)[k]).repeat(times);
        }
        assert!(judged(input).output() == expected, "seed {seed}");
    }
}

#[test]
fn the_one_file_submission_passes_in_each_edition() {
    let dir = tempfile::tempdir().unwrap();
    let sandbox = sandbox(dir.path());
    let input = program(&["gen", "--cases", "20000"], "").output();
    let expected = program(&[], &input).output();
    for edition in ["2015", "2021", "2024"] {
        let mut rustc = tool("RUSTC", "rustc");
        rustc.args(["-O", "-Dwarnings", "--edition", edition]);
        let submission = build(rustc.arg(in_project("examples/submission.rs")), dir.path(), "main");
        let judged = |input: &str| run(Command::new(&sandbox).arg(&submission), input);

        assert!(judged(&input).output() == expected);
        assert_eq!(judged(&SAMPLE.replace('\n', " \r\n")).output(), "2\n1\n");
        for gap in [" ", "\t\r"] {
            assert!(judged(&input.replace('\n', gap)).output() == expected);
        }
        assert_eq!(judged(&(" ".repeat(20 << 20) + SAMPLE)).output(), "2\n1\n");
        assert_eq!(judged("\u{feff}1 1\n#\n\u{1a}").output(), "1\n");
        for fault in ["9 1\n", "2 1\n#.\n#", "1 1\nx", "\u{1a}1 1\n#"] {
            assert_eq!(judged(&format!("1 1\n#\n{fault}")).ends(1, "not valid"), "1\n");
        }
    }
}
