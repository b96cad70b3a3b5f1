//! Cuts lines into fields, and keeps what each field means.

use chess_count_engine::matrix::MAX_SIDE;
use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use super::lines::{Line, is_blank, is_gap};
use super::source::Position;
use super::words::{Choices, Pair, Word, is_cell_character, is_made_of};

/// In order of preference. The last stands for any run of blanks.
pub const DELIMITERS: [char; 7] = ['\t', ';', '|', ',', '；', '，', BLANKS];
pub const BLANKS: char = ' ';
/// No line holds this character, so it can stand for any delimiter as the one byte that CSV needs.
const UNIT: char = '\x1f';
/// The most columns before the cells. Their fields always keep their text.
pub const MAX_NAMES: usize = 16;

struct Field {
    /// Without quotes or blanks around it.
    text: String,
    column: u64,
    index: usize,
}

/// A line, or several that a quoted field joins.
#[derive(Default)]
pub struct Record {
    pub line: u64,
    /// Its first characters.
    pub start: String,
    pub delimiter: char,
    /// Up to the last that is not empty. Packed cells are taken apart.
    pub words: Vec<Word>,
    /// With the empty fields at its end.
    pub length: usize,
    pub packed_fields: usize,
    /// The blanks before its first field.
    pub margin: usize,
    pub has_open_quote: bool,
    pub is_decoration: bool,
    /// The lines with no text just before it, and whether one of them has delimiters.
    pub gap: u64,
    pub follows_empty_row: bool,
    fields: Vec<Field>,
}

pub struct Cutter<'a> {
    csv: csv_core::Reader,
    pub choices: &'a Choices,
    /// How many more fields keep their text whatever they are. A large table's cells do not.
    pub allowance: usize,
}

impl<'a> Cutter<'a> {
    pub fn new(choices: &'a Choices) -> Self {
        let csv = ReaderBuilder::new().delimiter(UNIT as u8).terminator(Terminator::Any(0)).build();
        Self { csv, choices, allowance: 0 }
    }

    pub fn cut(&mut self, line: &Line, delimiter: char) -> Record {
        let text = line.text.trim_end_matches(is_gap);
        let last_delimiter = if delimiter == BLANKS { '\t' } else { delimiter };
        let mut record = Record {
            line: line.number,
            start: line.text.trim().chars().take(48).collect(),
            delimiter,
            length: line.text[text.len()..].matches(last_delimiter).count(),
            margin: line.text.len() - line.text.trim_start_matches(is_blank).len(),
            is_decoration: line.is_decoration(),
            ..Record::default()
        };
        let is_ascii = text.is_ascii();
        let characters =
            |part: &str| if is_ascii { part.len() } else { part.chars().count() } as u64;
        let marked = with_units(text, delimiter);
        let (mut rest, mut column, mut unquoted) = (&marked[..], 1, vec![0; marked.len()]);
        while !rest.is_empty() && record.words.len() <= MAX_SIDE + MAX_NAMES {
            let start = rest.trim_start_matches(is_blank);
            column += characters(&rest[..rest.len() - start.len()]);
            let (result, read, written) = self.csv.read_field(start.as_bytes(), &mut unquoted);
            let (padded, inner) = (&start[..read - 1], &unquoted[..written]);
            let raw = padded.trim_end_matches(is_blank);
            // A CSV reader makes the best of a quote that closes too early. Here that is no quote.
            let quotes = || inner.iter().filter(|&&byte| byte == b'"').count();
            let is_quoted = raw.ends_with('"') && padded.len() == written + quotes() + 2;
            if result == ReadFieldResult::InputEmpty
                || raw.starts_with('"') && !is_quoted && raw.contains('\n')
            {
                record.has_open_quote = true;
                self.csv.reset();
            }
            let inner = &inner[..written - (padded.len() - raw.len()).min(written)];
            let text = if is_quoted { str::from_utf8(inner).unwrap_or(raw) } else { raw };
            let is_first = record.words.is_empty()
                || delimiter == BLANKS && record.words.iter().all(|&word| word == Word::Empty);
            let is_alone = is_first && read == start.len();
            self.push(&mut record, text, column, is_alone);
            (rest, column) = (&start[read..], column + characters(&start[..read]));
        }
        record.length += record.words.len();
        while record.words.pop_if(|last| *last == Word::Empty).is_some() {}
        record
    }

    /// "10 11" may be two numbers, and "#.,.#" two rows, so those are not taken apart.
    fn push(&mut self, record: &mut Record, text: &str, column: u64, is_alone: bool) {
        let is_packed = text.chars().nth(1).is_some()
            && ((is_alone || record.delimiter == BLANKS) && is_made_of(text, "#.")
                || is_alone && is_made_of(text, "10"));
        if is_packed {
            record.packed_fields += 1;
            for (cell, column) in text.chars().take(MAX_SIDE + 1).zip(column..) {
                let mut bytes = [0; 4];
                let cell = cell.encode_utf8(&mut bytes);
                self.keep(record, cell, self.choices.word(cell), column);
            }
            return;
        }
        // Between tabs, 1,000 may be a thousand.
        let has_decimal_comma = text.len() > 2
            && text.contains(',')
            && (record.delimiter == ';' || record.delimiter == '\t' && !text.ends_with(",000"));
        let decimal = has_decimal_comma.then(|| self.choices.word(&text.replacen(',', ".", 1)));
        let word =
            decimal.filter(|word| word.is_value()).unwrap_or_else(|| self.choices.word(text));
        self.keep(record, text, word, column);
    }

    #[inline]
    fn keep(&self, record: &mut Record, text: &str, word: Word, column: u64) {
        let is_odd = !matches!(word, Word::Cell(..)) && record.fields.len() < 2 * MAX_NAMES;
        if self.allowance > 0 || record.words.len() < MAX_NAMES || is_odd {
            let text = text.replace(UNIT, record.delimiter.encode_utf8(&mut [0; 4]));
            record.fields.push(Field { text, column, index: record.words.len() });
        }
        record.words.push(word);
    }

    /// Cuts a line by the delimiter that it speaks for, and says how strongly it does.
    pub fn cut_alone(&mut self, line: &Line) -> (Record, usize) {
        let occurs =
            |&delimiter: &char| delimiter != BLANKS && line.text.trim().contains(delimiter);
        let mut cuts: Vec<Record> = DELIMITERS
            .into_iter()
            .filter(occurs)
            .map(|delimiter| self.cut(line, delimiter))
            .collect();
        cuts.retain(|cut| cut.length > 1);
        let by_blanks = self.cut(line, BLANKS);
        let run = |cut: &Record| cut.words.iter().rev().take_while(|word| word.is_value()).count();
        match cuts.iter().position(|cut| run(cut) > 0 && cut.words.len() > 1) {
            Some(best) => (cuts.swap_remove(best), 4),
            None if run(&by_blanks) > usize::from(!cuts.is_empty()) => (by_blanks, 4),
            None => cuts.into_iter().next().map_or((by_blanks, 0), |cut| (cut, 1)),
        }
    }
}

/// The text with [`UNIT`] after each field. Among blanks, each further tab ends an empty field.
fn with_units(text: &str, delimiter: char) -> String {
    let (mut in_gap, mut has_tab) = (true, true);
    let mark = |next: char| {
        let ends_field = match delimiter {
            BLANKS => is_blank(next) && !in_gap || next == '\t' && has_tab,
            _ => next == delimiter,
        };
        in_gap = is_blank(next);
        has_tab = in_gap && (has_tab || next == '\t');
        if ends_field { UNIT } else { next }
    };
    text.chars().map(mark).chain((!text.is_empty()).then_some(UNIT)).collect()
}

impl Record {
    pub fn word(&self, index: usize) -> Word {
        self.words.get(index).copied().unwrap_or(Word::Empty)
    }

    /// Empty if it was not kept.
    pub fn text(&self, index: usize) -> &str {
        let found = self.fields.binary_search_by_key(&index, |field| field.index);
        found.map_or("", |at| &self.fields[at].text)
    }

    /// That of the field, or of the nearest before it that was kept.
    pub fn place(&self, index: usize) -> Position {
        let before = self.fields.iter().rfind(|field| field.index <= index);
        Position { line: self.line, column: before.map_or(1, |field| field.column) }
    }

    pub fn kept_bytes(&self) -> usize {
        self.fields.iter().map(|field| size_of::<Field>() + field.text.len()).sum()
    }

    pub fn count(&self, test: impl Fn(Word) -> bool) -> usize {
        self.words.iter().filter(|&&word| test(word)).count()
    }

    pub fn is_comment(&self) -> bool {
        let is_sentence = match self.delimiter {
            BLANKS => self.length > 1,
            _ => self.word(0) == Word::Text && self.start.get(1..2) == Some(" "),
        };
        let ends_as_row = self.words.last().is_some_and(|last| last.is_in(Pair::Marks));
        self.start.starts_with(['#', '%', '/'])
            && is_sentence
            && self.words[usize::from(self.words.len() > 1)..].contains(&Word::Text)
            && !ends_as_row
    }

    /// Blanks part the words of a sentence too, and "Week 1" is no row.
    pub fn is_prose(&self) -> bool {
        let is_wordy = || self.count(|word| word == Word::Text) >= self.count(Word::is_value);
        let is_drawn = self.words.len() == 2 && self.word(1).is_in(Pair::Marks);
        let has_chosen = || self.words.iter().any(|word| word.is_in(Pair::Chosen));
        let may_be = self.delimiter == BLANKS
            && self.fields.iter().any(|field| self.word(field.index) == Word::Text)
            && !is_drawn;
        self.is_comment() || may_be && is_wordy() && !has_chosen()
    }

    /// Whether it is a row or an error, whatever stands around it. Words of another pair, such as
    /// "No" beside 1 and 0, are just text.
    pub fn is_surely_row(&self, pair: Pair) -> bool {
        let figures = || {
            self.count(|word| {
                word == Word::Packed || matches!(word.pair(), Some(Pair::Bits | Pair::Marks))
            })
        };
        let has_cells = self.words.iter().any(|word| word.is_in(pair))
            || 2 * figures() >= self.count(|word| word != Word::Empty).max(1);
        let marks = self.start.chars().filter(|&next| is_cell_character(next)).count();
        let is_slip = self.words == [Word::Text] && 2 * marks >= self.start.chars().count();
        has_cells && !self.is_prose() || is_slip
    }

    /// A line of dashes or the like.
    pub fn is_rule(&self) -> bool {
        let text = self.start.trim_matches(is_gap);
        self.is_decoration || text.len() >= 3 && is_made_of(text, "-=_*+:| ")
    }
}
