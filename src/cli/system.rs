//! Signals, process groups and peak memory on Unix, through the C library.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::io::{self, Read};
use std::os::fd::IntoRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::thread;

pub const CAN_MEASURE_MEMORY: bool = true;

/// The process group of the running solution.
static GROUP: Mutex<Option<i32>> = Mutex::new(None);
/// A signal handler may do very little, so it sends its signal through this pipe to a thread.
static SIGNAL_PIPE: AtomicI32 = AtomicI32::new(-1);
static CLEAN_UP: OnceLock<fn()> = OnceLock::new();
static WAS_RESUMED: AtomicBool = AtomicBool::new(false);

fn group() -> MutexGuard<'static, Option<i32>> {
    GROUP.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes the signals that end this program call `clean_up` first.
pub fn on_interrupt(clean_up: fn()) -> io::Result<()> {
    CLEAN_UP.get_or_init(|| clean_up);
    catch_signals()
}

/// Returns whether this program was suspended and resumed since the last call.
pub fn was_resumed() -> bool {
    WAS_RESUMED.swap(false, SeqCst)
}

fn catch_signals() -> io::Result<()> {
    static ONCE: Once = Once::new();
    let mut result = Ok(());
    ONCE.call_once(|| result = start_signal_thread().map(|()| install_handlers()));
    result
}

fn start_signal_thread() -> io::Result<()> {
    let (mut reader, writer) = io::pipe()?;
    SIGNAL_PIPE.store(writer.into_raw_fd(), SeqCst);
    let wait_for_signal = move || {
        let mut signal = [0];
        while reader.read_exact(&mut signal).is_ok() {
            match signal[0].into() {
                libc::SIGTSTP => suspend_program(),
                signal => end_program(signal),
            }
        }
    };
    thread::Builder::new().spawn(wait_for_signal).map(drop)
}

/// The solution is in another process group, so the terminal's Ctrl-Z does not reach it.
fn suspend_program() {
    // Holding the lock keeps the main thread from starting another solution.
    let group = group();
    WAS_RESUMED.store(true, SeqCst);
    signal_group(*group, libc::SIGSTOP);
    // SAFETY: the calls touch no memory, and they put back the handler that was there.
    unsafe {
        let handler = libc::signal(libc::SIGTSTP, libc::SIG_DFL);
        libc::raise(libc::SIGTSTP);
        libc::signal(libc::SIGTSTP, handler);
    }
    signal_group(*group, libc::SIGCONT);
}

fn end_program(signal: c_int) {
    // Holding the lock keeps the main thread from starting or judging another solution.
    let mut group = group();
    kill_group(&mut group);
    CLEAN_UP.get().inspect(|clean_up| clean_up());
    // SAFETY: neither call touches memory.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

/// Signals that are ignored, for example under `nohup`, stay ignored. SIGCHLD is the exception,
/// because ignoring it would lose the solution's exit status.
fn install_handlers() {
    extern "C" fn handle(signal: c_int) {
        match signal {
            libc::SIGCONT => WAS_RESUMED.store(true, SeqCst),
            // A write beyond `ulimit -f` now returns an error, instead of killing this program.
            libc::SIGXFSZ => {}
            _ => {
                let (pipe, byte) = (SIGNAL_PIPE.load(SeqCst), [signal as u8]);
                // SAFETY: a signal handler may call `write`, which reads this one byte.
                unsafe { libc::write(pipe, byte.as_ptr().cast(), 1) };
            }
        }
    }
    let handler = handle as extern "C" fn(c_int) as libc::sighandler_t;
    // SAFETY: `handle` does only what a signal handler may do.
    unsafe {
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        libc::signal(libc::SIGCONT, handler);
        for signal in
            [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGTSTP, libc::SIGXFSZ]
        {
            if libc::signal(signal, libc::SIG_IGN) != libc::SIG_IGN {
                libc::signal(signal, handler);
            }
        }
    }
}

fn kill_group(group: &mut Option<i32>) {
    signal_group(group.take(), libc::SIGKILL);
}

fn signal_group(group: Option<i32>, signal: c_int) {
    if let Some(group) = group {
        // SAFETY: the call touches no memory.
        unsafe { libc::kill(-group, signal) };
    }
}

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
        // SAFETY: `rusage` consists of integers, for which zero is valid.
        let (mut status, mut usage): (c_int, libc::rusage) = (0, unsafe { std::mem::zeroed() });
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
