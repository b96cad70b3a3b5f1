//! Times the whole process on the judge format, beside `cat`, a memoised C++ search and any
//! other programs that solve it.
//!
//!     cargo bench --bench judge -- [--program OURS] [--baseline OLDER_BUILD] [REFERENCE]...
//!
//! A reference gets only boards within the statement, and a baseline gets all.

mod support;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use support::{Cells, arguments, cases, median};

const CASES: usize = 1_000_000;

struct Workload {
    name: &'static str,
    sides: RangeInclusive<usize>,
    cases: usize,
    /// What follows `n k`, each row, and each case.
    line_ends: [&'static str; 3],
}

const EIGHT: Workload =
    Workload { name: "8x8", sides: 8..=8, cases: CASES, line_ends: ["\n", "\n", ""] };
const WORKLOADS: [Workload; 4] = [
    EIGHT,
    Workload { name: "sides 1 to 8", sides: 1..=8, ..EIGHT },
    Workload { name: "sides 9 to 12", sides: 9..=12, cases: CASES / 100, ..EIGHT },
    // This times starting the process.
    Workload { cases: 1, ..EIGHT },
];

/// A program with its input and its output.
struct Run {
    program: PathBuf,
    input: PathBuf,
    output: PathBuf,
}

fn main() -> io::Result<()> {
    let mut references = arguments();
    let mut flag = |name: &str| {
        let place = references.iter().position(|argument| argument == name)?;
        references.drain(place..place + 2).nth(1)
    };
    let program = flag("--program").unwrap_or(env!("CARGO_BIN_EXE_chess-count").into());
    let baseline = flag("--baseline");
    let dir = tempfile::tempdir()?;
    let run = |program: &str, input: &str, output: &str| Run {
        program: program.into(),
        input: dir.path().join(input),
        output: dir.path().join(output),
    };
    let memoised = build_memoised(&dir.path().join("memoised"))?;

    let ours = run(&program, "input", "ours");
    for workload in WORKLOADS {
        workload.write(&ours.input)?;
        println!("{} of {}", workload.cases, workload.name);
        let discarded =
            |program: &str| run(program, "input", if cfg!(windows) { "NUL" } else { "/dev/null" });
        compare(
            "cat, with both outputs discarded",
            &discarded(&program),
            &discarded("cat"),
            false,
        )?;
        let within_statement = references.iter().filter(|_| *workload.sides.end() <= 8);
        for other in [&memoised].into_iter().chain(&baseline).chain(within_statement) {
            compare(other, &ours, &run(other, "input", "theirs"), true)?;
        }
    }

    EIGHT.write(&ours.input)?;
    let changed = run(&program, "changed", "theirs");
    println!("{CASES} of 8x8");
    for (name, line_ends) in [
        ("with an empty line after each", ["\n", "\n", "\n"]),
        ("with a space after n k", [" \n", "\n", ""]),
        ("with a space after every line", [" \n", " \n", ""]),
        ("with a space, a tab and CRLF after every line", [" \t\r\n", " \t\r\n", ""]),
    ] {
        Workload { line_ends, ..EIGHT }.write(&changed.input)?;
        compare(name, &ours, &changed, true)?;
    }
    Workload { cases: CASES / 10, ..EIGHT }.write(&changed.input)?;
    compare("a tenth as many", &ours, &changed, false)?;
    if cfg!(target_os = "linux") {
        let (small, large) = (changed.peak_memory(CASES / 10)?, ours.peak_memory(CASES)?);
        println!("  peak resident memory: {small} for the tenth, {large} for all");
    }
    Ok(())
}

fn build_memoised(path: &Path) -> io::Result<String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/memoised.cpp");
    let status = Command::new("c++").arg("-O2").arg(source).arg("-o").arg(path).status()?;
    assert!(status.success(), "the reference did not compile");
    Ok(path.display().to_string())
}

impl Workload {
    fn write(&self, path: &Path) -> io::Result<()> {
        let all = cases(self.sides.clone(), self.cases);
        let [after_size, after_row, after_case] = self.line_ends;
        let case = |(cells, k): (Cells, usize)| {
            let rows = cells.text().replace('\n', after_row);
            format!("{} {k}{after_size}{rows}{after_case}", cells.columns)
        };
        let text: String = all.map(case).collect();
        fs::write(path, text + "-1 -1\n")?;
        File::open(path)?.sync_all()
    }
}

/// Runs the two in turns, for two seconds and at least five rounds, and prints the median ratio.
fn compare(name: &str, ours: &Run, other: &Run, must_agree: bool) -> io::Result<()> {
    let (start, mut pairs) = (Instant::now(), Vec::<[f64; 2]>::new());
    while pairs.len() < 5 || start.elapsed().as_secs() < 2 {
        pairs.push([other.time()?, ours.time()?]);
    }
    assert!(!must_agree || fs::read(&ours.output)? == fs::read(&other.output)?, "{name} differs");
    let [theirs, ours] =
        [0, 1].map(|side| 1e3 * median(pairs.iter().map(|pair| pair[side]).collect()));
    let ratio = median(pairs.iter().map(|[theirs, ours]| theirs / ours).collect());
    println!("  {name}: {theirs:.2} ms against {ours:.2} ms, {ratio:.2} times as long");
    Ok(())
}

impl Run {
    /// Seconds from start to exit, reading one file and writing another.
    fn time(&self) -> io::Result<f64> {
        let mut command = Command::new(&self.program);
        // Cargo's library path would slow the start of a dynamically linked program.
        command.env_remove("LD_LIBRARY_PATH");
        command.stdin(File::open(&self.input)?).stdout(File::create(&self.output)?);
        let start = Instant::now();
        assert!(command.status()?.success(), "{} failed", self.program.display());
        Ok(start.elapsed().as_secs_f64())
    }

    /// Asks the kernel once the file is solved, while the program waits on standard input.
    fn peak_memory(&self, answers: usize) -> io::Result<String> {
        let mut command = Command::new(&self.program);
        command.arg(&self.input).arg("-").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn()?;
        let lines = BufReader::new(child.stdout.as_mut().expect("it is piped")).lines();
        assert_eq!(lines.take(answers).count(), answers);
        let status = fs::read_to_string(format!("/proc/{}/status", child.id()));
        child.kill().and_then(|()| child.wait())?;
        let peak =
            status?.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().into()));
        peak.ok_or_else(|| io::Error::other("the kernel reports no peak"))
    }
}
