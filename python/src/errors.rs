//! Converts the library's errors to exceptions, whose advice names Python's keywords.

use chess_count::BoardError;
use chess_count::internal::{limit_advice, reader_advice};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    chess_count,
    TooMuchWork,
    PyRuntimeError,
    "The work was not started, as it would exceed the limit on time or on memory."
);

pub fn raise(error: BoardError) -> PyErr {
    match error {
        BoardError::TooMuchWork { .. } => {
            let advice = limit_advice(&error, "memory=", "unlimited=True");
            TooMuchWork::new_err(format!("{error}{advice}"))
        }
        BoardError::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        BoardError::Syntax { line, column, ref message, .. } => {
            let advice = reader_advice(&error, &|option, value| match value {
                _ if option == "weights" => "WeightedBoard".into(),
                Some(value) => format!("Board.read({option}={value:?})"),
                None => format!("Board.read({option}=...)"),
            });
            PyValueError::new_err(format!("line {line}, character {column}: {message}{advice}"))
        }
        _ => PyValueError::new_err(error.to_string()),
    }
}
