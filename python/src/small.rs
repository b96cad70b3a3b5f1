//! The fast path of `permanent`, for small NumPy arrays and stacks of them.

use chess_count::Board;
use chess_count::internal::{
    Isa, MAX_MEDIUM_SIDE, MAX_SMALL_SIDE, SmallBoard, small_weighted_permanent,
};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList};

use crate::arrays::{Items, shape_of};

/// Returns the permanent of a matrix, or a list for a stack of them. Returns `None` for anything
/// that needs the general path.
#[pyfunction]
pub fn small_permanents<'py>(array: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let Some(shape) = shape_of(array)?.filter(|shape| matches!(shape.len(), 2 | 3)) else {
        return Ok(None);
    };
    let side =
        |from_end: usize| shape.get_borrowed_item(shape.len() - from_end)?.extract::<usize>();
    let (py, rows, columns) = (array.py(), side(2)?, side(1)?);
    if rows.max(columns) > MAX_MEDIUM_SIDE {
        return Ok(None);
    }
    let Some(items) = Items::of(array)? else { return Ok(None) };
    let cells = &mut [0; MAX_MEDIUM_SIDE * MAX_MEDIUM_SIDE][..rows * columns];
    let mut permanent_at = |index: usize| {
        let is_exact = items.decode(index * rows * columns, cells).is_none();
        let permanent = is_exact.then(|| permanent(rows, columns, cells))??;
        Some(
            i64::try_from(permanent)
                .map_or_else(|_| PyInt::new(py, permanent), |small| PyInt::new(py, small))
                .into_any(),
        )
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

fn permanent(rows: usize, columns: usize, cells: &[i64]) -> Option<i128> {
    let (k, side) = (rows.min(columns), rows.max(columns));
    if k == 0 {
        Some(1)
    } else if cells.iter().fold(0, |any, cell| any | cell) & !1 != 0 {
        (rows == columns).then(|| small_weighted_permanent(rows, cells))?
    } else if side <= MAX_SMALL_SIDE {
        let mask = |row: &[i64]| row.iter().rev().fold(0, |mask, &cell| mask << 1 | cell as u64);
        let cells = cells.chunks(columns).rev().fold(0, |board, row| board << 8 | mask(row));
        Some(SmallBoard { cells, n: side }.count(k, Isa::best()).into())
    } else {
        let board = Board::from_fn(rows, columns, |row, column| cells[row * columns + column] == 1);
        board.and_then(|board| board.rook_number(k)).ok()?.try_into().ok()
    }
}
