//! `samples`: shows the boards that were counted at compile time.

use chess_count_core::internal::SAMPLES;

use crate::failure::Failure;
use crate::output::print;

pub fn print_all() -> Result<(), Failure> {
    let texts = SAMPLES.iter().map(|sample| {
        let title = sample.title;
        let rows = sample.rows.replace(' ', "\n");
        format!("{title}\n{} {}\n{rows}\nanswer: {}\n", sample.n, sample.k, sample.answer)
    });
    print(&texts.collect::<Vec<String>>().join("\n"))
}
