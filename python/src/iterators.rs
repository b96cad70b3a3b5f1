//! The iterator over placements or draws. It works only while it is asked for an item, so it
//! survives a fork, and it can go on after an exception.

use chess_count::internal::OwnedDraws;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit};

use crate::options::Options;

/// Getting the GIL back can take milliseconds, so a draw of fewer steps than this keeps it.
const MIN_STEPS_TO_RELEASE_GIL: f64 = 1e6;

#[pyclass(module = "chess_count._native")]
pub struct Placements(Source);

enum Source {
    All(Box<chess_count::Placements<'static>>),
    Random(Box<OwnedDraws>, Py<Options>),
    Closed,
}

impl Placements {
    pub fn all(placements: chess_count::Placements<'static>) -> Self {
        Self(Source::All(placements.into()))
    }

    pub fn random(draws: OwnedDraws, options: Py<Options>) -> Self {
        Self(Source::Random(draws.into(), options))
    }
}

#[pymethods]
impl Placements {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        // `list` and other consumers that are written in C never check for signals themselves.
        py.check_signals()?;
        let placement = match &mut self.0 {
            Source::All(placements) => placements.next(),
            Source::Random(draws, options) if draws.steps_per_draw() < MIN_STEPS_TO_RELEASE_GIL => {
                options.get().run_here(|options| draws.draw(options))?
            }
            Source::Random(draws, options) => {
                options.get().run(py, |options| draws.draw(options))?
            }
            Source::Closed => None,
        };
        placement.map(|columns| PyTuple::new(py, columns)).transpose()
    }

    /// Ends the iteration and frees its memory, as for a generator.
    fn close(&mut self) {
        self.0 = Source::Closed;
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        if let Source::Random(_, options) = &self.0 { visit.call(options) } else { Ok(()) }
    }

    fn __clear__(&mut self) {
        self.close();
    }
}
