//! Finds the ranges that a user may have meant, for an error about the edges of a table.
//!
//! It starts from the whole block, and cuts off one outer line at a time: one that is in doubt, or
//! one that cannot be cells. Every block on the way that can be read is a suggestion.

use super::block::Block;
use super::convert::convert;
use super::edges::{self, Direction};
use crate::error::BoardError;
use crate::formats::cell_range::CellRange;
use crate::formats::options::ReadOptions;
use crate::hint::Hint;

/// Enough for every combination of four doubtful lines, twice over.
const MAX_BLOCKS: usize = 32;

/// Returns the ranges, starting with the smallest.
pub fn find(whole: &Block<'_>, options: &ReadOptions) -> Vec<CellRange> {
    let mut blocks = vec![whole.clone()];
    let mut ranges: Vec<CellRange> = Vec::new();
    let mut next = 0;
    while next < MAX_BLOCKS
        && let Some(block) = blocks.get(next).cloned()
    {
        next += 1;
        let is_readable = can_be_read_as_a_range(&block, options);
        if is_readable {
            ranges.push(block.range());
        }
        let doubts = edges::find(&block);
        let mut cuts = Vec::from_iter(doubts.iter().map(|doubt| (doubt.direction, doubt.line)));
        if !is_readable {
            cuts.extend(edges::find_foreign(&block));
        }
        for (direction, line) in cuts {
            let rest = without(&block, direction, line);
            // Labels, totals and notes are never most of a table.
            let is_large_enough = 2 * rest.rows.len() >= whole.rows.len()
                && 2 * rest.columns.len() >= whole.columns.len();
            if is_large_enough && blocks.iter().all(|known| known.range() != rest.range()) {
                blocks.push(rest);
            }
        }
    }
    ranges.sort_unstable_by_key(|range| range.rows() * range.columns());
    ranges
}

/// Like [`find`], if the board may also take in lines of holes, as far as the edges of `outer`.
pub fn find_within(outer: CellRange, block: &Block<'_>, options: &ReadOptions) -> Vec<CellRange> {
    let mut ranges = Vec::new();
    for range in find(block, options) {
        // Only under --usable can a blank line be holes.
        let wide = if block.vocabulary.is_chosen() { widened(range, outer, block) } else { range };
        for top in choices(range.top, wide.top) {
            for bottom in choices(range.bottom, wide.bottom) {
                for left in choices(range.left, wide.left) {
                    for right in choices(range.right, wide.right) {
                        ranges.push(CellRange { top, bottom, left, right });
                    }
                }
            }
        }
    }
    ranges
}

/// Moves each edge out to `outer`, or to just before a line of the block that the range cuts off.
fn widened(range: CellRange, outer: CellRange, block: &Block<'_>) -> CellRange {
    let above = block.rows.windows(2).find(|pair| pair[1].number == range.top);
    let below = block.rows.iter().find(|row| row.number > range.bottom);
    let before = block.columns.iter().rfind(|&&column| column < range.left);
    let after = block.columns.iter().find(|&&column| column > range.right);
    CellRange {
        top: above.map_or(outer.top, |pair| range.top - pair[1].blank_rows_above),
        bottom: below.map_or(outer.bottom, |row| range.bottom + row.blank_rows_above),
        left: before.map_or(outer.left, |column| column + 1),
        right: after.map_or(outer.right, |column| column - 1),
    }
}

fn choices<T: Copy + PartialEq>(edge: T, other: T) -> Vec<T> {
    if edge == other { vec![edge] } else { vec![edge, other] }
}

/// Adds ranges to an error, and names the options that a range would contradict.
pub fn add(mut error: BoardError, ranges: Vec<CellRange>, options: &ReadOptions) -> BoardError {
    if ranges.is_empty() {
        return error;
    }
    error = error.ranges(ranges);
    if options.header_rows.is_some() {
        error = error.hint(Hint::Remove("header_rows"));
    }
    if options.name_columns.is_some() {
        error = error.hint(Hint::Remove("name_columns"));
    }
    error
}

/// A range skips no empty line, so it can have one only if empty fields are holes.
fn can_be_read_as_a_range(block: &Block<'_>, options: &ReadOptions) -> bool {
    let range = block.range();
    let has_gaps = range.rows() > block.rows.len() || range.columns() > block.columns.len();
    (!has_gaps || block.vocabulary.is_chosen())
        && convert(&Block { is_range: true, ..block.clone() }, options).is_ok()
}

/// Cuts off a line, together with any lines between it and the nearer edge.
fn without<'a>(block: &Block<'a>, direction: Direction, line: usize) -> Block<'a> {
    fn cut<T>(lines: &mut Vec<T>, line: usize, are_labels_given: &mut bool) {
        if line < lines.len() / 2 {
            lines.drain(..=line);
            *are_labels_given = true;
        } else {
            lines.truncate(line);
        }
    }
    let mut rest = block.clone();
    match direction {
        Direction::Rows => cut(&mut rest.rows, line, &mut rest.is_header_given),
        Direction::Columns => cut(&mut rest.columns, line, &mut rest.are_names_given),
    }
    rest
}
