//! `check`: solves a directory of test data, and compares with the answers there.

use std::io::Read;
use std::path::Path;

use chess_count::internal::{ReadError, Source, Symbol};
use walkdir::WalkDir;

use crate::counter::Counter;
use crate::failure::Failure;
use crate::input::Input;
use crate::output::print;
use crate::solve::{self, Sink};

const ANSWER_EXTENSIONS: [&str; 4] = ["out", "ans", "OUT", "ANS"];
/// Longer than any count: r_k of a 1024×1024 board has fewer than 2,700 digits.
const MAX_WORD: usize = 4096;

pub fn directory(dir: &Path, counter: &Counter) -> Result<(), Failure> {
    let (mut files, mut cases, mut failed) = (0u64, 0u64, 0u64);
    for entry in WalkDir::new(dir).follow_links(true).sort_by_file_name() {
        let outcome = match entry {
            Err(error) if error.depth() == 0 => return Err(Failure::Unreadable(error.to_string())),
            Err(error) => Err(Failure::Unreadable(error.to_string())),
            Ok(entry) if is_input(entry.path()) => file(entry.path(), counter),
            Ok(_) => continue,
        };
        files += 1;
        match outcome {
            Ok(tally) => {
                cases += tally.cases;
                failed += u64::from(tally.differs);
            }
            Err(failure @ Failure::Unwritable(_)) => return Err(failure),
            Err(failure) => {
                failure.report();
                failed += 1;
            }
        }
    }

    let dir = dir.display();
    if failed > 0 {
        Err(Failure::Invalid(format!("{dir}: {failed} of {files} input files failed")))
    } else if cases == 0 {
        Err(Failure::Invalid(format!("{dir}: expected cases in .in files, found none")))
    } else {
        print(&format!("all agree (cases: {cases}, input files: {files})\n"))
    }
}

fn is_input(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in")) && !path.is_dir()
}

#[derive(Default)]
struct Tally {
    cases: u64,
    differs: bool,
}

/// Compares one input with each answer file beside it.
fn file(path: &Path, counter: &Counter) -> Result<Tally, Failure> {
    let Input { name, reader } = Input::open(path)?;
    let mut expected: Vec<(String, Source<Box<dyn Read>>)> = Vec::new();
    for path in ANSWER_EXTENSIONS.map(|extension| path.with_extension(extension)) {
        if path.exists() {
            let answers = Input::open(&path)?;
            expected.push((answers.name, Source::new(answers.reader)));
        }
    }
    if expected.is_empty() {
        let message = format!("{name}: expected a .out or .ans file beside it, found none");
        return Err(Failure::Invalid(message));
    }

    let mut comparison =
        Comparison { name: &name, expected, tally: Tally::default(), failed: None };
    let solved = solve::cases(&name, reader, counter, &mut comparison);
    comparison.pause().and(solved)?;
    let mut case = comparison.tally.cases + 1;
    while comparison.compare(case, None)? {
        case += 1;
    }
    Ok(comparison.tally)
}

struct Comparison<'a> {
    name: &'a str,
    expected: Vec<(String, Source<Box<dyn Read>>)>,
    tally: Tally,
    failed: Option<Failure>,
}

impl Comparison<'_> {
    /// Prints how the next word of each answer file differs from `computed`, and says if one does.
    fn compare(&mut self, case: u64, computed: Option<&str>) -> Result<bool, Failure> {
        let mut differs = false;
        for (answers, source) in &mut self.expected {
            let expected = word(source).map_err(|error| Failure::reading(answers, error))?;
            if expected.as_deref() != computed {
                let [expected, computed] =
                    [expected.as_deref(), computed].map(|word| word.unwrap_or("nothing"));
                let (name, values) =
                    (self.name, format!("expected {expected}, computed {computed}"));
                print(&format!("{name}: case {case}: {values} ({answers})\n"))?;
                differs = true;
            }
        }
        self.tally.differs |= differs;
        Ok(differs)
    }
}

impl Sink for Comparison<'_> {
    fn small(&mut self, counts: &[u32]) {
        counts.iter().for_each(|count| self.large(&count.to_string()));
    }

    fn large(&mut self, count: &str) {
        self.tally.cases += 1;
        if self.failed.is_none() {
            self.failed = self.compare(self.tally.cases, Some(count)).err();
        }
    }

    fn pause(&mut self) -> Result<(), Failure> {
        self.failed.take().map_or(Ok(()), Err)
    }
}

/// The next run of characters between blanks and line ends.
fn word(source: &mut Source<impl Read>) -> Result<Option<String>, ReadError> {
    let mut word = String::new();
    let mut next = source.skip(Symbol::is_gap)?;
    while let Some(character) = next.filter(|&character| !Symbol::of(character).is_gap()) {
        if word.len() > MAX_WORD {
            return Err(source.place().error("a count", "a word too long to be one"));
        }
        word.extend(character.escape_debug());
        source.pass(character);
        next = source.peek()?;
    }
    Ok((!word.is_empty()).then_some(word))
}
