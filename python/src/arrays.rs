//! Reads NumPy arrays of integers, floats or booleans. It goes through `tobytes`, because Python
//! 3.9's stable ABI has no buffer protocol.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

use crate::board::Board;
use crate::errors::raise;
use crate::shutdown;
use crate::weighted::WeightedBoard;

/// Converts some items to integers. Returns the index of the first that is not exactly an `i64`.
type Decode = fn(&[u8], &mut [i64]) -> Option<usize>;

/// An array's items in row-major order.
pub struct Items<'py> {
    bytes: Bound<'py, PyBytes>,
    size: usize,
    decode: Decode,
}

/// `sys.modules`. Importing NumPy, or asking a class for its name, could run any Python code.
static MODULES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();

pub fn remember_modules(py: Python<'_>) -> PyResult<()> {
    let modules = py.import("sys")?.getattr("modules")?.cast_into::<PyDict>()?;
    MODULES.get_or_init(py, || modules.unbind());
    Ok(())
}

/// Returns NumPy's array class, if NumPy has been imported.
fn ndarray(py: Python<'_>) -> Option<&'static Py<PyAny>> {
    static NDARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    if let Some(class) = NDARRAY.get(py) {
        return Some(class);
    }
    let numpy = MODULES.get(py)?.bind(py).get_item("numpy").ok()??;
    let class = numpy.cast::<PyModule>().ok()?.dict().get_item("ndarray").ok()??;
    Some(NDARRAY.get_or_init(py, || class.unbind()))
}

/// Returns the shape of a plain NumPy array. A subclass, such as a masked array, may hide some
/// items.
pub fn shape_of<'py>(array: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let py = array.py();
    if !ndarray(py).is_some_and(|class| array.get_type().is(class)) {
        return Ok(None);
    }
    Ok(Some(array.getattr(intern!(py, "shape"))?.cast_into()?))
}

impl<'py> Items<'py> {
    /// Returns `None` if the items are not of a native machine type.
    pub fn of(array: &Bound<'py, PyAny>) -> PyResult<Option<Self>> {
        let py = array.py();
        let dtype = array.getattr(intern!(py, "dtype"))?;
        let Some((size, decode)) = cached_decoder(&dtype)? else { return Ok(None) };
        // NumPy releases the GIL while it copies an array that is not contiguous.
        let to_bytes = array.getattr(intern!(py, "tobytes"))?;
        let bytes = shutdown::call(&to_bytes, &PyTuple::empty(py))?.cast_into()?;
        Ok(Some(Self { bytes, size, decode }))
    }

    pub fn decoder(&self) -> Decoder<'_> {
        Decoder { bytes: self.bytes.as_bytes(), size: self.size, decode: self.decode }
    }
}

/// A view of [`Items`] that needs no GIL.
pub struct Decoder<'a> {
    bytes: &'a [u8],
    size: usize,
    decode: Decode,
}

impl Decoder<'_> {
    /// Fills `integers` from the items that start at `first`. Returns the offset of the first that
    /// is not exactly an `i64`.
    pub fn decode(&self, first: usize, integers: &mut [i64]) -> Option<usize> {
        (self.decode)(&self.bytes[first * self.size..], integers)
    }
}

/// Returns the size of a dtype's items and their decoder. The latest dtype is remembered, because
/// asking NumPy about it takes longer than a small permanent.
fn cached_decoder(dtype: &Bound<'_, PyAny>) -> PyResult<Option<(usize, Decode)>> {
    static LATEST: Mutex<Option<(Py<PyAny>, usize, Decode)>> = Mutex::new(None);
    let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((known, size, decode)) = &*latest()
        && dtype.is(known)
    {
        return Ok(Some((*size, *decode)));
    }
    if !dtype.getattr("isnative")?.is_truthy()? {
        return Ok(None);
    }
    let size = dtype.getattr("itemsize")?.extract()?;
    let Some(decode) = decoder(dtype.getattr("kind")?.extract()?, size) else { return Ok(None) };
    // Dropping the previous dtype may run Python code, so that happens after the lock is released.
    let _previous = latest().replace((dtype.clone().unbind(), size, decode));
    Ok(Some((size, decode)))
}

fn decoder(kind: char, size: usize) -> Option<Decode> {
    macro_rules! decoder {
        ($item:ty, $convert:expr) => {
            Some(|bytes, integers| {
                let items = bytes.as_chunks().0.iter().map(|&item| <$item>::from_ne_bytes(item));
                integers.iter_mut().zip(items).position(|(integer, item)| {
                    $convert(item).map(|exact| *integer = exact).is_none()
                })
            })
        };
    }
    match (kind, size) {
        ('b', 1) => decoder!(u8, |byte| Some(i64::from(byte != 0))),
        ('i', 1) => decoder!(i8, exact),
        ('i', 2) => decoder!(i16, exact),
        ('i', 4) => decoder!(i32, exact),
        ('i', 8) => decoder!(i64, exact),
        ('u', 1) => decoder!(u8, exact),
        ('u', 2) => decoder!(u16, exact),
        ('u', 4) => decoder!(u32, exact),
        ('u', 8) => decoder!(u64, exact),
        ('f', 4) => decoder!(f32, |float| whole(f64::from(float), f32::MANTISSA_DIGITS)),
        ('f', 8) => decoder!(f64, |float| whole(float, f64::MANTISSA_DIGITS)),
        _ => None,
    }
}

fn exact(integer: impl TryInto<i64>) -> Option<i64> {
    integer.try_into().ok()
}

/// A float of `precision` bits may have been rounded if it is 2^`precision` or more in size.
fn whole(float: f64, precision: u32) -> Option<i64> {
    let integer = float as i64;
    (integer as f64 == float && integer.unsigned_abs() < 1 << precision).then_some(integer)
}

/// Reads a two-dimensional array as a board, or with `weights` as a weighted board. If an item does
/// not fit, returns its index in row-major order. Returns `None` if the array's type is not
/// supported.
#[pyfunction]
pub fn read_array(array: &Bound<'_, PyAny>, weights: bool) -> PyResult<Option<Py<PyAny>>> {
    let Some(shape) = shape_of(array)? else { return Ok(None) };
    let Some(items) = Items::of(array)? else { return Ok(None) };
    let py = array.py();
    let (rows, columns) = shape.extract::<(usize, usize)>()?;
    let mut integers = vec![0; columns];
    let items = items.decoder();
    // Why reading stopped: the index of an item that does not fit, or an exception such as Ctrl-C.
    let mut stopped: Option<PyResult<usize>> = None;
    let mut cell = |row: usize, column: usize| {
        if column == 0 && stopped.is_none() {
            let decoded = items.decode(row * columns, &mut integers).unwrap_or(columns);
            let misfit = integers[..decoded]
                .iter()
                .position(|&integer| !weights && integer & !1 != 0)
                .unwrap_or(decoded);
            stopped = match py.check_signals() {
                Ok(()) => (misfit < columns).then_some(Ok(row * columns + misfit)),
                Err(error) => Some(Err(error)),
            };
        }
        if stopped.is_none() { integers[column] } else { 0 }
    };
    let board = if weights {
        WeightedBoard(chess_count::WeightedBoard::from_fn(rows, columns, cell).map_err(raise)?)
            .into_py_any(py)
    } else {
        Board(
            chess_count::Board::from_fn(rows, columns, |row, column| cell(row, column) == 1)
                .map_err(raise)?,
        )
        .into_py_any(py)
    };
    stopped.map_or(board, |index| index?.into_py_any(py)).map(Some)
}
