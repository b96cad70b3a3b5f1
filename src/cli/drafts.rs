//! Writes files so that they appear complete or not at all.
//!
//! Each file is first written under a temporary name beside its destination, as a draft. Publishing
//! renames the drafts.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::system;

/// Files that are published together. Dropping it before that removes everything it created.
#[derive(Default)]
pub struct Drafts {
    drafts: Vec<Draft>,
    /// The destinations that `publish` has created so far.
    new_files: Vec<PathBuf>,
    /// The folders that were created for the drafts, parents first.
    new_folders: Vec<PathBuf>,
}

struct Draft {
    path: PathBuf,
    destination: PathBuf,
    may_replace: bool,
}

impl Drafts {
    /// Starts a new file, and creates its folder if needed. Publishing fails if the file exists by
    /// then. The caller must flush the writer.
    pub fn create(&mut self, destination: &Path) -> io::Result<BufWriter<File>> {
        let folder = destination.parent().unwrap_or(destination);
        let missing: Vec<&Path> = folder.ancestors().filter(|folder| !folder.exists()).collect();
        self.new_folders.extend(missing.into_iter().rev().map(PathBuf::from));
        fs::create_dir_all(folder)?;
        self.start(destination.into(), false)
    }

    /// Starts a file that replaces any old one and keeps its permissions. A symbolic link is
    /// followed. The caller must flush the writer.
    pub fn replace(&mut self, destination: &Path) -> io::Result<BufWriter<File>> {
        let real_path = destination.canonicalize().unwrap_or_else(|_| destination.into());
        let writer = self.start(real_path, true)?;
        if let Ok(old) = destination.metadata() {
            writer.get_ref().set_permissions(old.permissions())?;
        }
        Ok(writer)
    }

    fn start(&mut self, destination: PathBuf, may_replace: bool) -> io::Result<BufWriter<File>> {
        system::survive_file_size_limit();
        let mut path = destination.clone().into_os_string();
        path.push(format!(".{}.draft", std::process::id()));
        let file = File::create_new(&path)?;
        self.drafts.push(Draft { path: path.into(), destination, may_replace });
        Ok(BufWriter::new(file))
    }

    /// Moves every draft to its destination.
    pub fn publish(mut self) -> Result<(), Failure> {
        for Draft { path, destination, may_replace } in &self.drafts {
            let failed = |error: io::Error| Failure::writing(destination, &error);
            if !may_replace {
                // Renaming would replace an existing file, so claim the name with an empty one.
                File::create_new(destination).map_err(failed)?;
                self.new_files.push(destination.clone());
            }
            fs::rename(path, destination).map_err(failed)?;
        }
        (self.drafts, self.new_files, self.new_folders) = Default::default();
        Ok(())
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        for path in self.drafts.iter().map(|draft| &draft.path).chain(&self.new_files) {
            let _ = fs::remove_file(path);
        }
        for folder in self.new_folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}
