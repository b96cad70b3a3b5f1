//! The same functions as `system.rs`, for other systems. There the console sends Ctrl-C to the
//! solution itself.

use std::io;
use std::process::{Child, Command};

pub fn catch_signals() {}

pub fn survive_file_size_limit() {}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

/// Does nothing if the solution has already ended.
pub fn kill(child: &mut Child) {
    let _ = child.kill();
}
