//! The C functions for matrices of integers.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;

use chess_count_engine::matrix::Weights;
use chess_count_engine::small::weighted::permanent;
use chess_count_engine::{BigInt, weighted_rook_number, weighted_rook_polynomial};

use super::counter::{MAX_SIDE, code_of};
use super::options::{chess_options, with_settings};
use super::read::{checked_sizes, non_negative};
use super::strings::{Number, format_rows, return_string};

/// Like chess_rook_number, for a matrix of integers. Each placement counts as the product of the
/// weights under its rooks, so the result may be negative. If k is the smaller of `rows` and
/// `columns`, it is the permanent.
///
/// Row i starts at weights + i*stride. The stride counts elements, not bytes, and 0 means
/// `columns`. For example, for int64_t a[10][10], pass &a[0][0] and a stride of 10.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_weighted_rook_number(
    weights: *const i64,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    k: c_int,
    options: Option<&chess_options>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> c_int {
    return_string(out, || {
        // SAFETY: `weights` is NULL or what these sizes describe.
        let matrix = unsafe { Matrix::new(weights, rows, columns, stride) }?;
        let k = non_negative(k)?;
        // Making `Weights` would take longer than a small permanent does.
        if (matrix.rows, matrix.columns) == (k, k)
            && let Some(count) = permanent(k, |row, column| Some(matrix.get(row, column)))
        {
            return Ok(decimal(&count));
        }
        let weights = matrix.weights()?;
        with_settings(options, |settings| {
            Ok(weighted_rook_number(&weights, k, settings).map_err(code_of)?.to_string())
        })
    })
}

/// Like chess_rook_polynomial, for a matrix as in chess_weighted_rook_number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_weighted_rook_polynomial(
    weights: *const i64,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    options: Option<&chess_options>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> c_int {
    return_string(out, || {
        // SAFETY: `weights` is NULL or what these sizes describe.
        let weights = unsafe { Matrix::new(weights, rows, columns, stride) }?.weights()?;
        with_settings(options, |settings| {
            let counts = weighted_rook_polynomial(&weights, settings).map_err(code_of)?;
            format_rows(&|_| counts.iter().map(Number::from).collect(), 1, settings)
        })
    })
}

/// A machine integer prints several times as fast as a big one.
fn decimal(number: &BigInt) -> String {
    i128::try_from(number).map_or_else(|_| number.to_string(), |small| small.to_string())
}

/// A caller's array of weights.
struct Matrix {
    start: *const i64,
    rows: usize,
    columns: usize,
    stride: usize,
}

impl Matrix {
    /// # Safety
    ///
    /// `start` must be NULL, or point to an array of these sizes that outlives the result.
    unsafe fn new(
        start: *const i64,
        rows: c_int,
        columns: c_int,
        stride: c_int,
    ) -> Result<Self, c_int> {
        let [rows, columns, stride] =
            checked_sizes(start.is_null(), [rows, columns, stride], MAX_SIDE)?;
        Ok(Self { start, rows, columns, stride: stride.max(columns) })
    }

    fn get(&self, row: usize, column: usize) -> i64 {
        assert!(row < self.rows && column < self.columns);
        // SAFETY: this is an element of the caller's array.
        unsafe { *self.start.add(row * self.stride + column) }
    }

    fn weights(&self) -> Result<Weights, c_int> {
        let mut weight = |row: usize, column: usize| BigInt::from(self.get(row, column));
        Weights::from_fn(self.rows, self.columns, &mut weight).map_err(code_of)
    }
}
