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

/// What the names of an input and its answer have in common.
#[derive(Clone, Copy)]
pub enum Match {
    /// `a.in` and `a.out`.
    Stem,
    /// `A.IN` and `a.out`.
    StemIgnoringCase,
    /// `input1.txt` and `output1.txt`.
    AllButRoleWords,
    /// `in_1.txt` and `1.ans`.
    TestName,
}

impl Match {
    pub const CLOSEST_FIRST: [Self; 4] =
        [Self::Stem, Self::StemIgnoringCase, Self::AllButRoleWords, Self::TestName];
}

/// A run of letters in a name, or of other characters.
struct Run {
    text: String,
    /// The role that it names, if it is a word such as "input".
    role: Option<Role>,
}

pub struct Name<'a> {
    text: &'a str,
    stem: &'a str,
    /// In lower case.
    extension: String,
    runs: Vec<Run>,
    pub role: Option<Role>,
    /// Whether its extension, or the lack of one, gives the role.
    has_role_extension: bool,
}

/// Splits a name into runs. `ending` is its extension without any digits at the end.
fn runs_of(text: &str, ending: &str) -> Vec<Run> {
    let characters: Vec<char> = text.chars().collect();
    let mut runs = Vec::new();
    for run in characters.chunk_by(|one, next| one.is_alphabetic() == next.is_alphabetic()) {
        let text: String = run.iter().collect();
        // Old file systems allowed only three characters, as in `c.ou1`.
        let is_cut_short = ending == "ou" && text.eq_ignore_ascii_case(ending);
        let role = if is_cut_short { Some(Role::Answer) } else { Role::of_word(&text) };
        runs.push(Run { text, role });
    }
    runs
}

/// Whether the text after the last of these separators is a number.
fn ends_in_number(stem: &str, separators: &[char]) -> bool {
    stem.rsplit(separators).next().is_some_and(|last| last.parse::<u64>().is_ok())
}

impl<'a> Name<'a> {
    pub fn of(text: &'a str) -> Self {
        let (stem, extension) = match text.rsplit_once('.') {
            Some((stem, extension)) if !extension.contains('/') => (stem, extension.to_lowercase()),
            _ => (text, String::new()),
        };
        let ending = extension.trim_end_matches(|digit: char| digit.is_ascii_digit());
        let runs = runs_of(text, ending);
        let by_word = runs.iter().rev().find_map(|run| run.role);

        // Polygon names an input `01` and its answer `01.a`.
        let by_extension = match &*extension {
            "a" if ends_in_number(stem, &['/', '.']) => Some(Role::Answer),
            "" if by_word.is_none() && ends_in_number(stem, &['/']) => Some(Role::Input),
            word => Role::of_word(word),
        };
        // A word gives no role to a file such as `input.cpp`.
        let holds_data =
            matches!(ending, "" | "txt" | "dat" | "ou") || Role::of_word(ending).is_some();
        let role = if holds_data { by_extension.or(by_word) } else { by_extension };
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
        let others = name.runs.iter().filter(|run| run.role.is_none());
        let words = others.flat_map(|run| run.text.split(|next: char| !next.is_alphanumeric()));
        words.filter(|word| !word.is_empty()).collect::<Vec<&str>>().join(" ").to_lowercase()
    }

    /// Returns the key that it would share with its partner, if it had this role.
    pub fn key(&self, role: Role, kind: Match) -> Option<String> {
        let exact = if self.has_role_extension { self.stem } else { self.text };
        let blanked = |run: &Run| run.role.map_or(run.text.to_lowercase(), |_| "*".into());
        match kind {
            Match::TestName if role == Role::Input && self.is_numbered() => Some(self.test_name()),
            _ if self.role != Some(role) => None,
            Match::Stem => Some(exact.into()),
            Match::StemIgnoringCase => Some(exact.to_lowercase()),
            Match::AllButRoleWords => Some(self.runs.iter().map(blanked).collect()),
            Match::TestName => Some(self.test_name()),
        }
    }

    fn role_words(&self) -> impl Iterator<Item = &str> {
        self.runs.iter().filter(|run| run.role.is_some()).map(|run| &*run.text)
    }

    /// Returns the name with its role words replaced by these.
    fn with_role_words(&self, mut words: impl Iterator<Item = String>) -> String {
        let mut name = String::new();
        for run in &self.runs {
            let replacement = if run.role.is_some() { words.next() } else { None };
            name += replacement.as_ref().unwrap_or(&run.text);
        }
        name
    }

    fn numbers(&self) -> Vec<&'a str> {
        let pieces = self.text.split(|next: char| !next.is_ascii_digit());
        pieces.filter(|number| !number.is_empty()).collect()
    }

    /// Returns the text before each number, and after the last. Only the first may be empty.
    fn around_numbers(&self) -> Vec<&'a str> {
        let mut pieces = self.text.split(|next: char| next.is_ascii_digit());
        let first = pieces.next();
        first.into_iter().chain(pieces.filter(|text| !text.is_empty())).collect()
    }

    /// Returns the name of this input's answer, by analogy with another input and its answer.
    pub fn answer_like(&self, input: &Self, answer: &Self) -> Option<String> {
        self.answer_by_numbers(input, answer)
            .or_else(|| self.answer_by_extension(input, answer))
            .or_else(|| self.answer_by_role_words(input, answer))
    }

    /// If `t1.txt` has `r1.txt`, then `t2.txt` has `r2.txt`.
    fn answer_by_numbers(&self, input: &Self, answer: &Self) -> Option<String> {
        let is_alike = self.around_numbers() == input.around_numbers()
            && self.numbers().len() == input.numbers().len()
            && input.numbers() == answer.numbers();
        let pieces =
            answer.around_numbers().into_iter().zip(self.numbers().into_iter().chain([""]));
        is_alike.then(|| pieces.flat_map(|(text, number)| [text, number]).collect())
    }

    /// If `a.in` has `a.ans`, then `b.in` has `b.ans`.
    fn answer_by_extension(&self, input: &Self, answer: &Self) -> Option<String> {
        let is_alike = self.extension == input.extension
            && answer.has_role_extension
            && input.stem.eq_ignore_ascii_case(answer.stem);
        is_alike.then(|| format!("{}{}", self.stem, &answer.text[answer.stem.len()..]))
    }

    /// If `input/a.txt` has `output/a.txt`, then `input/b.txt` has `output/b.txt`.
    fn answer_by_role_words(&self, input: &Self, answer: &Self) -> Option<String> {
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
