//! The options of the C library.

use std::ffi::{c_int, c_void};
use std::ops::ControlFlow;
use std::ptr::null_mut;

use chess_count_engine::settings::Settings;

use super::codes::{CHESS_ERR_NEGATIVE, CHESS_ERR_NULL};
use super::read::non_negative;

/// A progress callback. It is called many times a second during a long count, on the thread that
/// started the count. `fraction` grows from 0 towards 1. Return 0 to continue, or any other value
/// to cancel. It must return normally, without longjmp or a C++ exception.
#[allow(non_camel_case_types)]
pub type chess_progress_fn =
    Option<unsafe extern "C" fn(fraction: f64, data: *mut c_void) -> c_int>;

/// Options for long counts. Several threads may count with the same object at once, as long as none
/// of them changes or frees it.
#[allow(non_camel_case_types)]
pub struct chess_options {
    settings: Settings<'static>,
    progress: chess_progress_fn,
    data: *mut c_void,
}

fn defaults() -> chess_options {
    chess_options { settings: Settings::default(), progress: None, data: null_mut() }
}

/// Runs `count` under the caller's options, or the defaults.
pub(super) fn with_settings<T>(
    options: Option<&chess_options>,
    count: impl FnOnce(&Settings<'_>) -> T,
) -> T {
    let &chess_options { settings, progress, data } = options.unwrap_or(&defaults());
    // SAFETY: the caller gave this function and this data to be used together.
    let report = |fraction: f64| match progress.map(|report| unsafe { report(fraction, data) }) {
        None | Some(0) => ControlFlow::Continue(()),
        Some(_) => ControlFlow::Break(()),
    };
    count(&Settings { progress: Some(&report), ..settings })
}

fn change(options: Option<&mut chess_options>, apply: impl FnOnce(&mut chess_options)) -> c_int {
    options.map(apply).map_or(CHESS_ERR_NULL, |()| 0)
}

/// Creates options with the defaults: one thread, the default limits and no callback. Free them
/// with chess_options_free. Returns NULL if memory has run out.
#[unsafe(no_mangle)]
pub extern "C" fn chess_options_new() -> Option<Box<chess_options>> {
    let mut room: Vec<chess_options> = Vec::new();
    room.try_reserve_exact(1).ok()?;
    room.push(defaults());
    // SAFETY: a boxed slice of one value has the layout of that value.
    Some(unsafe { Box::from_raw(Box::into_raw(room.into_boxed_slice()).cast()) })
}

/// Frees options from chess_options_new. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn chess_options_free(options: Option<Box<chess_options>>) {
    drop(options);
}

/// Lets long counts on dense boards use this many threads; 0 means one for each processor. The
/// threads end before the count returns. Returns 0, CHESS_ERR_NULL or CHESS_ERR_NEGATIVE.
#[unsafe(no_mangle)]
pub extern "C" fn chess_options_set_threads(
    options: Option<&mut chess_options>,
    threads: c_int,
) -> c_int {
    match non_negative(threads) {
        Ok(threads) => change(options, |options| options.settings.threads = threads),
        Err(code) => code,
    }
}

/// Lifts the work limit unless `unlimited` is 0. A count of more than 2^64 terms is still
/// refused. Returns 0 or CHESS_ERR_NULL.
#[unsafe(no_mangle)]
pub extern "C" fn chess_options_set_unlimited(
    options: Option<&mut chess_options>,
    unlimited: c_int,
) -> c_int {
    change(options, |options| options.settings.unlimited = unlimited != 0)
}

/// Sets the memory limit for DP tables, in GiB. The default is 1. Returns 0, CHESS_ERR_NULL, or
/// CHESS_ERR_NEGATIVE if `gibibytes` is not above 0.
#[unsafe(no_mangle)]
pub extern "C" fn chess_options_set_memory(
    options: Option<&mut chess_options>,
    gibibytes: f64,
) -> c_int {
    if gibibytes > 0.0 {
        change(options, |options| options.settings.memory = gibibytes)
    } else {
        CHESS_ERR_NEGATIVE
    }
}

/// Sets the progress callback, or removes it if `progress` is NULL. The library only passes `data`
/// on to the callback, and never frees it. Returns 0 or CHESS_ERR_NULL.
#[unsafe(no_mangle)]
pub extern "C" fn chess_options_set_progress(
    options: Option<&mut chess_options>,
    progress: chess_progress_fn,
    data: *mut c_void,
) -> c_int {
    change(options, |options| (options.progress, options.data) = (progress, data))
}
