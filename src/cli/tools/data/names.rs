//! Works out from a file's name whether it is an input or an answer, and which file it belongs
//! with.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Input,
    Answer,
}

impl Role {
    fn of_word(word: &str) -> Option<Self> {
        match &*word.to_lowercase() {
            "in" | "input" | "inputs" => Some(Self::Input),
            "out" | "output" | "outputs" | "ans" | "answer" | "answers" => Some(Self::Answer),
            _ => None,
        }
    }
}

pub const LEVELS: usize = 4;

pub struct Name<'a> {
    text: &'a str,
    stem: &'a str,
    /// In lower case.
    extension: String,
    /// Its runs of letters and of other characters, with the role that each names.
    runs: Vec<(String, Option<Role>)>,
    pub role: Option<Role>,
    /// Whether its extension, or the lack of one, gives the role.
    has_role_extension: bool,
}

impl<'a> Name<'a> {
    pub fn of(text: &'a str) -> Self {
        let (stem, extension) = match text.rsplit_once('.') {
            Some((stem, extension)) if !extension.contains('/') => (stem, extension.to_lowercase()),
            _ => (text, String::new()),
        };
        let ending = extension.trim_end_matches(|digit: char| digit.is_ascii_digit());
        let characters: Vec<char> = text.chars().collect();
        let run = |run: &[char]| {
            let word: String = run.iter().collect();
            // Three characters had to do for `c.ou1`.
            let is_cut_short = ending == "ou" && word.eq_ignore_ascii_case(ending);
            let role = Role::of_word(&word).or(is_cut_short.then_some(Role::Answer));
            (word, role)
        };
        let runs = characters.chunk_by(|one, next| one.is_alphabetic() == next.is_alphabetic());
        let runs: Vec<(String, Option<Role>)> = runs.map(run).collect();
        let named = runs.iter().rev().find_map(|run| run.1);

        let is_number = stem.rsplit('/').next().is_some_and(|last| last.parse::<u64>().is_ok());
        let by_extension = match &*extension {
            "a" if is_number => Some(Role::Answer),
            "" if named.is_none() && is_number => Some(Role::Input),
            word => Role::of_word(word),
        };
        let holds_data =
            matches!(ending, "" | "txt" | "dat" | "ou") || Role::of_word(ending).is_some();
        let role = by_extension.or(named.filter(|_| holds_data));
        Self { text, stem, extension, runs, role, has_role_extension: by_extension.is_some() }
    }

    /// Whether it counts as an input even if it has no answer file.
    pub fn is_plain(&self) -> bool {
        self.extension == "in"
    }

    /// Whether it is named like `1.txt`, which is an input if no other input matches `1.out`.
    fn is_numbered_text(&self) -> bool {
        self.extension == "txt" && self.stem.ends_with(|last: char| last.is_ascii_digit())
    }

    /// Returns the key that it would share with its partner, if it had this role. Higher levels
    /// match more loosely.
    pub fn key(&self, role: Role, level: usize) -> Option<String> {
        let exact = if self.has_role_extension { self.stem } else { self.text };
        let blanked = |(word, role): &(String, Option<Role>)| {
            role.map_or(word.to_lowercase(), |_| "*".into())
        };
        match (level, role) {
            (3, Role::Input) => (self.role != Some(Role::Answer) && self.is_numbered_text())
                .then(|| self.stem.to_lowercase()),
            _ if self.role != Some(role) => None,
            (0, _) => Some(exact.into()),
            (2, _) => Some(self.runs.iter().map(blanked).collect()),
            _ => Some(exact.to_lowercase()),
        }
    }

    fn role_words(&self) -> impl Iterator<Item = &str> {
        self.runs.iter().filter(|run| run.1.is_some()).map(|run| &*run.0)
    }

    fn with_role_words(&self, mut words: impl Iterator<Item = String>) -> String {
        let runs = self.runs.iter();
        runs.map(|(word, role)| role.and_then(|_| words.next()).unwrap_or(word.clone())).collect()
    }

    /// The name of this input's answer, after that of another input that is named alike.
    pub fn answer_like(&self, input: &Self, answer: &Self) -> Option<String> {
        if self.extension == input.extension
            && answer.has_role_extension
            && input.stem.eq_ignore_ascii_case(answer.stem)
        {
            return Some(format!("{}{}", self.stem, &answer.text[answer.stem.len()..]));
        }
        let is_alike = self.role.is_some()
            && self.role_words().eq(input.role_words())
            && self.role_words().count() == answer.role_words().count();
        is_alike.then(|| self.with_role_words(answer.role_words().map(String::from)))
    }

    /// The name of this input's answer, where no other shows the way.
    pub fn usual_answer(&self) -> Option<String> {
        if self.has_role_extension || (self.role.is_none() && self.is_numbered_text()) {
            return Some(format!("{}.out", self.stem));
        }
        let words = self.role_words().map(|word| word.to_lowercase().replacen("in", "out", 1));
        self.role.map(|_| self.with_role_words(words))
    }
}
