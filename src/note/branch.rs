//! Tells branch names from other words.

use once_cell::sync::Lazy;

use super::vocabulary::Lexicon;

#[derive(Clone, Copy, PartialEq)]
enum Name {
    Trunk,
    /// Stands before the slash: `feat`.
    Prefix,
}

static NAMES: Lazy<Lexicon<Name>> =
    Lazy::new(|| Lexicon::new(&[("branch.trunk", Name::Trunk), ("branch.prefix", Name::Prefix)]));

/// Whether `name` starts as branches do and folders do not.
pub fn has_prefix(name: &str) -> bool {
    name.split_once('/').is_some_and(|(first, _)| is_listed(first, Name::Prefix))
}

/// Whether `name` would be taken for a branch even without a label.
pub fn looks_like_one(name: &str) -> bool {
    name.contains('/') || name.matches(['-', '_']).count() > 1 || is_listed(name, Name::Trunk)
}

/// Whether `name` could be nothing but a branch, not even a path.
pub fn is_unmistakable(name: &str) -> bool {
    has_prefix(name) || is_listed(name, Name::Trunk)
}

fn is_listed(word: &str, list: Name) -> bool {
    NAMES.at(word, 0).is_some_and(|hit| hit.meaning == list && hit.end == word.len()) && !word.ends_with('s')
}
