//! Reads a board file from a Python file object.

use std::io::{self, Cursor, Read};

use chess_count::Table;
use chess_count::internal::{omissions, take_weights, with_weights, without_options};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};

use crate::board::Board;
use crate::errors::raise;
use crate::shutdown;
use crate::weighted::WeightedBoard;

type Names = Option<Vec<String>>;

/// `read` is the method of that name of an open file.
///
/// Returns the board, the names of its rows and of its columns, and notices of what was skipped.
#[pyfunction]
#[pyo3(signature = (
    read, *, weights = false, pattern = false, pairs = false, usable = Vec::new(), range = None,
    header_rows = None, name_columns = None, delimiter = None, encoding = None,
))]
#[expect(clippy::too_many_arguments, reason = "each is a Python keyword")]
pub fn read_file(
    py: Python<'_>,
    read: Py<PyAny>,
    weights: bool,
    pattern: bool,
    pairs: bool,
    usable: Vec<String>,
    range: Option<&str>,
    header_rows: Option<usize>,
    name_columns: Option<usize>,
    delimiter: Option<char>,
    encoding: Option<&str>,
) -> PyResult<(Py<PyAny>, Names, Names, Vec<String>)> {
    let mut reader = Table::reader().pattern(pattern).pairs(pairs);
    for word in &usable {
        reader = reader.usable(word);
    }
    if let Some(range) = &range {
        reader = reader.range(range);
    }
    if let Some(lines) = header_rows {
        reader = reader.header_rows(lines);
    }
    if let Some(columns) = name_columns {
        reader = reader.name_columns(columns);
    }
    if let Some(delimiter) = delimiter {
        reader = reader.delimiter(delimiter);
    }
    if let Some(label) = &encoding {
        reader = reader.encoding(label);
    }
    let reader = with_weights(reader, weights);

    let mut file =
        File { read, has_encoding: encoding.is_some(), chunk: Cursor::default(), error: None };
    let table = py.detach(|| reader.read(&mut file));
    // Python's functions for weights take none of the reader's options.
    let table = if weights { table.map_err(without_options) } else { table };
    let mut table = file.error.map_or_else(|| table.map_err(raise), Err)?;
    let board = match take_weights(&mut table) {
        Some(weighted) => WeightedBoard(weighted).into_py_any(py)?,
        None => Board(table.board().clone()).into_py_any(py)?,
    };
    let notices =
        omissions(&table).map(|(line, notice)| format!("line {line}: {notice}")).collect();
    Ok((board, table.row_names().map(Vec::from), table.column_names().map(Vec::from), notices))
}

/// A file that is open in text or in binary mode.
struct File {
    /// Its `read` method.
    read: Py<PyAny>,
    has_encoding: bool,
    chunk: Cursor<Vec<u8>>,
    /// `Read` can return only an `io::Error`, so an exception waits here.
    error: Option<PyErr>,
}

impl File {
    fn next_chunk(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.check_signals()?;
        let chunk = shutdown::call(self.read.bind(py), &PyTuple::new(py, [1 << 20])?)?;
        match chunk.cast::<PyString>() {
            Ok(_) if self.has_encoding => {
                Err(PyValueError::new_err("encoding does not apply to a file that is open as text"))
            }
            Ok(text) => Ok(text.to_cow()?.as_bytes().into()),
            Err(_) => Ok(chunk.cast::<PyBytes>()?.as_bytes().into()),
        }
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match Python::try_attach(|py| self.next_chunk(py)) {
                Some(Ok(chunk)) => self.chunk = Cursor::new(chunk),
                failed => {
                    self.error = failed.and_then(Result::err);
                    return Err(io::ErrorKind::Other.into());
                }
            }
        }
        self.chunk.read(buffer)
    }
}
