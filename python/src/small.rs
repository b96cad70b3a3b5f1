//! The fast path of `permanent`, for small NumPy arrays and stacks of them.

use chess_count::internal::small_permanent;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList};

use crate::arrays::{Items, shape_of};

/// A larger matrix takes long enough that the general path adds little, and it can be interrupted.
const MAX_SIDE: usize = 12;

/// Returns the permanent of a matrix, or a list for a stack of them. Returns `None` for anything
/// that needs the general path.
#[pyfunction]
pub fn small_permanents<'py>(array: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let Some(shape) = shape_of(array)?.filter(|shape| matches!(shape.len(), 2 | 3)) else {
        return Ok(None);
    };
    let side =
        |from_end: usize| shape.get_borrowed_item(shape.len() - from_end)?.extract::<usize>();
    let py = array.py();
    let (rows, columns) = (side(2)?, side(1)?);
    if rows.max(columns) > MAX_SIDE {
        return Ok(None);
    }
    let Some(items) = Items::of(array)? else { return Ok(None) };
    let cells = &mut [0; MAX_SIDE * MAX_SIDE][..rows * columns];
    let mut permanent_at = |index: usize| {
        if items.decode(index * rows * columns, cells).is_some() {
            // The general path reports the cell that is not an integer.
            return None;
        }
        let permanent = small_permanent(rows, columns, cells)?;
        let number = match i64::try_from(permanent) {
            Ok(small) => PyInt::new(py, small),
            Err(_) => PyInt::new(py, permanent),
        };
        Some(number.into_any())
    };
    if shape.len() == 2 {
        return Ok(permanent_at(0));
    }

    let permanents = PyList::empty(py);
    for index in 0..side(3)? {
        if index % 1024 == 0 {
            py.check_signals()?;
        }
        let Some(permanent) = permanent_at(index) else { return Ok(None) };
        permanents.append(permanent)?;
    }
    Ok(Some(permanents.into_any()))
}
