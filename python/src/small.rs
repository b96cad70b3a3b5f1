//! The fast path of `permanent`, for small NumPy arrays and stacks of them.

use chess_count::internal::{check_available, permanent_of_words};
use chess_count::{BoardError, Integer};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arrays::{Decoder, Items, shape_of};
use crate::errors::raise;
use crate::integers::from_integer;

/// A larger matrix takes long enough that the general path adds little, and it can be interrupted.
const MAX_SIDE: usize = 12;
/// Enough for one result, in Rust and then in Python.
const BYTES_PER_RESULT: f64 = 512.0;

/// Returns the permanent of a matrix, or a list for a stack of them. Returns `None` for anything
/// that needs the general path. A stack cannot be interrupted, so it must be short.
#[pyfunction]
pub fn small_permanents(
    array: &Bound<'_, PyAny>,
    dimensions: usize,
) -> PyResult<Option<Py<PyAny>>> {
    let Some(shape) = shape_of(array)?.filter(|shape| shape.len() == dimensions) else {
        return Ok(None);
    };
    let side = |from_end: usize| shape.get_borrowed_item(dimensions - from_end)?.extract::<usize>();
    let py = array.py();
    let (rows, columns) = (side(2)?, side(1)?);
    if rows.max(columns) > MAX_SIDE {
        return Ok(None);
    }
    let length = if dimensions == 2 { 1 } else { side(3)? };
    // Neither Rust's integers nor PyO3's can report a lack of memory. Checking before the items are
    // copied lets the copy reuse that memory, which saves the system from mapping more.
    let bytes = length as f64 * (BYTES_PER_RESULT + (size_of::<i64>() * rows * columns) as f64);
    check_available(bytes).map_err(|stop| raise(stop.into()))?;

    let Some(items) = Items::of(array)? else { return Ok(None) };
    let mut matrices = Matrices { items: items.decoder(), rows, columns, cells: [0; _] };
    if dimensions == 2 {
        let permanent = matrices.permanent(0).map_err(raise)?;
        return permanent.map(|permanent| from_integer(py, &permanent)).transpose();
    }
    let Some(all) = py.detach(|| matrices.permanents(length)).map_err(raise)? else {
        return Ok(None);
    };
    let list = PyList::empty(py);
    for permanent in &all {
        list.append(from_integer(py, permanent)?)?;
    }
    Ok(Some(list.into_any().unbind()))
}

/// The matrices of an array, and room for the cells of one.
struct Matrices<'a> {
    items: Decoder<'a>,
    rows: usize,
    columns: usize,
    cells: [i64; MAX_SIDE * MAX_SIDE],
}

impl Matrices<'_> {
    /// Returns `None` if a cell is not an integer. The general path then reports it.
    #[inline]
    fn permanent(&mut self, index: usize) -> Result<Option<Integer>, BoardError> {
        let cells = &mut self.cells[..self.rows * self.columns];
        if self.items.decode(index * cells.len(), cells).is_some() {
            return Ok(None);
        }
        permanent_of_words(self.rows, self.columns, cells).map(Some)
    }

    /// The same for each of the first `length` matrices.
    fn permanents(&mut self, length: usize) -> Result<Option<Vec<Integer>>, BoardError> {
        let mut all = Vec::with_capacity(length);
        for index in 0..length {
            let Some(permanent) = self.permanent(index)? else { return Ok(None) };
            all.push(permanent);
        }
        Ok(Some(all))
    }
}
