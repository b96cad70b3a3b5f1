//! Sorting, compiled once. The standard sort is generic, and each instance adds noticeably to the
//! build time.

use std::cmp::Ordering;

/// A stable sort.
#[inline(never)]
pub fn sort_by(items: &mut [usize], order: &dyn Fn(usize, usize) -> Ordering) {
    items.sort_by(|&one, &other| order(one, other));
}

/// Returns the indices of the keys in ascending order of key. Equal keys keep their order.
pub fn argsort<T: Ord>(keys: &[T]) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..keys.len()).collect();
    sort_by(&mut positions, &|one, other| keys[one].cmp(&keys[other]));
    positions
}
