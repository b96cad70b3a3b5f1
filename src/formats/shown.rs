//! Makes a user's text fit to be shown.

/// With its control characters spelled out, so that it cannot drive a terminal.
pub fn escaped(text: &str) -> String {
    let is_unsafe = |next: char| {
        next.is_control() || matches!(next, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let spelled =
        |next: char| if is_unsafe(next) { next.escape_default().to_string() } else { next.into() };
    text.chars().map(spelled).collect()
}

/// Its first characters, escaped.
pub fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => escaped(&text[..end]) + "…",
        None => escaped(text),
    }
}

/// Its start, in quotes.
pub fn excerpt(text: &str) -> String {
    format!("'{}'", shortened(text.trim(), 40))
}
