//! Tells a person's account name from shared accounts, placeholders and the pages of a web site.

use crate::secrets::bytes::{is_listed, segments, starts_with};
use crate::secrets::random::is_filler;
use crate::text::words::account::{LEXICON, PAGE, PLACEHOLDER, SHARED};
use crate::text::{Tags, is_extension};

pub(super) fn is(list: Tags, word: &[u8]) -> bool {
    is_listed(&LEXICON, list, word)
}

/// Whether a Chinese, Japanese or Korean word of the list is anywhere in `text`.
pub(super) fn holds(list: Tags, text: &[u8]) -> bool {
    let starts = (0..text.len()).filter(|&at| text[at] >= 0xE0);
    starts.filter_map(|at| LEXICON.start_of_bytes(&text[at..])).any(|(_, tags)| tags.has(list))
}

pub(super) fn is_shared(name: &[u8]) -> bool {
    is(SHARED, name)
}

pub(super) fn is_personal(name: &[u8]) -> bool {
    let words = || segments(name).filter(|word| !word[0].is_ascii_digit());
    let generic = |word: &[u8]| word.len() == 1 || is(PLACEHOLDER | SHARED, word);
    if !name.is_ascii() {
        return !holds(PLACEHOLDER, name) && !is(PLACEHOLDER | SHARED, name);
    }
    // Universities and firms give each person a letter and a number.
    if let [b'a'..=b'z' | b'A'..=b'Z', number @ ..] | [number @ .., b'a'..=b'z'] = name
        && is_personal_number(number)
    {
        return true;
    }
    !(is_shared(name)
        || starts_with(name, b"your")
        || words().all(generic)
        || words().any(|word| word.eq_ignore_ascii_case(b"doe")))
}

pub(super) fn is_personal_number(number: &[u8]) -> bool {
    (4..=10).contains(&number.len()) && number.iter().all(u8::is_ascii_digit) && !is_filler(number)
}

pub(super) fn is_page(name: &[u8]) -> bool {
    segments(name).next().is_some_and(|first| is(PAGE, first))
}

pub(super) fn is_file(name: &[u8]) -> bool {
    let extension = name.rsplit(|&b| b == b'.').next().filter(|last| last.len() < name.len());
    extension.is_some_and(|last| last.len() > 1 && is_extension(last))
}
