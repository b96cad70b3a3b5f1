//! Systems other than Unix, where a console passes Ctrl-C to the solution itself.

use std::io;
use std::process::{Child, Command};

pub fn catch_signals() {}

pub fn survive_file_size_limit() {}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

/// Fails if the solution has ended.
pub fn kill(child: &mut Child) {
    let _ = child.kill();
}
