//! The one-pass methods for cell counts, and the limits on work that takes many counts.

use chess_count_engine::arch::Isa;
use chess_count_engine::cost::{Cost, WORK_LIMIT};
use chess_count_engine::meter::Meter;
use chess_count_engine::placements::{ByCell, RandomPlacements};
use chess_count_engine::plan::Planner;
use chess_count_engine::settings::Settings;
use chess_count_engine::task::Window;

use crate::support::cells::{Cells, Random};

/// Fails unless the method is used for every part with more than one cell.
pub fn count_cells(method: &str, cells: &Cells, k: usize, isa: Isa) -> ByCell {
    let explain = |line: &str| assert!(line.contains(method) || line.starts_with("1x1"), "{line}");
    let settings = Settings { isa, explain: Some(&explain), ..Settings::default() };
    ByCell::new(&cells.grid(), k, &settings, Some(method)).unwrap()
}

#[track_caller]
pub fn assert_agrees_with(reference: &str, method: &str, cells: &Cells, k: usize) {
    let expected = count_cells(reference, cells, k, Isa::best());
    for isa in Isa::available() {
        let counts = count_cells(method, cells, k, isa);
        assert_eq!(
            (&counts.total, &counts.counts),
            (&expected.total, &expected.counts),
            "{method} {k}"
        );
    }
}

#[test]
fn one_pass_agrees_with_a_count_for_each_cell() {
    let mut random = Random(29);
    let two_parts = Cells::new(22, 20, |i, j| (i < 12) == (j < 9) && (i * j + i) % 5 != 3);
    for (method, cells, k) in [
        ("sieved permanent", Cells::random(14, 14, 90, &mut random), 14),
        ("sieved permanent", Cells::random(13, 16, 50, &mut random), 11),
        ("sieved permanent", Cells::new(24, 24, |i, j| (j + 24 - i) % 24 < 4), 24),
        ("Glynn's formula modulo primes", Cells::random(15, 15, 50, &mut random), 7),
        ("Glynn's formula modulo primes", Cells::random(9, 40, 70, &mut random), 9),
        ("Glynn's formula modulo primes", two_parts, 13),
    ] {
        assert_agrees_with("minors", method, &cells, k);
    }
}

/// The sieve keeps its row sums in blocks of 32.
#[test]
fn the_sieve_counts_the_cells_of_more_than_32_rows() {
    let ring = Cells::new(33, 33, |i, j| (j + 33 - i) % 33 < 2).shuffled(&mut Random(1));
    let counts = count_cells("sieved permanent", &ring, 33, Isa::best());
    // A ring has two placements, which share no cell.
    assert_eq!(counts.total, 2u8.into());
    for (row, column) in (0..33).flat_map(|row| (0..33).map(move |column| (row, column))) {
        assert_eq!(*counts.get(row, column), ring.rows[row][column].into());
    }
}

#[test]
fn one_cheap_minor_does_not_lower_the_estimate() {
    // Two dense blocks share only the cells (0, 0) and (20, 15). All rows are equally full, and the
    // second of those cells is in the middle of the middle row, so its minor looks typical.
    let (mut cells, mut random) = (Cells::new(40, 40, |_, _| false), Random(1));
    for column in [0, 1, 2, 3, 4, 5, 15, 30, 31, 32, 33, 34] {
        cells.rows[20][column] = true;
    }
    cells.rows[0][0] = true;
    for (index, row) in cells.rows.iter_mut().enumerate() {
        while row.iter().filter(|&&usable| usable).count() < 12 {
            row[(10 + index / 20 * 20 + random.below(20)) % 40] = true;
        }
    }
    let (grid, settings) = (cells.grid(), Settings::default());
    let one_count =
        Planner::new(&Meter::new(&settings)).plan(&grid, Window::only(40)).unwrap().cost;
    let draws = RandomPlacements::new(&grid, 40, 1, &settings, Some("minors")).unwrap();
    assert!(draws.prepared.steps_per_draw > 10.0 * one_count.steps);
}

#[test]
fn many_small_counts_cannot_exceed_the_limit_together() {
    let settings = Settings::default();
    let meter = Meter::new(&settings);
    assert_eq!(
        (0..20).take_while(|_| meter.admit(Cost::of_steps(WORK_LIMIT / 10.0)).is_ok()).count(),
        10
    );
}
