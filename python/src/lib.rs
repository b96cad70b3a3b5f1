//! The Rust extension module of the Python package. The documented classes are in
//! `chess_count/__init__.py`.

mod options;
mod stream;

use std::collections::HashMap;

use chess_count::{BoardError, Count, Table};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList};

use options::{Options, TooMuchWork, raise};
use stream::Stream;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Board>()?;
    module.add_class::<Options>()?;
    module.add_class::<Stream>()?;
    module.add("TooMuchWork", module.py().get_type::<TooMuchWork>())
}

#[pyclass(frozen, eq, hash, module = "chess_count._native")]
#[derive(PartialEq, Hash)]
struct Board(chess_count::Board);

#[pymethods]
impl Board {
    /// Creates a board from one byte for each cell, in row-major order.
    #[new]
    fn new(rows: usize, columns: usize, cells: &[u8]) -> PyResult<Self> {
        let usable = |row: usize, column: usize| cells[row * columns + column] != 0;
        chess_count::Board::from_fn(rows, columns, usable).map(Self).map_err(raise)
    }

    /// Creates a board from an array's raw items in row-major order. Returns `None` if an item is
    /// neither `one` nor all zero bytes.
    #[staticmethod]
    fn from_items(rows: usize, columns: usize, items: &[u8], one: &[u8]) -> PyResult<Option<Self>> {
        let (mut is_plain, size) = (true, one.len());
        let usable = |row: usize, column: usize| {
            let item = &items[(row * columns + column) * size..][..size];
            let is_one = item == one;
            is_plain &= is_one || item.iter().all(|&byte| byte == 0);
            is_one
        };
        let board = chess_count::Board::from_fn(rows, columns, usable).map_err(raise)?;
        Ok(is_plain.then_some(Self(board)))
    }

    #[staticmethod]
    fn from_rows(rows: Vec<String>) -> PyResult<Self> {
        chess_count::Board::from_rows(&rows).map(Self).map_err(raise)
    }

    /// Returns the board, and the reader's notices about skipped text.
    #[staticmethod]
    fn from_text(py: Python<'_>, text: &str) -> PyResult<(Self, Vec<String>)> {
        let table = py.detach(|| Table::read(text.as_bytes())).map_err(raise)?;
        let notices = table.notices().map(|(line, notice)| format!("line {line}: {notice}"));
        Ok((Self(table.board().clone()), notices.collect()))
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.rows(), self.0.columns())
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn complement(&self) -> Self {
        Self(self.0.complement())
    }

    fn most_rooks(&self, py: Python<'_>) -> usize {
        py.detach(|| self.0.most_rooks())
    }

    fn rook_number(&self, py: Python<'_>, k: usize, options: &Options) -> PyResult<Py<PyAny>> {
        integer(py, &options.run(py, |options| self.0.rook_number_with(k, options))?)
    }

    fn rook_polynomial(&self, py: Python<'_>, options: &Options) -> PyResult<Vec<Py<PyAny>>> {
        let counts = options.run(py, |options| self.0.rook_polynomial_with(options))?;
        counts.iter().map(|count| integer(py, count)).collect()
    }

    fn hit_numbers(&self, py: Python<'_>, options: &Options) -> PyResult<Vec<Py<PyAny>>> {
        let counts = options.run(py, |options| self.0.hit_numbers_with(options))?;
        counts.iter().map(|count| integer(py, count)).collect()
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
            let new = integer(py, count)?;
            if count.to_u64().is_none() {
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

    fn placements(&self, k: usize) -> PyResult<Stream> {
        let board = self.0.clone();
        Stream::start(Default::default(), move |_, send| {
            send(&mut board.placements(k).map(Ok::<_, BoardError>));
        })
    }

    fn draws(&self, k: usize, seed: u64, options: &Options) -> PyResult<Stream> {
        let board = self.0.clone();
        Stream::start(options.limits, move |options, send| {
            match board.draws_with(k, seed, options) {
                Ok(mut draws) => send(&mut draws),
                Err(error) => send(&mut std::iter::once(Err(error))),
            }
        })
    }
}

impl Board {
    fn by_cell<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        mut value: impl FnMut(usize, usize) -> PyResult<T>,
    ) -> PyResult<Vec<Py<PyList>>> {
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

fn integer(py: Python<'_>, count: &Count) -> PyResult<Py<PyAny>> {
    if let Some(small) = count.to_u64() {
        return Ok(PyInt::new(py, small).into_any().unbind());
    }
    let bytes = PyBytes::new(py, &count.to_le_bytes());
    Ok(py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))?.unbind())
}
