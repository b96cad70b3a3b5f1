//! `check --fill`: writes the answer files that are missing.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::counting::CountingFlags;
use crate::drafts::Drafts;
use crate::failure::Failure;
use crate::input::Input;
use crate::output::print;
use crate::solve::{Extent, solve};
use crate::tools::data::names::Name;
use crate::tools::data::{Data, FilePair, Found};

/// Writes the missing answer files. Returns the inputs that it could not solve, with their
/// failures.
pub fn fill(dir: &Path, flags: &CountingFlags) -> Result<Vec<(PathBuf, Failure)>, Failure> {
    if dir.is_file() {
        let problem = "--fill takes the folder, to see how answers are named there";
        return Err(Failure::at(dir, problem));
    }
    let Data { pairs, left_out, .. } = Data::under(dir, false)?;
    let plain = pairs.iter().filter(|pair| pair.answers.is_empty()).map(|pair| &pair.input);
    let others = left_out.iter().filter(|(_, reason)| reason.is_input()).map(|(file, _)| file);
    let mut failures = Vec::new();
    for input in plain.chain(others) {
        // If no name can be chosen, the check that follows reports the missing answer.
        let Some(name) = answer_name(input, &pairs) else { continue };
        let path = dir.join(name);
        match write(input, &path, flags) {
            Ok(()) => print(&format!("wrote {}\n", path.display()))?,
            Err(failure) => failures.push((input.path.clone(), failure)),
        }
    }
    Ok(failures)
}

/// Chooses the answer file's name by analogy with an existing pair, preferring one in the same
/// folder.
fn answer_name(input: &Found, pairs: &[FilePair]) -> Option<String> {
    let name = Name::of(&input.name);
    let like = |pair: &FilePair| {
        name.answer_like(&Name::of(&pair.input.name), &Name::of(&pair.answers.first()?.name))
    };
    let beside = pairs.iter().filter(|pair| pair.input.path.parent() == input.path.parent());
    beside.chain(pairs).find_map(like).or_else(|| name.usual_answer())
}

fn write(input: &Found, path: &Path, flags: &CountingFlags) -> Result<(), Failure> {
    let failed = |error: io::Error| Failure::writing(path, &error);
    let input = Input::open(input.openable()?)?;
    let mut drafts = Drafts::default();
    let mut file = drafts.create(path).map_err(failed)?;
    solve(input, flags, Extent::ToTerminator, &mut |answers| {
        file.write_all(answers).map_err(failed)
    })?;
    file.flush().map_err(failed)?;
    drop(file);
    drafts.publish()
}
