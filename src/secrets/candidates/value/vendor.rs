//! Reads the prefix that a vendor puts before a random body. Ids of records look the same, so the prefix's words count.

use std::ops::Range;

use crate::secrets::bytes::{byte, byte_before, ends_with, is_among, segments, skip};
use crate::secrets::random::{is_base64, is_base64url, is_hex, is_mixed_case, is_random, word_share};
use crate::secrets::score::Feature::{
    EnvironmentPrefix, IdPrefix, PublicFormat, SecretPrefix, ShortPrefix, WordyPrefix,
};
use crate::secrets::score::Features;
use crate::secrets::strangeness::{READABLE, strangeness};
use crate::text::words::secret_value::{LEXICON, PREFIX_ENVIRONMENT, PREFIX_ID, PREFIX_PUBLIC, PREFIX_SECRET};

const LONGEST_PREFIX_PART: usize = 12;
const LONGEST_BODY: usize = 1024;

/// A prefixed token that starts at `start` and stands alone. In a path or a longer name it is a file or a record.
pub(in crate::secrets) fn token_at(text: &[u8], start: usize) -> Option<Range<usize>> {
    let before = byte_before(text, start);
    let is_emphasised = before == b'_' && !byte_before(text, start - 1).is_ascii_alphanumeric();
    if is_among(before, b"/\\-_.+#@~") && !is_emphasised {
        return None;
    }
    let first_end = skip(text, start, LONGEST_PREFIX_PART, |b| b.is_ascii_alphanumeric());
    if !matches!(byte(text, first_end), b'_' | b'-' | b'.') || !is_base64(byte(text, first_end + 20)) {
        return None;
    }
    let rest = text.get(first_end + 1..skip(text, first_end + 1, 64, is_base64))?;
    if rest.len() < 20 || !rest.iter().any(u8::is_ascii_digit) && !is_mixed_case(rest) {
        return None;
    }
    let body = start + prefix_length(&text[start..])?;
    let mut end = skip(text, body, LONGEST_BODY, is_base64url);
    let padded = skip(text, end, LONGEST_BODY, |b| is_base64(b) && b != b'=');
    if text[body - 1] == b'_' && byte(text, padded) == b'=' && (padded - body) % 4 >= 2 {
        end = skip(text, padded, 2, |b| b == b'=');
    }
    if end - body < 20 || !is_random(&text[body..end]) {
        return None;
    }
    while byte(text, end) == b'.' && end - start < LONGEST_BODY && is_base64url(byte(text, end + 1)) {
        end = skip(text, end + 1, LONGEST_BODY, is_base64url);
    }
    (!b"/+@".contains(&byte(text, end))).then_some(start..end)
}

/// The random body of a prefixed value, and what the prefix says.
pub(super) fn split(value: &[u8]) -> Option<(&[u8], Features)> {
    let (prefix, body) = value.split_at(prefix_length(value).filter(|length| length + 12 <= value.len())?);
    if !is_random(body) && (word_share(body) >= 40 || !body.iter().all(u8::is_ascii_alphanumeric)) {
        return None;
    }
    let mut features = Features::default();
    for (index, part) in prefix[..prefix.len() - 1].split(|b| !b.is_ascii_alphanumeric()).enumerate() {
        let tags = LEXICON.whole_bytes(part);
        let is_environment = tags.has(PREFIX_ENVIRONMENT) && index > 0;
        // Abbreviations that end in `k` stand for a key.
        let abbreviates = part.len() <= 3 && ends_with(part, b"k")
            || part.len() <= 7 && (ends_with(part, b"sk") || ends_with(part, b"key"));
        features.note(EnvironmentPrefix, is_environment && !prefix.starts_with(b"cs_"));
        features.note(IdPrefix, tags.has(PREFIX_ID) && !is_environment);
        features.note(PublicFormat, tags.has(PREFIX_PUBLIC));
        features.note(
            SecretPrefix,
            !tags.has(PREFIX_ID | PREFIX_PUBLIC) && !is_environment && (tags.has(PREFIX_SECRET) || abbreviates),
        );
        let is_marked = prefix.ends_with(b"_") || prefix.ends_with(b".") && part.iter().all(u8::is_ascii_uppercase);
        features.note(ShortPrefix, index == 0 && part.len() <= 4 && is_marked);
    }
    let says_key = features.has_any(&[SecretPrefix, EnvironmentPrefix]);
    features.note(WordyPrefix, !says_key && prefix.len() >= 9 && segments(prefix).count() >= 2);
    Some((body, features))
}

/// Up to three short words, each followed by `_` or `-`.
fn prefix_length(text: &[u8]) -> Option<usize> {
    let mut end = 0;
    for _ in 0..3 {
        let part = &text[end..skip(text, end, LONGEST_PREFIX_PART, |b| b.is_ascii_alphanumeric())];
        let separator = byte(text, end + part.len());
        let separates = matches!(separator, b'_' | b'-') || (separator == b'.' && end == 0 && part.len() <= 4);
        let is_word = || {
            segments(part).count() <= 3
                && (!is_mixed_case(part) || word_share(part) > 80 || strangeness(part) < READABLE)
        };
        let can_start = end > 0 || (part.len() >= 2 && part[0].is_ascii_alphabetic());
        if !separates || part.is_empty() || !can_start || part.len() >= 7 && is_hex(part) || !is_word() {
            break;
        }
        end += part.len() + 1;
    }
    (end > 0).then_some(end)
}
