//! Runs a solution once, with no shell, within limits on time, memory and output.
//!
//! On Unix it runs in a process group of its own, which is killed when the run ends or this
//! program is interrupted.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::failure::{Failure, printable};
use crate::input::Input;
use crate::system::{self, Process};
use crate::tools::whitespace;

/// How many bytes of standard error are kept. The output may also exceed twice the input by this
/// much.
const SLACK: usize = 64 * 1024;
/// How long the streams may stay open after the solution has ended.
const GRACE: Duration = Duration::from_secs(1);

/// The most bytes that `Runner::on_text` takes, which is the size of the smallest pipe buffer.
pub const MAX_TEXT: usize = 4096;

#[derive(clap::Args, Clone, Copy)]
pub struct Limits {
    /// Time limit for each run of the solution
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    #[arg(requires = "solution")]
    pub time_limit: Duration,
    /// Fail a solution whose peak resident memory is higher; the problem allows 10000
    #[arg(long, value_name = "KB", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(requires = "solution")]
    pub memory_limit: Option<u64>,
}

pub enum Ending {
    Success,
    Crash(ExitStatus),
    TimeOut,
    /// Its peak resident memory, in KB, was over the limit.
    TooMuchMemory(u64),
    /// It printed far more than any correct output.
    TooMuchOutput,
}

pub struct Outcome {
    pub ending: Ending,
    pub time: Duration,
    /// Its peak resident memory in KB, if there is a limit on that.
    pub peak: Option<u64>,
    pub output: Vec<u8>,
    errors: Vec<u8>,
}

impl Outcome {
    /// Returns the reasons why a real judge would reject this run, although its answers are right.
    pub fn warnings(&self) -> impl Iterator<Item = String> + use<> {
        let about_errors = (!self.errors.is_empty()).then(|| {
            let text = self.error_tail().unwrap_or("only whitespace".into());
            let judges = "QingdaoU and HUSTOJ would reject the solution";
            format!("warning: {judges}, as it wrote to standard error: {text}")
        });
        whitespace::warning(&self.output[..], "the output").into_iter().chain(about_errors)
    }

    /// Wraps the output so that it can be read like an answer file. Invalid UTF-8 becomes a wrong
    /// answer.
    pub fn answers(&self) -> Input {
        let text = String::from_utf8_lossy(&self.output).into_owned();
        Input { name: "the output".into(), reader: Box::new(io::Cursor::new(text)) }
    }

    /// Returns the end of its standard error as one line. That is where a traceback names the
    /// exception.
    pub fn error_tail(&self) -> Option<String> {
        let line: Vec<char> = in_one_line(&self.errors).chars().collect();
        let (cut, end) = line.split_at(line.len().saturating_sub(190));
        let mark = if cut.is_empty() { "" } else { "…" };
        (!end.is_empty()).then(|| format!("{mark}{}", printable(&String::from_iter(end))))
    }
}

pub fn in_one_line(text: &[u8]) -> String {
    String::from_utf8_lossy(text).split_ascii_whitespace().collect::<Vec<&str>>().join(" ")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|seconds| !seconds.is_zero()).ok_or("expected a number of seconds above 0")
}

pub struct Runner<'a> {
    command: &'a [OsString],
    limits: Limits,
}

impl<'a> Runner<'a> {
    pub fn new(command: &'a [OsString], limits: Limits) -> Result<Self, Failure> {
        if limits.memory_limit.is_some() && !system::CAN_MEASURE_MEMORY {
            let problem = "peak memory cannot be measured on this system; leave out --memory-limit";
            return Err(Failure::Unstartable(problem.into()));
        }
        Ok(Self { command, limits })
    }

    /// Runs the solution on at most `MAX_TEXT` bytes of input, which are written to a pipe first.
    pub fn on_text(&self, input: &str) -> Result<Outcome, Failure> {
        self.run_undisturbed(&|| {
            let piped = io::pipe().and_then(|(reader, mut writer)| {
                writer.write_all(input.as_bytes()).map(|()| (reader.into(), input.len()))
            });
            piped.map_err(|error| self.failure(&error))
        })
    }

    pub fn on_file(&self, path: &Path) -> Result<Outcome, Failure> {
        self.run_undisturbed(&|| {
            let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
            let (length, file) = opened.map_err(|error| Failure::unreadable(path, &error))?;
            Ok((file.into(), length as usize))
        })
    }

    /// A run's time means nothing if this program was suspended meanwhile, so such a run is
    /// repeated. `open` returns the input and its length.
    fn run_undisturbed(
        &self,
        open: &dyn Fn() -> Result<(Stdio, usize), Failure>,
    ) -> Result<Outcome, Failure> {
        loop {
            let (input, length) = open()?;
            let outcome = self.run(input, length).map_err(|error| self.failure(&error))?;
            if !system::was_resumed() {
                return Ok(outcome);
            }
        }
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::Unstartable(format!("cannot run {}: {error}", self.command[0].display()))
    }

    fn run(&self, input: Stdio, input_length: usize) -> io::Result<Outcome> {
        // An answer is shorter than its case.
        let room = SLACK + 2 * input_length;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        if self.limits.memory_limit.is_some() {
            system::isolate_peak_memory(&mut command);
        }
        let start = Instant::now();
        let mut process = Process::spawn(&mut command)?;
        let (stdout, stderr) =
            process.child.stdout.take().zip(process.child.stderr.take()).expect("they are piped");
        let keep_end =
            |bytes: &mut Vec<u8>, most| _ = bytes.drain(..bytes.len().saturating_sub(most));
        let output = Collector::start(Box::new(stdout), room, Vec::truncate);
        let errors = Collector::start(Box::new(stderr), SLACK, keep_end);
        let ending = self.wait(&mut process, start, || output.bytes().len() == room);
        let time = start.elapsed();
        let peak = process.finish()?;
        let output = output.finish();
        let ending = match peak.zip(self.limits.memory_limit) {
            Some((peak, limit)) if peak > limit => Ending::TooMuchMemory(peak),
            _ if output.len() == room => Ending::TooMuchOutput,
            _ => ending?,
        };
        let peak = self.limits.memory_limit.and(peak);
        Ok(Outcome { ending, time, peak, output, errors: errors.finish() })
    }

    fn wait(
        &self,
        process: &mut Process,
        start: Instant,
        is_full: impl Fn() -> bool,
    ) -> io::Result<Ending> {
        loop {
            if is_full() {
                return Ok(Ending::TooMuchOutput);
            } else if let Some(status) = process.try_wait()? {
                return Ok(if status.success() { Ending::Success } else { Ending::Crash(status) });
            } else if start.elapsed() > self.limits.time_limit {
                return Ok(Ending::TimeOut);
            }
            pause(start);
        }
    }
}

/// Sleeps for 2% of the time since `start`, and at most 5 ms.
fn pause(start: Instant) {
    thread::sleep((start.elapsed() / 50).min(Duration::from_millis(5)));
}

/// Reads a stream to its end on another thread, and keeps a bounded number of its bytes.
struct Collector {
    bytes: Arc<Mutex<Vec<u8>>>,
    thread: JoinHandle<()>,
}

impl Collector {
    fn start(mut stream: Box<dyn Read + Send>, most: usize, trim: fn(&mut Vec<u8>, usize)) -> Self {
        let bytes: Arc<Mutex<Vec<u8>>> = Arc::default();
        let shared = Arc::clone(&bytes);
        let thread = thread::spawn(move || {
            let mut buffer = [0u8; 8192];
            while let Ok(length @ 1..) = stream.read(&mut buffer) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend_from_slice(&buffer[..length]);
                trim(&mut bytes, most);
            }
        });
        Self { bytes, thread }
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A process that left the group may hold the stream open, so the wait has a limit.
    fn finish(self) -> Vec<u8> {
        let start = Instant::now();
        while !self.thread.is_finished() && start.elapsed() < GRACE {
            pause(start);
        }
        std::mem::take(&mut self.bytes())
    }
}
