use chess_count::{Board, BoardError};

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
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&expected), "{text:?}");
    }
}

#[test]
fn text_that_might_mean_another_board_is_refused_by_name() {
    for (text, start, found) in [
        ("", "1:1", "the end of the input"),
        ("board\n##\n##", "1:1", "'b'"),
        ("2 2\n##\n##", "1:1", "'2'"),
        ("1 1\n#", "2:1", "'#'"),
        ("1\n#", "2:1", "'#'"),
        ("##\n#", "2:1", "one of length 1"),
        ("##\n###", "2:1", "one of length 3"),
        ("1 0.5\n1 1", "1:3", "'0.5'"),
        ("1 1.0e1\n1 1", "1:3", "'1.0e1'"),
        ("1 1e1\n1 1", "1:3", "'1e1'"),
        ("1 -1\n1 1", "1:3", "'-'"),
        ("1 2\n1 1", "1:3", "'2'"),
        ("10 11\n11 10", "1:4", "a longer field"),
        ("#.,.#", "1:4", "a longer field"),
        ("1,,0\n1,1,", "1:2", "an empty field"),
        (",1\n1,", "1:1", "an empty field"),
        ("1\t\t0\n1\t1", "1:2", "an empty field"),
        ("1,0;0,1", "1:4", "a second kind"),
        ("##\n##\n\n##\n##", "4:1", "rows parted by an empty line"),
        ("[[1,0],[0,1]]", "1:1", "'['"),
    ] {
        let error = text.parse::<Board>().unwrap_err();
        let message = error.to_string();
        assert!(matches!(error, BoardError::Syntax { .. }), "{text:?}");
        assert!(message.starts_with(start) && message.ends_with(found), "{text:?}: {message}");
    }
}

#[test]
fn the_size_limit_is_1024_both_ways() {
    for (unit, shape) in [("#", (1, 1024)), ("1,", (1, 1024)), ("#\n", (1024, 1))] {
        let board: Board = unit.repeat(1024).parse().unwrap();
        assert_eq!((board.rows(), board.columns()), shape);
        assert_eq!(unit.repeat(1025).parse::<Board>(), Err(BoardError::TooLarge));
    }
}
