//! Exact integer polynomials in vector lanes, for Glynn's and Ryser's formulas. There are several
//! classes of them, which the caller later adds up with different weights.
//!
//! Coefficients are split into `f64` limbs, because processors multiply floats fastest. Every limb
//! is an integer below 2^51 in magnitude, so nothing is ever rounded, whatever the rounding mode or
//! register width. Each multiplication updates a bound on the limbs, and carries are propagated
//! before that bound would reach 2^51.

use std::ops::Range;

use num_bigint::BigInt;

use crate::arch::{Floats, LANES, Simd, array_of};

const RADIX_BITS: usize = 26;
const RADIX: f64 = (1u64 << RADIX_BITS) as f64;
const MAX_LIMB: f64 = (1u64 << 51) as f64;
/// Products stay below this, so that two may be added.
pub const MAX_PRODUCT: f64 = MAX_LIMB / 2.0;
/// No limb is larger after carrying.
pub const CARRIED: f64 = RADIX / 2.0 + 1.0;

/// The most factors in one pass over the coefficients, except for the first pass. More would not
/// fit in registers.
pub const PASS: usize = 6;

/// Aligned, so that no vector straddles cache lines, in a table or spilled to the stack.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes(pub Floats);

const ZERO: Lanes = Lanes([0.0; LANES]);
const ONES: Floats = [1.0; LANES];

#[repr(align(64))]
pub struct Polynomials {
    /// A bound on the magnitude of every limb, for each lane.
    bound: Floats,
    /// `[limb][class][k]`, with the last two flattened. Limbs from `used` on are spare.
    limbs: Vec<Vec<Lanes>>,
    used: usize,
    classes: usize,
    /// How many coefficients a class has room for, and which degrees it currently holds.
    room: usize,
    degrees: Range<usize>,
}

/// How a product is stored in its target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Store {
    Replace,
    /// Adds class c of the product to class c + this number of the target.
    Add(usize),
}

impl Polynomials {
    /// Creates the polynomial 1, with room for this many classes and coefficients.
    pub fn one(classes: usize, room: usize) -> Self {
        let mut limb = vec![ZERO; classes * room];
        limb[0] = Lanes(ONES);
        Self { bound: ONES, limbs: vec![limb], used: 1, classes: 1, room, degrees: 0..1 }
    }

    /// Multiplies by `ROWS` factors 1 + a·x, and stores the coefficients in `degrees` in `target`.
    /// Π (1 + |a|) times [`CARRIED`] must be below [`MAX_PRODUCT`]. For the polynomial 1, the
    /// product alone must be.
    #[inline(always)]
    pub fn multiply_into<const ROWS: usize>(
        &mut self,
        simd: impl Simd,
        factors: &[Lanes; ROWS],
        target: &mut Self,
        degrees: Range<usize>,
        store: Store,
    ) {
        let mut growth = ONES;
        for a in factors {
            growth = simd.mul_add(growth, array_of(|lane| a.0[lane].abs()), growth);
        }
        let (shift, filled) = match store {
            Store::Replace => (0, 0),
            Store::Add(shift) => (shift, target.classes),
        };
        let fits = if filled == 0 {
            target.limbs.len() >= self.used
        } else {
            target.used == self.used && target.has_room(ONES)
        };
        if !(fits && self.has_room(growth)) {
            self.prepare(simd, growth, target, filled > 0);
        }
        let before = if filled == 0 { ZERO.0 } else { target.bound };
        target.bound = simd.mul_add(self.bound, growth, before);

        // The coefficients below `degrees` come out wrong, but they are never read.
        let first = self.degrees.start;
        let room = self.room;
        for (source, target) in self.limbs[..self.used].iter().zip(&mut target.limbs) {
            for class in 0..self.classes {
                let source = &source[class * room..][first..self.degrees.end];
                let target = &mut target[(class + shift) * room..][first..degrees.end];
                if class + shift < filled {
                    multiply::<ROWS, true>(simd, source, factors, target);
                } else {
                    multiply::<ROWS, false>(simd, source, factors, target);
                }
            }
        }
        target.used = self.used;
        target.classes = filled.max(self.classes + shift);
        target.degrees = degrees;
        debug_assert!(target.bound.iter().all(|&bound| bound < MAX_LIMB));
        debug_assert!(
            target.largest().iter().zip(target.bound).all(|(&size, bound)| size <= bound)
        );
    }

    #[inline(always)]
    fn has_room(&self, growth: Floats) -> bool {
        (0..LANES).fold(true, |all, lane| all & (self.bound[lane] * growth[lane] < MAX_PRODUCT))
    }

    /// Propagates carries if a limb could exceed its bound, and gives source and target the same
    /// number of limbs. This is rare. Keeping it out of line lets the factors stay in registers.
    #[cold]
    #[inline(never)]
    fn prepare(&mut self, simd: impl Simd, growth: Floats, target: &mut Self, is_added_to: bool) {
        simd.enable(
            #[inline(always)]
            || {
                self.make_room(simd, growth);
                if is_added_to {
                    target.make_room(simd, ONES);
                    self.extend(target.used);
                    target.extend(self.used);
                }
                target.reserve(self.used);
            },
        );
    }

    #[inline(always)]
    fn make_room(&mut self, simd: impl Simd, growth: Floats) {
        // Terms of opposite sign cancel, so the actual values are often far below the bound.
        if !self.has_room(growth) && self.used == 1 {
            self.bound = self.largest();
        }
        if !self.has_room(growth) {
            self.carry(simd);
        }
        debug_assert!(self.has_room(growth));
    }

    /// Returns the largest magnitude of a limb in each lane.
    #[inline(always)]
    fn largest(&self) -> Floats {
        let mut most = ZERO.0;
        for limb in &self.limbs[..self.used] {
            for class in 0..self.classes {
                for value in &limb[class * self.room..][self.degrees.clone()] {
                    most = larger(most, value.0);
                }
            }
        }
        most
    }

    /// Brings every limb to [`CARRIED`] or less.
    #[inline(always)]
    fn carry(&mut self, simd: impl Simd) {
        self.reserve(self.used + 1);
        let (limbs, spare) = self.limbs.split_at_mut(self.used);
        let mut top = ZERO.0;
        for class in 0..self.classes {
            for at in self.degrees.clone().map(|k| class * self.room + k) {
                let mut carry = ZERO.0;
                for limb in &mut *limbs {
                    let value: Floats = array_of(|lane| limb[at].0[lane] + carry[lane]);
                    let raised = simd.mul_add(value, [1.0 / RADIX; LANES], [0.5; LANES]);
                    carry = array_of(|lane| raised[lane].floor());
                    limb[at].0 = simd.mul_add(carry, [-RADIX; LANES], value);
                }
                spare[0][at].0 = carry;
                top = larger(top, carry);
            }
        }
        self.used += usize::from(top != ZERO.0);
        self.bound = [CARRIED; LANES];
    }

    #[inline(never)]
    fn reserve(&mut self, limbs: usize) {
        if self.limbs.len() < limbs {
            self.limbs.resize(limbs, vec![ZERO; self.limbs[0].len()]);
        }
    }

    /// Pads with zero limbs, to have at least `limbs` of them.
    #[inline(never)]
    fn extend(&mut self, limbs: usize) {
        self.reserve(limbs);
        while self.used < limbs {
            for class in 0..self.classes {
                self.limbs[self.used][class * self.room..][self.degrees.clone()].fill(ZERO);
            }
            self.used += 1;
        }
    }

    /// Sums the lanes into a flat `[limb][class][k]` array with `classes` classes. Class `c` of a
    /// lane is added to class `c + shift(lane)`. The sums for 2^64 terms can be added without
    /// overflow.
    pub fn totals(&self, classes: usize, shift: impl Fn(usize) -> usize) -> Vec<i128> {
        let shifts: [usize; LANES] = array_of(|lane| shift(lane) * self.room);
        let mut totals = vec![0i128; self.used * classes * self.room];
        for (limb, totals) in self.limbs.iter().zip(totals.chunks_mut(classes * self.room)) {
            for class in 0..self.classes {
                for at in self.degrees.clone().map(|k| class * self.room + k) {
                    for (&value, shift) in limb[at].0.iter().zip(shifts) {
                        totals[at + shift] += i128::from(value as i64);
                    }
                }
            }
        }
        totals
    }
}

/// Joins the limbs of one number in the result of [`Polynomials::totals`]. `positions` is the
/// length of one limb's array.
pub fn total(totals: &[i128], positions: usize, position: usize) -> BigInt {
    let limbs = totals.chunks(positions).rev().map(|limb| limb[position]);
    limbs.fold(BigInt::ZERO, |higher, limb| (higher << RADIX_BITS) + limb)
}

#[inline(always)]
fn larger(most: Floats, value: Floats) -> Floats {
    let size: Floats = array_of(|lane| value[lane].abs());
    array_of(|lane| if size[lane] > most[lane] { size[lane] } else { most[lane] })
}

/// Multiplies by all the factors in one pass over the coefficients. Stores, or adds, as many
/// coefficients of the product as fit in `target`.
#[inline(always)]
fn multiply<const ROWS: usize, const ADDS: bool>(
    simd: impl Simd,
    source: &[Lanes],
    factors: &[Lanes; ROWS],
    target: &mut [Lanes],
) {
    let (body, tail) = target.split_at_mut(source.len());
    // On tall boards nearly every pass is full and has no tail. A separate loop for that case keeps
    // everything in registers.
    if ROWS == PASS && tail.is_empty() {
        multiply_body::<ROWS, ADDS>(simd, source, factors, body);
        return;
    }
    let mut lower = multiply_body::<ROWS, ADDS>(simd, source, factors, body);
    // The product is longer than `source`. Its extra coefficient number `first` is 0 until factor
    // `first` is multiplied in.
    for first in 0..ROWS {
        let Some(slot) = tail.get_mut(first) else { return };
        let mut value: Floats = array_of(|lane| factors[first].0[lane] * lower[first][lane]);
        for row in 0..ROWS {
            if row > first {
                value =
                    simd.mul_add(factors[row].0, std::mem::replace(&mut lower[row], value), value);
            }
        }
        store_value::<ADDS>(slot, value);
    }
}

/// Computes as many coefficients as `source` has. Returns the value that the last one had before
/// each factor.
#[inline(always)]
fn multiply_body<const ROWS: usize, const ADDS: bool>(
    simd: impl Simd,
    source: &[Lanes],
    factors: &[Lanes; ROWS],
    target: &mut [Lanes],
) -> [Floats; ROWS] {
    let mut lower = [ZERO.0; ROWS];
    for (coefficient, slot) in source.iter().zip(target) {
        let mut value = coefficient.0;
        for row in 0..ROWS {
            value = simd.mul_add(factors[row].0, std::mem::replace(&mut lower[row], value), value);
        }
        store_value::<ADDS>(slot, value);
    }
    lower
}

#[inline(always)]
fn store_value<const ADDS: bool>(slot: &mut Lanes, value: Floats) {
    slot.0 = if ADDS { array_of(|lane| slot.0[lane] + value[lane]) } else { value };
}
