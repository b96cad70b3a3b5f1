//! Tracks the classes of columns from row to row, and assigns each class a bit field in the states'
//! keys.

use num_bigint::BigInt;

use super::estimate::Limit;
use super::layer::{KeyField, Layer, MAX_KEY, Move, Shape, USED};
use crate::matrix::{Grid, Weights};
use crate::memory::{filled, push};
use crate::sort::sort_by;
use crate::stop::Stop;

/// A column's future is the list of later rows in which it has a cell. This is a node of that
/// linked list: the next such row's position in the order, and the index of the rest.
#[derive(Clone, Copy)]
struct Future {
    position: usize,
    then: usize,
    /// One column that has this future. If there are weights, they are part of the future.
    column: usize,
}

/// The empty future. A column that has it is retired.
const RETIRED: usize = 0;

#[derive(Clone, Copy)]
struct Class {
    future: usize,
    size: usize,
    /// An upper bound on its used columns, since each rook needs an earlier row with cells in the
    /// class.
    most_used: usize,
    /// If only one row so far has cells in the class, that row's position.
    only_row: Option<usize>,
    field: KeyField,
}

pub struct Classes {
    futures: Vec<Future>,
    /// The futures of the columns that no row has touched yet. The next to be touched is last.
    untouched: Vec<usize>,
    live: Vec<Class>,
    /// The number of columns with no cell in any later row.
    pub retired: usize,
}

impl Classes {
    pub fn new(grid: &Grid, weights: Option<&Weights>, order: &[usize]) -> Result<Self, Stop> {
        let (futures, mut untouched) = futures(grid, weights, order)?;
        untouched.retain(|&future| future != RETIRED);
        sort_by(&mut untouched, &|one, other| futures[other].position.cmp(&futures[one].position));
        Ok(Self { futures, retired: grid.columns() - untouched.len(), untouched, live: Vec::new() })
    }

    /// Returns the limits on the used columns of the live classes. Classes that only a single row
    /// has touched can hold just one rook between them.
    pub fn limits(&self) -> Vec<Limit> {
        // Such classes were created by the same row, so they are adjacent.
        let groups =
            self.live.chunk_by(|one, next| one.only_row.is_some() && one.only_row == next.only_row);
        groups.map(|group| Limit { most_used: group[0].most_used, classes: group.len() }).collect()
    }

    /// Processes the row at this position in the order. Returns a layer that says how the row
    /// changes the keys, and the most old keys that can merge into one new key. The caller fills in
    /// the rest of the layer's shape.
    pub fn pass(&mut self, position: usize) -> Option<(Layer, u64)> {
        self.touch_columns(position);

        let mut next: Vec<Class> = Vec::with_capacity(self.live.len());
        // For each live class, its index in `next` unless it retires.
        let mut indices: Vec<Option<usize>> = Vec::with_capacity(self.live.len());
        let mut retiring: Vec<KeyField> = Vec::new();
        let mut merging = 1u64;
        for &class in &self.live {
            let after = self.after_row(class, position);
            let classes_before = next.len();
            if after.future == RETIRED {
                if class.field.bits > 0 {
                    retiring.push(class.field);
                }
                self.retired += class.size;
                indices.push(None);
            } else {
                indices.push(Some(join(&mut next, after)));
            }
            // If the class retired or joined another, keys that differed in it may become equal.
            if next.len() == classes_before {
                merging = merging.saturating_mul(class.most_used as u64 + 1);
            }
        }

        let (key_words, key_bits) = pack(&mut next)?;
        let mut transfers: Vec<(KeyField, KeyField)> = Vec::new();
        let mut moves: Vec<Move> = Vec::new();
        for (class, index) in self.live.iter().zip(indices) {
            let target = index.map(|index| next[index].field);
            if let Some(target) = target {
                add_transfer(&mut transfers, class.field, target);
            }
            let Future { position: next_row, column, .. } = self.futures[class.future];
            if next_row == position {
                let size = class.size as u64;
                moves.push(Move { used: class.field, size, future: class.future, column, target });
            }
        }
        self.live = next;
        let shape = Shape::of_keys(key_words, key_bits);
        Some((Layer { transfers, retiring, moves, shape, steps: 0.0 }, merging))
    }

    /// Makes the columns live whose first cell is in the row at this position.
    fn touch_columns(&mut self, position: usize) {
        let is_in_row = |future: &mut usize| self.futures[*future].position == position;
        while let Some(future) = self.untouched.pop_if(is_in_row) {
            let field = KeyField::default();
            let class = Class { future, size: 1, most_used: 0, only_row: Some(position), field };
            join(&mut self.live, class);
        }
    }

    /// Returns a class as it is after the row at this position.
    fn after_row(&self, class: Class, position: usize) -> Class {
        let future = self.futures[class.future];
        if future.position != position {
            return class;
        }
        Class {
            future: future.then,
            only_row: class.only_row.filter(|&row| row == position),
            most_used: class.size.min(class.most_used + 1),
            ..class
        }
    }
}

/// For each row in the order and each of its moves, returns the columns in that move's class.
pub fn members(grid: &Grid, order: &[usize], layers: &[Layer]) -> Result<Vec<Vec<Vec<u16>>>, Stop> {
    let (futures, mut of_column) = futures(grid, None, order)?;
    let mut move_of = filled(0, futures.len())?;
    let of_row = |(&row, layer): (&usize, &Layer)| {
        layer.moves.iter().enumerate().for_each(|(index, rook)| move_of[rook.future] = index);
        let mut classes: Vec<Vec<u16>> = vec![Vec::new(); layer.moves.len()];
        for column in grid.cells(row) {
            classes[move_of[of_column[column]]].push(column as u16);
            of_column[column] = futures[of_column[column]].then;
        }
        classes
    };
    Ok(order.iter().zip(layers).map(of_row).collect())
}

/// Returns every future that occurs, and each column's future before the first row. It goes through
/// the rows backwards. Columns that shared a future after a row also share one before it, if they
/// have the same weight in that row.
fn futures(
    grid: &Grid,
    weights: Option<&Weights>,
    order: &[usize],
) -> Result<(Vec<Future>, Vec<usize>), Stop> {
    let mut futures = vec![Future { position: usize::MAX, then: RETIRED, column: 0 }];
    // For each future, the first one that the most recent row made by going in front of it.
    let mut latest: Vec<usize> = vec![RETIRED];
    let mut of_column = vec![RETIRED; grid.columns()];
    for (position, &row) in order.iter().enumerate().rev() {
        let values: Vec<&BigInt> = weights.map_or(Vec::new(), |weights| {
            (0..grid.columns()).map(|column| weights.get(row, column)).collect()
        });
        for column in grid.cells(row) {
            let then = of_column[column];
            if futures[latest[then]].position != position {
                latest[then] = futures.len();
            }
            let is_same = |other: &Future| {
                other.then == then && values.get(other.column) == values.get(column)
            };
            let found = futures[latest[then]..].iter().position(is_same);
            of_column[column] = found.map_or(futures.len(), |offset| latest[then] + offset);
            if found.is_none() {
                push(&mut futures, Future { position, then, column })?;
                push(&mut latest, RETIRED)?;
            }
        }
    }
    Ok((futures, of_column))
}

/// Merges `class` into the class with the same future, or appends it. Returns its index.
fn join(classes: &mut Vec<Class>, class: Class) -> usize {
    let Some(index) = classes.iter().position(|other| other.future == class.future) else {
        classes.push(class);
        return classes.len() - 1;
    };
    classes[index].size += class.size;
    classes[index].most_used += class.most_used;
    classes[index].only_row = classes[index].only_row.filter(|&row| class.only_row == Some(row));
    index
}

/// Assigns each class its bit field. Returns the number of words in a key, and the bits used in the
/// last word.
fn pack(classes: &mut [Class]) -> Option<(usize, u32)> {
    let mut word = 0;
    let mut shift = USED.bits;
    for class in classes {
        let bits = class.most_used.ilog2() + 1;
        if shift + bits >= 64 {
            word += 1;
            shift = 0;
        }
        class.field = KeyField { word, shift, bits };
        shift += bits;
    }
    (word < MAX_KEY).then_some((word + 1, shift))
}

/// Appends a transfer. It extends the one before if their fields are adjacent in both keys.
fn add_transfer(transfers: &mut Vec<(KeyField, KeyField)>, from: KeyField, to: KeyField) {
    if from.bits == 0 {
        return;
    }
    if let Some((last_from, last_to)) = transfers.last_mut()
        && (from.word, from.shift) == (last_from.word, last_from.shift + last_from.bits)
        && (to.word, to.shift) == (last_to.word, last_to.shift + last_from.bits)
    {
        last_from.bits += from.bits;
    } else {
        transfers.push((from, to));
    }
}
