//! Process groups and signals on Unix, through the C library.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::SeqCst;

/// The process group of the running solution, or `NONE`, or `STARTING`.
static GROUP: AtomicI32 = AtomicI32::new(NONE);
const NONE: i32 = 0;
const STARTING: i32 = -1;
/// A signal that came while a solution was starting, or 0.
static DEFERRED: AtomicI32 = AtomicI32::new(0);

/// Makes the signals that end this program kill the solution first. Signals that are ignored, for
/// example under `nohup`, stay ignored. SIGCHLD is the exception, because ignoring it would lose
/// the solution's exit status.
pub fn catch_signals() {
    // SAFETY: `stop` makes only calls that a signal handler may make.
    unsafe {
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM] {
            if libc::signal(signal, libc::SIG_IGN) != libc::SIG_IGN {
                libc::signal(signal, stop as extern "C" fn(c_int) as libc::sighandler_t);
            }
        }
    }
}

/// Makes a write beyond `ulimit -f` return an error, instead of killing this program.
pub fn survive_file_size_limit() {
    // A solution would inherit SIG_IGN, but it does not inherit a handler.
    extern "C" fn nothing(_: c_int) {}
    // SAFETY: the handler does nothing.
    unsafe { libc::signal(libc::SIGXFSZ, nothing as extern "C" fn(c_int) as libc::sighandler_t) };
}

extern "C" fn stop(signal: c_int) {
    DEFERRED.store(signal, SeqCst);
    if GROUP.load(SeqCst) != STARTING {
        kill_group();
        // SAFETY: neither call touches memory.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    GROUP.store(STARTING, SeqCst);
    let child = command.process_group(0).spawn();
    GROUP.store(child.as_ref().map_or(NONE, |child| child.id() as i32), SeqCst);
    if let signal @ 1.. = DEFERRED.load(SeqCst) {
        stop(signal);
    }
    child
}

pub fn kill(child: &mut Child) {
    kill_group();
    GROUP.store(NONE, SeqCst);
    // The child may have left its group, so kill it directly too. This fails if it has already
    // ended.
    let _ = child.kill();
}

fn kill_group() {
    if let group @ 1.. = GROUP.load(SeqCst) {
        // SAFETY: the call touches no memory.
        unsafe { libc::kill(-group, libc::SIGKILL) };
    }
}
