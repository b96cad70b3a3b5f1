use std::collections::HashSet;
use std::fs;

use crate::support::process::program;

fn generate(seed: u64, cases: usize) -> String {
    program(&["gen", "--seed", &seed.to_string(), "--cases", &cases.to_string()], "").output()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mistake {
    CounterNotReset,
    RowNeverSkipped,
    StaleRow,
}

/// The usual search on one global board, with a mistake if one is given.
fn solve(input: &str, mistake: Option<Mistake>) -> String {
    fn search(rows: &[[bool; 8]], n: usize, k: usize, taken: u8, may_skip: bool) -> u64 {
        let Some((row, rest)) = rows.split_first().filter(|_| k > 0) else {
            return (k == 0).into();
        };
        let free = (0..n).filter(|&column| row[column] && taken >> column & 1 == 0);
        let placed: u64 = free.map(|c| search(rest, n, k - 1, taken | 1 << c, may_skip)).sum();
        placed + if may_skip { search(rest, n, k, taken, may_skip) } else { 0 }
    }

    let (mut board, mut counter, mut output) = ([[false; 8]; 9], 0, String::new());
    let mut words = input.split_whitespace();
    while let Ok(n) = words.next().unwrap().parse::<usize>() {
        let k = words.next().unwrap().parse().unwrap();
        for (row, word) in board.iter_mut().zip(words.by_ref().take(n)) {
            row.iter_mut().zip(word.bytes()).for_each(|(cell, byte)| *cell = byte == b'#');
        }
        if mistake != Some(Mistake::CounterNotReset) {
            counter = 0;
        }
        let rows = &board[..n + usize::from(mistake == Some(Mistake::StaleRow))];
        counter += search(rows, n, k, 0, mistake != Some(Mistake::RowNeverSkipped));
        output += &format!("{counter}\n");
    }
    output
}

#[test]
fn output_is_valid_and_has_the_cases_asked_for() {
    for (seed, cases) in [(0, 0), (1, 1), (2, 7), (u64::MAX, 5000)] {
        let input = generate(seed, cases);
        program(&["validate"], &input).output();
        assert_eq!(program(&[], &input).output().lines().count(), cases);
    }
}

#[test]
fn the_first_cases_expose_each_known_mistake() {
    let input = generate(1, 3);
    assert!(input.starts_with(&format!("8 6\n{}", "########\n".repeat(8))));
    let answers = program(&[], &input).output();
    assert_eq!(solve(&input, None), answers);
    for mistake in [Mistake::CounterNotReset, Mistake::RowNeverSkipped, Mistake::StaleRow] {
        assert_ne!(solve(&input, Some(mistake)), answers, "{mistake:?}");
    }
}

/// The text was worked out by a separate SplitMix64, which returns the published first outputs.
#[test]
fn a_seed_always_gives_the_same_cases() {
    let random_cases = "6 2\n###..#\n.#####\n##.###\n######\n#.#.##\n#.#.##\n\
        2 2\n##\n##\n-1 -1\n";
    assert_eq!(generate(1234567, 8), generate(0, 6).replace("-1 -1\n", random_cases));
    assert_ne!(generate(1, 20), generate(2, 20));
    assert_eq!(program(&["gen"], "").output(), generate(1, 100));
}

#[test]
fn a_test_set_grows_and_catches_each_known_mistake() {
    let dir = tempfile::tempdir().unwrap();
    let out = dir.path().join("data");
    let arguments = ["gen", "--out", out.to_str().unwrap(), "--files", "12"];
    program(&arguments, "").output();
    let read =
        |number: usize, end: &str| fs::read_to_string(out.join(format!("{number}.{end}"))).unwrap();
    let inputs: Vec<String> = (1..=12).map(|number| read(number, "in")).collect();
    assert_eq!(inputs.iter().collect::<HashSet<_>>().len(), 12);

    let side =
        |input: &String| input.lines().filter(|line| !line.contains(' ')).map(str::len).max();
    assert!(inputs.is_sorted_by_key(side) && side(&inputs[0]) == Some(3));
    assert!(inputs[11].starts_with(&format!("8 6\n{}", "########\n".repeat(8))));
    for (number, input) in (1..).zip(&inputs) {
        program(&["validate"], input).output();
        assert_eq!(solve(input, None), read(number, "out"));
    }
    for mistake in [Mistake::CounterNotReset, Mistake::RowNeverSkipped, Mistake::StaleRow] {
        assert_ne!(solve(&inputs[0], Some(mistake)), read(1, "out"), "{mistake:?}");
    }

    fs::remove_file(out.join("1.in")).unwrap();
    program(&arguments, "").ends(1, "1.out exists");
    assert!(!out.join("1.in").exists());
}

#[test]
fn a_test_set_catches_a_solution_that_is_wrong_for_any_one_pair() {
    for (seed, files) in [(1, 5), (2, 5), (3, 5), (4, 6), (5, 7), (6, 10), (7, 40)] {
        let dir = tempfile::tempdir().unwrap();
        let flags = [format!("--seed={seed}"), format!("--files={files}")];
        program(&["gen", "--out", dir.path().to_str().unwrap(), &flags[0], &flags[1]], "").output();
        let read = |end: &str| -> String {
            let text =
                |number| fs::read_to_string(dir.path().join(format!("{number}.{end}"))).unwrap();
            (1..=files).map(text).collect()
        };
        let (inputs, answers) = (read("in"), read("out"));
        let headers: Vec<&str> =
            inputs.lines().filter(|line| line.contains(' ') && *line != "-1 -1").collect();
        let tiny = headers.iter().filter(|header| header.starts_with(['1', '2'])).count();
        assert!(4 * tiny <= headers.len());

        // This solution prints 0 for one pair, and is right otherwise.
        for pair in (1..=8).flat_map(|n| (1..=n).map(move |k| format!("{n} {k}"))) {
            let mut cases = headers.iter().zip(answers.lines());
            assert!(cases.any(|(header, answer)| *header == pair && answer != "0"), "{pair}");
        }
    }
}

#[test]
fn a_test_set_never_repeats_a_file() {
    let dir = tempfile::tempdir().unwrap();
    let tiny = |files| {
        let out = dir.path().to_str().unwrap();
        program(&["gen", "--out", out, "--files", files, "--cases=1", "--max-n=1"], "")
    };
    tiny("3").ends(1, "too few different files");
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 0);
    tiny("2").output();
}

#[cfg(target_os = "linux")]
#[test]
fn a_test_set_is_streamed_and_left_whole_or_not_at_all() {
    use crate::support::process::{PROGRAM, run};

    let dir = tempfile::tempdir().unwrap();
    let limited = |limit: &str, flags: &str| {
        let script = format!("ulimit {limit}; exec $0 gen --out new/data {flags}");
        run(std::process::Command::new("sh").args(["-c", &script, PROGRAM]).current_dir(&dir), "")
    };
    limited("-f 64", "--files 8 --cases 2000").ends(1, "cannot write");
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 0);
    // Held in memory, these cases would take over 32 MiB.
    limited("-d 32768", "--files 2 --cases 500000 --max-n 2").output();
    assert_eq!(fs::read_dir(dir.path().join("new/data")).unwrap().count(), 4);
}
