//! New files that appear whole and together, or not at all, and replace nothing.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::system;

/// Unless it is published, dropping it removes all that it made.
#[derive(Default)]
pub struct Drafts {
    /// Where the files are to be.
    paths: Vec<PathBuf>,
    /// How many of those names it has taken.
    taken: usize,
    /// Outer ones first.
    new_folders: Vec<PathBuf>,
}

fn draft_of(path: &Path) -> PathBuf {
    let mut draft = path.as_os_str().to_owned();
    draft.push(format!(".{}.draft", std::process::id()));
    draft.into()
}

impl Drafts {
    /// The caller flushes the file.
    pub fn create(&mut self, path: &Path) -> io::Result<BufWriter<File>> {
        system::survive_file_size_limit();
        let folder = path.parent().unwrap_or(path);
        let missing: Vec<&Path> = folder.ancestors().filter(|folder| !folder.exists()).collect();
        self.new_folders.extend(missing.into_iter().rev().map(PathBuf::from));
        fs::create_dir_all(folder)?;
        let file = File::create_new(draft_of(path))?;
        self.paths.push(path.into());
        Ok(BufWriter::new(file))
    }

    pub fn publish(mut self) -> Result<(), Failure> {
        for path in &self.paths {
            // Renaming would replace a file, so the name is first taken with an empty one.
            File::create_new(path).map_err(|error| Failure::writing(path, &error))?;
            self.taken += 1;
            fs::rename(draft_of(path), path).map_err(|error| Failure::writing(path, &error))?;
        }
        (self.paths, self.new_folders) = Default::default();
        Ok(())
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        let drafts = self.paths.iter().map(|path| draft_of(path));
        for path in drafts.chain(self.paths.iter().take(self.taken).cloned()) {
            let _ = fs::remove_file(path);
        }
        for folder in self.new_folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}
