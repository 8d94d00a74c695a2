//! Looks at the bytes around an offset. Every look is bounded, which keeps detection linear.

use std::ops::Range;

use memchr::{memchr, memrchr};

use crate::text::{Lexicon, Tags};

/// The byte at `at`, or a line break outside the text.
#[inline]
pub(super) fn byte(text: &[u8], at: usize) -> u8 {
    text.get(at).copied().unwrap_or(b'\n')
}

#[inline]
pub(super) fn byte_before(text: &[u8], at: usize) -> u8 {
    byte(text, at.wrapping_sub(1))
}

/// Moves forward over at most `limit` bytes that `accept` takes.
#[inline]
pub(super) fn skip(text: &[u8], from: usize, limit: usize, accept: impl Fn(u8) -> bool) -> usize {
    let (text, mut at) = (&text[..text.len().min(from.saturating_add(limit))], from);
    while at < text.len() && accept(text[at]) {
        at += 1;
    }
    at
}

#[inline]
pub(super) fn skip_back(text: &[u8], from: usize, limit: usize, accept: impl Fn(u8) -> bool) -> usize {
    let (first, mut at) = (from.saturating_sub(limit), from);
    while at > first && text.get(at - 1).is_some_and(|&b| accept(b)) {
        at -= 1;
    }
    at
}

pub(super) fn skip_blanks(text: &[u8], from: usize) -> usize {
    skip(text, from, 80, |b| matches!(b, b' ' | b'\t'))
}

/// Up to `limit` bytes before `at`, on the same line.
#[inline]
pub(super) fn line_before(text: &[u8], at: usize, limit: usize) -> &[u8] {
    let part = text.get(at.saturating_sub(limit)..at).unwrap_or_default();
    &part[memrchr(b'\n', part).map_or(0, |newline| newline + 1)..]
}

/// Up to `limit` bytes from `at`, on the same line.
#[inline]
pub(super) fn line_after(text: &[u8], at: usize, limit: usize) -> &[u8] {
    let part = text.get(at..text.len().min(at + limit)).unwrap_or_default();
    &part[..memchr(b'\n', part).unwrap_or(part.len())]
}

#[inline]
pub(super) fn starts_with(text: &[u8], prefix: &[u8]) -> bool {
    text.len() >= prefix.len() && (0..prefix.len()).all(|at| text[at].eq_ignore_ascii_case(&prefix[at]))
}

/// As `<[u8]>::starts_with`, without its call to the C library, which costs more than comparing a few bytes.
#[inline]
pub(super) fn has_prefix(text: &[u8], prefix: &[u8]) -> bool {
    text.len() >= prefix.len() && (0..prefix.len()).all(|at| text[at] == prefix[at])
}

pub(super) fn ends_with(text: &[u8], suffix: &[u8]) -> bool {
    text.len() >= suffix.len() && text.iter().rev().zip(suffix.iter().rev()).all(|(a, b)| a.eq_ignore_ascii_case(b))
}

pub(super) fn contains(text: &[u8], part: &[u8]) -> bool {
    let first = byte(part, 0) | 0x20;
    (0..text.len()).any(|at| text[at] | 0x20 == first && starts_with(&text[at..], part))
}

/// Like [`contains`] for several parts. It searches only for those whose first two bytes are in the text at all.
pub(super) fn contains_any(text: &[u8], parts: &[&str]) -> bool {
    let mut is_present = [false; 256];
    text.iter().for_each(|&b| is_present[usize::from(b | 0x20)] = true);
    let is_possible = |part: &[u8]| part.iter().take(2).all(|&b| is_present[usize::from(b | 0x20)]);
    parts.iter().any(|part| is_possible(part.as_bytes()) && contains(text, part.as_bytes()))
}

/// Whether `byte` is one of a few signs. It compiles to a test of bits, where `contains` would call a search.
#[inline(always)]
pub(super) fn is_among<const N: usize>(byte: u8, signs: &[u8; N]) -> bool {
    signs.iter().fold(false, |found, &sign| found | (sign == byte))
}

/// Whether a word can start here. An escape such as `\n`, `%20` or a colour code ends in a letter but separates words.
pub(super) fn starts_word(text: &[u8], at: usize) -> bool {
    match text.get(..at).unwrap_or_default() {
        [.., b'\\', b'n' | b'r' | b't'] | [.., b'[' | b';', b'0'..=b'9', b'm'] => true,
        [.., b'%', b'0'..=b'7', low] if low.is_ascii_hexdigit() => true,
        [.., b'[' | b';', b'0'..=b'9', b'0'..=b'9', b'm'] => true,
        // ISO-2022-JP returns to ASCII this way.
        [.., 0x1B, b'(', b'B' | b'J'] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    }
}

/// The character at `at` and its length. A stray byte reads as the replacement character.
pub(super) fn character(text: &[u8], at: usize) -> (char, usize) {
    let (character, length) = bstr::decode_utf8(text.get(at..).unwrap_or_default());
    (character.unwrap_or(char::REPLACEMENT_CHARACTER), length.max(1))
}

/// The words and numbers of an identifier in any case style.
#[inline]
pub(super) fn segments(name: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    Segments(name)
}

struct Segments<'a>(&'a [u8]);

impl<'a> Iterator for Segments<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        let rest = &self.0[self.0.iter().position(u8::is_ascii_alphanumeric)?..];
        let capitals = skip(rest, 0, usize::MAX, |b| b.is_ascii_uppercase());
        let length = match capitals {
            0 if rest[0].is_ascii_digit() => skip(rest, 0, usize::MAX, |b| b.is_ascii_digit()),
            0 | 1 => skip(rest, capitals, usize::MAX, |b| b.is_ascii_lowercase()),
            // The last capital of `HTTPServer` starts the next word.
            _ => capitals - usize::from(byte(rest, capitals).is_ascii_lowercase()),
        };
        self.0 = &rest[length..];
        Some(&rest[..length])
    }
}

impl DoubleEndedIterator for Segments<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let end = self.0.iter().rposition(u8::is_ascii_alphanumeric)? + 1;
        let back = |from, limit, accept: fn(&u8) -> bool| skip_back(self.0, from, limit, |b| accept(&b));
        let start = match self.0[end - 1] {
            b'0'..=b'9' => back(end, usize::MAX, u8::is_ascii_digit),
            b'A'..=b'Z' => back(end, usize::MAX, u8::is_ascii_uppercase),
            _ => back(back(end, usize::MAX, u8::is_ascii_lowercase), 1, u8::is_ascii_uppercase),
        };
        let word = &self.0[start..end];
        self.0 = &self.0[..start];
        Some(word)
    }
}

/// The maximal runs of at least `shortest` accepted bytes. Probing only where one could end skips most of a text.
pub(super) fn runs(text: &[u8], shortest: usize, accept: impl Fn(u8) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        loop {
            match text.get(start..start + shortest)?.iter().rposition(|&b| !accept(b)) {
                Some(gap) => start += gap + 1,
                None => {
                    let run = start..skip(text, start + shortest, usize::MAX, &accept);
                    start = run.end;
                    return Some(run);
                }
            }
        }
    })
}

#[inline]
pub(super) fn is_listed(lexicon: &Lexicon, lists: Tags, word: &[u8]) -> bool {
    lexicon.whole_bytes(word).has(lists)
}

/// The lines of a data file, without its comments.
pub(super) fn entries(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}
