//! Why the program stops, what it then says, and its exit code.

use std::io::{self, ErrorKind, Write};

use chess_count::BoardError;
use chess_count::internal::{Place, ReadError};

pub enum Failure {
    /// Wrong usage, or a request for help or the version.
    Usage(clap::Error),
    /// Bad input, or a failed check.
    Invalid(String),
    Unreadable(String),
    OverLimit(String),
    Unwritable(io::Error),
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn say(message: &str) {
    let _ = io::stderr().write_all(format!("chess-count: {message}\n").as_bytes());
}

pub fn located(name: &str, place: Place) -> String {
    format!("{name}:{}:{}", place.line, place.column)
}

impl Failure {
    pub fn reading(name: &str, error: ReadError) -> Self {
        match error {
            ReadError::Io(error) => Self::Unreadable(format!("{name}: {error}")),
            ReadError::Syntax(place, message) => {
                Self::Invalid(format!("{}: {message}", located(name, place)))
            }
            ReadError::TooLarge(place) => {
                Self::OverLimit(format!("{}: {}", located(name, place), BoardError::TooLarge))
            }
        }
    }

    /// Says what happened, and returns the exit code.
    pub fn report(self) -> u8 {
        let (message, code) = match self {
            Self::Usage(error) => {
                return match error.print().and_then(|()| io::stdout().flush()) {
                    Err(failed) if !error.use_stderr() => Self::Unwritable(failed).report(),
                    _ => error.exit_code() as u8,
                };
            }
            Self::Invalid(message) | Self::Unreadable(message) => (message, 1),
            Self::OverLimit(message) => (message, 3),
            Self::Unwritable(error) if error.kind() == ErrorKind::BrokenPipe => return 1,
            Self::Unwritable(error) => (format!("cannot write the output: {error}"), 1),
        };
        say(&message);
        code
    }
}
