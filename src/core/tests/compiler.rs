//! Runs rustc on small programs that count at compile time, as a user's build would.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// Builds each source against this package. Returns the compiler's message, or `None` for success.
fn compile<const N: usize>(test: &str, sources: [&str; N]) -> [Option<String>; N] {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    fs::create_dir_all(&dir).unwrap();
    let rustc = |file: &Path, flag: &str| {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2024", "--crate-type=lib", "-Dwarnings", flag]).arg(file);
        let output = rustc.current_dir(&dir).output().unwrap();
        (!output.status.success()).then(|| String::from_utf8(output.stderr).unwrap())
    };
    let core = Path::new(env!("CARGO_MANIFEST_DIR")).join("lib.rs");
    assert_eq!(rustc(&core, "--crate-name=rooks"), None);
    sources.map(|source| {
        fs::write(dir.join("caller.rs"), source).unwrap();
        rustc(Path::new("caller.rs"), "--extern=rooks=librooks.rlib")
    })
}

#[test]
fn the_largest_boards_need_no_allow() {
    assert_eq!(compile("largest", [include_str!("caller/large.rs")]), [None]);
}

#[test]
fn mistakes_fail_the_build_and_say_where() {
    let cases = [
        (r##""#..#", 2, 2, 2"##, "expected 2, but the count is 1"),
        ("ConstBoard::full(9, 9), 9, 0", "expected 0, but the count is 362880"),
        (r##""#.\n.x", 2, 1, 2"##, "line 2, column 2: found 'x': the board has a character other"),
        (
            r##""#\n..#", 2, 1, 2"##,
            "line 1, column 2: found the end of the line: a line ends inside",
        ),
        (r##""#..", 2, 1, 2"##, "found the end of the input: the board has fewer than n*n cells"),
        (r##""#..#.", 2, 1, 2"##, "column 5: found '.': the board has more than n*n cells"),
        (r###""##.\n.##", 2, 2, 3"###, "To count a rectangle, use ConstBoard::parse(text)"),
        (r###""##.\n.##", 3, 2, 3"###, "To count a rectangle, use ConstBoard::parse(text)"),
        (r##""#", 17, 1, 2"##, "a side is above 16"),
        (r##"ConstBoard::parse("#.\n#。"), 1, 2"##, "line 2, column 2: found '。' (U+3002)"),
        (r##"ConstBoard::parse("#.\n#\n"), 1, 2"##, "line 2, column 2: found the end of the line"),
        (
            r##"ConstBoard::from_rows(&["#.", "#.#"]), 1, 2"##,
            "line 2, column 3: found '#': every row",
        ),
        ("ConstBoard::from_masks(&[4], 2), 1, 1", "a mask has a bit past the last column"),
        ("ConstBoard::full(2, 2).with(0, 2, true), 1, 4", "the cell is outside the board"),
    ];
    let sources =
        cases.map(|(arguments, _)| format!("use rooks::*; const_assert_count!({arguments});"));
    for (error, (_, message)) in
        compile("mistakes", sources.each_ref().map(String::as_str)).iter().zip(cases)
    {
        assert!(
            error.as_ref().is_some_and(|error| error.contains(message)),
            "{message}: {error:?}"
        );
    }
}

#[test]
fn a_missing_argument_is_explained() {
    let sources = [
        r##"rooks::const_assert_count!("#..#", 2, 1);"##,
        r##"const TEXT: &str = "#..#"; rooks::const_assert_count!(TEXT, 2, 1);"##,
        "rooks::const_assert_count!(rooks::ConstBoard::full(2, 2), 1);",
    ];
    for error in compile("missing", sources).map(Option::unwrap) {
        let first_line = error.lines().next().unwrap();
        assert!(first_line.contains("expects (text, n, k, expected)"), "{error}");
    }
    let by_reference = "rooks::const_assert_count!(&rooks::ConstBoard::full(2, 2), 1, 4);";
    assert_eq!(compile("missing", [by_reference]), [None]);
}

/// Cases on an n×n board whose only holes are in its first row, with the answers by a formula.
fn cases(n: usize, count: usize) -> (String, Vec<String>) {
    fn full(m: usize, n: usize, k: usize) -> u128 {
        if k == 0 || m == 0 {
            (k == 0).into()
        } else {
            full(m - 1, n - 1, k - 1) * (m * n) as u128 / k as u128
        }
    }
    let case = |index: usize| {
        let k = 1 + index % n;
        let holes = index / n % (n + 1);
        let others = ("#".repeat(n) + "\n").repeat(n - 1);
        let text = format!("{n} {k}\n{}{}\n{others}", ".".repeat(holes), "#".repeat(n - holes));
        let answer = full(n - 1, n, k) + (n - holes) as u128 * full(n - 1, n - 1, k - 1);
        (text, answer.to_string())
    };
    (0..count).map(case).unzip()
}

fn asserting(input: &str, answers: &str) -> String {
    format!("rooks::const_assert_cases!({input:?}, {answers:?});")
}

#[test]
fn a_thousand_cases_need_no_allow() {
    let (small, small_answers) = cases(8, 1000);
    let (large, large_answers) = cases(16, 1);
    let source = asserting(
        &(small + &large + "-1 -1\n"),
        &[small_answers, large_answers].concat().join("\n"),
    );
    assert_eq!(compile("thousand", [&source]), [None]);
}

/// The assertions run in the compiler, so a wrong last answer must fail the build. The main test
/// suite compares this reader with the program's.
#[test]
fn untidy_cases_are_all_checked() {
    let cases = [
        ("\u{feff}2 1\r\n#.\r\n.#\r\n1 1\r\n.\r\n-1 -1\r\n", "\u{feff}2\r\n0\r\n\u{1a}", "2 7"),
        ("+2 01 ＃ ． .# 0 0\n\n1\t99999999999\r#", "2 1\n\n0", "2 1 7"),
        ("1 1\n#\n-1 -1 and more", "1", "7"),
    ];
    let right = cases.map(|(input, answers, _)| asserting(input, answers)).concat();
    let wrong = cases.map(|(input, _, answers)| asserting(input, answers)).concat();
    let [right, wrong] = compile("rules", [&right, &wrong]);
    assert_eq!(right, None);
    assert_eq!(wrong.unwrap().matches("error[").count(), cases.len());
}

#[test]
fn a_failed_case_is_named() {
    let (late, mut answers) = cases(5, 900);
    answers[885] = "7".into();
    let cases = [
        (
            asserting(&late, &answers.join("\n")),
            "case 886, line 5311: expected 7, but the count is 22",
        ),
        (
            asserting("1 1\n#\n1 1\n#", "1"),
            "case 2, line 3: the answer is missing, but the count is 1",
        ),
        (asserting("1 1\n#\n-1 -1", "1\n5"), "case 2: line 2 of the answers has 5, but the input"),
        (asserting("1 1\n#", "01"), "expected 01, but the count is 1"),
        (asserting("1 1\n#\n2 1\n#x\n", "1 1"), "case 2, line 4, column 2: found 'x'"),
        (asserting("1 1\n##\n", "1"), "line 2, column 2: found '#': expected the end of the board"),
        (asserting("-1 1\n", ""), "line 1, column 4: found '1': expected k"),
        (asserting("17 1\n", "0"), "a side is above 16"),
        (asserting(&"1 1\n#\n".repeat(44_000), ""), "past the limit of 256 KiB"),
    ];
    let errors = compile("failed", cases.each_ref().map(|case| case.0.as_str()));
    for (error, (_, message)) in errors.into_iter().zip(cases) {
        let error = error.expect(message);
        assert!(
            error.contains(message) && error.matches("error[").count() == 1,
            "{message}: {error:.400}"
        );
    }
}

#[test]
fn an_input_without_cases_fails_the_build() {
    let sources =
        ["", "-1 -1\n"].map(|input| format!("rooks::const_assert_cases!({input:?}, \"\");"));
    for error in compile("no_cases", sources.each_ref().map(String::as_str)) {
        assert!(
            error.is_some_and(|error| error.contains("expected cases in the input, found none"))
        );
    }
}
