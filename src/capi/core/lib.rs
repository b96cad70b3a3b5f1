//! The small C library: the functions of `count.rs` over the `const fn`, and nothing else. It needs
//! no operating system, heap or thread.

#![no_std]

#[path = "../count.rs"]
mod count;
#[path = "../codes.rs"]
mod codes;
mod counter;
// Only the full library's shortcut takes whole rows.
#[allow(dead_code)]
#[path = "../read.rs"]
mod read;

/// No input leads here. Without a system, there is nobody to tell and nowhere to exit to.
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
