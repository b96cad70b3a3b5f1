//! One copy of the sorting code. Each type and key would get its own, and each is long to build.

use std::cmp::Ordering;

/// Stable.
#[inline(never)]
pub fn sort_by(items: &mut [usize], order: &dyn Fn(usize, usize) -> Ordering) {
    items.sort_by(|&one, &other| order(one, other));
}

/// The places of the keys, from the least key to the greatest. Equal ones keep their order.
pub fn argsort<T: Ord>(keys: &[T]) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..keys.len()).collect();
    sort_by(&mut positions, &|one, other| keys[one].cmp(&keys[other]));
    positions
}
