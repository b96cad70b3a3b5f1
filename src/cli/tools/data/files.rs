//! Lists the files under a directory, without opening any.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::failure::{Failure, notify};

const ARCHIVES: [&str; 9] = ["zip", "tar", "gz", "tgz", "bz2", "xz", "zst", "7z", "rar"];
/// A Mac's additions to an archive, and the folders in which Kattis and Polygon keep data that is
/// wrong or oddly spaced on purpose.
const SKIPPED: [&str; 8] = [
    "__macosx",
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
    "invalid_answer",
    "valid_output",
    "validator-tests",
    "checker-tests",
];

#[derive(Clone)]
pub struct Found {
    pub path: PathBuf,
    /// The path below the directory, with `/` between its parts.
    pub name: String,
    /// Why the file must not be opened. For example, opening a FIFO would block.
    pub obstacle: Option<&'static str>,
}

impl Found {
    pub fn openable(&self) -> Result<&Path, Failure> {
        match self.obstacle {
            Some(obstacle) => Err(Failure::unreadable(&self.path, &obstacle)),
            None => Ok(&self.path),
        }
    }
}

pub fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|end| ARCHIVES.iter().any(|kind| end.eq_ignore_ascii_case(kind)))
}

/// Returns a key that sorts 2.in before 10.in. Each run of digits is padded to one length.
fn natural_order(name: &OsStr) -> Vec<u8> {
    const DIGITS: usize = 20;
    let bytes = name.as_encoded_bytes();
    let mut key = Vec::new();
    for run in bytes.chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + DIGITS.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    // 01.in and 1.in still need an order.
    [&key, &b"\0"[..], bytes].concat()
}

/// Lists the files under `root`, and the errors of any unreadable folders. If `root` is a file,
/// lists it and the files beside it with the same stem.
pub fn list(root: &Path, is_verbose: bool) -> Result<(Vec<Found>, Vec<Failure>), Failure> {
    let metadata = root.metadata().map_err(|error| Failure::unreadable(root, &error))?;
    let (dir, depth, stem) = if metadata.is_dir() {
        (root, usize::MAX, None)
    } else if is_archive(root) {
        return Err(Failure::at(root, "it is an archive: unpack it, and check the folder"));
    } else {
        let parent = root.parent().filter(|parent| *parent != Path::new(""));
        (parent.unwrap_or(Path::new(".")), 1, root.file_stem())
    };

    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_skipped = entry.depth() > 0 && (SKIPPED.contains(&&*name) || name.starts_with("._"));
        if is_skipped && is_verbose {
            notify(&format!("{}: skipped", entry.path().display()));
        }
        !is_skipped
    };
    let mut files = Vec::new();
    let mut failures = Vec::new();
    let walk = WalkDir::new(dir)
        .max_depth(depth)
        .follow_links(true)
        .sort_by_key(|entry| natural_order(entry.file_name()));
    for entry in walk.into_iter().filter_entry(is_wanted) {
        let (path, obstacle) = match &entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) if entry.file_type().is_file() => (entry.path(), None),
            Ok(entry) => (entry.path(), Some("it is not a regular file")),
            // A link to a parent folder adds no new files.
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                Some(path) => (path, Some("it is a broken link")),
                None => {
                    failures.push(Failure::Unreadable(error.to_string()));
                    continue;
                }
            },
        };
        if stem.is_none() || path.file_stem() == stem {
            let name = path.strip_prefix(dir).unwrap_or(path).to_string_lossy().replace('\\', "/");
            files.push(Found { path: path.into(), name, obstacle });
        }
    }
    Ok((files, failures))
}
