//! Links C and C++ programs with the libraries that Cargo builds, and runs them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::support::SAMPLE;
use crate::support::process::{C_WARNINGS, build, in_project, run, tool};

const SHARED: &str = "libchess_count.so";
const STATIC: &str = "libchess_count.a";

/// Cargo tells a test where programs are, but not where libraries are. So this builds the libraries
/// and reads their paths from Cargo's messages. It has its own folder, to leave the running build
/// alone.
fn library(name: &str) -> PathBuf {
    static MESSAGES: LazyLock<String> = LazyLock::new(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--offline", "--lib", "--no-default-features", "--features=capi"]);
        cargo.arg("--manifest-path").arg(in_project("Cargo.toml"));
        cargo.arg("--target-dir").arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("c-library"));
        run(cargo.arg("--message-format=json-render-diagnostics"), "").ends(0, "")
    });
    let mut strings = MESSAGES.split('"').map(Path::new);
    strings.find(|path| path.ends_with(name)).expect("Cargo built the library").into()
}

/// Builds `source` with each library in turn, and passes the program to `test`.
fn with_each_library(language: &str, source: &Path, test: impl Fn(&mut Command)) {
    let dir = tempfile::tempdir().unwrap();
    for name in [SHARED, STATIC] {
        let mut compiler = if language == "c++" { tool("CXX", "c++") } else { tool("CC", "cc") };
        if language != "none" {
            compiler.arg(format!("-std={language}11"));
        }
        compiler.args(C_WARNINGS).arg("-I").arg(in_project("include"));
        compiler.args(["-x", language]).arg(source).args(["-x", "none"]).arg(library(name));
        let program = build(compiler.args(["-pthread", "-ldl", "-lm"]), dir.path(), "program");
        test(&mut Command::new(program));
    }
}

fn passes_the_c_tests(program: &mut Command) {
    assert_eq!(run(program, "").output(), "ok\n");
    assert_eq!(run(program.arg("out-of-memory"), "").output(), "ok\n");
}

fn defined_symbols(name: &str, flags: &[&str]) -> BTreeSet<String> {
    let mut nm = tool("NM", "nm");
    let listing = run(nm.arg("--defined-only").args(flags).arg(library(name)), "").ends(0, "");
    listing.lines().filter_map(|line| line.split(' ').nth(2)).map(String::from).collect()
}

#[test]
fn the_object_from_the_build_script_passes() {
    let Some(object) = option_env!("CHESS_C_TEST") else { panic!("build.rs compiled no object") };
    with_each_library("none", Path::new(object), passes_the_c_tests);
}

#[test]
fn the_same_program_passes_as_cpp() {
    with_each_library("c++", &in_project("c_tests/test_chess_count.c"), passes_the_c_tests);
}

#[test]
fn the_cpp_header_passes() {
    let source = in_project("c_tests/test_header.cpp");
    with_each_library("c++", &source, |program| assert_eq!(run(program, "").output(), "ok\n"));
}

#[test]
fn a_type_that_is_no_board_gets_one_error() {
    for cells in ["7", "std::vector<int>{1}", "std::vector<std::vector<double>>{}"] {
        let source =
            format!("#include <chess_count.hpp>\nint main() {{ chess::count({cells}, 1); }}");
        let mut compiler = tool("CXX", "c++");
        compiler
            .args(["-std=c++11", "-fsyntax-only", "-xc++", "-", "-I"])
            .arg(in_project("include"));
        let errors = run(&mut compiler, source).err;
        assert!(errors.matches("error: ").count() == 1 && errors.lines().count() < 16, "{errors}");
        assert!(errors.contains("a chess::board is made from"), "{errors}");
    }
}

#[test]
fn list_takes_a_generic_lambda() {
    let source = "#include <chess_count.hpp>
        int main() {
            chess::list({\"##\"}, 1, [](auto &rooks) { (void)rooks[0]; });
            chess::list({\"##\"}, 1, [](auto &rooks) { return rooks[0] == 0; });
        }";
    let mut compiler = tool("CXX", "c++");
    compiler.args(["-std=c++14", "-fsyntax-only", "-xc++", "-", "-I"]).arg(in_project("include"));
    assert_eq!(run(compiler.args(C_WARNINGS), source).output(), "");
}

#[test]
fn the_header_is_current() {
    let generated = Path::new(env!("OUT_DIR")).join("chess_count.h");
    let is_current =
        fs::read(&generated).unwrap() == fs::read(in_project("include/chess_count.h")).unwrap();
    assert!(is_current, "the header is stale: cp {} include/", generated.display());
}

#[test]
fn the_interface_is_the_pinned_one() {
    let source = in_project("c_tests/pinned_abi.c");
    with_each_library("c", &source, |program| assert_eq!(run(program, "").output(), ""));

    let pins = fs::read_to_string(source).unwrap();
    let functions = pins.lines().filter(|line| line.starts_with("FUNCTION("));
    let names = functions.filter_map(|line| line.split(", ").nth(1)).map(String::from);
    assert_eq!(defined_symbols(SHARED, &["--dynamic"]), names.collect());
    let header = fs::read_to_string(in_project("include/chess_count.h")).unwrap();
    assert_eq!(header.matches("\n#define CHESS_ERR").count(), pins.matches("\nNUMBER(").count());
}

#[test]
fn no_test_code_is_in_the_libraries() {
    for name in [SHARED, STATIC] {
        let symbols = defined_symbols(name, &[]);
        assert!(symbols.contains("chess_count"));
        assert!(!symbols.contains("main") && !symbols.contains("test_large_boards"));
    }
}

#[test]
fn the_c_in_the_manual_runs() {
    let dir = tempfile::tempdir().unwrap();
    for (page, expected) in [("README.md", "4\n"), ("docs/quick-start.zh.md", "4\n")] {
        let text = fs::read_to_string(in_project(page)).unwrap();
        let code = text.split("```c\n").nth(1).unwrap().split("```").next().unwrap();
        let source = dir.path().join("example.c");
        fs::write(&source, code).unwrap();
        with_each_library("c", &source, |program| assert_eq!(run(program, "").output(), expected));
    }
}

#[test]
fn the_examples_run() {
    with_each_library("c", &in_project("examples/count.c"), |program| {
        assert_eq!(run(program, "").output(), "2\n3\n1 4 3\n15511210043330985984000000\n");
    });
    with_each_library("c++", &in_project("examples/judge/judge.cpp"), |program| {
        assert_eq!(run(program, SAMPLE).output(), "2\n1\n");
        assert_eq!(run(program, "1 1\n#\n2 1\n#\n.##\n").ends(1, "length is not n"), "1\n");
    });
}
