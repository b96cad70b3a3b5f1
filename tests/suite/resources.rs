//! The program when a disk, a pipe or memory runs out.

use std::process::Command;

use crate::support::SAMPLE;
use crate::support::cells::{Cells, Random};
use crate::support::process::{Outcome, PROGRAM, program, run};

/// Runs a shell script in which `$0` is the program.
fn shell(script: &str, input: impl AsRef<[u8]>) -> Outcome {
    run(Command::new("sh").args(["-c", script, PROGRAM]), input)
}

fn within(mebibytes: usize, arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    shell(&format!("ulimit -v {}; exec \"$0\" {arguments}", mebibytes * 1024), input)
}

#[test]
fn a_full_disk_exits_1_with_a_message() {
    for (arguments, input) in
        [("", SAMPLE), ("", "1 1\n#\n"), ("poly", "#"), ("gen", ""), ("samples", ""), ("-h", "")]
    {
        let outcome = shell(&format!("\"$0\" {arguments} > /dev/full"), input);
        outcome.ends(1, "chess-count: cannot write the output");
    }
}

#[test]
fn closed_streams_are_failures() {
    for (arguments, input) in [("", SAMPLE), ("poly", "#"), ("gen", ""), ("--help", "")] {
        shell(&format!("\"$0\" {arguments} >&-"), input).ends(1, "cannot write the output");
    }
    for arguments in ["", "poly", "validate"] {
        shell(&format!("\"$0\" {arguments} <&-"), "").ends(1, "<stdin>: Bad file descriptor");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    // The input has no end, so only the closed pipe can stop the run.
    let script = "\"$0\" gen --cases 18446744073709551615 | \"$0\" | head -n 1";
    for prelude in ["", "trap '' PIPE; "] {
        assert_eq!(shell(&format!("{prelude}{script}"), "").output(), "564480\n");
    }
}

#[test]
fn a_picture_is_streamed_and_outlives_a_closed_pipe_or_a_failed_write() {
    let dir = tempfile::tempdir().unwrap();
    let (path, full) = (dir.path().join("map.svg"), Cells::new(600, 600, |_, _| true).text());
    let arguments = format!("cells -k1 --svg {}", path.display());
    within(20, &format!("{arguments} | head -c 1"), &full).output();
    let picture = std::fs::read(&path).unwrap();
    assert!(picture.len() > 20 << 20 && picture.ends_with(b"</svg>\n"));

    shell(&format!("trap '' XFSZ; ulimit -f 1; \"$0\" {arguments}"), "##\n##")
        .ends(1, "cannot write");
    assert!(
        std::fs::read(&path).unwrap() == picture && dir.path().read_dir().unwrap().count() == 1
    );
}

#[test]
fn a_refusal_names_the_memory_that_is_needed() {
    let band = Cells::new(70, 70, |row, column| row.abs_diff(column) <= 5).text();
    program(&["poly", "--memory=0.0001"], &band)
        .ends(3, "GiB, which is over the memory limit; --memory 1 raises it");
    let wider = Cells::new(500, 500, |row, column| row.abs_diff(column) <= 8).text();
    program(&["poly"], wider).ends(3, "would then exceed the work limit; --memory");
    let dominoes = Cells::dominoes(64, 64, |_, _| true).text();
    program(&["cells", "--memory=0.001"], dominoes).ends(3, "memory limit; --memory 1 raises it");
    program(&["poly", "--memory=0"], &band).ends(2, "above 0");
    assert_eq!(program(&["poly", "--memory=1e9"], "##\n##").output(), "1 4 2\n");
}

#[test]
fn a_list_streams_in_little_memory() {
    let dense = Cells::random(200, 200, 50, &mut Random(30)).text();
    assert_eq!(shell("\"$0\" list | head -n 3", dense).output().lines().count(), 3);
    let lines = within(16, "list | wc -l", Cells::new(9, 9, |_, _| true).text()).output();
    assert_eq!(lines.trim(), "362880");
}

#[test]
fn a_dense_count_runs_in_little_memory() {
    let text = Cells::random(22, 22, 50, &mut Random(14)).text();
    let expected = program(&["poly"], &text).output();
    assert_eq!(within(16, "poly", &text).output(), expected);
    // There is no room for this many stacks, so the calling thread does the work.
    assert_eq!(within(16, "poly --threads 64", &text).output(), expected);
}

#[test]
fn a_failed_table_allocation_is_an_error() {
    let band = Cells::new(70, 70, |row, column| row.abs_diff(column) <= 8);
    within(64, "poly", band.text()).ends(3, "not enough memory");
}

#[test]
fn a_large_board_never_aborts_for_lack_of_memory() {
    let text = Cells::random(2048, 2048, 50, &mut Random(29)).text();
    within(48, "cells -k2", &text).ends(3, "not enough memory");
    for mebibytes in [12, 16, 20, 28] {
        for arguments in ["cells -k2", "count -k3", "pick -k9", "list --limit=1"] {
            let outcome = within(mebibytes, arguments, &text);
            assert!(
                outcome.status.success() || outcome.status.code() == Some(3),
                "{arguments}: {outcome:?}"
            );
        }
    }
}

#[test]
fn the_next_method_runs_if_a_table_cannot_be_allocated() {
    let text = Cells::random(26, 26, 22, &mut Random(23)).text();
    let expected = program(&["poly", "--verbose"], &text).ends(0, "frontier DP");
    assert_eq!(within(16, "poly --verbose", &text).ends(0, "no memory for a table"), expected);
}

#[test]
fn hopeless_boards_are_refused_in_bounded_memory() {
    for (n, percent) in [(60, 50), (1024, 50), (1024, 1)] {
        let cells = Cells::random(n, n, percent, &mut Random(15));
        within(128, "poly", cells.text()).ends(3, "times the work limit");
    }
}

#[test]
fn long_lines_are_refused_as_they_are_read() {
    let line = |unit: &str| unit.repeat((32 << 20) / unit.len());
    within(16, "poly", line("#")).ends(3, "at most 4096");
    within(16, "poly", line("1,")).ends(3, "at most 4096");
    within(16, "poly", line("A title. ")).ends(1, "a line of over 2 MiB");
    within(16, "poly", line("A title.\n")).ends(1, "only other text");
    within(20, "poly", "[".repeat(1_000_000) + "1").ends(1, "expected");
    within(16, "poly", format!("[[{}", line("1,"))).ends(3, "at most 4096");
    within(16, "poly", format!("a,b\n\"{}", line("1,0\n")))
        .ends(1, "2:1: expected a closing quote");
    let names: String = (0..500_000).map(|name| format!("a{name},b{name}\n")).collect();
    within(24, "poly", &names).ends(1, "--pairs");
    within(24, "poly --pairs", &names).ends(3, "at most 4096");
    let claim = "%%MatrixMarket matrix coordinate pattern general\n1000000000 1000000000 1\n1 1\n";
    within(16, "poly", claim).ends(3, "at most 4096");
    within(16, "", format!("8 1\n{}", line("#"))).ends(1, "the end of the 8x8 board");
    within(16, "", line("7")).ends(1, "too long to read");
}

#[test]
fn large_weights_never_abort_for_lack_of_memory() {
    let dense = format!("{}\n", "7e2998 ".repeat(120)).repeat(120);
    let diagonal: String =
        (0..30).map(|at| format!("{}7e9998{}\n", "0 ".repeat(at), " 0".repeat(29 - at))).collect();
    within(24, "count --weights -k1", &dense).ends(3, "not enough memory");
    for mebibytes in (12..=60).step_by(8) {
        for (arguments, text) in
            [("count --weights", &dense), ("poly --weights --mod 7", &diagonal)]
        {
            let outcome = within(mebibytes, arguments, text);
            assert!(matches!(outcome.status.code(), Some(0 | 3)), "{mebibytes} MiB: {outcome:?}");
        }
    }
}
