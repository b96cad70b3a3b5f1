//! Passes Ctrl-C, Ctrl-Z and similar signals on to the running solution.

use std::ffi::c_int;
use std::io::{self, Read};
use std::os::fd::IntoRawFd;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::thread;

/// The process group of the running solution.
static GROUP: Mutex<Option<i32>> = Mutex::new(None);
/// A signal handler may do very little, so it sends its signal through this pipe to a thread.
static SIGNAL_PIPE: AtomicI32 = AtomicI32::new(-1);
static CLEAN_UP: OnceLock<fn()> = OnceLock::new();
static WAS_RESUMED: AtomicBool = AtomicBool::new(false);

pub fn group() -> MutexGuard<'static, Option<i32>> {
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

pub fn catch_signals() -> io::Result<()> {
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
                let pipe = SIGNAL_PIPE.load(SeqCst);
                let byte = [signal as u8];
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

pub fn kill_group(group: &mut Option<i32>) {
    signal_group(group.take(), libc::SIGKILL);
}

fn signal_group(group: Option<i32>, signal: c_int) {
    if let Some(group) = group {
        // SAFETY: the call touches no memory.
        unsafe { libc::kill(-group, signal) };
    }
}
