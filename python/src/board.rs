//! The native side of `Board`.

use std::collections::HashMap;

use chess_count::Count;
use chess_count::internal::{OwnedDraws, check_available, owned_placements, why_no_placement};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::raise;
use crate::integers::from_count;
use crate::iterators::Placements;
use crate::options::Options;

/// A list's pointer, and the number that it points to.
const BYTES_PER_LIST_ITEM: usize = 40;

#[pyclass(frozen, eq, hash, module = "chess_count._native")]
#[derive(PartialEq, Hash)]
pub struct Board(pub chess_count::Board);

#[pymethods]
impl Board {
    /// Creates a board from one byte for each cell, in row-major order.
    #[new]
    fn new(rows: usize, columns: usize, cells: &[u8]) -> PyResult<Self> {
        let usable = |row: usize, column: usize| cells[row * columns + column] != 0;
        chess_count::Board::from_fn(rows, columns, usable).map(Self).map_err(raise)
    }

    #[staticmethod]
    fn from_rows(rows: Vec<String>) -> PyResult<Self> {
        chess_count::Board::from_rows(&rows).map(Self).map_err(raise)
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.rows(), self.0.columns())
    }

    fn text(&self) -> PyResult<String> {
        // The string grows by doubling, and is then copied.
        self.check_memory(3)?;
        Ok(self.0.to_string())
    }

    fn complement(&self) -> Self {
        Self(self.0.complement())
    }

    fn most_rooks(&self, py: Python<'_>) -> usize {
        py.detach(|| self.0.most_rooks())
    }

    fn why_no_placement(
        &self,
        k: usize,
        row_labels: Vec<String>,
        column_labels: Vec<String>,
    ) -> String {
        why_no_placement(&self.0, k, &row_labels, &column_labels)
    }

    fn rook_number(&self, py: Python<'_>, k: usize, options: &Options) -> PyResult<Py<PyAny>> {
        from_count(py, &options.run(py, |options| self.0.rook_number_with(k, options))?)
    }

    fn rook_polynomial(&self, py: Python<'_>, options: &Options) -> PyResult<Vec<Py<PyAny>>> {
        let counts = options.run(py, |options| self.0.rook_polynomial_with(options))?;
        counts.iter().map(|count| from_count(py, count)).collect()
    }

    fn hit_numbers(&self, py: Python<'_>, options: &Options) -> PyResult<Vec<Py<PyAny>>> {
        let counts = options.run(py, |options| self.0.hit_numbers_with(options))?;
        counts.iter().map(|count| from_count(py, count)).collect()
    }

    fn cell_counts(
        &self,
        py: Python<'_>,
        k: usize,
        options: &Options,
    ) -> PyResult<Vec<Py<PyList>>> {
        let counts = options.run(py, |options| self.0.cell_counts_with(k, options))?;
        // Cells that share a big count also share one Python integer. Otherwise a large board would
        // take gigabytes.
        let mut made: HashMap<*const Count, Py<PyAny>> = HashMap::new();
        self.by_cell(py, |row, column| {
            let count = counts.get(row, column);
            if let Some(shared) = made.get(&std::ptr::from_ref(count)) {
                return Ok(shared.clone_ref(py));
            }
            let new = from_count(py, count)?;
            if count.to_u64().is_none() && made.try_reserve(1).is_ok() {
                made.insert(count, new.clone_ref(py));
            }
            Ok(new)
        })
    }

    fn probabilities(
        &self,
        py: Python<'_>,
        k: usize,
        options: &Options,
    ) -> PyResult<Vec<Py<PyList>>> {
        let counts = options.run(py, |options| self.0.cell_counts_with(k, options))?;
        self.by_cell(py, |row, column| Ok(counts.probability(row, column)))
    }

    fn placements(&self, py: Python<'_>, k: usize) -> Placements {
        Placements::all(py.detach(|| owned_placements(self.0.placements(k))))
    }

    fn draws(
        &self,
        py: Python<'_>,
        k: usize,
        seed: u64,
        options: Py<Options>,
    ) -> PyResult<Placements> {
        let draws = options
            .get()
            .run(py, |options| self.0.draws_with(k, seed, options).map(OwnedDraws::new))?;
        Ok(Placements::random(draws, options))
    }
}

impl Board {
    /// PyO3 panics if Python cannot allocate an object, so this raises MemoryError in advance.
    fn check_memory(&self, bytes_per_cell: usize) -> PyResult<()> {
        let bytes = bytes_per_cell * self.0.rows() * self.0.columns();
        check_available(bytes as f64).map_err(|stop| raise(stop.into()))
    }

    fn by_cell<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        mut value: impl FnMut(usize, usize) -> PyResult<T>,
    ) -> PyResult<Vec<Py<PyList>>> {
        self.check_memory(BYTES_PER_LIST_ITEM)?;
        let list = |row: usize| {
            // A large board takes seconds, so other threads and signals get a turn.
            py.detach(|| ());
            py.check_signals()?;
            let values = (0..self.0.columns()).map(|column| value(row, column));
            Ok(PyList::new(py, values.collect::<PyResult<Vec<T>>>()?)?.unbind())
        };
        (0..self.0.rows()).map(list).collect()
    }
}
