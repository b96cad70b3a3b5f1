//! `gen`: valid judge input, as one stream or as a test set with answers.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::value_parser;

use crate::drafts::Drafts;
use crate::failure::Failure;
use crate::judge::cases::STATEMENT_SIDE;
use crate::output::{Buffer, print};
use crate::tools::case::{Case, Random, TERMINATOR};

/// How many times to regenerate a duplicate file before giving up.
const TRIES: usize = 1000;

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
            return stream(self.seed, self.cases.unwrap_or(100));
        };
        let cases = usize::try_from(self.cases.unwrap_or(20)).unwrap_or(usize::MAX);
        let max_side = self.max_n.map_or(STATEMENT_SIDE, usize::from);
        TestSet { seed: self.seed, files: files.into(), cases, max_side }
            .write(dir, self.answer_suffix.as_deref().unwrap_or("out"))
    }
}

fn stream(seed: u64, cases: u64) -> Result<(), Failure> {
    let mut random = Random::new(seed);
    let others = std::iter::repeat_with(|| Case::random(STATEMENT_SIDE, &mut random));
    let mut buffer = Buffer::default();
    for (_, case) in (0..cases).zip(Case::traps().chain(others)) {
        buffer.push(&case.to_string())?;
    }
    buffer.push(TERMINATOR).and_then(|()| buffer.flush())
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

        let (mut random, mut seen) = (Random::new(self.seed), HashSet::new());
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
            let (start, mut hasher) = (random.clone(), DefaultHasher::new());
            self.file(number, tries, random).for_each(|case| case.hash(&mut hasher));
            if seen.insert(hasher.finish()) {
                return Ok((tries, start));
            }
        }
        let advice = "raise --cases or --max-n";
        Err(Failure::Invalid(format!("these sizes give too few different files; {advice}")))
    }

    /// Generates the cases of one file. n grows from file to file, and also after many `tries` that
    /// were duplicates. The last file is the hardest for a backtracking search.
    fn file(&self, number: usize, tries: usize, random: &mut Random) -> impl Iterator<Item = Case> {
        let by_file_number = (number * self.max_side).div_ceil(self.files);
        let n = (by_file_number.max(2) + tries / 100).min(self.max_side);
        // The full board has the most placements at the last k with (n + 1 − k)² ≥ k.
        let hardest_k = (1..=n).rfind(|k| (n + 1 - k).pow(2) >= *k).unwrap_or(1);
        // The traps follow a full board, so that they catch any state left over from it.
        let traps = Case::traps().filter(move |trap| trap.side() < STATEMENT_SIDE.min(n + 1));
        let mut fixed =
            [Case::full(n, hardest_k)].into_iter().chain(traps).chain([Case::full(n, n)]);
        // At least one case is random, unless only one is wanted.
        let fixed_cases = if tries > 0 { self.cases / 2 } else { (self.cases - 1).max(1) };

        let case = move |index: usize| match fixed.next().filter(|_| index < fixed_cases) {
            Some(case) => case,
            None if number == self.files => {
                let k = hardest_k + random.below(n + 1 - hardest_k);
                Case::with_density(n, k, 85 + random.below(16), random)
            }
            None => Case::random(n, random),
        };
        (0..self.cases).map(case)
    }
}

fn write_pair(
    drafts: &mut Drafts,
    paths: &[PathBuf; 2],
    cases: impl Iterator<Item = Case>,
) -> io::Result<()> {
    let (mut input, mut answers) = (drafts.create(&paths[0])?, drafts.create(&paths[1])?);
    for case in cases {
        write!(input, "{case}")?;
        writeln!(answers, "{}", case.answer())?;
    }
    input.write_all(TERMINATOR.as_bytes())?;
    input.flush().and_then(|()| answers.flush())
}
