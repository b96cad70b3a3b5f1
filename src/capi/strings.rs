//! Strings that a C caller owns. They come from `malloc`, so freeing one does not depend on its
//! length, which the caller may have changed.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;

use chess_count_engine::BigUint;

use super::codes::{CHESS_ERR_NULL, CHESS_ERR_OUT_OF_MEMORY};
use super::counter::guarded;

/// cbindgen:ignore
mod c {
    use std::ffi::c_void;

    // SAFETY: these are the C standard's signatures.
    unsafe extern "C" {
        pub safe fn malloc(size: usize) -> *mut c_void;
        pub fn free(pointer: *mut c_void);
    }
}

/// Frees a string that a function here put in *out. NULL is allowed.
/// The caller may have changed its bytes, as strtok does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_string_free(text: *mut c_char) {
    // SAFETY: `text` is NULL or comes from `copy`, and is freed once.
    unsafe { c::free(text.cast()) }
}

/// Stores the text in `out`, or NULL, and returns the code.
pub(super) fn deliver(
    out: Option<&mut MaybeUninit<*mut c_char>>,
    text: impl FnOnce() -> Result<String, c_int>,
) -> c_int {
    let Some(out) = out else { return CHESS_ERR_NULL };
    let text = guarded(|| copy(&text()?));
    out.write(text.unwrap_or(std::ptr::null_mut()));
    text.err().unwrap_or(0)
}

/// Counts with spaces between them, and line ends between their rows.
pub(super) fn table<'a, Row: IntoIterator<Item = &'a BigUint>>(
    rows: impl IntoIterator<Item = Row>,
) -> Result<String, c_int> {
    let mut text = String::new();
    for (index, row) in rows.into_iter().enumerate() {
        let mut gap = if index == 0 { "" } else { "\n" };
        for count in row {
            let word = format!("{}{count}", std::mem::replace(&mut gap, " "));
            text.try_reserve(word.len()).map_err(|_| CHESS_ERR_OUT_OF_MEMORY)?;
            text += &word;
        }
    }
    Ok(text)
}

/// A NUL-terminated copy.
fn copy(text: &str) -> Result<*mut c_char, c_int> {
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
