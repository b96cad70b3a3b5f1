//! Allocations that return an error instead of aborting the process. Use them for anything that
//! grows with the board's area.

use std::cell::Cell;
use std::hint::black_box;

use crate::stop::Stop;

const BYTES_BETWEEN_CHECKS: usize = 1 << 20;

/// Like `vec![value; length]`.
pub fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>, Stop> {
    let mut items = Vec::new();
    items.try_reserve_exact(length)?;
    check_spare_room(size_of::<T>() * length)?;
    items.resize(length, value);
    Ok(items)
}

/// Like `items.push(item)`.
#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Stop> {
    if items.len() == items.capacity() {
        items.try_reserve(1)?;
        check_spare_room(size_of::<T>() * items.len())?;
    }
    items.push(item);
    Ok(())
}

/// A large allocation may only just have fitted, so this checks that there is room for the small ones
/// that follow it.
fn check_spare_room(allocated: usize) -> Result<(), Stop> {
    let is_large = allocated >= BYTES_BETWEEN_CHECKS / 4;
    if is_large { check_available(3.0 * BYTES_BETWEEN_CHECKS as f64) } else { Ok(()) }
}

/// Fails unless there is memory for this many copies of a board.
pub fn check_room_for(copies: usize, rows: usize, columns: usize) -> Result<(), Stop> {
    check_available((copies * rows * columns / 8) as f64)
}

/// Fails unless this much memory can be allocated now. Call it before work whose many allocations
/// cannot each be checked, such as those of big integers.
pub fn check_available(bytes: f64) -> Result<(), Stop> {
    /// Less than this is not worth a system call.
    const NEGLIGIBLE: f64 = 1e6;
    if bytes > NEGLIGIBLE {
        // Without `black_box`, the compiler would remove the unused allocation.
        black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes as usize)?;
    }
    Ok(())
}

/// Call this before each of many allocations that cannot fail gracefully, such as the copy of a big
/// integer. From time to time it checks that there is room for this one and for the next ones.
pub fn expect_allocation(bytes: usize) -> Result<(), Stop> {
    thread_local! {
        // The first check comes early, as nothing is known yet about the room that is left.
        static UNCHECKED_BYTES: Cell<usize> = const { Cell::new(BYTES_BETWEEN_CHECKS / 8 * 7) };
    }
    let unchecked = UNCHECKED_BYTES.get() + bytes;
    if unchecked < BYTES_BETWEEN_CHECKS {
        UNCHECKED_BYTES.set(unchecked);
        return Ok(());
    }
    UNCHECKED_BYTES.set(0);
    check_available(3.0 * unchecked as f64)
}
