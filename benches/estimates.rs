//! The time for an estimated step, for each method over sizes and densities. The cost constants are
//! fitted to this.
//!
//!     cargo bench --bench estimates -- [SECTION]...

mod support;

use std::time::Instant;

use chess_count_engine::BigInt;
use chess_count_engine::matrix::{Grid, Weights};
use chess_count_engine::meter::Meter;
use chess_count_engine::placements::{ByCell, RandomPlacements};
use chess_count_engine::plan::{Node, Planner};
use chess_count_engine::settings::Settings;
use chess_count_engine::task::Window;
use support::plans::{force, force_weighted};
use support::{Cells, Random, arguments, median};

/// A board's name, the board, and one k or else the whole polynomial.
type Case = (String, Cells, Option<usize>);

fn main() {
    let mut report = Report { sections: arguments(), least: f64::INFINITY, most: 0.0 };
    for (method, cases) in cases() {
        if report.start(method) {
            for (name, cells, k) in cases {
                let window = (k.unwrap_or(0), k.unwrap_or(cells.shorter_side()));
                report.plan(
                    &format!("{name}, k in {window:?}"),
                    force(method, &shuffled(&cells), window),
                );
            }
        }
    }
    for (title, section) in [
        ("Weights", weights as fn(&mut Report)),
        ("Easy matrices", easy_matrices),
        ("Joins", joins),
        ("Cells", cells),
        ("Draws", draws),
    ] {
        if report.start(title) {
            section(&mut report);
        }
    }
    let Report { least, most, .. } = report;
    println!("{least:.2} to {most:.2} ns a step: a factor of {:.1}", most / least);
}

struct Report {
    /// The sections to run, or none for all.
    sections: Vec<String>,
    least: f64,
    most: f64,
}

impl Report {
    fn start(&self, title: &str) -> bool {
        let is_chosen =
            self.sections.is_empty() || self.sections.iter().any(|name| title.contains(name));
        if is_chosen {
            println!("{title}");
        }
        is_chosen
    }

    /// Times some work, which returns its estimated steps.
    fn row(&mut self, name: &str, mut work: impl FnMut() -> f64) {
        let (start, mut times, mut steps) = (Instant::now(), Vec::new(), 0.0);
        while times.len() < 3 || start.elapsed().as_secs_f64() < 0.1 {
            let start = Instant::now();
            steps = work();
            times.push(start.elapsed().as_secs_f64() * 1e9);
        }
        let each = median(times) / steps;
        println!("  {name:<72}{steps:>8.1e} steps{each:>6.2} ns");
        (self.least, self.most) = (self.least.min(each), self.most.max(each));
    }

    fn plan(&mut self, name: &str, plan: Option<Node>) {
        let plan = plan.expect("the method applies");
        self.row(name, || {
            plan.run(&Meter::new(&Settings::default())).expect("there is memory");
            plan.cost.steps
        });
    }
}

fn shuffled(cells: &Cells) -> Grid {
    cells.shuffled(&mut Random(2)).grid()
}

fn dense(rows: usize, columns: usize) -> Cells {
    Cells::random(rows, columns, 50, &mut Random(1))
}

/// Returns two dense blocks that only two cells join. Removing either cell's row splits the board.
fn nearly_split(n: usize) -> Cells {
    let mut random = Random(1);
    let is_link = |i: usize, j: usize| (i, j) == (0, n - 1) || (i, j) == (n - 1, 0);
    Cells::new(n, n, |i, j| is_link(i, j) || (2 * i < n) == (2 * j < n) && random.below(100) < 60)
}

fn dominoes(side: usize) -> Cells {
    Cells::dominoes(side, side, |_, _| true)
}

fn weights(report: &mut Report) {
    let band = Cells::new(100, 100, |i, j| i.abs_diff(j) <= 3);
    for (method, cells, window, sizes) in [
        ("permanent modulo primes", dense(20, 20), (20, 20), &[4, 16, 64][..]),
        ("permanent modulo primes", nearly_split(10), (10, 10), &[4, 5000]),
        ("Glynn's formula modulo primes", dense(16, 16), (0, 16), &[2, 16]),
        ("Glynn's formula modulo primes", dense(100, 12), (12, 12), &[2, 64]),
        ("Ryser's formula modulo primes", dense(60, 60), (3, 3), &[4]),
        ("Ryser's formula modulo primes", dense(400, 400), (1, 1), &[64]),
        ("closed form with weights", dense(400, 400), (1, 1), &[4, 1000]),
        ("closed form with weights", dense(400, 400), (2, 2), &[4, 1000]),
        ("closed form with weights", dense(400, 400), (3, 3), &[4, 64, 1000]),
        ("frontier DP", band.clone(), (0, 100), &[4, 64]),
        ("frontier DP", band, (100, 100), &[4, 1000]),
        ("planar determinant", dominoes(24), (288, 288), &[4, 64]),
    ] {
        for &bits in sizes {
            let (grid, mut random) = (shuffled(&cells), Random(3));
            let mut weight =
                |i: usize, j: usize| number(bits, &mut random) * u8::from(grid.get(i, j));
            let weights =
                Weights::from_fn(grid.rows(), grid.columns(), &mut weight).expect("it is small");
            let name = format!("{method}, {grid}, {bits} bits, k in {window:?}");
            report.plan(&name, force_weighted(method, &weights, window));
        }
    }
}

/// Returns a number with exactly this many bits.
fn number(bits: usize, random: &mut Random) -> BigInt {
    (1..bits).fold(BigInt::from(1), |high, _| 2 * high + random.below(2))
}

/// Each matrix is made from two random vectors.
fn easy_matrices(report: &mut Report) {
    type Weight = fn(&[BigInt], &[BigInt], usize, usize) -> BigInt;
    let kinds: [(&str, Weight); 3] = [
        ("complement", |u, v, i, j| if i == j { u[i].clone() } else { v[0].clone() }),
        ("common factors", |u, _, i, j| &u[0] * u8::from(j <= i)),
        ("rank one", |u, v, i, j| &u[i] * &v[j]),
    ];
    for (method, weight) in kinds {
        for (n, bits) in [(60, 4), (60, 1000), (400, 4), (400, 64)] {
            let mut random = Random(3);
            let u = Vec::from_iter((0..n).map(|_| number(bits, &mut random)));
            let v = Vec::from_iter((0..n).map(|_| number(bits, &mut random)));
            let weights =
                Weights::from_fn(n, n, &mut |i, j| weight(&u, &v, i, j)).expect("it is small");
            for window in [(0, n), (n / 2, n / 2), (n, n)] {
                let name = format!("{method}, {n}x{n}, {bits} bits, k in {window:?}");
                report.plan(&name, force_weighted(method, &weights, window));
            }
        }
    }
}

/// The parts are staircases, which take less time to count than to join.
fn joins(report: &mut Report) {
    for (parts, side) in [(1000, 2), (40, 25), (4, 500), (2, 1000), (3, 1300)] {
        let grid = Grid::from_fn(parts * side, parts * side, |i, j| i / side == j / side && j <= i);
        let plan =
            Planner::new(&Meter::new(&Settings::default())).plan(&grid, Window::up_to(grid.rows()));
        report.plan(&format!("{parts} parts of {side} rows"), plan.ok());
    }
}

fn cells(report: &mut Report) {
    let two_staircases = Cells::new(300, 300, |i, j| i / 150 == j / 150 && j <= i);
    for (method, name, cells, k) in [
        ("sieved permanent", "dense", dense(16, 16), 16),
        ("sieved permanent", "dense", dense(26, 26), 26),
        ("sieved permanent", "nearly split", nearly_split(26), 26),
        ("Glynn's formula modulo primes", "dense", dense(20, 20), 10),
        ("Glynn's formula modulo primes", "dense", dense(200, 14), 14),
        ("planar determinant", "dominoes", dominoes(12), 72),
        ("planar determinant", "dominoes", dominoes(48), 1152),
        ("planar determinant", "a strip", Cells::dominoes(4, 500, |_, _| true), 1000),
        ("decision diagram", "dominoes", dominoes(12), 72),
        ("decision diagram", "nearly split", nearly_split(24), 24),
        ("decision diagram", "two staircases", two_staircases, 200),
        ("minors", "dense", dense(40, 40), 4),
        ("minors", "nearly split", nearly_split(24), 24),
        ("minors", "dominoes", dominoes(14), 98),
    ] {
        let grid = shuffled(&cells);
        let count = || {
            ByCell::new(&grid, k, &Settings::default(), Some(method)).expect("it is admitted").steps
        };
        report.row(&format!("{method}, {name}, {grid}, k = {k}"), count);
    }
}

fn draws(report: &mut Report) {
    const DRAWS: usize = 20;
    for (sampler, name, cells, k) in [
        ("decision diagram", "dominoes", dominoes(14), 98),
        ("decision diagram", "nearly split", nearly_split(26), 26),
        ("rejection under a bound", "dense", dense(60, 60), 60),
        ("rejection under a bound", "nearly split", nearly_split(30), 30),
        ("rejecting holes", "dense", dense(12, 12), 12),
        ("rejecting attacks", "dense", dense(40, 40), 15),
        ("planar determinant", "dominoes", dominoes(12), 72),
        ("planar determinant", "dominoes", dominoes(48), 1152),
        ("planar determinant", "a strip", Cells::dominoes(8, 300, |_, _| true), 1200),
        ("minors", "dense", dense(22, 22), 22),
        ("minors", "nearly split", nearly_split(24), 24),
    ] {
        let grid = shuffled(&cells);
        report.row(&format!("{sampler}, {name}, {grid}, k = {k}"), || {
            let draws = RandomPlacements::new(&grid, k, 1, &Settings::default(), Some(sampler));
            let draws = draws.expect("it is admitted");
            let setup = draws.prepared.setup_steps;
            let each = draws.prepared.steps_per_draw;
            setup + each * draws.take(DRAWS).flatten().count() as f64
        });
    }
}

fn cases() -> Vec<(&'static str, Vec<Case>)> {
    let random = |shapes: &[(usize, usize, Option<usize>)], percents: &[usize]| -> Vec<Case> {
        let all =
            shapes.iter().flat_map(|shape| percents.iter().map(move |percent| (shape, percent)));
        let case = |(&(m, n, k), &percent): (_, &usize)| {
            (format!("{m}x{n}, {percent}%"), Cells::random(m, n, percent, &mut Random(1)), k)
        };
        all.map(case).collect()
    };
    let square = |name: &str, n: usize, k: Option<usize>, usable: &dyn Fn(usize, usize) -> bool| {
        (format!("{name}, n = {n}"), Cells::new(n, n, usable), k)
    };
    let band = |n, reach, k| {
        square(&format!("band of {}", 2 * reach + 1), n, k, &|i, j| i.abs_diff(j) <= reach)
    };
    let staircase = |n, k| square("staircase", n, k, &|i, j| j <= i);
    let derangements = |n, k| square("derangements", n, k, &|i, j| i != j);
    let families = |n, k| square("families of 5", n, k, &|i, j| i / 5 != j / 5);
    let divides =
        |i: usize, j: usize| (i + 1).is_multiple_of(j + 1) || (j + 1).is_multiple_of(i + 1);
    let frontier = [
        vec![band(200, 1, None), band(200, 3, None), band(60, 6, None), band(400, 4, Some(400))],
        vec![band(50, 9, Some(50)), band(30, 11, Some(30)), band(100, 5, Some(10))],
        vec![square("divisors", 30, None, &divides), square("divisors", 50, Some(50), &divides)],
        vec![square("six kinds of row", 36, None, &|i, j| (j * j % 61) >> (i % 6) & 1 == 1)],
        random(&[(16, 16, None), (18, 18, Some(18)), (40, 14, Some(14))], &[30, 70]),
        random(&[(50, 50, None), (50, 50, Some(40))], &[6]),
        random(&[(30, 30, Some(30))], &[18]),
    ];

    let spread = [20, 50, 90];
    let glynn =
        [(12, 12, None), (18, 18, None), (23, 23, None), (22, 22, Some(11)), (200, 14, None)];
    let permanent =
        [(14, 14, Some(14)), (22, 22, Some(22)), (27, 27, Some(27)), (22, 22, Some(19))];
    let degrees = [(30, 30, Some(4)), (1024, 1024, Some(3)), (2048, 2048, Some(4))];
    let ryser = [(20, 20, Some(5)), (40, 40, Some(5)), (24, 24, Some(8)), (500, 20, Some(5))];
    vec![
        ("closed form", random(&degrees, &spread)),
        (
            "Ferrers recurrence",
            vec![staircase(30, None), staircase(1000, None), staircase(1000, Some(20))],
        ),
        ("subset DP", random(&[(6, 6, None), (12, 12, None)], &spread)),
        (
            "sieved permanent",
            [random(&permanent, &spread), random(&[(33, 33, Some(33))], &[30])].concat(),
        ),
        ("Glynn's formula", random(&glynn, &spread)),
        ("Ryser's formula", random(&ryser, &spread)),
        (
            "planar determinant",
            [12, 32, 60]
                .map(|side| ("dominoes".into(), dominoes(side), Some(side * side / 2)))
                .into(),
        ),
        ("frontier DP", frontier.concat()),
        (
            "complement",
            vec![derangements(40, None), derangements(1000, None), families(500, Some(500))],
        ),
    ]
}
