//! The fast reader agrees with the general one, and only the statement's bytes validate.

#![no_main]

use chess_count::internal::judge::{STATEMENT_SIDE, read_cases, validate};
use chess_count_engine::arch::Isa;
use chess_count_fuzz::Trickle;
use chess_count_fuzz::judge::solve;

/// The input as the statement would have it, if it validates.
fn rewritten(input: &[u8]) -> Option<String> {
    validate(Box::new(input), STATEMENT_SIDE).ok()?;
    let mut text = String::new();
    for (board, k) in read_cases(Box::new(input)) {
        assert!(1 <= k && k <= board.rows());
        text += &format!("{} {k}\n{board}\n", board.rows());
    }
    Some(text + "-1 -1\n")
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (expected, expected_ending) = solve(&mut Trickle(input), Isa::best());
    for isa in Isa::available() {
        let (answers, ending) = solve(&mut { input }, isa);
        assert_eq!(answers, expected);
        // The reader does not wait to see whether "-1 -1" goes on as "-1 -12", or with a bad byte.
        let goes_on = expected_ending == "terminator"
            && (ending.contains("the second -1") || ending.contains("found the byte"));
        assert!(ending == expected_ending || goes_on, "{ending} and {expected_ending}");
    }
    assert!(rewritten(input).is_none_or(|text| text.as_bytes() == input));
});
