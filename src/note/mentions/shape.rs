//! What one word or code span is, by its shape and by what its neighbour calls it.

use super::Citation;
use super::path::{self, Setting};
use crate::text::words::mentions::{BRANCH_PREFIX, LABEL_BRANCH, LABEL_TAG, LEXICON, NOT_A_NAME};
use crate::text::{Tags, is_branch_name, trunk_names};

const LONGEST_SYMBOL: usize = 200;

/// `None` if the span is no single name, and its words are to be read one by one.
pub fn of_span(code: &str, label: Tags) -> Option<Citation> {
    match code.split_once(' ') {
        None => of_word(code, Setting::Marked, label),
        // A path may hold spaces, and so does a command that ends in one.
        Some((first, _)) if first.contains('/') && !first.contains('.') && !code.contains(" -") => {
            path::parse(code, Setting::Marked)
        }
        Some(_) => None,
    }
}

pub fn of_word(word: &str, setting: Setting, label: Tags) -> Option<Citation> {
    if LEXICON.whole(word).has(NOT_A_NAME) {
        return None;
    }
    if let Some((file, names)) = word.split_once("::")
        && let Some(Citation::Path { path, certain: true }) = path::parse(file, Setting::Marked)
    {
        let name = names.split(['[', '(']).next().unwrap_or_default().trim_matches(':').to_owned();
        return Some(if name.is_empty() {
            Citation::Path { path, certain: true }
        } else {
            Citation::Test { path, name }
        });
    }
    let is_file = word.contains('.') && path::parse(word, Setting::Marked).is_some_and(|path| path.is_certain());
    let as_ref = || reference(word, setting, label).filter(|_| !is_file);
    let as_symbol = || symbol(word, setting).filter(|_| !is_file);
    // Any other word in backticks may be the name of a folder, or of a file with an unusual ending.
    let as_bare_path = || (setting == Setting::Marked).then(|| path::parse(&format!("./{word}"), setting))?;
    as_ref().or_else(|| path::parse(word, setting)).or_else(as_symbol).or_else(as_bare_path)
}

/// A branch or a tag.
fn reference(word: &str, setting: Setting, label: Tags) -> Option<Citation> {
    if !is_branch_name(word) || word.contains('(') {
        return None;
    }
    let is_set_apart = setting == Setting::Marked || word.contains('/');
    let has_prefix = word.split_once('/').is_some_and(|(first, _)| LEXICON.whole(first).has(BRANCH_PREFIX));
    let is_trunk =
        trunk_names().any(|trunk| trunk == word.rsplit('/').next().unwrap_or(word) && word.matches('/').count() < 2);
    let number = word.strip_prefix(['v', 'V']).unwrap_or(word);
    let is_version = number.starts_with(|c: char| c.is_ascii_digit()) && number.contains('.') && !number.contains('/');
    let name = word.to_owned();
    match () {
        () if has_prefix || is_set_apart && label.has(LABEL_BRANCH) => Some(Citation::Branch { name }),
        () if is_trunk && setting == Setting::Marked && !word.contains('/') => Some(Citation::Branch { name }),
        () if is_version && (number != word || label.has(LABEL_TAG) || number.matches('.').count() == 2) => {
            Some(Citation::Tag { name, certain: label.has(LABEL_TAG) })
        }
        () => None,
    }
}

/// An identifier, perhaps qualified or called. It is certain where nothing but code is written so.
pub fn symbol(word: &str, setting: Setting) -> Option<Citation> {
    let (name, is_call) = match word.split_once('(') {
        Some((name, arguments)) if arguments.ends_with(')') => (name, true),
        Some(_) => return None,
        None => (word, false),
    };
    let name = name.trim_start_matches(if is_call { &['.', '$'][..] } else { &['$'] });
    let is_identifier = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    let parts: Vec<&str> =
        name.split("::").flat_map(|part| part.split("->")).flat_map(|part| part.split(['.', '#'])).collect();
    let own = parts.last()?;
    if !(2..=LONGEST_SYMBOL).contains(&name.len()) || own.len() < 2 || !parts.iter().copied().all(is_identifier) {
        return None;
    }
    let is_snake_case = name.trim_matches('_').contains('_');
    let is_camel_case = name
        .as_bytes()
        .windows(2)
        .any(|pair| !pair[0].is_ascii_uppercase() && pair[0] != b'.' && pair[1].is_ascii_uppercase());
    // Prose has its own camel case, "GitHub" and "macOS", and its own dots.
    let certain = is_call || is_snake_case || name.contains("::") || is_camel_case && setting != Setting::Prose;
    (certain || is_camel_case || setting == Setting::Marked || name.starts_with(char::is_uppercase) && parts.len() > 1)
        .then(|| Citation::Symbol { name: name.to_owned(), called: is_call, certain })
}
