//! The judge format: cases of `n k` and n rows, and one answer for each. Only the program uses it.

mod answers;
mod cases;
mod driver;
mod fast_path;
mod words;

pub use cases::{STATEMENT_SIDE, read_cases, validate};
pub use chess_count_engine::matrix::MAX_SIDE;
pub use driver::{Ending, Handler, answer_all};
pub use words::Words;

pub use crate::formats::source::Position;
