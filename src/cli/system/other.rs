//! The same items for systems other than Unix. There the console sends Ctrl-C to the solution
//! itself.

use std::io;
use std::process::{Child, Command, ExitStatus};

pub const CAN_MEASURE_MEMORY: bool = false;

pub fn on_interrupt(_: fn()) -> io::Result<()> {
    Ok(())
}

pub fn was_resumed() -> bool {
    false
}

pub fn isolate_peak_memory(_: &mut Command) {}

pub struct Process {
    pub child: Child,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.spawn().map(|child| Self { child })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    pub fn finish(mut self) -> io::Result<Option<u64>> {
        // This fails if the solution has already ended.
        let _ = self.child.kill();
        self.child.wait().map(|_| None)
    }
}
