//! The keyword options of a count, and running a count with the GIL released.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use chess_count::BoardError;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit};

use crate::errors::raise;
use crate::shutdown;

/// How often a long count returns to Python, to check for signals and report progress.
const REPORT_INTERVAL: Duration = Duration::from_millis(50);

#[pyclass(frozen, module = "chess_count._native")]
pub struct Options {
    threads: usize,
    unlimited: bool,
    memory: f64,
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
        Ok(Self { threads, unlimited, memory, progress: progress.map(Bound::unbind) })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.progress)
    }
}

impl Options {
    /// Runs some work with the GIL released.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&chess_count::Options<'_>) -> Result<T, BoardError> + Send,
    ) -> PyResult<T> {
        py.detach(|| self.run_here(work))
    }

    /// Runs some work, whether or not the thread holds the GIL.
    pub fn run_here<T>(
        &self,
        work: impl FnOnce(&chess_count::Options<'_>) -> Result<T, BoardError>,
    ) -> PyResult<T> {
        let last_report: Cell<Option<Instant>> = Cell::new(None);
        let raised: Cell<Option<PyErr>> = Cell::new(None);
        let progress = |fraction: f64| {
            // Taking the GIL may have to wait for other threads, so do it rarely.
            if last_report.get().is_some_and(|last| last.elapsed() < REPORT_INTERVAL) {
                return ControlFlow::Continue(());
            }
            // There are no reports once the interpreter is shutting down.
            let error = Python::try_attach(|py| self.report(py, fraction)).and_then(Result::err);
            last_report.set(Some(Instant::now()));
            let flow =
                if error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
            raised.set(error);
            flow
        };
        let options = chess_count::Options::new().threads(self.threads).unlimited(self.unlimited);
        let result = work(&options.memory(self.memory).progress(&progress));
        raised.take().map_or_else(|| result.map_err(raise), Err)
    }

    /// Returns any exception that a signal handler or the progress function raises.
    fn report(&self, py: Python<'_>, fraction: f64) -> PyResult<()> {
        py.check_signals()?;
        let Some(progress) = &self.progress else { return Ok(()) };
        shutdown::call(progress.bind(py), &PyTuple::new(py, [fraction])?).map(drop)
    }
}
