//! The program's entry point on Unix. It makes only the system calls that a judge's sandbox allows
//! a C++ solution.
//!
//! Rust's usual start-up code makes others, so this is a C `main`. For the same reason, the solver
//! never queries its files or its terminal.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::{CStr, OsStr, OsString, c_char, c_int};
use std::fs::File;
use std::os::fd::FromRawFd;
use std::os::unix::ffi::OsStrExt;

use crate::streams::{STREAMS, Streams};

// SAFETY: with `no_main`, this is the program's only symbol of that name.
#[unsafe(no_mangle)]
extern "C" fn main(argc: c_int, argv: *const *const c_char) -> c_int {
    // SAFETY: nothing else in the program owns these descriptors, and a static is never dropped.
    // If one is closed, using it returns an error, which is what we want.
    let (input, output) = unsafe { (File::from_raw_fd(0), File::from_raw_fd(1)) };
    STREAMS.get_or_init(|| Streams { input, output });

    // `env::args` is empty under a C `main` with some C libraries.
    // SAFETY: the C runtime passes `argc` strings that last as long as the program.
    let argument = |index: usize| unsafe { CStr::from_ptr(*argv.add(index)) };
    let words = (0..argc as usize).map(|index| OsStr::from_bytes(argument(index).to_bytes()));
    crate::run(words.map(OsString::from).collect()).into()
}

/// The system allocator without its `realloc`, which would grow a large block with the forbidden
/// `mremap` call. The trait's default `realloc` allocates, copies and frees instead.
struct NeverRemaps;

#[global_allocator]
static ALLOCATOR: NeverRemaps = NeverRemaps;

// SAFETY: each call goes to the system's allocator as it is.
unsafe impl GlobalAlloc for NeverRemaps {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the contract is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the contract is the same.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the contract is the same.
        unsafe { System.dealloc(block, layout) }
    }
}
