//! Cuts a passage into words, names in code into their parts, and tags each from the word lists.

use std::ops::Range;

use crate::secrets::bytes::{byte, byte_before, character, segments, skip};
use crate::text::words::secret::*;
use crate::text::{Tags, is_cjk, is_wordy};

pub(super) const PASSWORD_LABELS: Tags = LABEL_PASSWORD.or(LABEL_SHORT).or(LABEL_PIN);
const KEY_LABELS: Tags = LABEL_SECRET.or(LABEL_KEY).or(LABEL_CODES).or(LABEL_HEADER).or(LABEL_COMMAND);
pub(super) const LABELS: Tags = PASSWORD_LABELS.or(KEY_LABELS);
pub(super) const CUES: Tags = CUE_LOGIN.or(CUE_ACCOUNT);

const LONGEST_PHRASE: usize = 41;

pub(super) struct Word {
    pub range: Range<usize>,
    pub tags: Tags,
}

impl Word {
    pub(super) fn is(&self, lists: Tags) -> bool {
        self.tags.has(lists)
    }
}

fn is_inside_word(text: &[u8], at: usize) -> bool {
    let before = byte_before(text, at);
    match byte(text, at) {
        b'A'..=b'Z' => before.is_ascii_uppercase(),
        // `\npassword` follows a line break.
        b'a'..=b'z' => before.is_ascii_alphabetic() && byte_before(text, at - 1) != b'\\',
        first => !before.is_ascii() && first < 0xE0,
    }
}

/// Whether only the last few letters of a word start at `at`. They spell a short label by chance.
pub(in crate::secrets) fn is_word_ending(text: &[u8], at: usize) -> bool {
    is_inside_word(text, at) && {
        let end = skip(text, at, 5, |b| b.is_ascii_lowercase());
        (1..5).contains(&(end - at)) && byte(text, end).is_ascii()
    }
}

/// The length and the lists of the label or cue that starts at `at`, which may be inside a word.
pub(in crate::secrets) fn label_at(text: &[u8], at: usize) -> Option<(usize, Tags)> {
    let (length, tags) = phrase(&text[at..text.len().min(at + LONGEST_PHRASE)])?;
    // Variables and German run their words together: `SMTPPASS=`, "Postfachpasswort".
    let ends_compound =
        tags.has(LABELS) && (length >= 5 || text[at].is_ascii_uppercase() && byte(text, at + length) == b'=');
    (tags.has(LABELS | CUES) && (!is_inside_word(text, at) || ends_compound)).then_some((length, tags))
}

/// The phrase that `text` starts with, or else the first part of a name such as `tokenFile` or `password2`.
fn phrase(text: &[u8]) -> Option<(usize, Tags)> {
    LEXICON.start_of_bytes(text).or_else(|| {
        let length = segments(&text[..skip(text, 0, 24, |b| b.is_ascii_alphanumeric())]).next()?.len();
        let tags = byte(text, length).is_ascii_alphanumeric().then(|| LEXICON.whole_bytes(&text[..length]))?;
        (!tags.is_empty()).then_some((length, tags))
    })
}

/// The words of a passage. `labels` are the ascending offsets at which [`label_at`] found one.
pub(super) fn words(text: &[u8], passage: Range<usize>, labels: &[usize]) -> Vec<Word> {
    let (mut words, mut start) = (Vec::with_capacity(passage.len() / 4), passage.start);
    for chunk in text[passage].utf8_chunks() {
        let (valid, mut at) = (chunk.valid(), 0);
        while let Some(first) = valid[at..].chars().next() {
            if !is_wordy(first) {
                at += first.len_utf8();
                continue;
            }
            let next_label = labels.get(labels.partition_point(|&label| label <= start + at));
            let (length, tags) = next_word(&valid[at..], next_label.map_or(usize::MAX, |label| label - start - at));
            words.push(Word { range: start + at..start + at + length, tags });
            at += length;
        }
        start += valid.len() + chunk.invalid().len();
    }
    words
}

/// An unknown word ends where a label starts, and so does the first part of a compound.
fn next_word(text: &str, label: usize) -> (usize, Tags) {
    let bytes = text.as_bytes();
    let run = &bytes[..skip(bytes, 0, usize::MAX, |b| b.is_ascii_alphanumeric())];
    // The parts of a generated string spell short words by chance.
    if run.len() >= 12 && run.iter().any(u8::is_ascii_digit) && segments(run).nth(5).is_some() {
        return (run.len(), Tags::NONE);
    }
    let is_compound =
        bytes.get(label.saturating_sub(1)..).is_some_and(|rest| matches!(rest, [b'a'..=b'z', b'a'..=b'z', ..]));
    let known = phrase(bytes).map(|(length, tags)| (if is_compound { length.min(label) } else { length }, tags));
    known.unwrap_or_else(|| {
        let length = match (character(bytes, 0), segments(run).next()) {
            ((first, length), _) if is_cjk(first) => length,
            (_, Some(part)) if part.len() < run.len() => part.len(),
            _ => text.find(|c| !is_wordy(c) || is_cjk(c)).unwrap_or(text.len()),
        };
        (length.min(label), Tags::NONE)
    })
}

/// About how many words a reader would count. A name's parts are one, and so are two unknown characters of Chinese.
pub(super) fn count<'a>(text: &[u8], words: impl Iterator<Item = &'a Word>) -> usize {
    let halves = |word: &Word| match (text[word.range.start], byte_before(text, word.range.start)) {
        (0xE0.., _) => 1 + usize::from(word.range.len() > 3),
        (_, before) if before.is_ascii_alphanumeric() => 0,
        (_, b'_' | b'-' | b'.' | b'/' | b'@') if byte_before(text, word.range.start - 1).is_ascii_alphanumeric() => 0,
        _ => 2,
    };
    words.map(halves).sum::<usize>().div_ceil(2)
}
