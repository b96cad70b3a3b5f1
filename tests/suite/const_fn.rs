use std::fs;

use chess_count::internal::SAMPLES;
use chess_count::{Error, count, try_count};

use crate::support::cells::{Cells, Random};
use crate::support::oracle::{brute_force, by_map, nearly_full};
use crate::support::process::{build, in_project, run, tool};

const FULL_12: &str = "############ ############ ############ ############ ############ \
    ############ ############ ############ ############ ############ ############ ############";

// C(12, 10)²·10!
const _: () = assert!(count(FULL_12, 12, 10) == 66 * 66 * 3_628_800);

#[test]
fn every_board_up_to_4x4_agrees_with_brute_force() {
    for n in 0..=4 {
        for pattern in 0..1u32 << (n * n) {
            let cells = Cells::new(n, n, |row, column| pattern >> (row * n + column) & 1 == 1);
            let text = cells.text();
            let counts: Vec<u64> = (0..=n).map(|k| count(&text, n, k)).collect();
            assert_eq!(counts, brute_force(&cells), "{text}");
        }
    }
}

#[test]
fn random_boards_up_to_12x12_agree_with_another_method() {
    let mut random = Random(1);
    for n in 5..=12 {
        for percent in [25, 60, 90] {
            let cells = Cells::random(n, n, percent, &mut random);
            let counts: Vec<_> = (0..=n).map(|k| count(&cells.text(), n, k).into()).collect();
            assert_eq!(by_map(&cells), counts, "{}", cells.text());
        }
    }
}

#[test]
fn nearly_full_boards_fit_their_lanes() {
    for (n, holes) in (1..=12).flat_map(|n| [(n, 0), (n, 1)]) {
        let text = Cells::new(n, n, |row, column| row != column || row >= holes).text();
        for k in 0..=n {
            assert_eq!(nearly_full(n, n, holes, k), count(&text, n, k).into(), "{n} {k}");
        }
    }
}

#[test]
fn k_may_be_zero_or_above_n() {
    assert_eq!([0, 3, 13, usize::MAX].map(|k| count("####", 2, k)), [1, 0, 0, 0]);
    assert_eq!([0, 1].map(|k| count("", 0, k)), [1, 0]);
}

#[test]
fn blanks_line_ends_and_marks_of_editors_are_skipped() {
    for text in [
        "##.#",
        "##\r\n.#\r\n",
        "\n##\r\r.#",
        " #\t#\u{a0}\n\u{3000}.\u{b}#\u{c}",
        "\u{feff}##\n.#\n\u{1a}",
        "＃＃\n．＃",
    ] {
        assert_eq!([1, 2].map(|k| try_count(text, 2, k)), [Ok(3), Ok(1)], "{text:?}");
    }
}

#[test]
fn bad_boards_are_refused_whatever_k_is() {
    for (text, n, error) in [
        ("#x.#", 2, Error::ForeignCharacter),
        ("#é.#", 2, Error::ForeignCharacter),
        ("#..#😀", 2, Error::ForeignCharacter),
        ("#.\u{1a}.#", 2, Error::ForeignCharacter),
        ("#\n..#", 2, Error::RaggedRow),
        ("#..\n#", 2, Error::RaggedRow),
        ("#..", 2, Error::TooFewCells),
        ("", 1, Error::TooFewCells),
        ("#..#\n#", 2, Error::TooManyCells),
        ("#", 0, Error::TooManyCells),
        ("#", 13, Error::TooLarge),
        ("#", usize::MAX, Error::TooLarge),
    ] {
        assert_eq!([0, 1, 99].map(|k| try_count(text, n, k)), [Err(error); 3], "{text:?}");
    }
    assert!(Error::RaggedRow.to_string().contains("inside a row"));
}

#[test]
fn embedded_samples_agree_with_brute_force() {
    for sample in &SAMPLES {
        let rows: Vec<&[u8]> = sample.rows.split(' ').map(str::as_bytes).collect();
        let cells = Cells::new(sample.n, sample.n, |row, column| rows[row][column] == b'#');
        assert_eq!(sample.answer, brute_force(&cells)[sample.k], "{}", sample.title);
    }
}

#[test]
fn mistakes_fail_a_no_std_callers_build_and_name_the_cause() {
    let dir = tempfile::tempdir().unwrap();
    let rustc = || {
        let mut rustc = tool("RUSTC", "rustc");
        rustc.args(["--edition=2024", "--crate-type=lib", "-Dwarnings"]).current_dir(&dir);
        rustc
    };
    let core = in_project("src/core/lib.rs");
    build(rustc().arg("--crate-name=rooks").arg(core), dir.path(), "librooks.rlib");

    for (arguments, code, message) in [
        (r##""#..#", 2, 1"##, 0, ""),
        (r##""#..#", 2, 2"##, 1, "assertion failed"),
        (r##""#x.#", 2, 1"##, 1, "a character other than"),
        (r##""#\n..#", 2, 1"##, 1, "a line ends inside a row"),
        (r##""#..", 2, 1"##, 1, "fewer than n*n cells"),
        (r##""#..#.", 2, 1"##, 1, "more than n*n cells"),
        (r##""#", 13, 1"##, 1, "n is above 12"),
    ] {
        let source = format!("#![no_std] const _: () = assert!(rooks::count({arguments}) == 2);");
        fs::write(dir.path().join("caller.rs"), source).unwrap();
        run(rustc().args(["caller.rs", "--extern=rooks=librooks.rlib"]), "").ends(code, message);
    }
}
