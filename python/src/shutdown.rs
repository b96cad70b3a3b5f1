//! Calls a Python function in a way that is safe while the interpreter exits.
//!
//! Before Python 3.14, a daemon thread that wants the GIL during shutdown is ended by
//! `pthread_exit`. That unwinds its stack, and unwinding through Rust aborts the process. So the
//! thread is stopped at the boundary instead, as Python 3.14 does itself.
//!
//! Every call that may run Python code or release the GIL must go through [`call`].

#![allow(unsafe_code)]

use std::hint::black_box;
use std::mem::{forget, transmute};

use pyo3::ffi::{PyObject, PyObject_CallObject};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

type Call = unsafe extern "C" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
type UnwindingCall = unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;

struct ParkOnUnwind;

impl Drop for ParkOnUnwind {
    fn drop(&mut self) {
        loop {
            std::thread::park();
        }
    }
}

#[inline(never)]
pub fn call<'py>(
    function: &Bound<'py, PyAny>,
    arguments: &Bound<'py, PyTuple>,
) -> PyResult<Bound<'py, PyAny>> {
    // SAFETY: the two types differ only in whether the call may unwind. `black_box` keeps the
    // compiler from using PyO3's declaration, which says that it cannot.
    let call = unsafe { transmute::<Call, UnwindingCall>(black_box(PyObject_CallObject)) };
    let guard = ParkOnUnwind;
    // SAFETY: the thread holds the GIL, and both objects are alive.
    let result = unsafe { call(function.as_ptr(), arguments.as_ptr()) };
    forget(guard);
    // SAFETY: the result is a new reference, or NULL with an exception set.
    unsafe { Bound::from_owned_ptr_or_err(function.py(), result) }
}
