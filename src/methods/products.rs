//! The kernel of the dense methods: expands Π (1 + a_i·x) over the rows, for small integers a_i,
//! and sums the coefficients over many choices of a. Each choice takes one vector lane.
//!
//! Numbers are held in `f64` limbs, as processors multiply those fastest. Every value is an
//! integer of at most 2^51 in size, so nothing is ever rounded. A bound on the limbs follows each
//! multiplication, and carries move up before it would pass that size.

use std::ops::Range;

use num_bigint::BigInt;

use super::Window;
use crate::arch::{Floats, Isa, LANES, array_of};

/// The largest |a_i|.
pub const MAX_FACTOR: usize = 64;
/// The most products that one class of a [`Products`] takes: 2^11·2^51 fits an `i64`.
pub const MAX_TERMS: usize = 1 << 11;
/// The rows that one pass over the coefficients multiplies in.
const PASS: usize = 4;

const RADIX_BITS: usize = 27;
const RADIX: f64 = (1u64 << RADIX_BITS) as f64;
/// After carrying, a limb is at most 2^26, and a pass multiplies that by at most 65^4 < 2^25.
const MAX_LIMB: f64 = (1u64 << 51) as f64;
/// Adding this to a number below 2^51 rounds it to an integer, held in the low bits of the sum.
const ROUNDER: f64 = 3.0 * MAX_LIMB;

/// The a_i of one row.
pub type Factors = [i8; LANES];

/// Zeros for `rows` rows, padded to whole passes.
pub fn zero_factors(rows: usize) -> Vec<Factors> {
    vec![[0; LANES]; rows.next_multiple_of(PASS)]
}

/// The coefficients that a pass must compute, when `done` of `rows` rows come before it. Lower
/// ones can no longer reach the window.
#[inline(always)]
fn degrees(window: Window, done: usize, rows: usize) -> Range<usize> {
    (window.low + done).saturating_sub(rows)..window.high.min(done + PASS) + 1
}

/// About how many steps one product takes, if |a_i| is typically `factor`.
pub fn cost(rows: usize, window: Window, factor: f64) -> f64 {
    let rows = rows.next_multiple_of(PASS);
    let passes = (0..rows).step_by(PASS).map(|done| degrees(window, done, rows).len());
    let operations = PASS * passes.sum::<usize>() + 2 * (rows + window.high - window.low);
    let truncated =
        window.high as f64 * (1.0 + 3.0 * factor * rows as f64 / (window.high + 1) as f64).log2();
    let bits = truncated.min(rows as f64 * (1.0 + factor).log2());
    operations as f64 * ((bits - 24.0) / RADIX_BITS as f64).max(1.0) / LANES as f64
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes<T>([T; LANES]);

const ZERO: Lanes<f64> = Lanes([0.0; LANES]);

/// The product over the first rows. Its alignment also keeps the kernel's spilled vectors from
/// straddling cache lines.
#[repr(align(64))]
struct Product {
    rows: usize,
    /// `[limb][k]`. Those from `used` on are spare.
    limbs: Vec<Vec<Lanes<f64>>>,
    used: usize,
    /// No limb that is still needed is larger.
    bound: Floats,
}

impl Product {
    fn one(window: Window) -> Self {
        let mut limb = vec![ZERO; window.high + 1];
        limb[0] = Lanes([1.0; LANES]);
        Self { rows: 0, limbs: vec![limb], used: 1, bound: [1.0; LANES] }
    }

    /// Becomes `start` times the whole passes that follow it in `factors`, of `rows` rows in all.
    #[inline(always)]
    fn extend(&mut self, start: &Self, factors: &[Factors], rows: usize, window: Window, isa: Isa) {
        (self.rows, self.used, self.bound) = (start.rows, start.used, start.bound);
        self.reserve(self.used);
        for (limb, start) in self.limbs.iter_mut().zip(&start.limbs[..start.used]) {
            limb.copy_from_slice(start);
        }
        for pass in factors[start.rows..].as_chunks::<PASS>().0 {
            let a: [Floats; PASS] = array_of(|i| array_of(|lane| f64::from(pass[i][lane])));
            let growth: Floats = array_of(|lane| {
                let factor = |i: usize| 1.0 + a[i][lane].abs();
                (factor(0) * factor(1)) * (factor(2) * factor(3))
            });
            let degrees = degrees(window, self.rows, rows);
            // Signs cancel, so the true sizes often leave room where the bound does not.
            if !self.has_room(growth) && self.used == 1 {
                self.bound = largest(&self.limbs[0][degrees.clone()]);
            }
            if !self.has_room(growth) {
                self.carry(degrees.clone(), isa);
            }
            for limb in &mut self.limbs[..self.used] {
                multiply(&mut limb[degrees.clone()], &a, isa);
            }
            self.bound = array_of(|lane| self.bound[lane] * growth[lane]);
            self.rows += PASS;
        }
    }

    #[inline(always)]
    fn has_room(&self, growth: Floats) -> bool {
        (0..LANES).fold(true, |all, lane| all & (self.bound[lane] * growth[lane] < MAX_LIMB))
    }

    #[inline(always)]
    fn reserve(&mut self, limbs: usize) {
        if self.limbs.len() < limbs {
            self.limbs.resize(limbs, vec![ZERO; self.limbs[0].len()]);
        }
    }

    /// Brings every limb to 2^26 or less.
    #[inline(always)]
    fn carry(&mut self, degrees: Range<usize>, isa: Isa) {
        self.reserve(self.used + 1);
        let (limbs, spare) = self.limbs.split_at_mut(self.used);
        spare[0].fill(ZERO);
        let carries = &mut spare[0][degrees.clone()];
        for limb in limbs {
            for (part, carry) in limb[degrees.clone()].iter_mut().zip(&mut *carries) {
                let value: Floats = array_of(|lane| part.0[lane] + carry.0[lane]);
                let rounded = isa.mul_add(value, [1.0 / RADIX; LANES], [ROUNDER; LANES]);
                carry.0 = array_of(|lane| rounded[lane] - ROUNDER);
                part.0 = isa.mul_add(carry.0, [-RADIX; LANES], value);
            }
        }
        self.used += usize::from(largest(carries) != ZERO.0);
        self.bound = [RADIX / 2.0; LANES];
    }
}

/// The greatest size in each lane.
#[inline(always)]
fn largest(values: &[Lanes<f64>]) -> Floats {
    let mut most = ZERO.0;
    for value in values {
        let size: Floats = array_of(|lane| value.0[lane].abs());
        most = array_of(|lane| if size[lane] > most[lane] { size[lane] } else { most[lane] });
    }
    most
}

/// Sums of products, in classes that the caller weighs differently.
pub struct Products {
    window: Window,
    classes: usize,
    one: Product,
    shared: Product,
    whole: Product,
    /// `[limb][class][k]`, with the last two flattened.
    sums: Vec<Vec<Lanes<i64>>>,
}

impl Products {
    pub fn new(window: Window, classes: usize) -> Self {
        let [one, shared, whole] = [window; 3].map(Product::one);
        Self { window, classes, one, shared, whole, sums: Vec::new() }
    }

    /// Multiplies out the first `rows` factors for `add`. They must not change until the next call.
    #[inline(always)]
    pub fn share(&mut self, factors: &[Factors], rows: usize, isa: Isa) {
        self.shared.extend(&self.one, &factors[..rows], factors.len(), self.window, isa);
    }

    /// Adds the products of `factors`, which come from [`zero_factors`], to a class.
    #[inline(always)]
    pub fn add(&mut self, class: usize, factors: &[Factors], isa: Isa) {
        self.whole.extend(&self.shared, factors, factors.len(), self.window, isa);
        let (low, length) = (self.window.low, self.window.high + 1);
        if self.sums.len() < self.whole.used {
            self.sums.resize(self.whole.used, vec![Lanes([0; LANES]); self.classes * length]);
        }
        for (limb, sums) in self.whole.limbs[..self.whole.used].iter().zip(&mut self.sums) {
            let sums = &mut sums[class * length + low..];
            for (sum, value) in sums.iter_mut().zip(&limb[low..]) {
                let integer = |lane: usize| {
                    (value.0[lane] + ROUNDER).to_bits() as i64 - ROUNDER.to_bits() as i64
                };
                sum.0 = array_of(|lane| sum.0[lane] + integer(lane));
            }
        }
    }

    /// The sums, with class `c` of a lane moved to class `c + shift(lane)` out of `classes`.
    pub fn totals(&self, classes: usize, shift: impl Fn(usize) -> usize) -> Totals {
        let length = self.window.high + 1;
        let shifts: [usize; LANES] = array_of(|lane| shift(lane) * length);
        let of_limb = |sums: &Vec<Lanes<i64>>| {
            let mut totals = vec![0i128; classes * length];
            for (index, sum) in sums.iter().enumerate() {
                (0..LANES).for_each(|lane| totals[index + shifts[lane]] += i128::from(sum.0[lane]));
            }
            totals
        };
        Totals { length, limbs: self.sums.iter().map(of_limb).collect() }
    }
}

/// Multiplies a polynomial by `PASS` factors 1 + a·x, in one pass.
#[inline(always)]
fn multiply(polynomial: &mut [Lanes<f64>], a: &[Floats; PASS], isa: Isa) {
    // The previous coefficient, as it was before each factor.
    let mut lower = [ZERO.0; PASS];
    for coefficient in polynomial {
        let mut value = coefficient.0;
        for (a, lower) in a.iter().zip(&mut lower) {
            let lower = std::mem::replace(lower, value);
            value = isa.mul_add(*a, lower, value);
        }
        coefficient.0 = value;
    }
}

/// Sums over any number of [`Products`]. 2^64 terms of 2^51 fit an `i128`.
#[derive(Default)]
pub struct Totals {
    length: usize,
    limbs: Vec<Vec<i128>>,
}

impl Totals {
    pub fn merge(mut self, other: Self) -> Self {
        if self.limbs.len() < other.limbs.len() {
            return other.merge(self);
        }
        for (limb, other) in self.limbs.iter_mut().zip(other.limbs) {
            limb.iter_mut().zip(other).for_each(|(total, other)| *total += other);
        }
        self
    }

    /// The sum of the coefficients of x^k in a class.
    pub fn get(&self, class: usize, k: usize) -> BigInt {
        let limbs = self.limbs.iter().rev().map(|limb| limb[class * self.length + k]);
        limbs.fold(BigInt::ZERO, |higher, limb| (higher << RADIX_BITS) + limb)
    }
}
