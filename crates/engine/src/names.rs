//! How a name that a user has typed is matched.

/// A name in lower case, without spaces, underscores and hyphens.
pub fn letters(name: &str) -> impl Iterator<Item = char> {
    let is_gap =
        |letter: char| letter.is_whitespace() || "_-\u{2010}\u{2011}\u{2013}".contains(letter);
    name.chars().filter(move |&letter| !is_gap(letter)).map(|letter| letter.to_ascii_lowercase())
}

/// Whether two names differ only in case, spaces, underscores and hyphens.
pub fn same_name(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}
