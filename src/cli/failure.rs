//! The reasons for which the program stops, with their messages and exit codes.

use std::fmt;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use chess_count::BoardError;
use chess_count::internal::judge::Position;
use chess_count::internal::{limit_advice, reader_advice, shortened};

use crate::streams;

pub enum Failure {
    /// Wrong usage, or a request for help or the version.
    Usage(clap::Error),
    /// Bad input, or a failed check.
    Invalid(String),
    Unreadable(String),
    OverLimit(String),
    Unwritable(io::Error),
    /// The solution cannot be run.
    Unstartable(String),
}

/// Writes a line to standard error. A failure is ignored, because there is nowhere to report it.
pub fn notify(message: &str) {
    let _ = io::stderr().write_all(format!("chess-count: {message}\n").as_bytes());
}

/// Shortens and escapes text from a file or a solution, so that it is safe to show in a message.
pub fn printable(text: &str) -> String {
    shortened(text, 200)
}

/// A position in a named input, displayed as `name:line:column`.
pub struct Located<'a>(pub &'a str, pub Position);

impl fmt::Display for Located<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}:{}", self.0, self.1.line, self.1.column)
    }
}

impl Failure {
    pub fn reading(name: &str, error: BoardError) -> Self {
        match error {
            BoardError::Syntax { line, column, ref message, .. } => {
                let advice = reader_advice(&error, &|option, value| {
                    let flag = format!("--{}", option.replace('_', "-"));
                    value.map_or(flag.clone(), |value| format!("{flag} {value}"))
                });
                Self::Invalid(format!("{name}:{line}:{column}: {message}{advice}"))
            }
            BoardError::TooLarge | BoardError::OutOfMemory => {
                Self::OverLimit(format!("{name}: {error}"))
            }
            _ => Self::Unreadable(format!("{name}: {error}")),
        }
    }

    /// Converts the error of a count, and suggests a flag if one would let the count run.
    pub fn counting(name: &dyn fmt::Display, error: &BoardError) -> Self {
        let advice = limit_advice(error, "--memory ", "--unlimited");
        Self::OverLimit(format!("{name}: {error}{advice}"))
    }

    /// Reports a problem with a file or folder.
    pub fn at(path: &Path, problem: &str) -> Self {
        Self::Invalid(format!("{}: {problem}", path.display()))
    }

    pub fn unreadable(path: &Path, cause: &dyn fmt::Display) -> Self {
        Self::Unreadable(format!("{}: {cause}", path.display()))
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        Self::Invalid(format!("cannot write {}: {error}", path.display()))
    }

    /// Prints the message, and returns the exit code.
    pub fn report(self) -> u8 {
        let (message, code) = match self {
            // Print the help ourselves, because clap would not notice that the output is closed.
            Self::Usage(help) if !help.use_stderr() => {
                let written = streams::write(help.to_string().as_bytes());
                return written.map_or_else(|error| Self::Unwritable(error).report(), |()| 0);
            }
            Self::Usage(error) => {
                let _ = error.print();
                return error.exit_code() as u8;
            }
            Self::Invalid(message) | Self::Unreadable(message) => (message, 1),
            Self::Unstartable(message) => (message, 2),
            Self::OverLimit(message) => (message, 3),
            Self::Unwritable(error) if error.kind() == ErrorKind::BrokenPipe => return 1,
            Self::Unwritable(error) => (format!("cannot write the output: {error}"), 1),
        };
        notify(&message);
        code
    }
}
