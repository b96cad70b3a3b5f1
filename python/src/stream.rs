//! Hands placements to Python in batches.
//!
//! The Rust iterators borrow their board and cannot move between threads, but Python iterators must
//! own their data and can. So each runs on its own thread, one batch ahead. The thread ends when
//! the stream is dropped.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use chess_count::BoardError;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::options::{Limits, Options, REPORT_INTERVAL, raise};

const TIME_FOR_A_BATCH: Duration = Duration::from_micros(500);

type Placement = Vec<Option<usize>>;
type Items<'a> = &'a mut dyn Iterator<Item = Result<Placement, BoardError>>;
/// An empty batch marks the end.
type Batch = Result<Vec<Placement>, BoardError>;

#[pyclass(frozen, module = "chess_count._native")]
pub struct Stream {
    batches: Mutex<Receiver<Batch>>,
    /// The bits of the fraction done.
    fraction: Arc<AtomicU64>,
}

impl Stream {
    /// `make` passes its iterator to the function that it is given.
    pub fn start(
        limits: Limits,
        make: impl FnOnce(&chess_count::Options<'_>, &dyn Fn(Items<'_>)) + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, batches) = sync_channel(0);
        let fraction: Arc<AtomicU64> = Arc::default();
        let watched = Arc::downgrade(&fraction);
        let progress = move |done: f64| {
            let Some(fraction) = watched.upgrade() else { return ControlFlow::Break(()) };
            fraction.store(done.to_bits(), Relaxed);
            ControlFlow::Continue(())
        };
        thread::Builder::new()
            .spawn(move || make(&limits.with(&progress), &|items| send(items, &sender)))?;
        Ok(Self { batches: Mutex::new(batches), fraction })
    }
}

fn send(items: Items<'_>, sender: &SyncSender<Batch>) {
    let (mut batch, mut start) = (Vec::new(), Instant::now());
    let mut last: Batch = Ok(Vec::new());
    for item in items {
        match item {
            Ok(placement) => batch.push(placement),
            Err(error) => {
                last = Err(error);
                break;
            }
        }
        if start.elapsed() > TIME_FOR_A_BATCH {
            if sender.send(Ok(std::mem::take(&mut batch))).is_err() {
                return;
            }
            start = Instant::now();
        }
    }
    // These fail only if the stream was dropped.
    if !batch.is_empty() {
        let _ = sender.send(Ok(batch));
    }
    let _ = sender.send(last);
}

#[pymethods]
impl Stream {
    fn batch<'py>(&self, py: Python<'py>, options: &Options) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let wait =
            || self.batches.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(REPORT_INTERVAL);
        loop {
            match py.detach(wait) {
                Ok(batch) => {
                    py.check_signals()?;
                    return batch
                        .map_err(raise)?
                        .iter()
                        .map(|rooks| PyTuple::new(py, rooks))
                        .collect();
                }
                Err(RecvTimeoutError::Timeout) => {
                    options.report(py, f64::from_bits(self.fraction.load(Relaxed)))?;
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the thread for placements ended early"));
                }
            }
        }
    }
}
