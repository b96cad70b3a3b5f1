//! Pairs inputs with their answer files, by name.
//!
//! An answer belongs to the input that differs only in its extension: `1.in` and `1.out`, or `01`
//! and `01.a`. Failing that, to the one that differs only in words such as "in" and "output",
//! anywhere in the path: `input/input0.txt` and `output/output0.txt`.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use chess_count::internal::decoded;

use super::files::{Found, is_archive};
use crate::judge::cases::{Cases, Item};

pub struct Pair {
    pub input: PathBuf,
    /// May be empty for an `.in` file, which then fails.
    pub answers: Vec<PathBuf>,
    /// One of the files, and why it cannot be opened.
    pub obstacle: Option<(PathBuf, &'static str)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    Answer,
}

impl Role {
    fn of_word(word: &str) -> Option<Self> {
        match word {
            "in" | "input" | "inputs" => Some(Self::Input),
            "out" | "output" | "outputs" | "ans" | "answer" | "answers" => Some(Self::Answer),
            _ => None,
        }
    }
}

/// What a file's name says.
struct Name {
    role: Option<Role>,
    /// Whether its extension alone gives the role.
    is_plain: bool,
    /// What it shares with its partner, from the most exact to the loosest.
    keys: [String; 3],
}

impl Name {
    fn of(name: &str) -> Self {
        let (stem, extension) = match name.rsplit_once('.') {
            Some((stem, extension)) if !extension.contains('/') => (stem, extension.to_lowercase()),
            _ => (name, String::new()),
        };
        let (mut role, mut pattern) = (None, String::new());
        let lower: Vec<char> = name.to_lowercase().chars().collect();
        for run in lower.chunk_by(|one, next| one.is_alphabetic() == next.is_alphabetic()) {
            let word: String = run.iter().collect();
            let named = Role::of_word(&word);
            role = named.or(role);
            pattern += if named.is_some() { "*" } else { &word };
        }

        let is_number =
            |text: &str| text.rsplit('/').next().is_some_and(|last| last.parse::<u64>().is_ok());
        let ending = extension.trim_end_matches(|digit: char| digit.is_ascii_digit());
        let by_extension = match &*extension {
            "a" if is_number(stem) => Some(Role::Answer),
            "" if role.is_none() && is_number(stem) => Some(Role::Input),
            word => Role::of_word(word),
        };
        let holds_data = matches!(ending, "" | "txt" | "dat") || Role::of_word(ending).is_some();
        let exact = if by_extension.is_some() { stem } else { name };
        Self {
            role: by_extension.or(role.filter(|_| holds_data)),
            is_plain: extension == "in",
            keys: [exact.into(), exact.to_lowercase(), pattern],
        }
    }
}

/// The pairs, and the files that look like data but are in none, each with the reason.
pub fn pair(files: Vec<Found>) -> (Vec<Pair>, Vec<(PathBuf, &'static str)>) {
    let names: Vec<Name> = files.iter().map(|file| Name::of(&file.name)).collect();
    let with_role = |role: Role| {
        let names = &names;
        (0..names.len()).filter(move |&index| names[index].role == Some(role))
    };
    let mut answers_of: Vec<Vec<usize>> = vec![Vec::new(); files.len()];
    let mut is_paired = vec![false; files.len()];
    for level in 0..3 {
        let mut inputs: HashMap<&str, Vec<usize>> = HashMap::new();
        for input in with_role(Role::Input) {
            inputs.entry(&names[input].keys[level]).or_default().push(input);
        }
        let taken = is_paired.clone();
        for answer in with_role(Role::Answer).filter(|&answer| !taken[answer]) {
            let matching = inputs.get(&*names[answer].keys[level]).map_or(&[][..], Vec::as_slice);
            // A loose match does not reach an input that has a closer one, unless it is the only one.
            for &input in matching.iter().filter(|&&input| !taken[input] || matching.len() == 1) {
                answers_of[input].push(answer);
                (is_paired[input], is_paired[answer]) = (true, true);
            }
        }
    }

    let (mut pairs, mut left_out) = (Vec::new(), Vec::new());
    // Links may lead to one pair by several paths.
    let mut seen: HashSet<Vec<PathBuf>> = HashSet::new();
    for (index, (file, name)) in files.iter().zip(&names).enumerate() {
        if name.is_plain || !answers_of[index].is_empty() {
            let answers = answers_of[index].iter().map(|&answer| &files[answer]);
            let all = || [file].into_iter().chain(answers.clone());
            let real =
                |file: &Found| file.path.canonicalize().unwrap_or_else(|_| file.path.clone());
            if seen.insert(all().map(real).collect()) {
                let obstacle = all().find_map(|file| Some((file.path.clone(), file.obstacle?)));
                let answers = answers.map(|file| file.path.clone()).collect();
                pairs.push(Pair { input: file.path.clone(), answers, obstacle });
            }
        } else if !is_paired[index] {
            left_out.extend(why_it_seems_data(file, name).map(|why| (file.path.clone(), why)));
        }
    }
    (pairs, left_out)
}

fn why_it_seems_data(file: &Found, name: &Name) -> Option<&'static str> {
    match (name.role, file.obstacle) {
        (Some(_), Some(obstacle)) => Some(obstacle),
        (Some(Role::Input), None) => Some("found no answer file for it"),
        (Some(Role::Answer), None) => Some("found no input file for it"),
        (None, Some(_)) => None,
        (None, None) if is_archive(&file.path) => Some("it is an archive, so unpack it first"),
        (None, None) => starts_with_a_case(&file.path)
            .then_some("it holds cases, but its name pairs it with no answer file"),
    }
}

fn starts_with_a_case(path: &Path) -> bool {
    let Ok(file) = File::open(path) else { return false };
    match Cases::lenient(decoded(Box::new(file.take(1 << 16)), None)).read() {
        Ok(Item::Small { board, .. }) => board.n > 0,
        item => matches!(item, Ok(Item::Large { .. })),
    }
}
