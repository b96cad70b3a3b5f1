//! The reader of the judge format, with the input cut into reads at every place.

use std::io::{self, Read};

use chess_count_core::internal::Link;
use chess_count_engine::arch::Isa;
use proptest::prelude::*;

use crate::support::cells::{Cells, Random};
use crate::support::oracle::brute_force;
use crate::support::{SAMPLE, judge, seeded};

struct Pieces<'a>(Vec<&'a [u8]>);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.0.pop_if(|piece| piece.is_empty()).is_some() {}
        self.0.last_mut().map_or(Ok(0), |piece| piece.read(buffer))
    }
}

/// The answers, and how the input ended.
fn solve<'a>(pieces: impl DoubleEndedIterator<Item = &'a [u8]>) -> (Vec<u64>, String) {
    let (answers, ending) = judge::solve(&mut Pieces(pieces.rev().collect()), Isa::best());
    (answers.iter().map(|answer| answer.parse().unwrap()).collect(), ending)
}

#[track_caller]
fn expect(input: impl AsRef<[u8]>, answers: &[u64], ending: &str) {
    let input = input.as_ref();
    let whole = solve([input].into_iter());
    let text = input.escape_ascii();
    assert!(whole.0 == answers && whole.1.starts_with(ending), "{whole:?} from {text}");
    assert_eq!(solve(input.chunks(1)), whole, "{text}");
    for cut in 0..input.len() {
        assert_eq!(solve([&input[..cut], &input[cut..]].into_iter()), whole, "{cut} in {text}");
    }
}

/// The ways that editors and shells save a text.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let mut encodings: Vec<Vec<u8>> = Vec::new();
    for ending in ["\n", "\r\n", "\r"] {
        for end_mark in ["", "\u{1a}"] {
            let text = text.replace('\n', ending) + end_mark;
            let marked = format!("\u{feff}{text}");
            encodings.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
            encodings.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
            encodings.extend([text.into(), marked.into()]);
        }
    }
    encodings
}

#[test]
fn every_layout_is_read_in_every_encoding() {
    for layout in [
        SAMPLE.into(),
        SAMPLE.trim_end().into(),
        SAMPLE.replace('\n', "\n\n"),
        SAMPLE.replace('\n', " \t\n  "),
        SAMPLE.replace('\n', " "),
        SAMPLE.replace(' ', "\n"),
        SAMPLE.replace(' ', "\u{a0}").replace('#', "#\u{3000}"),
        SAMPLE.replace('#', " #").replace('.', "\t."),
        SAMPLE.replace('#', "＃").replace('.', "．"),
        SAMPLE.replace("#.\n.#", "#..#").replace("4 4", "+4 04"),
        format!("\n\n{SAMPLE}any text 😀 at all"),
    ] {
        encodings(&layout).iter().for_each(|input| expect(input, &[2, 1], "terminator"));
        // The reader behind `const_assert_cases!` must agree. It panics if it does not.
        Link::start(layout.leak(), "2 1").advance().finish();
    }
}

#[test]
fn input_may_end_between_cases() {
    for (text, answers) in [("", &[][..]), (" \n", &[]), ("1 1\n#", &[1]), ("1 1\n#\n\n", &[1])] {
        encodings(text).iter().for_each(|input| expect(input, answers, "end"));
    }
}

#[test]
fn n_and_k_may_be_outside_the_problems_limits() {
    let edges = "0 0\n0 1\n1 0\n.\n2 3\n##\n##\n1 9\n#\n1 18446744073709551615\n#\n-1 -1";
    expect(edges, &[1, 0, 1, 0, 0, 0], "terminator");
    let full = |n, k| Cells::new(n, n, |_, _| true).case(k);
    expect(
        full(9, 2) + &full(8, 6) + &full(1, 1) + &full(10, 10),
        &[2592, 564480, 1, 3628800],
        "end",
    );
}

#[test]
fn errors_give_their_position_and_cause_in_every_encoding() {
    for (fault, ending) in [
        ("2 1\n#\n.##\n", "4:2: expected '#' or '.' as cell 2 of 2 in row 1 (each row has n"),
        ("2 1\n#..\n#\n", "4:4: expected '#' or '.' as cell 2 of 2 in row 2 (each row has n"),
        ("2 1\n#.\n.##\n", "5:3: expected the end of the 2x2 board, found '#'"),
        ("2 1\n#.\n.#1 1\n#", "5:3: expected the end of the 2x2 board, found '1'"),
        ("2 1\n#.\n.o\n", "5:2: expected '#' or '.' as cell 2 of 2 in row 2, found 'o'"),
        ("2 1\n＃。\n", "4:2: expected '#' or '.' as cell 2 of 2 in row 1, found '。' (U+3002)"),
        ("1 1\n😀\n", "4:1: expected '#' or '.' as cell 1 of 1 in row 1, found '😀' (U+1F600)"),
        ("2 1\n#.\n-1 -1\n", "5:1: expected '#' or '.' as cell 1 of 2 in row 2, found '-'"),
        ("2 1\n#.\n.", "5:2: expected '#' or '.' as cell 2 of 2 in row 2, found the end of the in"),
        ("1 1\n\u{1a}#", "4:1: expected '#' or '.' as cell 1 of 1 in row 1, found U+001A"),
        ("#\n", "3:1: expected a case's n, or -1 -1, found '#'"),
        ("2", "3:2: expected k, found the end of the input"),
        ("2.5 1\n", "3:2: expected k, found '.'"),
        ("2 -1\n", "3:3: expected k of 0 or more, found -1"),
        ("-2 1\n", "3:1: expected n of 0 or more"),
        ("-1 1\n", "3:4: expected the second -1, found 1"),
        ("-1\n12 -)1", "4:1: expected the second -1, found 12"),
        ("-1\n", "4:1: expected the second -1"),
        ("18446744073709551616 1\n", "3:1: expected a case's n, or -1 -1, found a number too long"),
        ("4097 1\n", "3:1: too large"),
    ] {
        encodings(&format!("1 1\n#\n{fault}")).iter().for_each(|input| expect(input, &[1], ending));
    }
}

#[test]
fn bytes_that_are_not_text_are_named() {
    expect(b"1 1\n\xa3\xa3\n", &[], "2:1: expected UTF-8 or UTF-16 text, found the byte 0xa3");
    expect(b"1 1\n\xef\xbc", &[], "2:1: expected UTF-8 or UTF-16 text");
    expect(b"1\0 \x001\0", &[], "1:2: expected k, found a NUL byte (UTF-16 needs its");
    expect(b"\xff\xfe1\0 ", &[], "1:2: expected k, found '\u{fffd}'");
}

#[test]
fn lines_are_counted_across_many_buffers() {
    let text = "2 2\n##\n##\n".repeat(30_000) + "?";
    for input in encodings(&text) {
        let (answers, ending) = solve([&input[..]].into_iter());
        assert!(answers == [2; 30_000] && ending.starts_with("90001:1:"), "{ending}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// One byte at a time never takes the shortcut for usual layouts, and a whole input does.
    #[test]
    fn the_fast_path_agrees_with_the_full_reader(
        n in 1..=10usize, k in 0..=9usize, seed: u64, crlf: bool, place: prop::sample::Index,
        byte in prop_oneof![any::<u8>(), prop::sample::select(b"#.\n\r 019\"/".to_vec())],
    ) {
        let cells = Cells::random(n, n, if n > 8 { 30 } else { 50 }, &mut Random(seed));
        let text = format!("1 1\n#\n{}-1 -1\n", cells.case(k));
        let mut input = text.replace('\n', if crlf { "\r\n" } else { "\n" }).into_bytes();
        let expected = brute_force(&cells).get(k).copied().unwrap_or(0);
        prop_assert_eq!(solve([&input[..]].into_iter()).0, [1, expected]);

        // What follows the terminator's last digit may rightly go unread.
        let place = place.index(input.len() - 2);
        input[place] = byte;
        prop_assert_eq!(solve([&input[..]].into_iter()), solve(input.chunks(1)));
    }
}
