//! Strings that a C caller owns. They come from `malloc`, so freeing one does not depend on its
//! length, which the caller may have changed.

use std::ffi::{c_char, c_void};

use crate::count::Count;

// SAFETY: these are the C standard's signatures.
unsafe extern "C" {
    safe fn malloc(size: usize) -> *mut c_void;
    pub(super) fn free(pointer: *mut c_void);
}

/// Counts with spaces between them and line ends between their rows, unless memory runs out.
pub(super) fn table<'a, Row: IntoIterator<Item = &'a Count>>(
    rows: impl IntoIterator<Item = Row>,
) -> Option<String> {
    let mut text = String::new();
    for (index, row) in rows.into_iter().enumerate() {
        let mut gap = if index == 0 { "" } else { "\n" };
        for count in row {
            let word = format!("{}{count}", std::mem::replace(&mut gap, " "));
            text.try_reserve(word.len()).ok()?;
            text += &word;
        }
    }
    Some(text)
}

/// A NUL-terminated copy, unless memory has run out.
pub(super) fn copy(text: &str) -> Option<*mut c_char> {
    let copy: *mut u8 = malloc(text.len() + 1).cast();
    if copy.is_null() {
        return None;
    }
    // SAFETY: the allocation is new, and has room for the text and the NUL.
    unsafe {
        copy.copy_from_nonoverlapping(text.as_ptr(), text.len());
        copy.add(text.len()).write(0);
    }
    Some(copy.cast())
}
