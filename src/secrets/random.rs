//! Tells generated strings from those that a person typed.

use std::ops::Range;

use super::bytes::{byte_before, contains_any, has_prefix, is_among, is_listed, runs, segments};
use crate::text::words::secret_value::{LEXICON, MADE_UP};

/// For each letter, those that commonly follow it in English words, identifiers and pinyin.
const FOLLOWERS: [&str; 26] = [
    "bcdfgiklmnoprstuvwxy",
    "aeijlorsuy",
    "acehiklortuy",
    "abdegilorsuy",
    "abcdefgilmnpqrstuvwxy",
    "aefilortuy",
    "aeghilnorsu",
    "aeiortu",
    "abcdefgklmnoprstvxz",
    "aeiosu",
    "aeinsu",
    "adefilopstuy",
    "abeilmopsuy",
    "acdefgiklnopstuvy",
    "abcdfgiklmnoprstuvwxy",
    "adehiloprstuy",
    "ilu",
    "acdefgiklmnorstuvy",
    "acehiklmopqstuwy",
    "acehiloprstuwy",
    "abcdefgilmnprst",
    "aeio",
    "aehinors",
    "aceipt",
    "aeilmnopst",
    "aehio",
];

/// [`FOLLOWERS`] with a bit for each letter.
const FOLLOWER_BITS: [u32; 26] = {
    let (mut bits, mut at) = ([0; 26], 0);
    while at < 26 * 26 {
        let followers = FOLLOWERS[at / 26].as_bytes();
        if at % 26 < followers.len() {
            bits[at / 26] |= 1 << (followers[at % 26] - b'a');
        }
        at += 1;
    }
    bits
};

/// Long enough not to turn up in a random string by chance.
const TELLTALES: [&str; 12] = [
    "example",
    "placeholder",
    "redacted",
    "changeme",
    "yourkey",
    "yourtoken",
    "yourapi",
    "deadbeef",
    "xxxxx",
    "00000000",
    // The ends of the two UUIDs that most manuals print.
    "446655440000",
    "426614174000",
];

const fn follows(first: u8, second: u8) -> bool {
    let (first, second) = ((first | 0x20).wrapping_sub(b'a'), (second | 0x20).wrapping_sub(b'a'));
    first < 26 && second < 26 && FOLLOWER_BITS[first as usize] >> second & 1 == 1
}

fn is_pronounceable(word: &[u8]) -> bool {
    let vowels = word.iter().filter(|b| is_among(b.to_ascii_lowercase(), b"aeiouy")).count();
    word.len() >= 3
        && vowels * 6 >= word.len()
        && word.windows(2).filter(|pair| !follows(pair[0], pair[1])).count() <= word.len() / 7
}

/// The percentage of letters and digits that belong to something pronounceable.
pub(super) fn word_share(value: &[u8]) -> usize {
    // Three random letters are pronounceable too often to count in full.
    let weight = |word: &[u8]| if word.len() == 3 { 2 } else { word.len() };
    let in_words: usize = segments(value).filter(|word| is_pronounceable(word)).map(weight).sum();
    in_words * 100 / value.iter().filter(|b| b.is_ascii_alphanumeric()).count().max(1)
}

/// Whether much of a value is typed filler such as `0000`, `abcdef`, `a1b2c3` or one group over and over.
pub(super) fn is_filler(value: &[u8]) -> bool {
    let mut plain = value.to_ascii_lowercase();
    plain.retain(u8::is_ascii_alphanumeric);
    let stepping = |stride: usize| {
        let steps = |window: &&[u8]| {
            let (first, second, third) = (window[0], window[stride], window[2 * stride]);
            second.wrapping_sub(first) <= 1 && third.wrapping_sub(second) == second.wrapping_sub(first)
        };
        plain.windows(2 * stride + 1).filter(steps).count()
    };
    let repeats = |period: usize| has_prefix(&plain, &plain[period..]);
    (1..4).any(|stride| stepping(stride) * 10 >= plain.len().max(12) * 3)
        || (1..17.min(plain.len() / 2 + 1)).any(repeats)
}

/// Whether a value of 16 bytes or more looks generated: not words, a number, a date or filler.
pub(super) fn is_random(value: &[u8]) -> bool {
    let longest_group = value.split(|b| !b.is_ascii_alphanumeric()).map(<[u8]>::len).max().unwrap_or(0);
    let letters = value.iter().filter(|b| b.is_ascii_alphabetic()).count();
    let has_digit = value.iter().any(u8::is_ascii_digit);
    value.len() >= 16
        && (longest_group >= 12 || (longest_group >= 8 && segments(value).count() * 5 >= value.len() * 2))
        && letters >= 3
        && word_share(value) < if has_digit { 55 } else { 40 }
        && (has_digit || segments(value).count() * 4 >= value.len() || longest_group >= 24)
        && !is_filler(value)
}

/// Digests, commits and UUIDs are written this way, so such a value needs firmer evidence than its shape.
pub(super) fn is_hex(value: &[u8]) -> bool {
    value.iter().all(|&b| b.is_ascii_hexdigit() || b == b'-')
}

pub(super) fn is_mixed_case(value: &[u8]) -> bool {
    value.iter().any(u8::is_ascii_lowercase) && value.iter().any(u8::is_ascii_uppercase)
}

/// Three digits in a row, which names and versions seldom have.
pub(super) fn has_long_number(value: &[u8]) -> bool {
    value.windows(3).any(|three| three.iter().all(u8::is_ascii_digit))
}

/// Whether a token-shaped value says that it is made up.
pub(super) fn is_sample_token(value: &[u8]) -> bool {
    let announces = |word: &[u8]| (4..=12).contains(&word.len()) && is_listed(&LEXICON, MADE_UP, word);
    contains_any(value, &TELLTALES) || value.split(|b| !b.is_ascii_alphanumeric()).any(announces)
}

/// Whether the text goes on with a mask or an ellipsis, so that what came before is only part of a token.
pub(super) fn is_cut_short(text: &[u8], start: usize, end: usize) -> bool {
    let rest = text.get(end..).unwrap_or_default();
    let starred = has_prefix(rest, b"***") && byte_before(text, start) != b'*';
    // A long value is usable, or nearly so, whatever follows it.
    end - start < 36 && (starred || ["...", "…", "•"].iter().any(|mask| has_prefix(rest, mask.as_bytes())))
}

pub(super) fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=' | b'_' | b'-')
}

pub(super) fn is_base64url(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

/// The random strings that start in `part`, or reach into it.
pub(super) fn random_runs(text: &[u8], part: Range<usize>) -> Vec<Range<usize>> {
    const REACH: usize = 32;
    let start = part.start.saturating_sub(REACH);
    let around = text.get(start..text.len().min(part.end + REACH)).unwrap_or_default();
    runs(around, 16, |b| is_base64(b) && b != b'=')
        .map(|run| start + run.start..start + run.end)
        .filter(|run| run.start < part.end && run.end > part.start)
        .filter(|run| is_random(&text[run.start.max(part.start)..run.end]) || is_random(&text[run.clone()]))
        .collect()
}
