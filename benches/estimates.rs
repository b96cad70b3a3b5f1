//! Each method's time for an estimated step, over sizes and densities. The cost constants are
//! fitted to this.
//!
//!     cargo bench --bench estimates -- [METHOD]...

mod support;

use std::time::Instant;

use chess_count_engine::plan::Method;
use chess_count_engine::settings::Settings;
use support::plans::{force, run};
use support::{Cells, Random, arguments, median};

/// A board's name, the board, and one k or else the whole polynomial.
type Case = (String, Cells, Option<usize>);

fn main() {
    let chosen = arguments();
    let (mut least, mut most) = (f64::INFINITY, 0.0f64);
    for (method, cases) in cases() {
        let title = format!("{method:?}");
        if !chosen.is_empty() && !chosen.iter().any(|name| title.contains(name)) {
            continue;
        }
        println!("{title}");
        for (name, cells, k) in cases {
            let window = (k.unwrap_or(0), k.unwrap_or(cells.shorter_side()));
            let board = cells.shuffled(&mut Random(2)).grid();
            let plan = force(method, &board, window).expect("the method applies");
            let (start, mut times) = (Instant::now(), Vec::new());
            while times.len() < 3 || start.elapsed().as_secs_f64() < 0.1 {
                let start = Instant::now();
                run(&plan, &Settings::default()).expect("it is within the limit");
                times.push(start.elapsed().as_secs_f64() * 1e9);
            }
            let (steps, wanted) =
                (plan.cost.steps, k.map_or("all k".into(), |k| format!("k = {k}")));
            let each = median(times) / steps;
            println!("  {name:<28}{wanted:<10}{steps:>8.1e} steps{each:>6.2} ns");
            (least, most) = (least.min(each), most.max(each));
        }
    }
    println!("{least:.2} to {most:.2} ns a step: a factor of {:.1}", most / least);
}

fn cases() -> Vec<(Method, Vec<Case>)> {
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
        (Method::Degrees, random(&degrees, &spread)),
        (
            Method::Ferrers,
            vec![staircase(30, None), staircase(1000, None), staircase(1000, Some(20))],
        ),
        (Method::Subsets, random(&[(6, 6, None), (12, 12, None)], &spread)),
        (
            Method::Permanent,
            [random(&permanent, &spread), random(&[(33, 33, Some(33))], &[30])].concat(),
        ),
        (Method::Glynn, random(&glynn, &spread)),
        (Method::Ryser, random(&ryser, &spread)),
        (Method::Frontier, frontier.concat()),
        (
            Method::Complement,
            vec![derangements(40, None), derangements(1000, None), families(500, Some(500))],
        ),
    ]
}
