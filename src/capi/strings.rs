//! Strings that are returned to a C caller. They come from `malloc`, because `free` does not need
//! to know their length, which the caller may have changed.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;

use chess_count_engine::cost::Cost;
use chess_count_engine::meter::Meter;
use chess_count_engine::settings::Settings;
use chess_count_engine::{BigInt, BigUint};

use super::codes::{CHESS_ERR_NULL, CHESS_ERR_OUT_OF_MEMORY};
use super::counter::{catch_panics, code_of};

/// cbindgen:ignore
mod c {
    use std::ffi::c_void;

    // SAFETY: these are the C standard's signatures.
    unsafe extern "C" {
        pub safe fn malloc(size: usize) -> *mut c_void;
        pub fn free(pointer: *mut c_void);
    }
}

/// Frees a string that one of these functions stored in *out. NULL is allowed. You may modify the
/// string first, for example with strtok.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_string_free(text: *mut c_char) {
    // SAFETY: `text` is NULL or comes from `copy`, and is freed once.
    unsafe { c::free(text.cast()) }
}

/// Stores a copy of the text in `out` and returns 0, or stores NULL and returns the error code.
pub(super) fn return_string(
    out: Option<&mut MaybeUninit<*mut c_char>>,
    text: impl FnOnce() -> Result<String, c_int>,
) -> c_int {
    return_copy(out, || copy(text()?.as_bytes()))
}

/// Like `return_string`, for work that makes the [`copy`] itself.
pub(super) fn return_copy(
    out: Option<&mut MaybeUninit<*mut c_char>>,
    copied: impl FnOnce() -> Result<*mut c_char, c_int>,
) -> c_int {
    let Some(out) = out else { return CHESS_ERR_NULL };
    let text = catch_panics(copied);
    out.write(text.unwrap_or(std::ptr::null_mut()));
    text.err().unwrap_or(0)
}

/// A count, with the minus sign that a weighted one may have.
pub(super) struct Number<'a> {
    sign: &'static str,
    magnitude: &'a BigUint,
}

impl<'a> From<&'a BigUint> for Number<'a> {
    fn from(magnitude: &'a BigUint) -> Self {
        Self { sign: "", magnitude }
    }
}

impl<'a> From<&'a BigInt> for Number<'a> {
    fn from(number: &'a BigInt) -> Self {
        Self { sign: if *number < BigInt::ZERO { "-" } else { "" }, magnitude: number.magnitude() }
    }
}

/// Formats rows of counts, separated by spaces and newlines. It first estimates the text's size,
/// and refuses if that exceeds the limits.
pub(super) fn format_rows<'a>(
    row: &dyn Fn(usize) -> Vec<Number<'a>>,
    rows: usize,
    settings: &Settings<'_>,
) -> Result<String, c_int> {
    let steps = |count: &BigUint| 50.0 + (count.bits() as f64 / 40.0).powi(2);
    let meter = Meter::finished(settings);
    let mut cost = Cost::default();
    for Number { magnitude: count, .. } in (0..rows).flat_map(row) {
        // Allow for the text and its copy. A decimal digit holds more than three bits.
        cost = cost.and(Cost::of_tables(steps(count), 2.0 * (3 + count.bits() / 3) as f64));
        meter.spend(20.0).map_err(code_of)?;
    }
    cost.admit(settings).map_err(code_of)?;

    let mut text = String::new();
    text.try_reserve_exact(cost.bytes as usize / 2 + rows).map_err(|_| CHESS_ERR_OUT_OF_MEMORY)?;
    for index in 0..rows {
        text += if index == 0 { "" } else { "\n" };
        for (column, Number { sign, magnitude: count }) in row(index).into_iter().enumerate() {
            text.extend([if column == 0 { "" } else { " " }, sign, &count.to_string()]);
            meter.spend(steps(count)).map_err(code_of)?;
        }
    }
    Ok(text)
}

/// Returns a NUL-terminated copy from `malloc`.
pub(super) fn copy(text: &[u8]) -> Result<*mut c_char, c_int> {
    let copy: *mut u8 = c::malloc(text.len() + 1).cast();
    if copy.is_null() {
        return Err(CHESS_ERR_OUT_OF_MEMORY);
    }
    // SAFETY: the allocation is new, and has room for the text and the NUL.
    unsafe {
        copy.copy_from_nonoverlapping(text.as_ptr(), text.len());
        copy.add(text.len()).write(0);
    }
    Ok(copy.cast())
}
