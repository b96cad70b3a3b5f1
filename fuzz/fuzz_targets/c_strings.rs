//! The C functions agree with the const function and each other, and read only what they may.

#![no_main]

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::{null, null_mut};

use chess_count::try_count;
use chess_count_fuzz::cells::Cells;
use chess_count_fuzz::oracle::by_map;

const CHESS_ERR_INTERNAL: i64 = -13;

// SAFETY: these are the signatures in the header.
unsafe extern "C" {
    fn chess_count(rows: *const c_char, n: c_int, k: c_int) -> i64;
    fn chess_rook_number(
        cells: *const c_char,
        rows: c_int,
        columns: c_int,
        stride: c_int,
        k: c_int,
        options: *const c_void,
        out: *mut *mut c_char,
    ) -> c_int;
    fn chess_string_free(text: *mut c_char);
}

/// The count or the code. With a stride, `cells` holds the whole array; without, a NUL.
fn rook_number(cells: &[u8], [rows, columns, stride, k]: [c_int; 4]) -> i64 {
    let (cells, mut text): (Box<[u8]>, _) = (cells.into(), null_mut());
    // SAFETY: `cells` is as the header asks, and `text` is read only after success.
    unsafe {
        match chess_rook_number(cells.as_ptr().cast(), rows, columns, stride, k, null(), &mut text)
        {
            0 => {
                let count = CStr::from_ptr(text).to_str().unwrap().parse().unwrap();
                chess_string_free(text);
                count
            }
            code => code.into(),
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((sizes, bytes)) = input.split_first_chunk::<4>() else { return };
    let sizes = sizes.map(|size| c_int::from(size % 14) - 1);
    let [n, columns, stride, k] = sizes;

    let text = CString::new(bytes.split(|&byte| byte == 0).next().unwrap()).unwrap();
    // SAFETY: `text` is a C string.
    let count = unsafe { chess_count(text.as_ptr(), n, k) };
    assert_ne!(count, CHESS_ERR_INTERNAL);
    if n.min(k) < 0 {
        return assert!(count < 0);
    }
    assert_eq!(count, rook_number(text.as_bytes_with_nul(), [n, n, 0, k]));
    let expected = text.to_str().ok().and_then(|text| try_count(text, n as usize, k as usize).ok());
    assert_eq!(u64::try_from(count).ok(), expected);

    if n > 0
        && (1..=stride).contains(&columns)
        && let Some(array) = bytes.get(..((n - 1) * stride + columns) as usize)
    {
        let mut is_well_formed = true;
        let cells = Cells::new(n as usize, columns as usize, |row, column| {
            let cell = array[row * stride as usize + column];
            is_well_formed &= b"#.".contains(&cell);
            cell == b'#'
        });
        let expected = is_well_formed.then(|| by_map(&cells).get(k as usize).cloned());
        let count = u64::try_from(rook_number(array, sizes)).ok();
        assert_eq!(count.map(Into::into), expected.map(Option::unwrap_or_default));
    }
});
