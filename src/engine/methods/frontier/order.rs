//! Finds a row order that keeps the number of states small, by beam search.
//!
//! ```text
//! beam = [the empty order]
//! for each length:
//!     extend each order in the beam by each row that could come next
//!     beam = the few that leave the fewest possible states
//! ```
//!
//! 1. Equal rows are always taken together, and equal columns are treated as one class.
//! 2. A row can come next if it shares a column with an earlier row. One style of search also
//!    allows the remaining row with the fewest cells, so that the leaves of a star can come before
//!    its centre.
//! 3. A class is identified by a hash of its later rows, which one XOR updates.
//! 4. Two orders of the same set of rows continue in the same way, so only the cheaper is kept.
//!
//! Finding the best order is NP-hard. A poor order or a hash collision only costs time, and never
//! changes a count. Scores are integers, so every machine finds the same order.

use super::reduced::{BIT, HashedClass, ReducedBoard};
use crate::matrix::bits;
use crate::stop::Stop;
use crate::task::{Task, Window};

/// An order is dropped once it allows 2^44 states, which is far beyond any memory.
const MAX_STATES: u32 = 44 * BIT;
/// A row that would create more classes than this is not considered, so the search fails at once on
/// a large dense board.
const MAX_NEW_CLASSES: usize = 128;
/// The score also counts unreachable states. It seldom overestimates by more than this factor.
const SLACK: f64 = 64.0;
/// Fitted: scoring a row.
const STEPS_PER_SCORE: usize = 40;
/// Fitted: looking at one class or column.
const STEPS_PER_CLASS: usize = 8;
/// Fitted: extending a prefix.
const STEPS_PER_PREFIX: usize = 300;

/// A variant of the search. No single one suits all boards.
#[derive(Clone, Copy)]
pub struct Style {
    /// Whether the first row is one at an end of the board. From the middle of a band, the frontier
    /// would grow both ways.
    starts_far_out: bool,
    /// Whether the remaining row with the fewest cells may come next, even if it shares no column
    /// with earlier rows.
    jumps: bool,
    /// The penalty for each later cell in a live class, which favours finishing a column over opening
    /// one. For comparison, doubling the states costs [`BIT`].
    waiting: u32,
}

pub const STYLES: [Style; 4] = [
    Style { starts_far_out: true, jumps: false, waiting: BIT / 8 },
    Style { starts_far_out: false, jumps: true, waiting: BIT / 8 },
    Style { starts_far_out: false, jumps: false, waiting: 0 },
    Style { starts_far_out: false, jumps: false, waiting: BIT / 8 },
];

/// The first rows of an order.
#[derive(Clone)]
struct Prefix {
    /// The index of its last row in [`Search::history`].
    last: Option<usize>,
    done: Vec<u64>,
    /// The index in [`ReducedBoard::by_length`] of the first row that is not done.
    shortest: usize,
    /// The rows that share a column with a row that is done, and the columns of the rows that are
    /// done.
    near: Vec<u64>,
    touched: Vec<u64>,
    /// The live classes, in order of `future`.
    classes: Vec<HashedClass>,
    score: Score,
}

#[derive(Clone, Copy, Default)]
struct Score {
    /// The rows done and the columns touched, counted on the original board.
    rows: usize,
    touched: usize,
    /// For the live classes: their number, the sum of log (size + 1), and the sum of their numbers
    /// of later rows.
    classes: usize,
    product: u32,
    waiting: u32,
    /// The logarithm of about how many states are possible.
    states: u32,
    /// The states summed over the rows so far.
    cost: f64,
    /// A hash of the set of rows.
    key: u64,
}

pub struct Search<'a> {
    board: &'a ReducedBoard,
    task: &'a Task<'a>,
    style: Style,
    width: usize,
    to_beat: f64,
    budget: f64,
    spent: f64,
    /// Every row that was added to a prefix, with the index of the entry for the row before it.
    history: Vec<(usize, Option<usize>)>,
    /// A scratch buffer for the classes that have a cell in the row being scored.
    moved: Vec<HashedClass>,
}

impl<'a> Search<'a> {
    /// Keeps the `width` best prefixes of each length, for at most `budget` steps.
    pub fn new(
        board: &'a ReducedBoard,
        task: &'a Task<'a>,
        style: Style,
        width: usize,
        to_beat: f64,
        budget: f64,
    ) -> Self {
        let history = Vec::new();
        let moved = Vec::new();
        Self { board, task, style, width, to_beat, budget, spent: 0.0, history, moved }
    }

    pub fn spent(&self) -> f64 {
        self.spent
    }

    /// Returns a row order that may cost less than `to_beat`, if the search finds one.
    pub fn run(&mut self) -> Result<Option<Vec<usize>>, Stop> {
        let grid = &self.board.grid;
        let mut beam = vec![Prefix {
            last: None,
            shortest: 0,
            done: bits::empty(grid.rows()),
            near: bits::empty(grid.rows()),
            touched: bits::empty(grid.columns()),
            classes: Vec::new(),
            score: Score::default(),
        }];
        // A move is its score, the index of a prefix in the beam, and the row to append.
        let mut moves: Vec<(Score, usize, usize)> = Vec::new();
        let mut rows: Vec<usize> = Vec::new();
        for _ in 0..grid.rows() {
            moves.clear();
            for (index, prefix) in beam.iter().enumerate() {
                self.next_rows(prefix, &mut rows);
                for &row in &rows {
                    let score = self.score(prefix, row);
                    let steps = STEPS_PER_SCORE
                        + STEPS_PER_CLASS * (prefix.classes.len() / 4 + 2 * self.moved.len());
                    self.spent += steps as f64;
                    self.task.meter.spend(steps as f64)?;
                    if score.states <= MAX_STATES && score.cost < SLACK * self.to_beat {
                        moves.push((score, index, row));
                    }
                    // Prune now, to keep the list short.
                    if moves.len() == 4 * self.width + 16 {
                        self.keep_best(&mut moves);
                    }
                }
            }
            self.keep_best(&mut moves);
            self.spent += (moves.len() * (STEPS_PER_PREFIX + grid.rows() / 8)) as f64;
            if moves.is_empty() || self.spent > self.budget {
                return Ok(None);
            }
            beam = moves
                .iter()
                .map(|&(score, index, row)| self.extend(&beam[index], row, score))
                .collect();
        }

        let positions = std::iter::successors(beam[0].last, |&position| self.history[position].1);
        let mut order: Vec<usize> = positions
            .flat_map(|position| &self.board.equal_lines[self.history[position].0])
            .copied()
            .collect();
        order.reverse();
        Ok(Some(order))
    }

    fn next_rows(&self, prefix: &Prefix, rows: &mut Vec<usize>) {
        rows.clear();
        rows.extend(bits::difference(&prefix.near, &prefix.done));
        let shortest = self.board.by_length[prefix.shortest];
        if prefix.last.is_none() && self.style.starts_far_out {
            rows.push(self.board.far_row());
        } else if rows.is_empty() {
            // Nothing is near at the start, or once a part of the board is finished.
            rows.extend(
                (0..self.board.grid.rows()).filter(|&row| !bits::contains(&prefix.done, row)),
            );
        } else if self.style.jumps && !bits::contains(&prefix.near, shortest) {
            rows.push(shortest);
        }
        let new_classes = |row: usize| {
            let cells = self.board.grid.row(row);
            bits::size(cells) - bits::shared(cells, &prefix.touched)
        };
        if self.board.grid.columns() > MAX_NEW_CLASSES {
            rows.retain(|&row| new_classes(row) <= MAX_NEW_CLASSES);
        }
    }

    /// Keeps the `width` best moves, and only the cheapest for each set of rows.
    fn keep_best(&self, moves: &mut Vec<(Score, usize, usize)>) {
        let rank = |score: &Score| {
            (score.states + self.style.waiting * score.waiting, score.waiting, score.key)
        };
        // Equal sets of rows have equal ranks, so the cheapest comes first and the others follow it.
        moves.sort_by_key(|(score, ..)| (rank(score), score.cost.to_bits()));
        moves.dedup_by_key(|(score, ..)| score.key);
        moves.truncate(self.width);
    }

    /// Fills `moved` with the classes that have a cell in `row`, updated to the state after it. A
    /// newly touched column joins the live class with the same future. Returns the number of such
    /// columns.
    fn gather(&mut self, prefix: &Prefix, row: usize) -> usize {
        let cells = self.board.grid.row(row);
        self.moved.clear();
        self.moved.extend(
            prefix.classes.iter().filter(|class| bits::contains(cells, class.column.into())),
        );
        let live = self.moved.len();
        let mut new_columns = 0;
        for class in
            bits::difference(cells, &prefix.touched).map(|column| self.board.columns[column])
        {
            new_columns += usize::from(class.size);
            match find(&self.moved[..live], class.future) {
                Some(index) => self.moved[index].size += class.size,
                None => self.moved.push(class),
            }
        }
        for class in &mut self.moved {
            class.future ^= self.board.keys[row];
            class.waiting -= 1;
        }
        new_columns
    }

    fn score(&mut self, prefix: &Prefix, row: usize) -> Score {
        let board = self.board;
        let mut score = prefix.score;
        let cells = board.grid.row(row);
        // The score is updated and not recomputed: the row's classes leave it, and come back with
        // their new futures, each merged with any live class that has the same one.
        let leave = |score: &mut Score, class: &HashedClass| {
            score.classes -= 1;
            score.product -= board.states_of(class.size.into());
            score.waiting -= u32::from(class.waiting);
        };
        let in_row =
            prefix.classes.iter().filter(|class| bits::contains(cells, class.column.into()));
        in_row.for_each(|class| leave(&mut score, class));
        score.touched += self.gather(prefix, row);
        for class in self.moved.iter().filter(|class| class.waiting > 0) {
            let joined = find(&prefix.classes, class.future).map(|index| &prefix.classes[index]);
            joined.inspect(|joined| leave(&mut score, joined));
            score.classes += 1;
            score.product +=
                board.states_of(usize::from(class.size + joined.map_or(0, |joined| joined.size)));
            score.waiting += u32::from(class.waiting);
        }

        let repeats = board.equal_lines[row].len();
        score.rows += repeats;
        score.key ^= board.keys[row];
        score.states = score.product.min(self.few_used_or_free(&score));
        // Each state takes one move for each of the row's classes, and one that leaves the row empty.
        score.cost += (repeats * (self.moved.len() + 1)) as f64
            * (1u64 << (score.states / BIT).min(60)) as f64;
        score
    }

    /// Returns a second bound on the states, which is better when few rooks have been placed or few
    /// of the touched columns can be free.
    fn few_used_or_free(&self, score: &Score) -> u32 {
        let Window { low, high } = self.task.window;
        let rows_left = self.board.rows - score.rows;
        let most_free = score.touched.saturating_sub(low.saturating_sub(rows_left));
        self.board.sharings(most_free.min(score.rows).min(high), score.classes)
    }

    fn extend(&mut self, prefix: &Prefix, row: usize, score: Score) -> Prefix {
        self.gather(prefix, row);
        self.history.push((row, prefix.last));
        let mut next = Prefix { last: Some(self.history.len() - 1), score, ..prefix.clone() };
        let cells = self.board.grid.row(row);
        bits::insert(&mut next.done, row);
        let by_length = self.board.by_length[next.shortest..].iter();
        next.shortest += by_length.take_while(|&&row| bits::contains(&next.done, row)).count();
        bits::unite(&mut next.touched, cells);
        for column in bits::difference(cells, &prefix.touched) {
            bits::unite(&mut next.near, self.board.transposed.row(column));
        }

        next.classes.retain(|class| !bits::contains(cells, class.column.into()));
        next.classes.extend(self.moved.iter().filter(|class| class.waiting > 0));
        next.classes.sort_unstable_by_key(|class| class.future);
        next.classes.dedup_by(|class, kept| {
            let is_same = class.future == kept.future;
            kept.size += if is_same { class.size } else { 0 };
            is_same
        });
        next
    }
}

fn find(classes: &[HashedClass], future: u64) -> Option<usize> {
    classes.binary_search_by_key(&future, |class| class.future).ok()
}
