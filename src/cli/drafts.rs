//! Writes files so that they appear complete or not at all.
//!
//! Each file is first written under a temporary name beside its destination, as a draft. Publishing
//! renames the drafts.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::failure::Failure;
use crate::system;

/// The files and folders that were created but not yet published, in order of creation. They are
/// removed if the program fails or is interrupted.
static UNPUBLISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unpublished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNPUBLISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove_all(paths: &mut Vec<PathBuf>) {
    for path in paths.drain(..).rev() {
        let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir(&path));
    }
}

/// Runs just before a signal ends the program. The lock is kept, so that nothing more is created.
fn remove_before_exit() {
    let mut paths = unpublished();
    remove_all(&mut paths);
    std::mem::forget(paths);
}

/// Files that are published together. Dropping it before that removes everything it created. Only
/// one may exist at a time.
#[derive(Default)]
pub struct Drafts(Vec<Draft>);

struct Draft {
    path: PathBuf,
    destination: PathBuf,
    may_replace: bool,
}

impl Drafts {
    /// Starts a new file, and creates its folder if needed. Publishing fails if the file exists by
    /// then. The caller must flush the writer.
    pub fn create(&mut self, destination: &Path) -> io::Result<BufWriter<File>> {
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
        system::on_interrupt(remove_before_exit)?;
        let mut unpublished = unpublished();
        if !may_replace && let Some(folder) = destination.parent() {
            let missing: Vec<&Path> =
                folder.ancestors().filter(|folder| !folder.exists()).collect();
            unpublished.extend(missing.into_iter().rev().map(PathBuf::from));
            fs::create_dir_all(folder)?;
        }
        let mut path = destination.clone().into_os_string();
        path.push(format!(".{}.draft", std::process::id()));
        let file = File::create_new(&path)?;
        unpublished.push(path.clone().into());
        self.0.push(Draft { path: path.into(), destination, may_replace });
        Ok(BufWriter::new(file))
    }

    /// Moves every draft to its destination.
    pub fn publish(self) -> Result<(), Failure> {
        let mut unpublished = unpublished();
        for Draft { path, destination, may_replace } in &self.0 {
            let failed = |error: io::Error| Failure::writing(destination, &error);
            if !may_replace {
                // Renaming would replace an existing file, so claim the name with an empty one.
                File::create_new(destination).map_err(failed)?;
                unpublished.push(destination.clone());
            }
            fs::rename(path, destination).map_err(failed)?;
        }
        unpublished.clear();
        Ok(())
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        remove_all(&mut unpublished());
    }
}
