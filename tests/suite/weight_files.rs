//! `--weights` on the command line.

use crate::support::process::program;

#[test]
fn every_format_has_weights() {
    let market = "%%MatrixMarket matrix";
    let entries = "2 3 999 0\n1 1 1 0\n1 2 -2 0\n2 1 3 0\n2 2 4 0\n2 3 1 0";
    for (text, flags) in [
        ("1 -2 0\n3 4 1000", &[][..]),
        ("2 3\n1 −2 0\n3 4 1000", &[]),
        ("1.000 -2.000 0.000\n3.000 4.000 1000.000", &[]),
        ("1.0,-2.00,-0.0\n30e-1,+4,1e3", &[]),
        ("Who;a;b;c\nAda;1;-2,0;0\nBo;3;4;1000", &[]),
        ("Who,a,b,c,Total\nAda,1,-2,0,-1\nBo,3,4,1000,1007", &["--range=B2:D3"]),
        ("array([[1., -2., 0.], [3., 4., 1.e+03]])", &[]),
        ("Ada,a,1\nAda,b,-2\nBo,c,1000\nBo,b,4\nBo,a,3", &["--pairs"]),
        (&format!("{market} array real general\n2 3\n1\n3\n-2\n4\n0\n1D3"), &[]),
        (&format!("{market} coordinate complex general\n2 3 6\n{entries}"), &[]),
    ] {
        assert_eq!(
            program(&[&["poly", "--weights"], flags].concat(), text).ends(0, ""),
            "1 1006 -1002\n",
            "{text}"
        );
    }
    for (text, expected) in [
        ("##.\n.##", "1 4 3\n"),
        ("110\n011", "1 4 3\n"),
        ("10\n7\n101", "1 118\n"),
        ("1e30 0\n0 -1e30", &format!("1 0 -1{}\n", "0".repeat(60))),
        (&format!("{market} coordinate integer skew-symmetric\n2 2 1\n2 1 5"), "1 0 -25\n"),
    ] {
        assert_eq!(program(&["poly", "--weights"], text).output(), expected, "{text}");
    }
}

#[test]
fn a_weight_is_never_rounded_or_guessed() {
    for (text, message) in [
        ("1 2\n3 4.5", "2:3: expected an integer, found '4.5'"),
        ("1 2\n3 1.0000000000000000000001", "2:3: expected an integer"),
        ("1,2\n3,NaN", "2:3: expected an integer, found 'NaN'"),
        ("1,2\n,4", "2:1: expected an integer, found an empty field"),
        ("[[1, 2], [3, 1+2j]]", "1:14: expected an integer"),
        (
            "%%MatrixMarket matrix array complex general\n1 1\n1 1",
            "3:3: expected an integer, found a complex",
        ),
        ("7 1e10000\n1 2", "1:3: expected an integer of at most 10000 digits"),
        ("7 1e9223372036854775807\n1 2", "at most 10000 digits"),
        ("2 2\n1 2\n3 4", "a size or a row"),
        ("5;2.000\n3;4", "may mean thousands"),
        ("10\n11", "one weight or a row of cells"),
    ] {
        program(&["count", "--weights"], text).ends(1, message);
    }
    program(&["count", "--weights", "--pairs"], "a,x,2\na,y,2\na,x,2")
        .ends(1, "one cell for each pair");
    assert_eq!(program(&["count", "--weights", "--range=A1:A2"], "10\n11").output(), "21\n");
    assert_eq!(program(&["count", "--weights"], "1e9999").output().len(), 10_001);
}

#[test]
fn the_other_flags_apply_or_are_errors() {
    let matrix = "1 -2\n-3 3";
    assert_eq!(program(&["poly", "--weights", "--pretty"], matrix).output(), "1 - x + 9x^2\n");
    assert_eq!(program(&["count", "--weights", "-k1", "--mod=7"], matrix).output(), "6\n");
    program(&["count"], matrix).ends(1, "--weights multiplies them");
    for flag in ["--pattern", "--complement", "--usable=1"] {
        program(&["count", "--weights", flag], matrix).ends(2, "cannot be used");
    }
    for command in ["list", "pick", "cells", "hits"] {
        program(&[command, "--weights"], matrix).ends(2, "--weights");
    }
}

#[test]
fn every_weight_of_a_large_table_is_kept() {
    let row =
        |i: usize| (0..200).map(|j| format!("{} ", 200 * i + 199 - j)).collect::<String>() + "\n";
    let text: String = (0..100).map(row).collect();
    assert_eq!(
        program(&["count", "--weights", "-k1"], text).output(),
        format!("{}\n", 19_999 * 10_000)
    );
}
