//! Converts the library's errors to exceptions, whose advice names Python's keywords.

use chess_count::BoardError;
use chess_count::internal::{DAYS_OF_STEPS, WORK_LIMIT, advice};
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
        BoardError::TooMuchWork { table_bytes, times_limit, exceeds_both_limits, .. } => {
            let advice = match table_bytes {
                Some(_) if exceeds_both_limits => "; the keywords memory and unlimited lift both",
                Some(_) => "; the keyword memory raises it",
                None if times_limit * WORK_LIMIT <= DAYS_OF_STEPS => {
                    "; unlimited=True lifts the limit"
                }
                None => "",
            };
            TooMuchWork::new_err(format!("{error}{advice}"))
        }
        BoardError::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        BoardError::Syntax { line, column, ref message, .. } => {
            let advice = advice(&error, &|option| match option {
                "weights" => "WeightedBoard".into(),
                _ => format!("Board.read({option}=...)"),
            });
            PyValueError::new_err(format!("line {line}, character {column}: {message}{advice}"))
        }
        _ => PyValueError::new_err(error.to_string()),
    }
}
