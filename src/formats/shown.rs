//! Makes a user's text safe to show in a message.

/// Escapes control characters, so that the text cannot send commands to a terminal.
pub fn escaped(text: &str) -> String {
    let is_unsafe = |next: char| {
        next.is_control() || matches!(next, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let spelled =
        |next: char| if is_unsafe(next) { next.escape_default().to_string() } else { next.into() };
    text.chars().map(spelled).collect()
}

/// Returns the first few characters, followed by "…" if there are more.
pub fn cut_short(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Returns the first few characters, escaped.
pub fn shortened(text: &str, characters: usize) -> String {
    escaped(&cut_short(text, characters))
}

/// Returns the start of the text, escaped and in quotes.
pub fn excerpt(text: &str) -> String {
    format!("'{}'", shortened(text.trim(), 40))
}

/// Describes text that has two possible meanings, for an error that has just named both.
pub fn could_be_either(text: &str) -> String {
    format!("{}, which could be either", excerpt(text))
}
