//! `gen`: valid judge input, as one stream or as a test set with answers.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::value_parser;

use crate::failure::Failure;
use crate::output::{Buffer, print};
use crate::tools::case::{Case, Random, STATEMENT_SIDE, TERMINATOR, input_of};

/// How often a file is drawn again before the sizes are taken to allow no other.
const TRIES: usize = 1000;

#[derive(clap::Args)]
pub struct Gen {
    /// The same seed gives the same input on every machine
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
    /// The test set's largest side, up to 16 [default: 8, as in the statement]
    #[arg(long, value_name = "M", requires = "out", value_parser = value_parser!(u8).range(1..=16))]
    max_n: Option<u8>,
}

impl Gen {
    pub fn run(&self) -> Result<(), Failure> {
        let (Some(dir), Some(files)) = (&self.out, self.files) else {
            return stream(self.seed, self.cases.unwrap_or(100));
        };
        let cases = usize::try_from(self.cases.unwrap_or(20)).unwrap_or(usize::MAX);
        let max_side = self.max_n.map_or(STATEMENT_SIDE, usize::from);
        TestSet { seed: self.seed, files: files.into(), cases, max_side }.write(dir)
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

pub struct TestSet {
    pub seed: u64,
    pub files: usize,
    /// In each file.
    pub cases: usize,
    pub max_side: usize,
}

impl TestSet {
    /// Writes nothing unless every name is free.
    pub fn write(&self, dir: &Path) -> Result<(), Failure> {
        let paths = |number: usize| ["in", "out"].map(|end| dir.join(format!("{number}.{end}")));
        let is_taken = |path: &PathBuf| path.symlink_metadata().is_ok();
        if let Some(taken) = (1..=self.files).flat_map(paths).find(is_taken) {
            let message = format!("{} exists, and gen overwrites nothing", taken.display());
            return Err(Failure::Invalid(message));
        }
        let files = self.distinct_files()?;

        let failed = |path: &Path, error: io::Error| {
            Failure::Invalid(format!("cannot write {}: {error}", path.display()))
        };
        fs::create_dir_all(dir).map_err(|error| failed(dir, error))?;
        for (index, cases) in files.iter().enumerate() {
            let answers: String = cases.iter().map(|case| format!("{}\n", case.answer())).collect();
            for (path, text) in paths(index + 1).iter().zip([input_of(cases), answers]) {
                let written =
                    File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
                written.map_err(|error| failed(path, error))?;
            }
        }
        print(&format!("wrote {} inputs with their answers to {}\n", self.files, dir.display()))
    }

    fn distinct_files(&self) -> Result<Vec<Vec<Case>>, Failure> {
        let mut random = Random::new(self.seed);
        let mut seen: HashSet<Vec<Case>> = HashSet::new();
        let mut distinct_file = |number: usize| {
            let mut drawn = (0..TRIES).map(|tries| self.file(number, tries, &mut random));
            drawn.find(|cases| seen.insert(cases.clone())).ok_or_else(|| {
                let advice = "raise --cases or --max-n";
                Failure::Invalid(format!("these sizes give too few different files; {advice}"))
            })
        };
        (1..=self.files).map(&mut distinct_file).collect()
    }

    /// Sides rise from file to file, and further if `tries` files so far were repeats. The last
    /// file is the hardest for a search.
    fn file(&self, number: usize, tries: usize, random: &mut Random) -> Vec<Case> {
        let rising = (number * self.max_side).div_ceil(self.files);
        let n = (rising.max(2) + tries / 100).min(self.max_side);
        // The full board has the most placements at the last k with (n + 1 − k)² ≥ k.
        let hardest_k = (1..=n).rfind(|k| (n + 1 - k).pow(2) >= *k).unwrap_or(1);
        // After a full board, the traps catch what is left over from it.
        let traps = Case::traps().filter(|trap| trap.side() < STATEMENT_SIDE.min(n + 1));
        let mut fixed =
            [Case::full(n, hardest_k)].into_iter().chain(traps).chain([Case::full(n, n)]);
        // At least one case is random, unless only one is wanted.
        let fixed_cases = if tries > 0 { self.cases / 2 } else { (self.cases - 1).max(1) };

        let case = |index: usize| match fixed.next().filter(|_| index < fixed_cases) {
            Some(case) => case,
            None if number == self.files => {
                let k = hardest_k + random.below(n + 1 - hardest_k);
                Case::with_density(n, k, 85 + random.below(16), random)
            }
            None => Case::random(n, random),
        };
        (0..self.cases).map(case).collect()
    }
}
