//! The core C library, which has only the functions of `count.rs`. It never allocates, starts no
//! threads and makes no system calls.

#![no_std]

#[path = "../codes.rs"]
mod codes;
#[path = "../count.rs"]
mod count;
mod counter;
#[path = "../fast_path.rs"]
mod fast_path;
#[path = "../read.rs"]
mod read;

/// No input can cause a panic. If one happened, there might be no operating system to report it to,
/// so this loops forever.
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
