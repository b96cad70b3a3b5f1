//! The one-pass methods for cell counts, and the limits on work that takes many counts.

use std::ops::ControlFlow;

use chess_count::{BoardError, Options};
use chess_count_engine::arch::Isa;
use chess_count_engine::cost::{Cost, WORK_LIMIT};
use chess_count_engine::meter::Meter;
use chess_count_engine::placements::{ByCell, CellMethod};
use chess_count_engine::settings::Settings;

use crate::support::cells::{Cells, Random};

#[test]
fn one_pass_agrees_with_a_count_for_each_cell() {
    let mut random = Random(29);
    let two_parts = Cells::new(22, 20, |i, j| (i < 12) == (j < 9) && (i * j + i) % 5 != 3);
    for (method, cells, k) in [
        (CellMethod::Sieve, Cells::random(14, 14, 90, &mut random), 14),
        (CellMethod::Sieve, Cells::random(13, 16, 50, &mut random), 11),
        (CellMethod::Sieve, Cells::new(24, 24, |i, j| (j + 24 - i) % 24 < 4), 24),
        (CellMethod::Glynn, Cells::random(15, 15, 50, &mut random), 7),
        (CellMethod::Glynn, Cells::random(9, 40, 70, &mut random), 9),
        (CellMethod::Glynn, two_parts, 13),
    ] {
        let by = |method, isa| {
            ByCell::new(&cells.grid(), k, &Settings { isa, ..Settings::default() }, Some(method))
                .unwrap()
        };
        let expected = by(CellMethod::Minors, Isa::best());
        for counts in Isa::available().map(|isa| by(method, isa)) {
            assert_eq!(
                (&counts.total, &counts.counts),
                (&expected.total, &expected.counts),
                "{method:?} {k}"
            );
            assert_ne!(counts.steps, expected.steps, "{method:?} did not apply");
        }
    }
}

#[test]
fn a_minor_that_splits_does_not_set_the_price() {
    let cancel = |fraction: f64| {
        if fraction > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let board = Cells::nearly_split(48, &mut Random(1)).board();
    let refusal = board.cell_counts_with(48, &Options::new().progress(&cancel).memory(0.01)).err();
    assert!(matches!(refusal, Some(BoardError::TooMuchWork { .. })), "{refusal:?}");
}

#[test]
fn many_small_counts_cannot_outrun_the_limit() {
    let settings = Settings::default();
    let meter = Meter::new(&settings);
    assert_eq!(
        (0..20).take_while(|_| meter.admit(Cost::of_steps(WORK_LIMIT / 10.0)).is_ok()).count(),
        10
    );
}
