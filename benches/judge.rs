//! Times the whole process on the judge format, beside any other programs that solve it, and on
//! ten times the input.
//!
//!     cargo bench --bench judge -- [REFERENCE]...

mod support;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use support::{WORKLOADS, cases, median};

const PROGRAM: &str = env!("CARGO_BIN_EXE_chess-count");
const CASES: usize = 200_000;
const ROUNDS: usize = 7;

fn main() -> io::Result<()> {
    // Cargo adds `--bench`.
    let references: Vec<String> = std::env::args().skip(1).filter(|a| a != "--bench").collect();
    let dir = tempfile::tempdir()?;
    let [input, tenfold, ours, theirs] =
        ["input", "tenfold", "ours", "theirs"].map(|name| dir.path().join(name));

    // With one case, this times starting the process.
    let sizes = [CASES, CASES, 1];
    for ((name, sides), count) in WORKLOADS.into_iter().cycle().zip(sizes) {
        write_input(&input, sides, count)?;
        let alone = (0..ROUNDS).map(|_| time(PROGRAM, &input, &ours)).collect::<Result<_, _>>()?;
        println!("{count} of {name}: {:.1} ms", median(alone) * 1e3);
        for reference in &references {
            let (seconds, ratio) = compare((&input, &ours), (reference, &input, &theirs))?;
            assert!(fs::read(&ours)? == fs::read(&theirs)?, "{reference} gives other answers");
            println!("  {reference}: {:.1} ms, {ratio:.1} times as long", seconds * 1e3);
        }
    }

    write_input(&input, 8..=8, CASES)?;
    write_input(&tenfold, 8..=8, 10 * CASES)?;
    let (_, ratio) = compare((&input, &ours), (PROGRAM, &tenfold, &theirs))?;
    println!("ten times the 8x8 input: {ratio:.1} times as long");
    if cfg!(target_os = "linux") {
        let (small, large) = (peak_memory(&input, CASES)?, peak_memory(&tenfold, 10 * CASES)?);
        println!("  peak resident memory: {small}, then {large}");
    }
    Ok(())
}

fn write_input(path: &Path, sides: RangeInclusive<usize>, count: usize) -> io::Result<()> {
    let text: String = cases(sides, count).map(|(cells, k)| cells.case(k)).collect();
    fs::write(path, text + "-1 -1\n")?;
    File::open(path)?.sync_all()
}

/// Seconds from start to exit, reading one file and writing another.
fn time(program: &str, input: &Path, output: &Path) -> io::Result<f64> {
    let mut command = Command::new(program);
    command.stdin(File::open(input)?).stdout(File::create(output)?);
    let start = Instant::now();
    assert!(command.status()?.success(), "{program} failed");
    Ok(start.elapsed().as_secs_f64())
}

/// Runs this program and another in turns. Gives the other's median time, and the median ratio.
fn compare(ours: (&Path, &Path), other: (&str, &Path, &Path)) -> io::Result<(f64, f64)> {
    let (mut times, mut ratios) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let seconds = time(other.0, other.1, other.2)?;
        times.push(seconds);
        ratios.push(seconds / time(PROGRAM, ours.0, ours.1)?);
    }
    Ok((median(times), median(ratios)))
}

/// Asks the kernel once the file is solved, while the program waits on standard input.
fn peak_memory(input: &Path, answers: usize) -> io::Result<String> {
    let mut command = Command::new(PROGRAM);
    command.arg(input).arg("-").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn()?;
    let lines = BufReader::new(child.stdout.as_mut().expect("it is piped")).lines();
    assert_eq!(lines.take(answers).count(), answers);
    let status = fs::read_to_string(format!("/proc/{}/status", child.id()));
    child.kill().and_then(|()| child.wait())?;
    let peak = status?.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().into()));
    peak.ok_or_else(|| io::Error::other("the kernel reports no peak"))
}
