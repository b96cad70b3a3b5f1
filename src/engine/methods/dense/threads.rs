//! Divides the chunks of a long sum among threads.

use std::hint::black_box;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use crate::meter::Meter;
use crate::stop::Stop;

/// Below this many steps, starting threads costs more than they save.
const MIN_STEPS_FOR_THREADS: f64 = 4e6;
/// A thread is started only if this much memory is available. That is far more than it needs.
const HEADROOM: usize = 16 << 20;
const MAX_THREADS: usize = 1024;

/// Returns the element-wise sum of `work(0)` to `work(chunks − 1)`, which take `steps` steps in
/// total.
///
/// Threads take one chunk at a time, because they may run at different speeds. The calling thread
/// works too, and reports everyone's progress between its own chunks.
pub fn sum(
    chunks: u64,
    steps: f64,
    meter: &Meter<'_>,
    work: &(dyn Fn(u64) -> Vec<i128> + Sync),
) -> Result<Vec<i128>, Stop> {
    let threads = match meter.settings.threads {
        _ if steps < MIN_STEPS_FOR_THREADS => 1,
        0 => thread::available_parallelism().map_or(1, usize::from),
        threads => threads.min(MAX_THREADS),
    };
    let queue = Queue(Mutex::new(0..chunks));
    let take = || queue.left().next();
    let help = || std::iter::from_fn(take).map(work).fold(Vec::new(), added);
    let lead = || {
        let _stops_the_others = Closing(&queue);
        let mut sum = Vec::new();
        let mut reported = 0;
        while let Some(chunk) = take() {
            sum = added(sum, work(chunk));
            let taken = queue.left().start;
            meter.advance(steps * (taken - reported) as f64 / chunks as f64)?;
            reported = taken;
        }
        Ok(sum)
    };

    thread::scope(|scope| {
        // If the system refuses a thread, or has little memory left, the others do its work.
        let start = |_| {
            black_box(Vec::<u8>::new()).try_reserve_exact(HEADROOM).ok()?;
            thread::Builder::new().spawn_scoped(scope, help).ok()
        };
        let helpers: Vec<_> = (1..chunks.min(threads as u64)).map_while(start).collect();
        let mut sum = lead();
        // Leaving the scope would wait only until the threads' closures return. `join` waits until
        // the threads have exited.
        for helper in helpers {
            let share = helper.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
            sum = sum.map(|sum| added(sum, share));
        }
        sum
    })
}

fn added(mut sums: Vec<i128>, mut more: Vec<i128>) -> Vec<i128> {
    if sums.len() < more.len() {
        std::mem::swap(&mut sums, &mut more);
    }
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
    sums
}

struct Queue(Mutex<Range<u64>>);

impl Queue {
    fn left(&self) -> MutexGuard<'_, Range<u64>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Empties the queue when dropped. This stops the other threads if the count is cancelled or the
/// callback panics.
struct Closing<'a>(&'a Queue);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        *self.0.left() = 0..0;
    }
}
