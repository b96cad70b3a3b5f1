//! The data types of a plan.

use std::rc::Rc;

use crate::cost::Cost;
use crate::matrix::Grid;
use crate::task::{CountFn, Size, Window};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Degrees,
    Ferrers,
    Subsets,
    Permanent,
    Glynn,
    Ryser,
    Planar,
    Frontier,
    Complement,
    WeightedPermanent,
    WeightedGlynn,
    WeightedRyser,
}

/// A way to count one board, or a part of it.
pub struct Node {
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
    /// Inclusion–exclusion over the rook numbers of the holes.
    Complement(Box<Node>),
    /// One method, on a grid that has only the relevant cells and at least as many rows as columns.
    Leaf(Method, CountFn, Rc<Grid>),
}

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

    /// The longer side, and the shorter.
    pub(super) fn sides(&self) -> (usize, usize) {
        let (rows, columns) = (self.rows.len(), self.columns.len());
        (rows.max(columns), rows.min(columns))
    }
}

impl Node {
    pub(super) fn new(region: Region, window: Window, cost: Cost, kind: Kind) -> Self {
        Self { region, window, cost, kind, fallback: None }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self.kind, Kind::Zero)
    }

    pub fn children(&self) -> &[Self] {
        match &self.kind {
            Kind::Zero | Kind::Leaf(..) => &[],
            Kind::Product(parts, _) => parts,
            Kind::Complement(holes) => std::slice::from_ref(holes),
        }
    }
}
