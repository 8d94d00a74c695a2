//! Drops the spans that no context could lift to a finding. Most are words of prose, paths or code, and describing
//! them would take most of a scan's time. `tags` are the lists of the passage's labels and cues.

use super::spans::Span;
use super::value;
use super::words::{LABELS, PASSWORD_LABELS};
use crate::secrets::bytes::{byte, byte_before, is_among, skip, skip_back};
use crate::secrets::score::{Column, Feature, Features, POSSIBLE};
use crate::secrets::strangeness::{READABLE, SCRAMBLED, strangeness};
use crate::text::words::secret::{CUE_LOGIN, LABEL_CODES, LABEL_PASSWORD};
use crate::text::{Tags, is_extension};

/// The most that a context adds to a score: with a password's full label, with any other label, and with none.
const BEST_CONTEXTS: [(Tags, i32); 2] = [(LABEL_PASSWORD, 20), (LABELS, 10)];
const BEST_UNLABELLED: i32 = 9;

/// A first look, which costs far less than describing the value.
pub(super) fn is_worth_weighing(text: &[u8], span: &Span, tags: Tags) -> bool {
    let value = &text[span.value.clone()];
    // The word after a fence names a language.
    if value.len() < 4 || matches!(text[..span.outer.start], [.., b'`', b'`', b'`']) {
        return false;
    }
    let sign = text[..span.outer.start].trim_ascii_end().last().copied().unwrap_or(b'\n');
    let next = byte(text, span.outer.end);
    let is_set = tags.has(LABELS) && (sign == b'=' || sign == b':' && (span.is_quoted() || next < b' '));
    if value[0].is_ascii_alphabetic() && value[1..].iter().all(u8::is_ascii_lowercase) {
        let ends = span.is_quoted() || next != b' ' || !byte(text, span.outer.end + 1).is_ascii_lowercase();
        let may_be_stock =
            tags.has(PASSWORD_LABELS) && ends || sign == b'/' || byte_before(text, span.outer.start) == b':';
        let is_long = value.len() >= if is_named(tags, sign) { 10 } else { 16 };
        return is_set || is_long || may_be_stock && value::is_stock(value) || is_repeated(text, span, sign);
    }
    let is_odd = || match count(value, |b| b.is_ascii_digit()) {
        digits if digits == value.len() => tags.has(PASSWORD_LABELS),
        0 | 1 => value.len() >= 8 && (count(value, is_symbol) > 0 || strangeness(value) >= SCRAMBLED),
        _ => value.len() >= 6,
    };
    let may_be_phrase = || tags.has(CUE_LOGIN) && count(value, |b| b == b'-' || b == b'.' || b == b' ') >= 3;
    let is_plain_path = || count(value, |b| b == b'/') >= 2 && strangeness(value) < READABLE;
    (is_set
        || (is_named(tags, sign) || tags.has(LABEL_CODES) || may_be_phrase() || is_odd())
            && !is_numbering(value)
            && !is_plain_code(value))
        && !is_plain_path()
}

/// The stock password in "password admin until…" or "password is admin on…". Other words in the middle of a sentence
/// get no look at all.
pub(super) fn stock_word_after(text: &[u8], label_end: usize) -> Option<Span> {
    let word_after =
        |end: usize| (byte(text, end) == b' ').then(|| end + 1..skip(text, end + 1, 16, |b| b.is_ascii_lowercase()));
    let first = word_after(label_end)?;
    let word = if first.len() <= 3 { word_after(first.end)? } else { first };
    (word.len() >= 4 && byte(text, word.end) == b' ' && value::is_stock(&text[word.clone()])).then(|| Span::bare(word))
}

/// `ubnt / ubnt`.
fn is_repeated(text: &[u8], span: &Span, sign: u8) -> bool {
    let lead = &text[..span.outer.start];
    sign == b'/' && lead[..skip_back(lead, lead.len(), 5, |b| is_among(b, b" /`"))].ends_with(&text[span.value.clone()])
}

/// Whether the best of contexts could make up for what a value lacks by itself.
pub(super) fn has_a_chance(own: Features, tags: Tags) -> bool {
    let is_pin = tags.has(PASSWORD_LABELS) && own.has_any(&[Feature::ShortNumber, Feature::Number]);
    let tags = if is_pin { LABEL_PASSWORD } else { tags };
    let context = BEST_CONTEXTS.iter().find(|(lists, _)| tags.has(*lists)).map_or(BEST_UNLABELLED, |(_, best)| *best);
    own.has_any(&[Feature::StockWord, Feature::StockParts])
        || own.score(Column::Password).max(own.score(Column::Key)) + context >= POSSIBLE
}

/// Whether even plain words may be a password here. "Pass" and "pin" are too common to say so without a sign.
fn is_named(tags: Tags, sign: u8) -> bool {
    tags.has(LABEL_PASSWORD) || tags.has(PASSWORD_LABELS) && (is_among(sign, b":=|/") || !sign.is_ascii())
}

fn count(value: &[u8], test: impl Fn(u8) -> bool) -> usize {
    value.iter().filter(|&&b| test(b)).count()
}

fn is_symbol(byte: u8) -> bool {
    is_among(byte, b"!@#$%^&*")
}

/// A date, a time, a range or a ticket.
fn is_numbering(value: &[u8]) -> bool {
    let joints = count(value, |b| is_among(b, b"-:./~"));
    value.len() < 11
        && joints > 0
        && joints + count(value, |b| b.is_ascii_digit() || b.is_ascii_uppercase()) == value.len()
}

/// A file's name, a call or a line of code that reads as words.
fn is_plain_code(value: &[u8]) -> bool {
    let ending = value.rsplit(|&b| b == b'.').next().filter(|ending| (2..value.len()).contains(&ending.len()));
    let is_line = value.contains(&b' ') && count(value, |b| is_among(b, b"=(){}<>/\\|_")) > 0;
    is_line || (count(value, |b| b == b'(') > 0 || ending.is_some_and(is_extension)) && strangeness(value) < READABLE
}
