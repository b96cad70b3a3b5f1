//! The compiler's time for assertions, beside that of other checkouts.
//!
//!     cargo bench --bench compile -- [CHECKOUT]...

mod support;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fs, io};

use chess_count::count;
use support::{arguments, cases, median};

const ROUNDS: usize = 5;

fn main() -> io::Result<()> {
    let dir = tempfile::tempdir()?;
    let checkouts = [vec![env!("CARGO_MANIFEST_DIR").into()], arguments()].concat();
    for (index, checkout) in checkouts.iter().enumerate() {
        let core = fs::canonicalize(Path::new(checkout).join("src/core/lib.rs"))?;
        assert!(rustc(dir.path(), &core, &format!("--crate-name=core{index}"))?.is_some());
    }

    for (name, source) in programs() {
        fs::write(dir.path().join("caller.rs"), source)?;
        let mut times: Vec<Vec<f64>> = vec![Vec::new(); checkouts.len()];
        for _ in 0..ROUNDS {
            for (index, times) in times.iter_mut().enumerate() {
                let library = format!("--extern=rooks=libcore{index}.rlib");
                times.extend(rustc(dir.path(), Path::new("caller.rs"), &library)?);
            }
        }
        for (checkout, times) in checkouts.iter().zip(times) {
            if times.is_empty() {
                println!("{name}, {checkout}: does not compile");
            } else {
                println!("{name}, {checkout}: {:.3} s", median(times));
            }
        }
    }
    Ok(())
}

/// Each program's description and source.
fn programs() -> Vec<(String, String)> {
    let mut assertions = String::new();
    let mut input = String::new();
    let mut answers = String::new();
    for (cells, k) in cases(8..=8, 200) {
        let text = cells.text();
        let answer = count(&text, 8, k);
        assertions += &format!("rooks::const_assert_count!({text:?}, 8, {k}, {answer});\n");
        input += &format!("8 {k}\n{text}");
        answers += &format!("{answer}\n");
    }
    let all_at_once = format!("rooks::const_assert_cases!({input:?}, {answers:?});");
    let mut programs = vec![
        ("no assertion".into(), String::new()),
        ("200 assertions of 8x8".into(), assertions),
        ("const_assert_cases! on the same".into(), all_at_once),
    ];
    for n in [8, 10, 12, 14, 16] {
        let cells = "#".repeat(n * n);
        let source = format!("const _: () = assert!(rooks::count({cells:?}, {n}, {n}) > 0);");
        programs.push((format!("the full {n}x{n} board"), source));
    }
    programs
}

/// The seconds that a successful build takes, with the checks of Cargo's `dev` profile.
fn rustc(dir: &Path, file: &Path, flag: &str) -> io::Result<Option<f64>> {
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=lib", flag]).arg(file).current_dir(dir);
    let start = Instant::now();
    let status = rustc.stderr(Stdio::null()).status()?;
    Ok(status.success().then(|| start.elapsed().as_secs_f64()))
}
