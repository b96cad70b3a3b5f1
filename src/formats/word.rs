//! What a piece of text is: a cell, a number, a missing value or other text.

/// The two words that a board uses for usable cells and holes. All its cells must use the same two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbols {
    /// 1 and 0 in any notation, or `true` and `false`.
    Bits,
    /// `#` and `.`.
    Marks,
    YesNo,
    /// `y` and `n`.
    Letters,
    /// 是 and 否.
    Chinese,
    /// The user named the usable words, and everything else is a hole.
    Chosen,
}

/// The kind of text in one field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    Empty,
    /// One of a pair of symbols, and whether it is the usable one.
    Cell(Symbols, bool),
    /// Several cells with nothing between them, such as `#.#` or `011`.
    Packed,
    /// Any number except 1 and 0.
    Number,
    /// A marker for a missing value, such as `NA`.
    Missing,
    Text,
}

/// Turns a full-width digit or mark, or a typeset minus sign, into its ASCII form.
fn narrow(character: char) -> char {
    match character {
        '＃' | '．' | '０'..='９' => char::from((u32::from(character) - 0xfee0) as u8),
        '−' => '-',
        _ => character,
    }
}

pub fn to_ascii(text: &str) -> String {
    text.chars().map(narrow).collect()
}

/// The parts of a number such as -1.5e3.
pub struct Decimal<'a> {
    pub is_negative: bool,
    pub whole: &'a str,
    pub fraction: &'a str,
    pub exponent: i64,
}

impl<'a> Decimal<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let is_negative = mantissa.starts_with('-');
        let number = Self { is_negative, whole, fraction, exponent: exponent.parse().ok()? };
        let is_valid =
            number.digits().next().is_some() && number.digits().all(|digit| digit.is_ascii_digit());
        is_valid.then_some(number)
    }

    /// Iterates over the digits before and after the point.
    pub fn digits(&self) -> impl Iterator<Item = u8> + use<'a> {
        self.whole.bytes().chain(self.fraction.bytes())
    }
}

pub fn is_cell_character(character: char) -> bool {
    matches!(narrow(character), '#' | '.' | '1' | '0')
}

/// Whether the text has only these ASCII characters. It avoids a branch on which one comes next.
#[inline]
pub fn is_made_of(text: &str, characters: &str) -> bool {
    text.chars().all(|next| {
        characters.bytes().fold(false, |any, one| any | (narrow(next) == char::from(one)))
    })
}

/// Parses a whole number with no sign, such as a size.
pub fn natural(text: &str) -> Option<u64> {
    let digits = to_ascii(text);
    digits.starts_with(|first: char| first.is_ascii_digit()).then(|| digits.parse().ok())?
}

impl Word {
    pub fn of(text: &str) -> Self {
        match text {
            "" => Self::Empty,
            "1" | "0" => Self::Cell(Symbols::Bits, text == "1"),
            "#" | "." => Self::Cell(Symbols::Marks, text == "#"),
            "是" | "否" => Self::Cell(Symbols::Chinese, text == "是"),
            _ if !text.is_ascii() && text.chars().any(|next| narrow(next) != next) => {
                Self::of(&to_ascii(text))
            }
            _ if is_made_of(text, "#.") || text.starts_with('0') && is_made_of(text, "10") => {
                Self::Packed
            }
            _ => Self::of_number(text).unwrap_or_else(|| match &*text.to_ascii_lowercase() {
                word @ ("true" | "false") => Self::Cell(Symbols::Bits, word == "true"),
                word @ ("yes" | "no") => Self::Cell(Symbols::YesNo, word == "yes"),
                word @ ("y" | "n") => Self::Cell(Symbols::Letters, word == "y"),
                "na" | "n/a" | "#n/a" | "<na>" | "nan" | "null" | "none" | "?" | "-" => {
                    Self::Missing
                }
                _ => Self::Text,
            }),
        }
    }

    /// Classifies a decimal number by its digits, because a float would round 1e-400 to 0.
    pub fn of_number(text: &str) -> Option<Self> {
        let number = Decimal::parse(text)?;
        let mut significant = (1..).zip(number.digits()).filter(|&(_, digit)| digit != b'0');
        let is_units = |index: i64| {
            index - number.whole.len() as i64 == number.exponent && !number.is_negative
        };
        Some(match (significant.next(), significant.next()) {
            (None, _) => Self::Cell(Symbols::Bits, false),
            (Some((index, b'1')), None) if is_units(index) => Self::Cell(Symbols::Bits, true),
            _ => Self::Number,
        })
    }

    /// Applies the user's usable words. A word matches in all its notations, so 1 also matches 1.0.
    pub fn or_chosen(self, text: &str, usable_words: &[String]) -> Self {
        let matches = |usable: &String| match self {
            Self::Cell(..) => self == Self::of(usable),
            _ => text.to_lowercase() == *usable,
        };
        if usable_words.iter().any(matches) { Self::Cell(Symbols::Chosen, true) } else { self }
    }

    /// Whether it is a cell or a number, and not a label.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Cell(..) | Self::Packed | Self::Number)
    }

    /// Whether it is `#`, or a word that the user named as usable. A space beside it may be a hole.
    pub fn is_usable_mark(self) -> bool {
        matches!(self, Self::Cell(Symbols::Marks | Symbols::Chosen, true))
    }

    /// Returns the symbols that a board with this word would use.
    pub fn symbols(self) -> Option<Symbols> {
        match self {
            Self::Cell(symbols, _) => Some(symbols),
            Self::Number => Some(Symbols::Bits),
            _ => None,
        }
    }
}
