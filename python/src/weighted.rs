//! The native side of `WeightedBoard`.

use chess_count::Integer;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::raise;
use crate::integers::{from_integer, to_integer};
use crate::options::Options;

#[pyclass(frozen, module = "chess_count._native")]
pub struct WeightedBoard(pub chess_count::WeightedBoard);

#[pymethods]
impl WeightedBoard {
    /// Creates a board from a list of integers in row-major order.
    #[new]
    fn new(rows: usize, columns: usize, weights: &Bound<'_, PyList>) -> PyResult<Self> {
        let mut failure: Option<PyErr> = None;
        let weight = |row: usize, column: usize| {
            let item = weights.get_item(row * columns + column);
            item.and_then(|item| to_integer(item.cast()?)).unwrap_or_else(|error| {
                failure = Some(error);
                Integer::from(0)
            })
        };
        let board = chess_count::WeightedBoard::from_fn(rows, columns, weight).map_err(raise)?;
        failure.map_or(Ok(Self(board)), Err)
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.rows(), self.0.columns())
    }

    /// Returns the weights in row-major order.
    fn weights<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        let columns = self.0.columns();
        for cell in 0..self.0.rows() * columns {
            list.append(from_integer(py, &self.0.get(cell / columns, cell % columns))?)?;
        }
        Ok(list)
    }

    fn rook_number(&self, py: Python<'_>, k: usize, options: &Options) -> PyResult<Py<PyAny>> {
        from_integer(py, &options.run(py, |options| self.0.rook_number_with(k, options))?)
    }

    fn rook_polynomial(&self, py: Python<'_>, options: &Options) -> PyResult<Vec<Py<PyAny>>> {
        let counts = options.run(py, |options| self.0.rook_polynomial_with(options))?;
        counts.iter().map(|count| from_integer(py, count)).collect()
    }
}
