//! Runs a schedule on a board with weights. Each count is a vector of residues modulo eight primes,
//! and the sweep is repeated until there are enough primes.

use num_bigint::BigInt;

use super::layer::{Layer, MAX_KEY, Shape};
use super::schedule::Schedule;
use super::states::States;
use super::sweep::{for_each_state, run, spread};
use crate::arch::{Floats, LANES, Simd, array_of, with_simd};
use crate::meter::Meter;
use crate::num::prime::{Moduli, Prime};
use crate::stop::Stop;
use crate::task::WeightedTask;
use crate::task::{Job, SignedNumbers};

pub fn count(
    schedule: &Schedule,
    weighted: &WeightedTask,
    job: &Job<'_>,
) -> Result<SignedNumbers, Stop> {
    let weight = |row: usize, column: usize| match schedule.is_transposed {
        true => weighted.weights.get(column, row),
        false => weighted.weights.get(row, column),
    };
    weighted
        .modular
        .run(LANES, job.steps, job.meter, &|primes, _| sweep(schedule, &weight, primes, job))
}

fn sweep<'a>(
    schedule: &Schedule,
    weight: &dyn Fn(usize, usize) -> &'a BigInt,
    primes: &[Prime],
    &Job { window, meter, .. }: &Job<'_>,
) -> Result<Vec<i128>, Stop> {
    let residues_of = |weight: &BigInt| {
        array_of(|lane| primes.get(lane).map_or(0.0, |prime| prime.centred(weight)))
    };
    let counts = run(schedule, &[1f64.to_bits(); LANES], window, &|position, before, old, new| {
        let layer = &schedule.layers[position];
        let row = schedule.order[position];
        let weights =
            layer.moves.iter().map(|rook| residues_of(weight(row, rook.column))).collect();
        let transition = Transition { before, layer, weights, moduli: Moduli::new(primes) };
        with_simd!(meter.isa(), |simd| transition.add(simd, old, new, meter))
    })?;

    let mut residues = vec![0; primes.len() * window.width()];
    for (index, words) in counts.iter().enumerate() {
        for (of_prime, &word) in residues.chunks_mut(window.width()).zip(words) {
            of_prime[index] = f64::from_bits(word) as i128;
        }
    }
    Ok(residues)
}

struct Transition<'a> {
    before: &'a Shape,
    layer: &'a Layer,
    /// The weight of each move.
    weights: Vec<Floats>,
    moduli: Moduli,
}

impl Transition<'_> {
    /// Adds the contribution of every old state to the new table.
    #[inline(always)]
    fn add(
        &self,
        simd: impl Simd,
        old: &States,
        new: &mut States,
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        let key = &mut [0; MAX_KEY][..self.layer.shape.key_words];
        for_each_state(
            old,
            self.layer,
            meter,
            #[inline(always)]
            |old_key, counts| {
                spread(
                    self.before,
                    self.layer,
                    old_key,
                    counts,
                    new,
                    key,
                    #[inline(always)]
                    |sums, counts, rook| self.add_counts(simd, sums, counts, rook),
                )
            },
        )
    }

    /// The tables store each residue as the bits of a float.
    #[inline(always)]
    fn add_counts(
        &self,
        simd: impl Simd,
        sums: &mut [u64],
        counts: &[u64],
        rook: Option<(usize, u64)>,
    ) {
        let multiplier = match rook {
            None => [1.0; LANES],
            Some((index, 1)) => self.weights[index],
            Some((index, free)) => self.moduli.mul(simd, self.weights[index], [free as f64; LANES]),
        };
        for (sum, count) in
            sums.as_chunks_mut::<LANES>().0.iter_mut().zip(counts.as_chunks::<LANES>().0)
        {
            let old = array_of(|i| f64::from_bits(sum[i]));
            let count = array_of(|i| f64::from_bits(count[i]));
            let new = self.moduli.mul_add(simd, count, multiplier, old);
            *sum = array_of(|lane| new[lane].to_bits());
        }
    }
}
