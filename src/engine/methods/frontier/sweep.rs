//! Runs a schedule, from one table of states to the next.

use std::ops::Range;

use num_bigint::BigUint;

use super::layer::{Layer, MAX_KEY, Shape, USED};
use super::schedule::Schedule;
use super::states::States;
use crate::arch::with_simd;
use crate::meter::Meter;
use crate::stop::Stop;
use crate::task::{Job, Numbers, Window};

/// How many records are processed between progress reports.
const BETWEEN_REPORTS: usize = 64;

pub fn count(schedule: &Schedule, &Job { window, meter, .. }: &Job<'_>) -> Result<Numbers, Stop> {
    let digit_bits = schedule.digit_bits;
    let counts = run(schedule, &[1], window, &|position, before, old, new| {
        let layer = &schedule.layers[position];
        let row = Transition { before, layer, digit_bits };
        match layer.shape.key_words {
            // Most keys are a single word, and the code is much faster if the compiler knows that.
            1 => with_simd!(meter.isa(), |_simd| row.add(old, new, &mut [0], meter)),
            words => row.add(old, new, &mut [0; MAX_KEY][..words], meter),
        }
    })?;
    let append = |higher: BigUint, &digit: &u64| (higher << digit_bits) + digit;
    Ok(counts.iter().map(|digits| digits.iter().rev().fold(BigUint::ZERO, append)).collect())
}

/// Fills the new table for the row at a position in the order. It also receives the old table, and
/// its shape.
pub type AddRow<'a> = &'a dyn Fn(usize, &Shape, &States, &mut States) -> Result<(), Stop>;

/// Goes through all the rows, starting with one state whose count has the words `one`. Returns the
/// words of the count for each k in the window. A count of 0 may have no words.
pub fn run(
    schedule: &Schedule,
    one: &[u64],
    window: Window,
    add_row: AddRow<'_>,
) -> Result<Vec<Vec<u64>>, Stop> {
    let table = || States::for_shapes(schedule.layers.iter().map(|layer| &layer.shape));
    let (mut old, mut new) = (table()?, table()?);
    let mut shape = &Shape { digits: one.len(), ..Shape::START };
    old.reset(shape, 1)?;
    old.entry(&[0])?.copy_from_slice(one);
    for (position, layer) in schedule.layers.iter().enumerate() {
        new.reset(&layer.shape, 2 * old.len())?;
        add_row(position, shape, &old, &mut new)?;
        std::mem::swap(&mut old, &mut new);
        shape = &layer.shape;
    }

    // Every column is retired, so there is one state, or none if the rooks do not fit.
    let mut counts = vec![Vec::new(); window.width()];
    for (_, values) in old.records().flatten() {
        for (k, words) in shape.totals(0).zip(values.chunks_exact(shape.digits)) {
            counts[k - window.low] = words.to_vec();
        }
    }
    Ok(counts)
}

struct Transition<'a> {
    before: &'a Shape,
    layer: &'a Layer,
    digit_bits: u32,
}

impl Transition<'_> {
    /// Adds the contribution of every old state to the new table. `key` is scratch space for a new
    /// key.
    #[inline(always)]
    fn add(
        &self,
        old: &States,
        new: &mut States,
        key: &mut [u64],
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        let numbers = self.before.value_words() / self.before.digits;
        let mut carried: Vec<u64> = vec![0; numbers * self.layer.shape.digits];
        for_each_state(
            old,
            self.layer,
            meter,
            #[inline(always)]
            |old_key, values| {
                spread(
                    self.before,
                    self.layer,
                    old_key,
                    self.carry(values, &mut carried),
                    new,
                    key,
                    add,
                )
            },
        )
    }

    /// Propagates the carries in a state's counts, and widens them to the new number of digits.
    /// Afterwards every digit is below twice the base, unless a count has only one.
    #[inline(always)]
    fn carry<'v>(&self, values: &'v [u64], carried: &'v mut [u64]) -> &'v [u64] {
        let narrow = self.before.digits;
        let wide = self.layer.shape.digits;
        let bits = self.digit_bits;
        if wide == 1 {
            return values;
        }
        debug_assert!(
            narrow == 1 || values.chunks(narrow).all(|number| number[narrow - 1] >> bits == 0),
            "a number passed its bound"
        );
        // The top digit never carries. So if the width stays the same, all the counts can be
        // processed as one long number.
        let run = if narrow == wide { values.len() } else { narrow };
        let mut from = 0;
        let mut to = 0;
        let mask = (1u64 << bits) - 1;
        while from < values.len() {
            let (old, new) = (&values[from..from + run], &mut carried[to..to + run]);
            new[0] = old[0] & mask;
            for (new, (digit, below)) in new[1..].iter_mut().zip(old[1..].iter().zip(old)) {
                *new = (digit & mask) + (below >> bits);
            }
            if narrow < wide {
                carried[to + run] = old[run - 1] >> bits;
            }
            from += run;
            to += wide;
        }
        carried
    }
}

/// Visits the key and the counts of each state, and reports the layer's steps.
#[inline(always)]
pub fn for_each_state(
    states: &States,
    layer: &Layer,
    meter: &Meter<'_>,
    mut visit: impl FnMut(&[u64], &[u64]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let records = states.len();
    let each = layer.steps / states.len() as f64;
    for (index, state) in states.records().enumerate() {
        if index % BETWEEN_REPORTS == 0 {
            meter.advance(each * BETWEEN_REPORTS.min(records - index) as f64)?;
        }
        if let Some((key, values)) = state {
            visit(key, values)?;
        }
    }
    Ok(())
}

/// Adds the counts of one old state to each new state that it leads to. `add` receives the sums,
/// the counts and, unless the row stays empty, the move's index and its number of free columns.
#[inline(always)]
pub fn spread(
    before: &Shape,
    layer: &Layer,
    old_key: &[u64],
    values: &[u64],
    new: &mut States,
    key: &mut [u64],
    add: impl Fn(&mut [u64], &[u64], Option<(usize, u64)>),
) -> Result<(), Stop> {
    let Layer { moves, shape, .. } = layer;
    let totals = before.totals(USED.get(old_key) as usize);
    let used = layer.transfer(old_key, key);

    let kept = |live_rooks: usize, rooks: usize| {
        let reached = totals.start + rooks..totals.end + rooks;
        overlap(values, shape.digits, reached, shape.totals(used + live_rooks))
    };
    if let Some((counts, start)) = kept(0, 0) {
        add(&mut new.entry(key)?[start..][..counts.len()], counts, None);
    }
    let if_live = kept(1, 1);
    let if_retired = kept(0, 1);
    for (index, rook) in moves.iter().enumerate() {
        let free = rook.free_columns(old_key);
        let kept = if rook.target.is_some() { if_live } else { if_retired };
        if let (1.., Some((counts, start))) = (free, kept) {
            rook.with_key(
                key,
                #[inline(always)]
                |key| {
                    add(&mut new.entry(key)?[start..][..counts.len()], counts, Some((index, free)));
                    Ok::<(), Stop>(())
                },
            )?;
        }
    }
    Ok(())
}

/// `values` has one count for each total in `reached`. Returns the digits of those that are also in
/// `wanted`, and their offset in a state that stores exactly the `wanted` totals.
#[inline(always)]
fn overlap(
    values: &[u64],
    digits: usize,
    reached: Range<usize>,
    wanted: Range<usize>,
) -> Option<(&[u64], usize)> {
    let (start, end) = (wanted.start.max(reached.start), wanted.end.min(reached.end));
    if start >= end {
        return None;
    }
    let shared = &values[(start - reached.start) * digits..][..(end - start) * digits];
    Some((shared, (start - wanted.start) * digits))
}

/// Adds the digits to `sums`, once for each free column. The schedule left enough room in each word
/// for one row's additions, which overflow checks verify in tests.
#[inline(always)]
fn add(sums: &mut [u64], digits: &[u64], rook: Option<(usize, u64)>) {
    let times = rook.map_or(1, |(_, free)| free);
    if let ([sum], [digit]) = (&mut *sums, digits) {
        *sum += digit * times;
    } else if times == 1 {
        sums.iter_mut().zip(digits).for_each(|(sum, digit)| *sum += digit);
    } else {
        sums.iter_mut().zip(digits).for_each(|(sum, digit)| *sum += digit * times);
    }
}
