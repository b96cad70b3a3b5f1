//! The time for one small board, in each kernel and through the public functions.
//!
//!     cargo bench --bench kernels

mod support;

use std::ffi::{CString, c_char, c_int};
use std::hint::black_box;
use std::time::Instant;

use chess_count::{Board, BoardError};
use chess_count_engine::arch::Isa;
use chess_count_engine::small::{BatchCounter, SmallBoard};
use support::{Cells, cases, median};

/// Too many for a processor to learn their branches.
const CASES: usize = 50_000;
const ROUNDS: usize = 15;

struct Case {
    board: SmallBoard,
    text: String,
    c_text: CString,
    k: usize,
}

type Way = (String, Box<dyn Fn(&[Case]) -> u64>);

fn main() {
    let kernel = |isa: Isa| {
        way(&format!("{} kernel", isa.name()), move |case| case.board.count(case.k, isa).into())
    };
    let mut ways: Vec<Way> = Isa::available().map(kernel).collect();
    ways.push(("batch".into(), Box::new(in_batches)));
    ways.push(way("const fn count", |case| chess_count::count(&case.text, case.board.n, case.k)));
    ways.push(way("chess_count", through_c));
    ways.push(way("chess_count_array", as_array));
    ways.push(way("Board::from_rows", from_rows));
    ways.push(way("Board::from_str", |case| count_board(case.text.parse(), case.k)));

    for (name, sides) in [("8x8", 8..=8), ("sides 1 to 8", 1..=8)] {
        let cases: Vec<Case> = cases(sides, CASES).map(prepare).collect();
        let expected = ways[0].1(&cases);
        let mut times: Vec<Vec<f64>> = vec![Vec::new(); ways.len()];
        for _ in 0..ROUNDS {
            for ((name, sum), times) in ways.iter().zip(&mut times) {
                let start = Instant::now();
                assert_eq!(sum(black_box(&cases)), expected, "{name}");
                times.push(start.elapsed().as_secs_f64() * 1e9 / CASES as f64);
            }
        }
        println!("{name}");
        let times: Vec<f64> = times.into_iter().map(median).collect();
        for ((name, _), time) in ways.iter().zip(&times) {
            println!("  {name:<18}{time:>6.0} ns a board{:>6.1} x portable", times[0] / time);
        }
    }
}

fn way(name: &str, count: impl Fn(&Case) -> u64 + 'static) -> Way {
    (name.into(), Box::new(move |cases| cases.iter().map(&count).sum()))
}

/// A caller already has its rows, so they are found here without a search for line ends.
fn from_rows(case: &Case) -> u64 {
    let n = case.board.n;
    let mut rows = [""; 8];
    for (index, row) in rows[..n].iter_mut().enumerate() {
        *row = &case.text[index * (n + 1)..][..n];
    }
    count_board(Board::from_rows(&rows[..n]), case.k)
}

fn count_board(board: Result<Board, BoardError>, k: usize) -> u64 {
    let count = board.and_then(|board| board.rook_number(k)).expect("it is a small board");
    count.to_u64().expect("its count is small")
}

/// In runs of about as many cases as the program reads at once.
fn in_batches(cases: &[Case]) -> u64 {
    let mut batch = BatchCounter::new(Isa::best());
    let sum_run = |run: &[Case]| -> u64 {
        let mut boards = run.iter().map(|case| (case.board, case.k));
        batch.count(|| boards.next()).iter().map(|&count| u64::from(count)).sum()
    };
    cases.chunks(1000).map(sum_run).sum()
}

fn prepare((cells, k): (Cells, usize)) -> Case {
    let mut board = SmallBoard::new(cells.columns);
    for (row, line) in cells.rows.iter().enumerate() {
        (0..board.n).filter(|&column| line[column]).for_each(|column| board.insert(row, column));
    }
    let text = cells.text();
    Case { board, c_text: CString::new(&*text).expect("a board has no NUL"), text, k }
}

#[allow(unsafe_code)]
fn through_c(case: &Case) -> u64 {
    // SAFETY: this is the signature in the header.
    unsafe extern "C" {
        fn chess_count(rows: *const c_char, n: c_int, k: c_int) -> i64;
    }
    // SAFETY: the board is a C string.
    unsafe { chess_count(case.c_text.as_ptr(), case.board.n as c_int, case.k as c_int) as u64 }
}

#[allow(unsafe_code)]
fn as_array(case: &Case) -> u64 {
    // SAFETY: this is the signature in the header.
    unsafe extern "C" {
        fn chess_count_array(
            cells: *const c_char,
            rows: c_int,
            columns: c_int,
            stride: c_int,
            k: c_int,
        ) -> i64;
    }
    let n = case.board.n as c_int;
    // SAFETY: the text has n rows, each followed by a line end.
    unsafe { chess_count_array(case.c_text.as_ptr(), n, n, n + 1, case.k as c_int) as u64 }
}
