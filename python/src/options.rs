//! The keyword options of a count, and running a count with the GIL released.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use chess_count::BoardError;
use chess_count::internal::advice;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;

/// How often a long count returns to Python, to check for signals and report progress.
pub const REPORT_INTERVAL: Duration = Duration::from_millis(50);

pyo3::create_exception!(
    chess_count,
    TooMuchWork,
    PyRuntimeError,
    "The work was not started, as it would pass the limit on time or on memory."
);

pub fn raise(error: BoardError) -> PyErr {
    match error {
        BoardError::TooMuchWork { table_bytes, times_limit, .. } => {
            let advice = match table_bytes {
                Some(_) => "; the keyword memory raises it",
                // More would take over a week.
                None if times_limit <= 1e3 => "; unlimited=True lifts the limit",
                None => "",
            };
            TooMuchWork::new_err(format!("{error}{advice}"))
        }
        BoardError::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        BoardError::Syntax { line, column, ref message, .. } => {
            let advice = advice(&error, &|option| format!("the keyword {option} of Board.read"));
            PyValueError::new_err(format!("line {line}, character {column}: {message}{advice}"))
        }
        _ => PyValueError::new_err(error.to_string()),
    }
}

#[derive(Clone, Copy, Default)]
pub struct Limits {
    threads: usize,
    unlimited: bool,
    memory: f64,
}

impl Limits {
    pub fn with(self, progress: &dyn Fn(f64) -> ControlFlow<()>) -> chess_count::Options<'_> {
        let options = chess_count::Options::new().threads(self.threads).unlimited(self.unlimited);
        options.memory(self.memory).progress(progress)
    }
}

#[pyclass(frozen, module = "chess_count._native")]
pub struct Options {
    pub limits: Limits,
    progress: Option<Py<PyAny>>,
}

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (*, threads = 1, unlimited = false, memory = 1.0, progress = None))]
    fn new(
        threads: isize,
        unlimited: bool,
        memory: f64,
        progress: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let threads =
            threads.try_into().map_err(|_| PyValueError::new_err("threads must be 0 or more"))?;
        if !(memory > 0.0 && memory.is_finite()) {
            return Err(PyValueError::new_err("memory must be a number of GiB above 0"));
        } else if progress.as_ref().is_some_and(|progress| !progress.is_callable()) {
            return Err(PyTypeError::new_err("progress must be a function of the fraction done"));
        }
        Ok(Self {
            limits: Limits { threads, unlimited, memory },
            progress: progress.map(Bound::unbind),
        })
    }
}

impl Options {
    /// Returns any exception that a signal handler or the progress function raises.
    pub fn report(&self, py: Python<'_>, fraction: f64) -> PyResult<()> {
        py.check_signals()?;
        self.progress.iter().try_for_each(|progress| progress.call1(py, (fraction,)).map(drop))
    }

    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&chess_count::Options<'_>) -> Result<T, BoardError> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            let last_report: Cell<Option<Instant>> = Cell::new(None);
            let raised: Cell<Option<PyErr>> = Cell::new(None);
            let progress = |fraction: f64| {
                // Taking the GIL may have to wait for other threads, so do it rarely.
                if last_report.get().is_some_and(|last| last.elapsed() < REPORT_INTERVAL) {
                    return ControlFlow::Continue(());
                }
                let reported = Python::attach(|py| self.report(py, fraction));
                last_report.set(Some(Instant::now()));
                match reported {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(error) => {
                        raised.set(Some(error));
                        ControlFlow::Break(())
                    }
                }
            };
            let result = work(&self.limits.with(&progress));
            raised.take().map_or_else(|| result.map_err(raise), Err)
        })
    }
}
