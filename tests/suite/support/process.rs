//! Runs programs and compilers.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::{env, thread};

#[cfg(feature = "cli")]
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_chess-count");

#[derive(Debug)]
pub struct Outcome {
    pub status: ExitStatus,
    pub out: String,
    pub err: String,
}

impl Outcome {
    /// The output of a run that succeeded and had nothing to say.
    #[track_caller]
    pub fn output(self) -> String {
        assert!(self.status.success() && self.err.is_empty(), "{}: {}", self.status, self.err);
        self.out
    }

    /// The output of a run that ended with `code` and said `message`.
    #[track_caller]
    pub fn ends(self, code: i32, message: &str) -> String {
        assert!(self.status.code() == Some(code) && self.err.contains(message), "{self:?}");
        self.out
    }
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // A program may rightly stop reading early.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Outcome { status: output.status, out, err }
}

#[cfg(feature = "cli")]
pub fn program(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    run(Command::new(PROGRAM).args(arguments), input)
}

/// The tool that an environment variable names, or else `usual`.
pub fn tool(variable: &str, usual: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or(usual.into()))
}

pub const C_WARNINGS: [&str; 4] = ["-Wall", "-Wextra", "-pedantic", "-Werror"];

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Has `compiler` write a program into `dir`, and returns its path.
#[track_caller]
pub fn build(compiler: &mut Command, dir: &Path, name: &str) -> PathBuf {
    let path = dir.join(name);
    run(compiler.arg("-o").arg(&path), "").ends(0, "");
    path
}
