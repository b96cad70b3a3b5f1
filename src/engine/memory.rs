//! Allocations that return an error instead of aborting the process. Use them for anything that
//! grows with the board's area.

use std::hint::black_box;

use crate::stop::Stop;

/// Like `vec![value; length]`.
pub fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>, Stop> {
    let mut items = Vec::new();
    items.try_reserve_exact(length)?;
    items.resize(length, value);
    Ok(items)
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
