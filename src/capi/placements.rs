//! The C functions that list placements, draw them at random and count them for each cell.

use std::ffi::{c_char, c_int, c_void};
use std::mem::MaybeUninit;

use chess_count_engine::placements::{AllPlacements, ByCell, RandomPlacements};

use super::codes::{CHESS_ERR_NO_PLACEMENT, CHESS_ERR_NULL};
use super::counter::{catch_panics, code_of, grid_at};
use super::options::{chess_options, with_settings};
use super::read::non_negative;
use super::strings::{Number, format_rows, return_string};

/// A callback that receives one placement. columns[i] is the column of the rook in row i, from 0,
/// or -1 if that row is empty. The array has `rows` entries, and is valid until the callback
/// returns. Return 0 to get the next placement, or any other value to stop. It must return
/// normally, without longjmp or a C++ exception.
#[allow(non_camel_case_types)]
pub type chess_placement_fn =
    Option<unsafe extern "C" fn(columns: *const c_int, rows: c_int, data: *mut c_void) -> c_int>;

/// Calls `visit` with every placement of k rooks, in ascending order, until it asks to stop. This
/// works even on a board that is too hard to count. The board is passed as in chess_rook_number.
///
/// Returns 0, whether or not it was stopped, or a negative CHESS_ERR_* code.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_list(
    cells: *const c_char,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    k: c_int,
    visit: chess_placement_fn,
    data: *mut c_void,
) -> c_int {
    let listed = catch_panics(|| {
        // SAFETY: `cells` is NULL or what these sizes describe.
        let grid = unsafe { grid_at(cells, rows, columns, stride) }?;
        // SAFETY: the caller gave this function and this data to be used together.
        unsafe { visit_each(AllPlacements::new(&grid, non_negative(k)?).map(Ok), visit, data) }
    });
    listed.err().unwrap_or(0)
}

/// Calls `visit` with random placements of k rooks until it asks to stop. Each is independent and
/// exactly uniform. A seed produces the same draws on every machine, but may produce different ones
/// with another memory limit or in a later release. The work limit applies to each draw, and
/// progress restarts for each. `options` may be NULL.
///
/// Returns 0, or a negative code such as CHESS_ERR_NO_PLACEMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_pick(
    cells: *const c_char,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    k: c_int,
    seed: u64,
    options: Option<&chess_options>,
    visit: chess_placement_fn,
    data: *mut c_void,
) -> c_int {
    let drawn = catch_panics(|| {
        // SAFETY: `cells` is NULL or what these sizes describe.
        let grid = unsafe { grid_at(cells, rows, columns, stride) }?;
        with_settings(options, |settings| {
            let draws = RandomPlacements::new(&grid, non_negative(k)?, seed, settings, None)
                .map_err(code_of)?;
            // The draws run out only if there is no placement.
            let draws =
                draws.map(|drawn| drawn.map_err(code_of)).chain([Err(CHESS_ERR_NO_PLACEMENT)]);
            // SAFETY: the caller gave this function and this data to be used together.
            unsafe { visit_each(draws, visit, data) }
        })
    });
    drawn.err().unwrap_or(0)
}

/// Like chess_rook_number, but counts for each cell the placements that use it. Cells are separated
/// by single spaces, and rows by '\n': "2 1 0\n0 1 2". The memory limit also applies to this
/// string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_cell_counts(
    cells: *const c_char,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    k: c_int,
    options: Option<&chess_options>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> c_int {
    return_string(out, || {
        // SAFETY: `cells` is NULL or what these sizes describe.
        let grid = unsafe { grid_at(cells, rows, columns, stride) }?;
        let k = non_negative(k)?;
        with_settings(options, |settings| {
            let counts = &ByCell::new(&grid, k, settings, None).map_err(code_of)?;
            let row = |row: usize| (0..grid.columns()).map(move |column| counts.get(row, column));
            format_rows(&|index| row(index).map(Number::from).collect(), grid.rows(), settings)
        })
    })
}

/// # Safety
///
/// `visit` is NULL, or may be called with `data`.
unsafe fn visit_each(
    placements: impl Iterator<Item = Result<Vec<Option<usize>>, c_int>>,
    visit: chess_placement_fn,
    data: *mut c_void,
) -> Result<(), c_int> {
    let visit = visit.ok_or(CHESS_ERR_NULL)?;
    for placement in placements {
        let columns: Vec<c_int> =
            placement?.iter().map(|column| column.map_or(-1, |column| column as c_int)).collect();
        // SAFETY: the array outlives the call, and the caller vouches for the rest.
        if unsafe { visit(columns.as_ptr(), columns.len() as c_int, data) } != 0 {
            break;
        }
    }
    Ok(())
}
