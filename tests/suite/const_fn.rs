use chess_count::{Board, ConstBoard, Error, Table, count, try_count};
use chess_count_core::internal::SAMPLES;
use proptest::prelude::*;

use crate::support::cells::{Cells, Random};
use crate::support::oracle::{brute_force, by_map, full, nearly_full};
use crate::support::plans::count_by;
use crate::support::seeded;

const FULL_12: &str = "############ ############ ############ ############ ############ \
    ############ ############ ############ ############ ############ ############ ############";

// C(12, 10)²·10!
chess_count::const_assert_count!(FULL_12, 12, 10, 66 * 66 * 3_628_800);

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
    for (n, holes) in (1..=14).flat_map(|n| [(n, 0), (n, 1)]) {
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
fn whitespace_and_byte_order_marks_are_skipped() {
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
        ("#", 17, Error::TooLarge),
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

/// Pairs on both sides of each change of table, and the ends of the range.
const SHAPES: [(usize, usize); 22] = [
    (0, 0),
    (0, 16),
    (1, 16),
    (8, 4),
    (5, 5),
    (8, 6),
    (7, 7),
    (8, 7),
    (8, 8),
    (9, 8),
    (16, 8),
    (9, 9),
    (10, 10),
    (11, 9),
    (16, 9),
    (11, 11),
    (12, 12),
    (13, 12),
    (16, 13),
    (14, 14),
    (16, 15),
    (16, 16),
];

fn const_board(cells: &Cells) -> ConstBoard {
    let mask = |row: &Vec<bool>| row.iter().rev().fold(0, |mask, &cell| 2 * mask + u64::from(cell));
    ConstBoard::from_masks(&cells.rows.iter().map(mask).collect::<Vec<u64>>(), cells.columns)
}

#[test]
fn full_rectangles_fit_their_lanes() {
    for (m, n) in (0..=16).flat_map(|m| (0..=16).map(move |n| (m, n))) {
        let numbers: [u64; 18] = ConstBoard::full(m, n).rook_polynomial();
        assert!((0..18).all(|k| full(m, n, k) == numbers[k].into()), "{m}x{n}");
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn const_boards_agree_with_glynn_and_brute_force(percent in 40..=95usize, seed: u64) {
        let mut random = Random(seed);
        for (m, n) in SHAPES {
            let dense = Cells::random(m, n, percent, &mut random);
            let expected = count_by("Glynn's formula", &dense.grid(), (0, m.min(n)), &Default::default());
            let expected: Vec<u64> = expected.unwrap().unwrap().iter().map(|count| count.try_into().unwrap()).collect();
            for cells in [dense.transposed(), dense] {
                let board = const_board(&cells);
                prop_assert_eq!(Board::from(board), cells.board());
                prop_assert_eq!(&expected, &board.rook_polynomial::<17>()[..=m.min(n)]);
            }
            let sparse = Cells::random(m, n, 200 / n.max(4), &mut random);
            let (expected, k) = (brute_force(&sparse), random.below(m.min(n) + 1));
            prop_assert_eq!(&expected, &const_board(&sparse).rook_polynomial::<17>()[..=m.min(n)]);
            prop_assert_eq!(expected[k], const_board(&sparse).rook_number(k));
        }
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn the_const_reader_agrees_with_the_table_reader(
        pieces in prop::collection::vec(0..7usize, 1..10), has_digits: bool,
    ) {
        let [usable, hole] = if has_digits { ["1", "0"] } else { ["#", "．"] };
        let alphabet = [usable, hole, usable, " ", "\t", "\n", "\r"];
        let text: String = pieces.iter().map(|&piece| alphabet[piece]).collect();
        // Only the table reader knows that the first of two digits in a column may be a size.
        if let Ok(board) = ConstBoard::try_parse(&text)
            && !(has_digits && (board.rows(), board.columns()) == (2, 1))
        {
            // `Board::from_str` tries the const reader first, but `Table` never uses it.
            let table = Table::reader().read(text.as_bytes()).unwrap();
            prop_assert_eq!(table.board(), &Board::from(board), "{:?}", text);
        }
    }
}

#[test]
fn every_constructor_gives_the_same_board() {
    let board = ConstBoard::from_masks(&[0b011, 0b110], 3);
    for same in [
        ConstBoard::parse("##.\n.##"),
        ConstBoard::parse("\u{feff}\n\t1 1 0\r\n\t0 1 1\r\n\n  "),
        ConstBoard::from_rows(&["110", " 011 "]),
        ConstBoard::full(2, 3).with(0, 2, false).with(1, 0, false).with(1, 1, true),
        ConstBoard::parse("..#\n#..").complement(),
        board.to_string().parse().unwrap(),
    ] {
        assert_eq!(same, board);
    }
    assert_eq!(
        (board.rows(), board.columns(), board.get(0, 1), board.get(1, 0)),
        (2, 3, true, false)
    );
    assert_eq!((board.rook_polynomial(), board.rook_polynomial()), ([1, 4], [1, 4, 3, 0, 0]));
}

#[test]
fn a_board_is_built_in_the_same_ways() {
    let expected = Board::from_fn(2, 3, |row, column| column == row || column == row + 1);
    for same in [
        Board::from_masks(&[0b011, 0b110], 3),
        Board::from_rows(&["##.", ". # #"]),
        Board::from_rows(&[String::from("110"), String::from("011")]),
        Board::full(2, 3).map(|full| full.with(0, 2, false).with(1, 0, false).with(1, 1, true)),
    ] {
        assert_eq!(same, expected);
    }
    let wide = Board::from_rows(&[".".repeat(4095) + "#"]).unwrap();
    assert_eq!(wide, Board::from_masks(&[0], 4096).unwrap().with(0, 4095, true));

    for (refused, message) in [
        (Board::from_rows(&["##", "#x"]), "2:2: found 'x'"),
        (Board::from_rows(&["##", "#"]), "2:2: found the end of the input: every row"),
        (Board::from_rows(&["#"; 4097]), "a board has at most 4096"),
        (Board::from_masks(&[1, 9], 2), "2:4: a mask has a bit past"),
        (Board::full(1, 4097), "a board has at most 4096"),
    ] {
        assert!(refused.unwrap_err().to_string().starts_with(message), "{message}");
    }
}

#[test]
fn errors_in_text_give_their_position() {
    for (text, kind, place) in [
        ("##\r\n#é", Error::ForeignCharacter, (2, 2)),
        ("##\n#1", Error::ForeignCharacter, (2, 2)),
        ("##\n#\n", Error::RaggedRow, (2, 2)),
        ("##\n###", Error::RaggedRow, (2, 3)),
        ("#. .#", Error::RaggedRow, (1, 4)),
        ("#\n\n#", Error::TooManyCells, (3, 1)),
        (" ", Error::TooFewCells, (1, 2)),
        (&"#".repeat(17), Error::TooLarge, (1, 17)),
        (&"#\n".repeat(17), Error::TooLarge, (17, 1)),
    ] {
        let error = ConstBoard::try_parse(text).unwrap_err();
        assert_eq!((error.kind(), (error.line(), error.column())), (kind, place), "{text:?}");
    }
}
