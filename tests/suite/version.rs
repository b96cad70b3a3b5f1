//! Every file that states the version states the same one.

use std::fs;

use crate::support::process::in_project;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Returns the name and version of each package in a manifest or a lock file.
fn packages(path: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(in_project(path)).unwrap();
    let value = |line: &str, key: &str| Some(line.strip_prefix(key)?.trim_matches('"').to_owned());
    let pairs = text.lines().zip(text.lines().skip(1));
    pairs.filter_map(|(one, next)| value(one, "name = ").zip(value(next, "version = "))).collect()
}

#[test]
fn all_versions_agree() {
    let lock_files =
        ["", "python/", "src/capi/core/", "src/capi/full/"].map(|dir| format!("{dir}Cargo.lock"));
    for path in lock_files.iter().map(String::as_str).chain(["python/Cargo.toml"]) {
        let mut ours = packages(path);
        // The packages that CMake builds have no version of their own.
        ours.retain(|(name, version)| name.starts_with("chess-count") && version != "0.0.0");
        assert!(!ours.is_empty(), "{path}");
        assert!(ours.iter().all(|(_, version)| version == VERSION), "{path}: {ours:?}");
    }
}
