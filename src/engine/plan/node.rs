//! The data types of a plan.

use std::rc::Rc;

use crate::cost::Cost;
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::stop::Stop;
use crate::task::{CountFn, SignedNumbers, Size, Window};

/// A way to count one board, or a part of it.
pub struct Node {
    /// The name of its method, or another description for `--verbose`.
    pub name: &'static str,
    pub region: Region,
    pub window: Window,
    /// The cost, including that of its children.
    pub cost: Cost,
    pub kind: Kind,
    /// The plan to use instead if a DP table cannot be allocated.
    pub fallback: Option<Box<Node>>,
}

pub enum Kind {
    /// The rooks do not fit, so every count is 0.
    Zero,
    /// Parts that share no row or column, whose rook polynomials multiply, and their sizes.
    Product(Vec<Node>, Vec<Size>),
    /// A simpler board of the same shape, and the function that turns its rook numbers into ours.
    Reduction(Box<Node>, ConvertFn),
    /// One method, on a grid that has only the relevant cells and at least as many rows as columns.
    Leaf(CountFn, Rc<Grid>),
}

pub type ConvertFn = Box<dyn Fn(SignedNumbers, &Meter<'_>) -> Result<SignedNumbers, Stop>>;

/// Rows and columns of the whole board, in ascending order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub rows: Rc<[usize]>,
    pub columns: Rc<[usize]>,
}

impl Region {
    pub(super) fn all(grid: &Grid) -> Self {
        Self { rows: (0..grid.rows()).collect(), columns: (0..grid.columns()).collect() }
    }

    pub(super) fn select(&self, rows: &[usize], columns: &[usize]) -> Self {
        Self {
            rows: rows.iter().map(|&row| self.rows[row]).collect(),
            columns: columns.iter().map(|&column| self.columns[column]).collect(),
        }
    }
}

impl Node {
    pub fn is_zero(&self) -> bool {
        matches!(self.kind, Kind::Zero)
    }

    pub fn children(&self) -> &[Self] {
        match &self.kind {
            Kind::Zero | Kind::Leaf(..) => &[],
            Kind::Product(parts, _) => parts,
            Kind::Reduction(simpler, _) => std::slice::from_ref(simpler),
        }
    }
}
