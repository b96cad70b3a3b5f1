//! Pairs inputs with their answer files, by name.
//!
//! An answer belongs to the input that differs only in its extension: `1.in` and `1.out`, or `01`
//! and `01.a`. Failing that, to the one that differs only in words such as "in" and "output",
//! anywhere in the path: `input/input0.txt` and `output/output0.txt`. Last, to the one whose name
//! is the same without those words, `.txt` and punctuation: `1.txt` and `1.out`, or `input8.in` and
//! `output8.txt`.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use chess_count::internal::judge::read_cases;

use super::files::{Found, is_archive};
use super::names::{Match, Name, Role};

pub struct FilePair {
    pub input: Found,
    /// May be empty for an `.in` file, which then fails.
    pub answers: Vec<Found>,
}

/// Why a file that looks like data is in no pair.
#[derive(Clone, Copy)]
pub enum Reason {
    Obstacle(&'static str),
    NoAnswer,
    NoInput,
    Archive,
    OddName,
}

impl Reason {
    pub fn is_input(self) -> bool {
        matches!(self, Self::NoAnswer | Self::OddName)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Obstacle(obstacle) => obstacle,
            Self::NoAnswer => "found no answer file for it",
            Self::NoInput => "found no input file for it",
            Self::Archive => "it is an archive, so unpack it first",
            Self::OddName => "it holds cases, but its name pairs it with no answer file",
        })
    }
}

/// Returns the pairs, and the files that look like test data but have no partner.
pub fn pair(files: &[Found]) -> (Vec<FilePair>, Vec<(Found, Reason)>) {
    let names: Vec<Name<'_>> = files.iter().map(|file| Name::of(&file.name)).collect();
    let mut answers_of: Vec<Vec<Found>> = vec![Vec::new(); files.len()];
    let mut is_paired = vec![false; files.len()];
    for kind in Match::CLOSEST_FIRST {
        let keys = |role: Role| {
            names
                .iter()
                .enumerate()
                .filter_map(move |(index, name)| Some((index, name.key(role, kind)?)))
        };
        let mut inputs: HashMap<String, Vec<usize>> = HashMap::new();
        for (input, key) in keys(Role::Input) {
            inputs.entry(key).or_default().push(input);
        }
        let taken = is_paired.clone();
        for (answer, key) in keys(Role::Answer).filter(|&(answer, _)| !taken[answer]) {
            let matching = inputs.get(&key).map_or(&[][..], Vec::as_slice);
            // A loose match does not reach an input that has a closer one, unless it is the only
            // one.
            for &input in matching.iter().filter(|&&input| !taken[input] || matching.len() == 1) {
                answers_of[input].push(files[answer].clone());
                is_paired[input] = true;
                is_paired[answer] = true;
            }
        }
    }

    let mut pairs = Vec::new();
    let mut left_out = Vec::new();
    // Symbolic links may lead to the same pair by several paths.
    let mut seen: HashSet<Vec<PathBuf>> = HashSet::new();
    let real = |file: &Found| file.path.canonicalize().unwrap_or_else(|_| file.path.clone());
    for (index, answers) in answers_of.into_iter().enumerate() {
        let file = &files[index];
        let name = &names[index];
        if name.is_plain() || !answers.is_empty() {
            if seen.insert([file].into_iter().chain(&answers).map(real).collect()) {
                pairs.push(FilePair { input: file.clone(), answers });
            }
        } else if !is_paired[index] {
            left_out.extend(why_it_seems_data(file, name.role).map(|why| (file.clone(), why)));
        }
    }
    (pairs, left_out)
}

fn why_it_seems_data(file: &Found, role: Option<Role>) -> Option<Reason> {
    match (role, file.obstacle) {
        (Some(_), Some(obstacle)) => Some(Reason::Obstacle(obstacle)),
        (Some(Role::Input), None) => Some(Reason::NoAnswer),
        (Some(Role::Answer), None) => Some(Reason::NoInput),
        (None, Some(_)) => None,
        (None, None) if is_archive(&file.path) => Some(Reason::Archive),
        (None, None) => starts_with_a_case(&file.path).then_some(Reason::OddName),
    }
}

fn starts_with_a_case(path: &Path) -> bool {
    let Ok(file) = File::open(path) else { return false };
    read_cases(Box::new(file.take(1 << 16))).next().is_some_and(|(board, _)| board.rows() > 0)
}
