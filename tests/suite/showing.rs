//! The commands that show placements: `list`, `pick`, `cells`, `hits` and `poly --pretty`.

use std::fs;

use crate::support::process::program;

const BOARD: &str = "##.\n.##\n";
const NAMED: &str = ",\"<b>&\"\"\",Tue\u{202e}\nAda,1,1\n收银,0,1\n";

#[test]
fn list_in_each_form() {
    assert_eq!(program(&["list"], BOARD).output(), "1 2\n1 3\n2 3\n");
    assert_eq!(program(&["list", "-k1", "--limit=3"], BOARD).output(), "0 2\n0 3\n1 0\n");
    assert_eq!(program(&["list", "-k3"], BOARD).output(), "");
    assert_eq!(
        program(&["list", "--as=boards", "--limit=2"], BOARD).output(),
        "R#.\n.R#\n\nR#.\n.#R\n\n"
    );
    assert_eq!(
        program(&["list", "--as=pairs", "--complement"], BOARD).output(),
        "1 -> 3\n2 -> 1\n\n"
    );
    let pairs = program(&["list", "--as=pairs"], NAMED).ends(0, "read B2:C3");
    assert_eq!(pairs, "Ada -> <b>&\"\n收银 -> Tue\\u{202e}\n\n");
}

#[test]
fn pick_follows_its_seed_or_the_systems() {
    let full = "##########\n".repeat(10);
    let pick = |flags: &[&str]| program(&[&["pick", "--draws=5"], flags].concat(), &full).output();
    assert_eq!(pick(&["--seed=7"]).lines().count(), 5);
    assert_eq!(pick(&["--seed=7"]), pick(&["--seed=7"]));
    assert_ne!(pick(&[]), pick(&[]));
    assert_eq!(program(&["pick"], "#.\n#.\n").ends(1, "at most 1 can"), "");
    let crowded = "Who,a,b,c\nAda,1,0,0\nBo,1,1,1\nCy,1,0,0\n";
    program(&["pick"], crowded).ends(1, "the cells of 2 rows (Ada, Cy) lie in 1 column (a)");
    program(&["pick", "--mod=5"], BOARD).ends(2, "--mod");
}

#[test]
fn cells_hits_and_pretty_polynomials() {
    assert_eq!(program(&["cells"], BOARD).output(), "2 1 0\n0 1 2\n");
    let probabilities = program(&["cells", "--probabilities"], "##..\n.##.\n...#\n").output();
    assert_eq!(probabilities, "0.666667 0.333333 0 0\n0 0.333333 0.666667 0\n0 0 0 1\n");
    program(&["cells", "--probabilities", "-k3"], BOARD).ends(1, "at most 2 can");
    // The rencontres numbers, OEIS A008290.
    assert_eq!(program(&["hits"], "#...\n.#..\n..#.\n...#\n").output(), "9 8 6 0 1\n");
    assert_eq!(program(&["poly", "--pretty"], BOARD).output(), "1 + 4x + 3x^2\n");
    assert_eq!(program(&["poly", "--pretty"], "#..\n.#.\n...\n").output(), "1 + 2x + x^2\n");
    assert_eq!(program(&["poly", "--pretty", "--mod=1"], BOARD).output(), "0\n");
}

#[test]
fn names_stay_text_in_the_picture() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(
        program(&["cells", "--svg", file.path().to_str().unwrap()], NAMED).ends(0, ""),
        "1 0\n0 1\n"
    );
    let svg = fs::read_to_string(&file).unwrap();
    assert!(
        svg.contains(">&lt;b&gt;&amp;\"</text>")
            && svg.contains(">收银</text>")
            && !svg.contains("<b>")
    );
    // One cross is in the legend, and one on the cell that no placement uses.
    assert_eq!(svg.matches("stroke='#d7301f'").count(), 2);
    program(&["cells", "--svg", "no/such/folder.svg"], BOARD).ends(1, "cannot write no/such");
}

#[test]
fn a_picture_replaces_only_a_picture() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (old, code) in [(BOARD, 1), ("<html><svg/></html>", 1), ("<?xml?>\n<!-- -->\n<svg/>", 0)] {
        fs::write(&file, old).unwrap();
        program(&["cells", "--svg", file.path().to_str().unwrap()], BOARD).ends(code, "");
        assert_eq!(fs::read_to_string(&file).unwrap() == old, code == 1);
    }
}
