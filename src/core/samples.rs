//! Embedded boards. The compiler counts each one, and the build fails if it disagrees with the
//! published or closed-form value.

/// A board with the answer that was computed at compile time.
#[derive(Debug)]
pub struct Sample {
    pub title: &'static str,
    /// The rows, separated by single spaces.
    pub rows: &'static str,
    pub n: usize,
    pub k: usize,
    pub answer: u64,
}

const fn sample(title: &'static str, rows: &'static str, n: usize, k: usize, known: u64) -> Sample {
    let answer = crate::count(rows, n, k);
    assert!(answer == known, "the DP disagrees with a sample's known answer");
    Sample { title, rows, n, k, answer }
}

/// The embedded boards.
pub static SAMPLES: [Sample; 6] = [
    sample("POJ 1321, first sample", "#. .#", 2, 1, 2),
    sample("POJ 1321, second sample", "...# ..#. .#.. #...", 4, 4, 1),
    sample("Holes do not block, and a row may stay empty", "#.# ... #.#", 3, 2, 2),
    sample("Derangements of 5 (OEIS A000166)", ".#### #.### ##.## ###.# ####.", 5, 5, 44),
    sample(
        "Ménage number for 6 couples (OEIS A000179)",
        "..#### #..### ##..## ###..# ####.. .####.",
        6,
        6,
        80,
    ),
    sample(
        "The largest answer up to 8×8: C(8,6)²·6!",
        "######## ######## ######## ######## ######## ######## ######## ########",
        8,
        6,
        564_480,
    ),
];
