//! Removes the titles and the footers. They are the outer lines that have a word, and lack the
//! shape of the table.

use super::row::{Kind, Row, SPACES, count_distinct, count_within};
use crate::formats::cell::Vocabulary;
use crate::formats::options::ReadOptions;
use crate::formats::word::{Symbols, Word, is_cell_character};

/// The lines of a file, without its rules.
pub struct Outline<'a> {
    pub titles: Vec<&'a Row>,
    /// The lines of labels, if the user said how many there are.
    pub given_header: Vec<&'a Row>,
    /// The lines between those and the footers. There is at least one.
    pub table: Vec<&'a Row>,
    pub footers: Vec<&'a Row>,
}

/// Returns `None` if no line has a cell or a number.
pub fn remove<'a>(
    rows: &'a [Row],
    vocabulary: Vocabulary,
    options: &ReadOptions,
) -> Option<Outline<'a>> {
    let (header, below) = rows.split_at(count_within(rows, options.header_rows.unwrap_or(0)));
    let shape = Shape::of(below, vocabulary)?;
    let mut table: Vec<&Row> = below.iter().filter(|row| !shape.is_rule(row, below)).collect();

    let footers = table.split_off(shape.start_of_footers(&table));
    let is_title =
        |pair: &&[&Row]| options.header_rows.is_none() && shape.is_title(pair[0], pair[1]);
    let title_count = table.windows(2).take_while(is_title).count();
    let titles = table.drain(..title_count).collect();
    let given_header = header.iter().filter(|row| !row.is_rule_or_decoration()).collect();
    Some(Outline { titles, given_header, table, footers })
}

/// Whether a text is more like a remark than like these names.
pub fn is_unlike_names<'a>(text: &str, mut names: impl Iterator<Item = &'a str> + Clone) -> bool {
    let words = |text: &str| text.split_whitespace().count();
    let has_punctuation = |text: &str| text.contains([':', '(', '=', '*']) || text.ends_with('.');
    // "Ask Kim for changes" under "Ada" and "Bo"
    let has_more_words = names.clone().all(|name| words(name) < words(text));
    // "(4 rows)" under "Room 1" and "Room 2"
    let has_new_punctuation = has_punctuation(text) && !names.any(has_punctuation);
    has_more_words || has_new_punctuation
}

/// Whether a header has no field at all above the rows' names, which is how R and pandas print a
/// table. If the names could be cells, the layout must show that they are not.
pub fn lacks_corner(header: &Row, row: &Row) -> bool {
    // "   a  b" over "0  1  0"
    let is_right_aligned =
        row.delimiter == SPACES && header.indent > row.indent && header.end == row.end;
    // "a,b" over "Ada,1,0"
    let has_text_name = header.length > 1 && row.word(0) == Word::Text;
    // `"V1" "V2"` over `"1" 8 3`
    let has_quoted_name =
        header.length > 1 && header.start.starts_with('"') && row.start.starts_with('"');
    header.length + 1 == row.length && (is_right_aligned || has_text_name || has_quoted_name)
}

/// What a row of the table looks like.
struct Shape<'a> {
    vocabulary: Vocabulary,
    /// The last of the rows with the most cells.
    typical: &'a Row,
    /// The number of its cells, and the index of the first.
    cells: usize,
    first_cell: usize,
    /// Whether it has text before its cells.
    has_name: bool,
}

impl<'a> Shape<'a> {
    fn of(rows: &'a [Row], vocabulary: Vocabulary) -> Option<Self> {
        let is_value = |word: Word| could_be_cell(word, vocabulary);
        let records = rows.iter().filter(|row| row.kind == Kind::Record);
        let typical = records
            .max_by_key(|row| (row.count(|word| vocabulary.is_cell(word)), row.count(is_value)))?;
        let first_cell = (0..typical.width()).find(|&index| is_value(typical.word(index)))?;
        let has_name = (0..first_cell).any(|index| typical.word(index) != Word::Empty);
        Some(Self { vocabulary, typical, cells: typical.count(is_value), first_cell, has_name })
    }

    fn cells_in(&self, row: &Row) -> usize {
        row.count(|word| could_be_cell(word, self.vocabulary))
    }

    /// Whether the rows are single runs such as `##.`, or single cells. Those have no header.
    fn is_packed(&self) -> bool {
        self.typical.packed_runs > 0 || self.typical.length == 1
    }

    /// A line such as "---" is not a rule if it could be a row: if it is as long as the packed rows,
    /// or if other rows have its text for a hole.
    fn is_rule(&self, row: &Row, all: &[Row]) -> bool {
        if row.kind != Kind::Rule {
            return row.kind == Kind::Decoration;
        } else if self.is_packed() {
            return row.characters() != self.cells;
        } else if !self.vocabulary.is_chosen() || row.delimiter == '|' {
            return true;
        }
        let dashes = row.text(row.width() - 1);
        let records = all.iter().filter(|other| other.kind == Kind::Record);
        !records.flat_map(Row::filled).any(|field| field.text == dashes)
    }

    /// Whether a line cannot be a row or a header.
    fn is_prose(&self, row: &Row) -> bool {
        if row.kind == Kind::Comment && !self.could_be_row_despite_marker(row) {
            true
        } else if !row.has_word() || self.is_like_a_row(row) {
            false
        } else if row.delimiter == SPACES {
            self.is_spaced_prose(row)
        } else {
            self.is_delimited_prose(row)
        }
    }

    /// Whether a line that starts like a comment has the fields of a row.
    fn could_be_row_despite_marker(&self, row: &Row) -> bool {
        // "# of shifts,Mon,Tue"
        let has_delimiters = row.delimiter != SPACES;
        // "# x x" under --usable x
        let has_marks = self.vocabulary.is_chosen() && self.cells_in(row) > 0;
        row.length == self.typical.length && (has_delimiters || has_marks)
    }

    fn is_spaced_prose(&self, row: &Row) -> bool {
        // "A =" or "Staff rota:"
        let introduces_table = row.text(row.width() - 1).ends_with([':', '=']);
        // "Mon Tue" over "Ada 1 0", or indented over "0 1 0"
        let is_header_without_corner = row.length + 1 == self.typical.length
            && (lacks_corner(row, self.typical) || row.indent > self.typical.indent);
        let may_be_header = row.length == self.typical.length || is_header_without_corner;
        self.is_packed() || introduces_table || !may_be_header
    }

    fn is_delimited_prose(&self, row: &Row) -> bool {
        let length = self.typical.length;
        // "Rota,,,", as a spreadsheet pads a title to the full length.
        let is_one_field = row.filled().count() == 1 && (row.width() < length || length == 1);
        // "Rota, spring" over four fields
        let is_too_short = row.length + 1 < length;
        is_too_short || self.cells_in(row) == 0 && is_one_field
    }

    /// Whether a line would be a row but for a mistake, such as a missing cell or other symbols.
    fn is_like_a_row(&self, row: &Row) -> bool {
        let cells = self.cells_in(row);
        let starts_with_cell =
            row.filled().next().is_some_and(|first| could_be_cell(first.word, self.vocabulary));
        // "Mary Ann 1 0" among named rows, or "1 1 late", but not "Week 1" among bare rows.
        let is_mostly_cells = cells > 0
            && (self.vocabulary.is_chosen() || 2 * cells >= self.cells)
            && (self.has_name || starts_with_cell);
        is_mostly_cells || self.has_other_marks(row)
    }

    /// Whether a line repeats one or two marks of its own, as "xxo" and "x o x" do.
    fn has_other_marks(&self, row: &Row) -> bool {
        if self.is_packed() && row.width() == self.first_cell + 1 {
            let run = row.text(self.first_cell);
            let others: Vec<&str> = run.matches(|mark| !is_cell_character(mark)).collect();
            return count_distinct(&others) <= 2;
        }
        let fields: Vec<&str> = row.filled().map(|field| field.text).collect();
        fields.len() > 2 && count_distinct(&fields) <= 2
    }

    /// A line that could be a header by itself may still be a title, judging by the `next` line.
    fn is_title(&self, row: &Row, next: &Row) -> bool {
        if self.is_prose(row) {
            true
        } else if !row.has_word() || self.is_like_a_row(row) {
            false
        } else if row.delimiter == SPACES {
            self.is_spaced_title(row, next)
        } else {
            self.is_delimited_title(row, next)
        }
    }

    /// A sentence may happen to have one word for each column.
    fn is_spaced_title(&self, row: &Row, next: &Row) -> bool {
        // "Who Mon Tue"
        let is_above_words = self.cells_in(next) == 0 && next.has_word() && next.width() > 1;
        // "   0  1"
        let is_above_index = next.indent > self.typical.indent && lacks_corner(next, self.typical);
        let is_set_apart = next.gap_after(row) > 0;
        // "My weekly rota" over "   a  b", which two lines of one header would not be.
        let is_unlike_next = row.length != next.length && row.indent <= self.typical.indent;
        // "Week 1", an empty line, and "1 0"
        let is_caption = is_set_apart && !self.has_name && self.cells_in(row) > 0;
        is_caption || (is_above_words || is_above_index) && (is_set_apart || is_unlike_next)
    }

    /// A title such as "Staff,Days," may fill a few fields, if a full header follows it.
    fn is_delimited_title(&self, row: &Row, next: &Row) -> bool {
        let labels_every_column = |line: &Row| {
            (self.first_cell..self.typical.length).all(|at| line.word(at) == Word::Text)
        };
        // ",am,pm" would be the second line of a header.
        let is_above_header = labels_every_column(next) && next.word(0) != Word::Empty;
        self.cells_in(row) == 0 && is_above_header && row.width() < next.width()
    }

    /// The footers start at a line that is set apart, or at a sentence. Only prose may follow it.
    fn start_of_footers(&self, lines: &[&Row]) -> usize {
        let spacing = lines.windows(2).map(|pair| pair[1].gap_after(pair[0])).min().unwrap_or(0);
        let mut start = lines.len();
        // Whether prose such as "Cy,,," waits for a gap above it. Without one it is a row.
        let mut may_be_row_below = false;
        for index in (1..lines.len()).rev() {
            let above = &lines[..index];
            let row = lines[index];
            let is_set_apart = row.gap_after(lines[index - 1]) > spacing;
            let is_text_after_gap =
                is_set_apart && (self.is_legend(row, above) || self.is_remark(row));
            if !is_text_after_gap && !self.is_prose(row) {
                break;
            } else if is_set_apart || self.is_sentence(row, above) && !may_be_row_below {
                start = index;
                may_be_row_below = false;
            } else {
                may_be_row_below |= row.length == self.typical.length;
            }
        }
        start
    }

    /// Whether it is a line such as "Key:,1,available" or "Source: HR, 2026".
    fn is_legend(&self, row: &Row, above: &[&Row]) -> bool {
        let has_colon = |row: &Row| row.text(0).ends_with(':') || row.text(0).contains(": ");
        // "Cy:,1,0"
        let is_valid_row =
            row.width() == self.typical.length && row.count(|word| word == Word::Text) <= 1;
        if !has_colon(row) || is_valid_row {
            return false;
        }
        let mut rows_above = above.iter().filter(|row| self.cells_in(row) > 0).peekable();
        rows_above.peek().is_some() && !rows_above.any(|row| has_colon(row))
    }

    /// Whether it is a line such as "Saved on Monday", whose words only happen to be as many as the
    /// columns. "Cy NA NA" is a row, and so are any words under --usable.
    fn is_remark(&self, row: &Row) -> bool {
        let has_only_words = row.has_word()
            && self.cells_in(row) == 0
            && row.count(|word| word == Word::Missing) == 0;
        let may_be_row = self.vocabulary.is_chosen() || self.has_other_marks(row);
        row.delimiter == SPACES && has_only_words && !may_be_row
    }

    /// Whether prose is more than a name, as "(4 rows)" is. A lone "Cy" is a row without its cells.
    fn is_sentence(&self, row: &Row, above: &[&Row]) -> bool {
        if row.kind == Kind::Comment {
            true
        } else if row.delimiter == SPACES {
            row.length > 1
        } else if self.vocabulary.is_chosen() {
            row.length == 1 && is_unlike_names(row.text(0), above.iter().map(|row| row.text(0)))
        } else {
            row.length == 1 && row.text(0).contains(' ')
        }
    }
}

/// Among 1 and 0, any other number is more likely a wrong cell than a word.
fn could_be_cell(word: Word, vocabulary: Vocabulary) -> bool {
    vocabulary.is_cell(word)
        || vocabulary.symbols == Symbols::Bits && matches!(word, Word::Number | Word::Packed)
}
