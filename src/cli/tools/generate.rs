//! `gen`: valid judge input, as one stream or as a test set with answers.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use chess_count::internal::judge::STATEMENT_SIDE;
use clap::value_parser;

use crate::drafts::Drafts;
use crate::failure::Failure;
use crate::output::{self, print};
use crate::tools::case::{Case, Random, TERMINATOR};

/// How many times to regenerate a duplicate file before giving up.
const TRIES: usize = 1000;
/// Smaller boards are so few that the traps and one case for each k cover them.
const SMALLEST_RANDOM_SIDE: usize = 3;

#[derive(clap::Args)]
pub struct Gen {
    /// The same seed generates the same input on every machine
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many cases to write [default: 100, or 20 in each file of a test set]
    #[arg(long, value_name = "N")]
    pub cases: Option<u64>,
    /// Write a test set here: 1.in, 1.out and so on, from tiny boards to the hardest
    #[arg(long, value_name = "DIR", requires = "files")]
    pub out: Option<PathBuf>,
    /// How many inputs the test set has
    #[arg(long, value_name = "N", requires = "out", value_parser = value_parser!(u16).range(1..))]
    files: Option<u16>,
    /// The largest n in the test set, up to 16 [default: 8, as in the problem statement]
    #[arg(long, value_name = "M", requires = "out", value_parser = value_parser!(u16).range(1..=16))]
    max_n: Option<u16>,
    /// The extension of the answer files; Kattis needs ans [default: out]
    #[arg(long, value_name = "SUFFIX", requires = "out", value_parser = ["out", "ans"])]
    answer_suffix: Option<String>,
}

impl Gen {
    pub fn run(&self) -> Result<(), Failure> {
        let (Some(dir), Some(files)) = (&self.out, self.files) else {
            return stream(self.seed, self.cases.unwrap_or(100)).map_err(Failure::Unwritable);
        };
        let cases = usize::try_from(self.cases.unwrap_or(20)).unwrap_or(usize::MAX);
        let max_side = self.max_n.map_or(STATEMENT_SIDE, usize::from);
        TestSet { seed: self.seed, files: files.into(), cases, max_side }
            .write(dir, self.answer_suffix.as_deref().unwrap_or("out"))
    }
}

fn stream(seed: u64, cases: u64) -> io::Result<()> {
    let mut random = Random::new(seed);
    let others = std::iter::repeat_with(|| Case::random(STATEMENT_SIDE, &mut random));
    let mut out = output::buffered();
    for (_, case) in (0..cases).zip(Case::traps().chain(others)) {
        write!(out, "{case}")?;
    }
    out.write_all(TERMINATOR.as_bytes())?;
    out.flush()
}

struct TestSet {
    seed: u64,
    files: usize,
    /// The number of cases in each file.
    cases: usize,
    max_side: usize,
}

impl TestSet {
    fn write(&self, dir: &Path, suffix: &str) -> Result<(), Failure> {
        let paths = |number: usize| ["in", suffix].map(|end| dir.join(format!("{number}.{end}")));
        let is_taken = |path: &PathBuf| path.symlink_metadata().is_ok();
        if let Some(taken) = (1..=self.files).flat_map(paths).find(is_taken) {
            let message = format!("{} exists, and gen overwrites nothing", taken.display());
            return Err(Failure::Invalid(message));
        }

        let mut random = Random::new(self.seed);
        let mut seen = HashSet::new();
        let mut drafts = Drafts::default();
        for number in 1..=self.files {
            let (tries, mut start) = self.draw_unseen(number, &mut random, &mut seen)?;
            let paths = paths(number);
            write_pair(&mut drafts, &paths, self.file(number, tries, &mut start))
                .map_err(|error| Failure::writing(&paths[0], &error))?;
        }
        drafts.publish()?;
        print(&format!("wrote {} inputs with their answers to {}\n", self.files, dir.display()))
    }

    /// Generates a file until it differs from all earlier ones. Returns the arguments with which
    /// `file` generates it again, so that it need not be kept in memory.
    fn draw_unseen(
        &self,
        number: usize,
        random: &mut Random,
        seen: &mut HashSet<u64>,
    ) -> Result<(usize, Random), Failure> {
        for tries in 0..TRIES {
            let start = random.clone();
            let mut hasher = DefaultHasher::new();
            self.file(number, tries, random).for_each(|case| case.hash(&mut hasher));
            if seen.insert(hasher.finish()) {
                return Ok((tries, start));
            }
        }
        let advice = "raise --cases or --max-n";
        Err(Failure::Invalid(format!("these sizes give too few different files; {advice}")))
    }

    /// Returns the largest n in the file with this number, from 1.
    fn side_of(&self, number: usize) -> usize {
        (number * self.max_side).div_ceil(self.files).max(SMALLEST_RANDOM_SIDE).min(self.max_side)
    }

    /// Generates the cases of one file. n grows from file to file, and also after many `tries` that
    /// were duplicates. The last file is the hardest for a backtracking search.
    fn file(&self, number: usize, tries: usize, random: &mut Random) -> impl Iterator<Item = Case> {
        let n = (self.side_of(number) + tries / 100).min(self.max_side);
        let mut required = self.required_cases(number, n, random);
        // Leave room for random cases, which make the files differ.
        let random_cases = if tries > 0 { self.cases.div_ceil(2) } else { self.cases / 4 };
        required.truncate(self.cases - random_cases);

        let is_last = number == self.files;
        let others = std::iter::repeat_with(move || {
            if is_last { hard_case(n, random) } else { ordinary_case(n, random) }
        });
        required.into_iter().chain(others).take(self.cases)
    }

    /// Returns full boards, the traps if this is the first file, and a case for each pair (n, k)
    /// that was too large for the file before.
    fn required_cases(&self, number: usize, n: usize, random: &mut Random) -> Vec<Case> {
        let mut cases = vec![Case::full(n, hardest_k(n))];
        if number == 1 {
            // The traps follow a full board, so that they catch any state left over from it.
            cases.extend(
                Case::traps().filter(|trap| trap.side() <= n && trap.side() < STATEMENT_SIDE),
            );
        }
        cases.push(Case::full(n, n));
        let covered = if number == 1 { 0 } else { self.side_of(number - 1) };
        for side in (covered + 1..=self.side_of(number)).rev() {
            cases.extend((1..=side).rev().map(|k| solvable_case(side, k, random)));
        }
        cases
    }
}

/// The full board has the most placements at the last k with (n + 1 − k)² ≥ k.
fn hardest_k(n: usize) -> usize {
    (1..=n).rfind(|k| (n + 1 - k).pow(2) >= *k).unwrap_or(1)
}

fn hard_case(n: usize, random: &mut Random) -> Case {
    let k = hardest_k(n) + random.below(n + 1 - hardest_k(n));
    Case::with_density(n, k, 85 + random.below(16), random)
}

fn ordinary_case(max_side: usize, random: &mut Random) -> Case {
    let smallest = SMALLEST_RANDOM_SIDE.min(max_side);
    let n = smallest + random.below(max_side + 1 - smallest);
    Case::of_side(n, random)
}

/// Returns a case whose answer is not 0, which a wrong solution could print by chance.
fn solvable_case(n: usize, k: usize, random: &mut Random) -> Case {
    loop {
        let case = Case::with_density(n, k, 60 + random.below(31), random);
        if case.answer() > 0 {
            return case;
        }
    }
}

fn write_pair(
    drafts: &mut Drafts,
    paths: &[PathBuf; 2],
    cases: impl Iterator<Item = Case>,
) -> io::Result<()> {
    let mut input = drafts.create(&paths[0])?;
    let mut answers = drafts.create(&paths[1])?;
    for case in cases {
        write!(input, "{case}")?;
        writeln!(answers, "{}", case.answer())?;
    }
    input.write_all(TERMINATOR.as_bytes())?;
    input.flush().and_then(|()| answers.flush())
}
