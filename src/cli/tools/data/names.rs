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
            // Old file systems allowed only three characters, as in `c.ou1`.
            let is_cut_short = ending == "ou" && word.eq_ignore_ascii_case(ending);
            let role = Role::of_word(&word).or(is_cut_short.then_some(Role::Answer));
            (word, role)
        };
        let runs = characters.chunk_by(|one, next| one.is_alphabetic() == next.is_alphabetic());
        let runs: Vec<(String, Option<Role>)> = runs.map(run).collect();
        let named = runs.iter().rev().find_map(|run| run.1);

        let is_number = stem.rsplit('/').next().is_some_and(|last| last.parse::<u64>().is_ok());
        let ends_in_number =
            stem.rsplit(['/', '.']).next().is_some_and(|last| last.parse::<u64>().is_ok());
        let by_extension = match &*extension {
            "a" if ends_in_number => Some(Role::Answer),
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

    /// Whether it is named like `1.txt` or `example.01`. Such a file is an input only if an answer
    /// matches it.
    fn is_numbered(&self) -> bool {
        let name = if self.extension == "txt" { self.stem } else { self.text };
        self.role != Some(Role::Answer) && name.ends_with(|last: char| last.is_ascii_digit())
    }

    /// Returns the words and numbers that identify its test, which is all but the extension and
    /// words such as "in" and "output".
    fn test_name(&self) -> String {
        let has_extension = self.has_role_extension || matches!(&*self.extension, "txt" | "dat");
        let name = Name::of(if has_extension { self.stem } else { self.text });
        let others = name.runs.iter().filter(|run| run.1.is_none());
        let words = others.flat_map(|run| run.0.split(|next: char| !next.is_alphanumeric()));
        words.filter(|word| !word.is_empty()).collect::<Vec<&str>>().join(" ").to_lowercase()
    }

    /// Returns the key that it would share with its partner, if it had this role. Higher levels
    /// match more loosely.
    pub fn key(&self, role: Role, level: usize) -> Option<String> {
        let exact = if self.has_role_extension { self.stem } else { self.text };
        let blanked = |(word, role): &(String, Option<Role>)| {
            role.map_or(word.to_lowercase(), |_| "*".into())
        };
        match (level, role) {
            (3, Role::Input) if self.is_numbered() => Some(self.test_name()),
            _ if self.role != Some(role) => None,
            (0, _) => Some(exact.into()),
            (1, _) => Some(exact.to_lowercase()),
            (2, _) => Some(self.runs.iter().map(blanked).collect()),
            _ => Some(self.test_name()),
        }
    }

    fn role_words(&self) -> impl Iterator<Item = &str> {
        self.runs.iter().filter(|run| run.1.is_some()).map(|run| &*run.0)
    }

    fn with_role_words(&self, mut words: impl Iterator<Item = String>) -> String {
        let runs = self.runs.iter();
        runs.map(|(word, role)| role.and_then(|_| words.next()).unwrap_or(word.clone())).collect()
    }

    /// Returns the pieces of the name that are digits, and the pieces between them.
    fn numbers_and_text(&self) -> [Vec<&'a str>; 2] {
        let is_digit = |next: char| next.is_ascii_digit();
        let numbers = self.text.split(|next| !is_digit(next)).filter(|number| !number.is_empty());
        let (first, rest) = self.text.split_at(self.text.find(is_digit).unwrap_or(self.text.len()));
        let text = [first].into_iter().chain(rest.split(is_digit).filter(|text| !text.is_empty()));
        [numbers.collect(), text.collect()]
    }

    /// Returns the name of this input's answer, by analogy with another input and its answer.
    pub fn answer_like(&self, input: &Self, answer: &Self) -> Option<String> {
        let [[numbers, text], [input_numbers, input_text], [answer_numbers, answer_text]] =
            [self.numbers_and_text(), input.numbers_and_text(), answer.numbers_and_text()];
        if text == input_text
            && numbers.len() == input_numbers.len()
            && input_numbers == answer_numbers
        {
            let pieces = answer_text.into_iter().zip(numbers.into_iter().chain([""]));
            return Some(pieces.flat_map(|(text, number)| [text, number]).collect());
        } else if self.extension == input.extension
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

    /// Returns the name of this input's answer, if there is no other pair to follow.
    pub fn usual_answer(&self) -> Option<String> {
        if self.has_role_extension
            || (self.role.is_none() && self.extension == "txt" && self.is_numbered())
        {
            return Some(format!("{}.out", self.stem));
        }
        let words = self.role_words().map(|word| word.to_lowercase().replacen("in", "out", 1));
        self.role.map(|_| self.with_role_words(words))
    }
}
