//! Where a path's parts start and end, whether it is plain, escaped or URL-encoded.

use std::ops::Range;

use memchr::memmem;

use crate::arrange::distinct;
use crate::secrets::bytes::{byte, byte_before, character, ends_with, skip, skip_back, starts_with, starts_word};

pub(super) const LONGEST_NAME: usize = 64;
pub(super) const LONGEST_PATH: usize = 1024;

pub(in crate::secrets) struct HomePath {
    pub whole: Range<usize>,
    /// The account's name.
    pub name: Range<usize>,
    pub spelling: Spelling,
}

#[derive(PartialEq)]
pub(in crate::secrets) enum Spelling {
    Separated,
    /// After the name of a host or a disk, or after `../..`.
    Remote,
    /// Where `~` cannot stand for it, as with a dash for each separator.
    NameOnly,
}

/// Japanese and Korean systems show a backslash as their currency sign.
const ENCODED_SEPARATORS: [&str; 10] =
    ["%2f", "%5c%5c", "%5c", "%252f", "%255c", r"\u002f", "&#x2f;", "&#47;", "¥", "₩"];

/// The length of the separator at `at`: a slash or backslashes, plain, escaped or URL-encoded.
pub(super) fn separator(text: &[u8], at: usize) -> usize {
    let rest = text.get(at..).unwrap_or_default();
    match ENCODED_SEPARATORS.iter().find(|code| starts_with(rest, code.as_bytes())) {
        Some(code) => code.len(),
        None => skip(text, skip(text, at, 8, |b| b == b'\\'), 1, |b| b == b'/') - at,
    }
}

pub(super) fn separator_before(text: &[u8], at: usize) -> usize {
    match ENCODED_SEPARATORS.iter().find(|code| ends_with(&text[..at], code.as_bytes())) {
        Some(code) => code.len(),
        None => at - skip_back(text, skip_back(text, at, 1, |b| b == b'/'), 8, |b| b == b'\\'),
    }
}

pub(super) fn in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-')
}

pub(super) fn with_file_scheme(text: &[u8], start: usize) -> usize {
    let scheme = ["file:///", "file://"].iter().find(|scheme| ends_with(&text[..start], scheme.as_bytes()));
    start - scheme.map_or(0, |scheme| scheme.len())
}

/// Where a path ends that goes on from `from`.
pub(super) fn path_end(text: &[u8], from: usize) -> usize {
    if separator(text, from) == 0 {
        return from;
    }
    let backslashed = text[from] == b'\\' && !matches!(text[from..], [b'\\', b'/' | b'"', ..]);
    let mut at = from;
    while at < text.len() && at - from < LONGEST_PATH {
        let (letter, length) = character(text, at);
        let separates =
            letter == '\\' && if backslashed { byte(text, at + 1) != b'"' } else { byte(text, at + 1) == b'/' };
        if !(letter.is_alphanumeric() || separates || "/._-%+@~".contains(letter)) {
            break;
        }
        at += length;
    }
    skip_back(text, at, at - from, |b| b == b'.')
}

/// Each absolute path under `root`: where the root ends, and the whole path.
pub(in crate::secrets) fn paths_under(text: &[u8], root: &str) -> Vec<(usize, Range<usize>)> {
    let root = root.trim_end_matches(['/', '\\']);
    let spellings = distinct([root.to_owned(), root.replace('\\', "/"), root.replace('\\', r"\\")]);
    let mut paths = Vec::new();
    for spelling in spellings.iter().filter(|spelling| spelling.len() > 2) {
        for start in memmem::find_iter(text, spelling) {
            let end = start + spelling.len();
            let is_whole_name =
                skip_back(text, skip(text, end, LONGEST_NAME, in_name), LONGEST_NAME, |b| b == b'.') <= end;
            if is_whole_name && starts_word(text, start) && !matches!(byte_before(text, start), b'.' | b'~' | b'}') {
                paths.push((end, with_file_scheme(text, start)..path_end(text, end)));
            }
        }
    }
    paths
}
