//! Runs a solution in its own process group, and measures its peak memory.

use std::ffi::c_int;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use super::signals::{catch_signals, group, kill_group};

pub const CAN_MEASURE_MEMORY: bool = true;

/// Keeps this program's memory out of a solution's peak. Linux starts a child's peak at the
/// parent's own peak, unless the child is forked. A forked child starts at the parent's current
/// heap.
pub fn isolate_peak_memory(command: &mut Command) {
    // SAFETY: the hook does nothing, but having one makes `spawn` fork.
    unsafe { command.pre_exec(|| Ok(())) };
    // With a fixed threshold, freeing a large output returns its memory to the system.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call only sets an option of the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10)
    };
}

/// A running solution, in a process group of its own.
pub struct Process {
    pub child: Child,
    /// Its exit status and its peak resident memory in KB, once it has ended.
    ending: Option<(ExitStatus, u64)>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        catch_signals()?;
        let mut group = group();
        let child = command.process_group(0).spawn()?;
        *group = Some(child.id() as i32);
        Ok(Self { child, ending: None })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.wait(libc::WNOHANG)?;
        Ok(self.ending.map(|(status, _)| status))
    }

    /// Kills the whole group. Returns the solution's peak resident memory in KB.
    pub fn finish(mut self) -> io::Result<Option<u64>> {
        kill_group(&mut group());
        if self.ending.is_none() {
            // It may have left its group.
            self.child.kill()?;
            self.wait(0)?;
        }
        Ok(self.ending.map(|(_, peak)| peak))
    }

    fn wait(&mut self, flags: c_int) -> io::Result<()> {
        let mut status: c_int = 0;
        // SAFETY: `rusage` consists of integers, for which zero is valid.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: the call writes only to these two variables.
        match unsafe { libc::wait4(self.child.id() as i32, &mut status, flags, &mut usage) } {
            -1 => return Err(io::Error::last_os_error()),
            0 => {}
            _ => {
                let units_per_kb = if cfg!(target_vendor = "apple") { 1024 } else { 1 };
                self.ending =
                    Some((ExitStatus::from_raw(status), usage.ru_maxrss as u64 / units_per_kb));
            }
        }
        Ok(())
    }
}
