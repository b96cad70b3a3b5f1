//! Runs work under the caller's options: the limit, progress reports, cancelling and threads.
//!
//! Work is counted in steps. A step is about one addition of machine words, and the estimate for
//! a board is the same on every machine.

use std::cell::Cell;
use std::ops::Range;

use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::arch::Isa;
use crate::error::BoardError;
use crate::options::Options;

/// The default limit. It admits Glynn's formula at 32×32, and so every board up to that size.
const LIMIT: f64 = 5e11;
/// The steps between progress reports: a few milliseconds.
const REPORT_EVERY: f64 = 1e7;
/// The steps that each thread takes between reports. Threads idle at the end of such a batch.
const BATCH: f64 = 2e8;
const MAX_THREADS: usize = 1024;

pub struct Meter<'a> {
    options: &'a Options<'a>,
    total: f64,
    done: Cell<f64>,
    reported: Cell<f64>,
}

impl<'a> Meter<'a> {
    /// Admits or refuses a count of `total` steps.
    pub fn start(total: f64, options: &'a Options<'a>) -> Result<Self, BoardError> {
        let meter = Self { options, total, done: Cell::new(0.0), reported: Cell::new(0.0) };
        if total > LIMIT && !options.unlimited { Err(meter.refusal()) } else { Ok(meter) }
    }

    pub fn refusal(&self) -> BoardError {
        BoardError::TooMuchWork { times_limit: self.total / LIMIT }
    }

    pub fn isa(&self) -> Isa {
        self.options.isa
    }

    /// Records that `steps` are done, and fails if the caller cancels.
    pub fn advance(&self, steps: f64) -> Result<(), BoardError> {
        self.done.set(self.done.get() + steps);
        if let Some(report) = self.options.progress
            && self.done.get() - self.reported.get() >= REPORT_EVERY
        {
            self.reported.set(self.done.get());
            if report((self.done.get() / self.total).min(1.0)).is_break() {
                return Err(BoardError::Cancelled);
            }
        }
        Ok(())
    }

    /// Merges `work(0)` to `work(chunks − 1)`, which take `steps` in all, in any order.
    pub fn sum<T: Default + Send>(
        &self,
        chunks: u64,
        steps: f64,
        work: impl Fn(u64) -> T + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> Result<T, BoardError> {
        let each = steps / chunks as f64;
        let in_batches = |size: u64, sum_batch: &dyn Fn(Range<u64>) -> T| {
            let (mut total, mut start) = (T::default(), 0);
            while start < chunks {
                let length = size.min(chunks - start);
                total = merge(total, sum_batch(start..start + length));
                self.advance(each * length as f64)?;
                start += length;
            }
            Ok(total)
        };

        let threads = if steps < REPORT_EVERY { 1 } else { self.threads().min(chunks as usize) };
        if threads > 1 {
            let size = (BATCH / each).clamp(4.0, 1e6) as u64 * threads as u64;
            let builder = ThreadPoolBuilder::new().num_threads(threads);
            let pooled = builder.build_scoped(ThreadBuilder::run, |pool| {
                in_batches(size, &|batch| {
                    // Chunks are handed out singly, as threads may run at different speeds.
                    let offsets = (0..(batch.end - batch.start) as usize).into_par_iter();
                    let sums = offsets.with_max_len(1).map(|i| work(batch.start + i as u64));
                    pool.install(|| sums.reduce(T::default, &merge))
                })
            });
            // If the system refuses the threads, this one does the work.
            if let Ok(result) = pooled {
                return result;
            }
        }
        in_batches(1, &|batch| work(batch.start))
    }

    fn threads(&self) -> usize {
        match self.options.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads.min(MAX_THREADS),
        }
    }
}
