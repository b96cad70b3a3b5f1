//! Runs a solution once, with no shell, within limits on time and output.
//!
//! On Unix it runs in a process group of its own, which is killed when the run ends or this
//! program is interrupted.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::failure::{Failure, printable};
use crate::system;

/// How many bytes of standard error are kept. The output may also exceed twice the input by this
/// much.
const SLACK: usize = 64 * 1024;
/// How long the streams may stay open after the solution has ended.
const GRACE: Duration = Duration::from_secs(1);

pub enum Ending {
    Success,
    Crash(ExitStatus),
    TimeOut,
    /// It printed far more than any correct output.
    TooMuchOutput,
}

pub struct Outcome {
    pub ending: Ending,
    pub time: Duration,
    pub output: Vec<u8>,
    errors: Vec<u8>,
}

impl Outcome {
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

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|seconds| !seconds.is_zero()).ok_or("expected a number of seconds above 0")
}

pub struct Runner<'a> {
    command: &'a [OsString],
    limit: Duration,
}

impl<'a> Runner<'a> {
    pub fn new(command: &'a [OsString], limit: Duration) -> Self {
        system::catch_signals();
        Self { command, limit }
    }

    /// Runs the solution on `input`. The text is written to a pipe first, so it must fit the
    /// smallest pipe buffer, which is 4096 bytes.
    pub fn on_text(&self, input: &str) -> Result<Outcome, Failure> {
        let piped = io::pipe()
            .and_then(|(reader, mut writer)| writer.write_all(input.as_bytes()).map(|()| reader));
        piped
            .and_then(|reader| self.run(reader.into(), input.len()))
            .map_err(|error| self.failure(&error))
    }

    pub fn on_file(&self, path: &Path) -> Result<Outcome, Failure> {
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (length, file) = opened.map_err(|error| Failure::unreadable(path, &error))?;
        self.run(file.into(), length as usize).map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::Unstartable(format!("cannot run {}: {error}", self.command[0].display()))
    }

    fn run(&self, input: Stdio, input_length: usize) -> io::Result<Outcome> {
        // An answer is shorter than its case.
        let room = SLACK + 2 * input_length;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        let start = Instant::now();
        let mut child = system::spawn(&mut command)?;
        let (stdout, stderr) =
            child.stdout.take().zip(child.stderr.take()).expect("they are piped");
        let keep_end =
            |bytes: &mut Vec<u8>, most| _ = bytes.drain(..bytes.len().saturating_sub(most));
        let output = Collector::start(Box::new(stdout), room, Vec::truncate);
        let errors = Collector::start(Box::new(stderr), SLACK, keep_end);
        let ending = self.wait(&mut child, start, || output.bytes().len() == room);
        let time = start.elapsed();
        system::kill(&mut child);
        child.wait()?;
        let output = output.finish();
        let ending = if output.len() == room { Ending::TooMuchOutput } else { ending? };
        Ok(Outcome { ending, time, output, errors: errors.finish() })
    }

    fn wait(
        &self,
        child: &mut Child,
        start: Instant,
        is_full: impl Fn() -> bool,
    ) -> io::Result<Ending> {
        loop {
            if is_full() {
                return Ok(Ending::TooMuchOutput);
            } else if let Some(status) = child.try_wait()? {
                return Ok(if status.success() { Ending::Success } else { Ending::Crash(status) });
            } else if start.elapsed() > self.limit {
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
