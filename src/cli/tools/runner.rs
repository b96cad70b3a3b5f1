//! Runs a solution once, with no shell, within limits on time and output.
//!
//! On Unix it runs in a process group of its own, which is killed when the run ends or this
//! program is interrupted.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::system;
use crate::failure::Failure;

/// The bytes kept of each stream.
const MAX_OUTPUT: usize = 64 * 1024;
/// How long the streams may stay open after the solution has ended.
const GRACE: Duration = Duration::from_secs(1);

pub enum Ending {
    Exit(ExitStatus),
    TimeOut,
    /// It filled the room for its output.
    Flood,
}

pub struct Outcome {
    pub ending: Ending,
    pub output: String,
    pub errors: String,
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

    pub fn run(&self, input: &str) -> Result<Outcome, Failure> {
        self.try_run(input).map_err(|error| {
            Failure::Unstartable(format!("cannot run {}: {error}", self.command[0].display()))
        })
    }

    fn try_run(&self, input: &str) -> io::Result<Outcome> {
        // The input waits in the pipe, so a solution that reads nothing cannot stop the write.
        let (reader, mut writer) = io::pipe()?;
        writer.write_all(input.as_bytes())?;
        drop(writer);

        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(reader)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = system::spawn(&mut command)?;
        let output = Collector::start(child.stdout.take().expect("it is piped"));
        let errors = Collector::start(child.stderr.take().expect("it is piped"));
        let ending = self.wait(&mut child, &output);
        system::kill(&mut child);
        child.wait()?;
        Ok(Outcome { ending: ending?, output: output.finish(), errors: errors.finish() })
    }

    fn wait(&self, child: &mut Child, output: &Collector) -> io::Result<Ending> {
        let start = Instant::now();
        loop {
            if output.bytes().len() == MAX_OUTPUT {
                return Ok(Ending::Flood);
            } else if let Some(status) = child.try_wait()? {
                return Ok(Ending::Exit(status));
            } else if start.elapsed() > self.limit {
                return Ok(Ending::TimeOut);
            }
            pause(start);
        }
    }
}

/// Sleeps briefly, but longer as a wait goes on.
fn pause(start: Instant) {
    thread::sleep((start.elapsed() / 8).min(Duration::from_millis(10)));
}

/// Reads a stream to its end, and keeps its start.
struct Collector {
    bytes: Arc<Mutex<Vec<u8>>>,
    thread: JoinHandle<()>,
}

impl Collector {
    fn start(mut stream: impl Read + Send + 'static) -> Self {
        let bytes: Arc<Mutex<Vec<u8>>> = Arc::default();
        let shared = Arc::clone(&bytes);
        let thread = thread::spawn(move || {
            let mut buffer = [0u8; 8192];
            while let Ok(length @ 1..) = stream.read(&mut buffer) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                let room = MAX_OUTPUT - bytes.len();
                bytes.extend_from_slice(&buffer[..length.min(room)]);
            }
        });
        Self { bytes, thread }
    }

    fn bytes(&self) -> impl std::ops::Deref<Target = Vec<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A process that left the group may hold the stream open, so the wait has a limit.
    fn finish(self) -> String {
        let start = Instant::now();
        while !self.thread.is_finished() && start.elapsed() < GRACE {
            pause(start);
        }
        String::from_utf8_lossy(&self.bytes()).into_owned()
    }
}
