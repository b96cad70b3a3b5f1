//! Runs work under the caller's options: progress reports, cancelling and threads.
//!
//! Work is counted in steps. A step takes about a nanosecond, but estimates come from counts of
//! operations and not from a clock, so they are the same on every machine.

use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::arch::Isa;
use crate::error::BoardError;
use crate::options::Options;

/// The steps between progress reports, and the most that a chunk of work should take.
pub const REPORT_EVERY: f64 = 4e6;
/// Below this many steps, starting threads costs more than they save.
const WORTH_THREADS: f64 = 4e6;
const MAX_THREADS: usize = 1024;

pub struct Meter<'a> {
    pub options: &'a Options<'a>,
    /// The fraction done, and what one step adds to it. That is nothing while planning.
    fraction: Cell<f64>,
    per_step: Cell<f64>,
    unreported: Cell<f64>,
}

impl<'a> Meter<'a> {
    pub fn new(options: &'a Options<'a>) -> Self {
        Self {
            options,
            fraction: Cell::new(0.0),
            per_step: Cell::new(0.0),
            unreported: Cell::new(0.0),
        }
    }

    /// Says that `steps` are left.
    pub fn expect(&self, steps: f64) {
        self.per_step.set((1.0 - self.fraction.get()).max(0.0) / steps.max(1.0));
    }

    /// The steps left of those expected.
    pub fn left(&self) -> f64 {
        ((1.0 - self.fraction.get()) / self.per_step.get()).max(0.0)
    }

    pub fn isa(&self) -> Isa {
        self.options.isa
    }

    /// Records that `steps` of those expected are done, and fails if the caller cancels.
    pub fn advance(&self, steps: f64) -> Result<(), BoardError> {
        self.fraction.set(self.fraction.get() + steps * self.per_step.get());
        self.spend(steps)
    }

    /// The same for steps that no estimate includes, such as those of planning.
    pub fn spend(&self, steps: f64) -> Result<(), BoardError> {
        self.unreported.set(self.unreported.get() + steps);
        if let Some(report) = self.options.progress
            && self.unreported.get() >= REPORT_EVERY
        {
            self.unreported.set(0.0);
            if report(self.fraction.get().min(1.0)).is_break() {
                return Err(BoardError::Cancelled);
            }
        }
        Ok(())
    }

    /// Merges `work(0)` to `work(chunks − 1)`, which take `steps` in all, in any order.
    ///
    /// Threads take one chunk at a time, as they may run at different speeds. The calling thread
    /// is one of them, and reports for all between its own chunks.
    pub fn sum<T: Default + Send>(
        &self,
        chunks: u64,
        steps: f64,
        work: impl Fn(u64) -> T + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> Result<T, BoardError> {
        const INTACT: &str = "no thread panics while it holds the lock";
        let (queue, is_cancelled) = (Mutex::new(0..chunks), AtomicBool::new(false));
        let take = || queue.lock().expect(INTACT).next().filter(|_| !is_cancelled.load(Relaxed));
        let lead = || {
            let (mut sum, mut reported) = (T::default(), 0);
            while let Some(chunk) = take() {
                sum = merge(sum, work(chunk));
                let taken = queue.lock().expect(INTACT).start;
                let advanced = self.advance(steps * (taken - reported) as f64 / chunks as f64);
                advanced.inspect_err(|_| is_cancelled.store(true, Relaxed))?;
                reported = taken;
            }
            Ok(sum)
        };

        let threads = if steps < WORTH_THREADS { 1 } else { chunks.min(self.threads() as u64) };
        if threads > 1 {
            let sums: Mutex<Vec<T>> = Mutex::default();
            let help = || {
                let sum = std::iter::from_fn(take).map(&work).fold(T::default(), &merge);
                sums.lock().expect(INTACT).push(sum);
            };
            let helpers = ThreadPoolBuilder::new().num_threads(threads as usize - 1);
            let pooled = helpers.build_scoped(ThreadBuilder::run, |pool| {
                pool.in_place_scope(|scope| {
                    scope.spawn_broadcast(|_, _| help());
                    // Stops the helpers even if the caller's callback panics.
                    let _stop = StopOnPanic(&is_cancelled);
                    lead()
                })
            });
            // If the system refuses the threads, this one does the work.
            if let Ok(own) = pooled {
                return Ok(sums.into_inner().expect(INTACT).into_iter().fold(own?, &merge));
            }
        }
        lead()
    }

    fn threads(&self) -> usize {
        match self.options.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads.min(MAX_THREADS),
        }
    }
}

struct StopOnPanic<'a>(&'a AtomicBool);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(std::thread::panicking(), Relaxed);
    }
}
