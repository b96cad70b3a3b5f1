//! Converts between Python's integers and the library's. Large ones travel as bytes, because Python
//! limits the length of decimal text.

use chess_count::internal::{expect_allocation, integer_from_bytes};
use chess_count::{Count, Integer};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyInt};

use crate::errors::raise;

pub fn from_count(py: Python<'_>, count: &Count) -> PyResult<Py<PyAny>> {
    from_integer(py, &count.clone().into())
}

pub fn from_integer(py: Python<'_>, integer: &Integer) -> PyResult<Py<PyAny>> {
    if let Some(small) = integer.to_i64() {
        return Ok(PyInt::new(py, small).into_any().unbind());
    }
    let bytes = integer.to_le_bytes();
    expect_copies(bytes.len())?;
    let signed = [("signed", true)].into_py_dict(py)?;
    let arguments = (PyBytes::new(py, &bytes), "little");
    Ok(py.get_type::<PyInt>().call_method("from_bytes", arguments, Some(&signed))?.unbind())
}

/// Raises MemoryError unless there is room to convert an integer of this many bytes.
fn expect_copies(bytes: usize) -> PyResult<()> {
    expect_allocation(2 * bytes).map_err(|stop| raise(stop.into()))
}

pub fn to_integer(number: &Bound<'_, PyInt>) -> PyResult<Integer> {
    if let Ok(small) = number.extract::<i64>() {
        return Ok(small.into());
    }
    let length = number.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
    expect_copies(length)?;
    let signed = [("signed", true)].into_py_dict(number.py())?;
    Ok(integer_from_bytes(
        number.call_method("to_bytes", (length, "little"), Some(&signed))?.extract()?,
    ))
}
