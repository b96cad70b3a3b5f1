//! Has the compiler count, as a caller's build does.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// Builds each source against this package. Gives the compiler's message, or `None` for success.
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
