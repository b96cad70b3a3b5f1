use chess_count::{Board, BoardError, Table, WeightedBoard};
use proptest::prelude::*;

use crate::support::cells::{Cells, Random};
use crate::support::forms::forms;
use crate::support::seeded;

fn market(rest: &str) -> String {
    format!("%%MatrixMarket matrix {rest}")
}

#[test]
fn one_board_as_people_and_programs_save_it() {
    let expected = Board::from_fn(2, 3, |row, column| column == row || column == row + 1).unwrap();
    assert_eq!((expected.rows(), expected.columns()), (2, 3));
    for text in [
        "##.\n.##",
        "\u{feff}##.\r\n.##\r\n\u{1a}",
        "\n\n  ##.  \r  .##\r\r",
        "##.\n\n.##\n\n",
        "# # .\n. # #\n",
        "#,#,.\n.,#,#\n",
        "＃＃．\n．＃＃\n",
        "110\n011\n",
        "1 1 0\n0 1 1\n",
        "1\t1\t0\n0\t1\t1\n",
        "1, 1, 0,\n0, 1, 1,\n",
        "1;1;0\n0;1;1\n",
        "\"1\",\"1\",\"0\"\n\"0\",\"1\",\"1\"\n",
        "1.0,1.0,0.0\n0.0,1.0,1.0\n",
        "1E+00,1E+00,0E+00\n0e0,1e0,1e-0\n",
        "1. 1. 0.\n0. 1. 1.\n",
        "1.000e+00 1.000e+00 0.000e+00\n0.000e+00 1.000e+00 1.000e+00\n",
        "## .\n. ##\n",
        "Week 1 2026\n1,1,0\n0,1,1\nSaved on Monday\n",
        "## Board 1\n----------\n##.\n.##\n",
        "# name: A\n# rows: 2\n# columns: 3\n 1 1 0\n 0 1 1\n",
        "A =\n\n   1   1   0\n   0   1   1\n",
        "2×3 Matrix{Int64}:\n 1  1  0\n 0  1  1\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,1,0\n\"2\",0,1,1\n",
        "   0  1  2\n0  1  1  0\n1  0  1  1\n",
        "Name,2025,2026,2027\nAda,1,1,0\nBo,0,1,1\n",
        "Ada ##.\nBo .##\n",
        "A = [1 1 0\n     0 1 1];\n",
        "matrix(ZZ, [(1, 1, 0), (0, 1, 1)])",
        "array([[ True,  True, False],\n       [False,  True,  True]], dtype=bool)",
        "{\"board\": [[1, 1, 0], [0, 1, 1]]}",
        "{\n  \"board\": [\n    [1, 1, 0],\n    [0, 1, 1]\n  ]\n}\n",
        "['##.', '.##']",
        "[[\"#\", \"#\", \".\"], [\".\", \"#\", \"#\"]]",
        "0.1e1 10e-1 -0\n0e9 +1 1.\n",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&expected), "{text:?}");
    }
}

#[test]
fn text_that_might_mean_another_board_is_refused_by_name() {
    for (text, start, found) in [
        ("", "1:1", "the end of the input"),
        ("xo\nox", "1:1", "only other text"),
        ("3 3\n##\n##", "1:1", "the size of the 2x2 board"),
        ("2 1\n#.\n.#\n-1 -1", "1:1", "judge format"),
        ("##\n#", "2:1", "one of length 1"),
        ("##\n###", "2:1", "one of length 3"),
        ("#.\n10", "1:1", "as in other cells"),
        ("#x#\n###", "1:2", "'#x#'"),
        ("1 0.5\n1 1", "1:3", "::pattern"),
        ("1 1.0e1\n1 1", "1:3", "'1.0e1'"),
        ("1 1e-400\n1 1", "1:3", "'1e-400'"),
        ("1 -1\n1 1", "1:3", "'-1'"),
        ("1 1\n1 2", "2:3", "'2'"),
        ("10 11\n11 11", "1:1", "::pattern"),
        ("#.,.#", "1:1", "one cell in each field"),
        (".## #.# ##.", "1:1", "one row a line"),
        ("1,,0\n1,1,", "1:3", "an empty field"),
        (",1\n1,", "2:1", "an empty field"),
        ("1\t\t0\n1\t1", "1:3", "an empty field"),
        ("1\t0\n\t0\t1", "2:1", "an empty field"),
        ("1,0;0,0", "1:1", "one row a line"),
        ("##\n##\n\n##\n##", "4:1", "rows separated by an empty line"),
        ("##\nSecond\n##", "2:1", "'Second'"),
        ("A,B\n1,0\nl,1", "3:1", "'l'"),
        (",A,B\nAda,1,0\nBo,yes,no", "3:4", "'yes'"),
        ("[[1,0],[0,1]", "1:13", "expected ']'"),
        ("[[1,0],[0]]", "1:9", "one of length 1"),
        ("[[[1]]]", "1:4", "nest deeper"),
        ("[[1,,0]]", "1:5", "an empty field"),
        ("[[1 ... 0]]", "1:5", "left out"),
        ("[[1]] [[0]]", "1:1", "nothing after"),
        ("PK\u{3}\u{4}", "1:3", "as CSV"),
        (&market("coordinate pattern general\n2 2 2\n1 1"), "3:4", "entry 2 of 2"),
        (&market("coordinate pattern general\n2 2 1\n1 1\n2 2"), "4:1", "declared"),
        (&market("coordinate pattern general\n2 2 1\n1 3"), "3:3", "a column from 1 to 2"),
        (&market("coordinate pattern symmetric\n2 2 2\n2 1\n1 2"), "4:1", "came before"),
        (&market("array real symmetric\n2 3"), "2:1", "a square"),
        (&market("array complex general\n1 1\n1 1"), "3:3", "::pattern"),
    ] {
        let error = text.parse::<Board>().unwrap_err();
        let message = error.to_string();
        assert!(matches!(error, BoardError::Syntax { .. }), "{text:?}");
        assert!(message.starts_with(start) && message.contains(found), "{text:?}: {message}");
    }
}

#[test]
fn the_size_limit_is_4096_both_ways() {
    for (unit, shape) in [("#", (1, 4096)), ("1,", (1, 4096)), ("#\n", (4096, 1))] {
        let board: Board = unit.repeat(4096).parse().unwrap();
        assert_eq!((board.rows(), board.columns()), shape);
        assert_eq!(unit.repeat(4097).parse::<Board>(), Err(BoardError::TooLarge));
    }
}

#[test]
fn sizes_symmetry_patterns_and_gaps() {
    for (text, expected) in [
        ("1 1\n#", "#"),
        ("1\n#", "#"),
        ("1 1\n0", "."),
        ("10,\n00", "#.\n.."),
        (" 01\n1 1", ".#\n##"),
        ("\t01\t", ".#"),
        ("2\n10\n11", "#.\n##"),
        ("##.\n\n.##\n#.#", "##.\n.##\n#.#"),
        (&market("coordinate pattern symmetric\n3 3 2\n2 1\n3 3"), ".#.\n#..\n..#"),
        (&market("array integer symmetric\n2 2\n0\n1\n1"), ".#\n##"),
        (&market("array real skew-symmetric\n2 2\n-.5"), ".#\n#."),
        (&market("coordinate real general\n1 2 2\n1 1 0\n1 2 1e-400"), ".#"),
        (&market("coordinate real general\n1 2 4\n1 1 .5\n1 2 1\n1 1 -.5\n1 2 1"), ".#"),
        ("3,1,2\n0,10,-1", "###\n.##"),
    ] {
        let table = Table::read_pattern(text.as_bytes()).unwrap();
        assert_eq!(table.board().to_string(), expected, "{text:?}");
    }
}

#[test]
fn names_are_kept_and_every_choice_is_reported() {
    let text = "Rota\n\nTask;\"Mon; am\";Tue pm\nStock, back;1;0\n\"<b>&\"\"\";1;1\n\nEnd\n";
    let table = Table::read(text.as_bytes()).unwrap();
    assert_eq!(table.board().complement().to_string(), ".#\n..");
    assert_eq!(table.row_names().unwrap(), ["Stock, back", "<b>&\""]);
    assert_eq!(table.column_names().unwrap(), ["Mon; am", "Tue pm"]);
    let notice = "read B4:C5: 2 rows (Stock, back to <b>&\") and 2 columns (Mon; am to Tue pm); \
                  skipped 'Rota' and 1 more line";
    assert_eq!(table.notices().collect::<Vec<_>>(), [(4, notice)]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_form_reads_back(m in 1..=12usize, n in 2..=12usize, percent in 0..=100usize, seed: u64) {
        let cells = Cells::random(m, n, percent, &mut Random(seed));
        for text in forms(&cells) {
            for text in [text.replace('\n', "\r\n"), text] {
                prop_assert_eq!(text.parse(), Ok(cells.board()), "{}", text);
            }
        }
    }

    /// One character can change or move one cell, or a symmetric pair. Anything more is reported.
    #[test]
    fn a_typo_never_drops_a_row_silently(m in 3..=5usize, n in 3..=5usize, seed: u64) {
        let (mut random, mut unreported) = (Random(seed), 0);
        let cells = Cells::random(m, n, 50, &mut random);
        let slips: Vec<char> = "#.012lx ,;\t\n[]{}()\"%-=|`".chars().collect();
        for text in forms(&cells).iter().flat_map(|text| [text; 8]) {
            let mut characters: Vec<char> = text.chars().collect();
            let place = random.below(characters.len());
            characters[place] = slips[random.below(slips.len())];
            let changed: String = characters.into_iter().collect();
            let Ok(table) = Table::read(changed.as_bytes()) else { continue };
            let before = Table::read(text.as_bytes()).unwrap();
            let (board, is_reported) = (table.board(), !table.notices().eq(before.notices()));
            // A Matrix Market file shows its size, and need not list its last row.
            let size = format!("general\n{} {} ", board.rows(), board.columns());
            let is_resized = changed.contains(&size) && !text.contains(&size);
            if !is_reported && !is_resized {
                unreported += 1;
                prop_assert_eq!((board.rows(), board.columns()), (m, n), "{}", changed);
                let differs = |cell: &usize| board.get(cell / n, cell % n) != cells.rows[cell / n][cell % n];
                prop_assert!((0..m * n).filter(differs).count() <= 2, "{}", changed);
            }
        }
        prop_assert!(unreported > 0);
    }
}

#[test]
fn both_kinds_of_board_are_parsed_and_show_their_cells() {
    for text in ["1 -2\n3 4", ",a,b\nAda,1,-2\nBo,3,4", "[[1, -2], [3, 4]]"] {
        let board: WeightedBoard = text.parse().unwrap();
        assert_eq!(format!("{board:?}"), "WeightedBoard([[1, -2], [3, 4]])");
    }
    let message = "0,1\n5,2\n3,4".parse::<WeightedBoard>().unwrap_err().to_string();
    assert!(message.contains("the block A2:B3 reads 2×2") && !message.contains("TableReader"));

    let board = Board::from_rows(&["##.\r", ".##\r\n"]).unwrap();
    assert_eq!(format!("{board:?}"), r###"Board(["##.", ".##"])"###);
}
