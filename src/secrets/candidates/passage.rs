//! Finds where a passage ends, and describes what it is about, which bears on every value in it.

use std::ops::Range;

use super::spans::LONGEST_VALUE;
use super::words::{CUES, LABELS, PASSWORD_LABELS, Word};
use crate::secrets::bytes::{byte, ends_with, is_among, is_listed, line_after, skip, skip_back};
use crate::secrets::score::Feature::*;
use crate::secrets::score::Features;
use crate::text::Tags;
use crate::text::words::secret::*;

const MOST_LINES_BELOW: usize = 3;
const MOST_CODES_BELOW: usize = 14;

pub(super) struct Passage {
    features: Features,
    /// The lists of all its words.
    tags: Tags,
}

impl Passage {
    /// `values` is how many of its spans are worth weighing.
    pub(super) fn read(text: &[u8], passage: Range<usize>, words: &[Word], values: usize) -> Self {
        let count = |lists| words.iter().filter(|word| word.is(lists)).count();
        let tags = words.iter().fold(Tags::NONE, |all, word| all | word.tags);
        let mut features = Features::default();
        features.note(PasswordTalk, tags.has(PASSWORD_LABELS));
        features.note(LoginTalk, tags.has(CUE_LOGIN));
        features.note(SeveralCues, count(LABELS | CUES) >= 2);
        features.note(MachineTalk, tags.has(TALK_MACHINE));
        features.note(DesignTalk, tags.has(TALK_DESIGN));
        features.note(KeepingTalk, tags.has(TALK_KEEPING));
        features.note(Crowded, values >= 5);
        features.note(LongPassage, words.len() >= 45);
        features.note(CodeLine, text[passage].iter().filter(|&&b| is_among(b, b"(){}[];<>")).count() >= 6);
        Self { features, tags }
    }

    /// Its features, for a value that has these of its own.
    pub(super) fn around(&self, own: Features) -> Features {
        let mut features = self.features;
        let is_stock = own.has_any(&[StockWord, StockParts]);
        features.note(StockInPlace, is_stock && self.tags.has(PLACE_LOCAL | PLACE_DEMO));
        features.note(DigestTalk, own.has_any(&[Hex, ShortHex]) && self.tags.has(IDENTIFIER));
        features
    }
}

/// Takes in the lines below that continue a command or a sentence, answer a question, or hold nothing but a value.
pub(super) fn end_below(text: &[u8], mut end: usize, tags: Tags) -> usize {
    let is_asked = tags.has(LABELS) && is_question(text[..end].trim_ascii_end());
    for taken in 0..if tags.has(LABEL_CODES) { MOST_CODES_BELOW } else { MOST_LINES_BELOW } {
        let start = skip(text, end, 64, |b| b.is_ascii_whitespace());
        let (last, next) = (text[..end].trim_ascii_end(), line_after(text, start, LONGEST_VALUE).trim_ascii_end());
        let goes_on = || {
            last.ends_with(b"\\")
                || is_asked && taken < 2
                || tags.has(LABELS) && is_wrapped(last, start == end + 1 && byte(text, start).is_ascii_alphanumeric())
        };
        if !is_among(byte(text, end), b"\r\n") || next.is_empty() || !goes_on() && !is_only_value(next, tags) {
            break;
        }
        end = start + next.len();
    }
    end
}

/// Whether a line ends in a word such as "is", or in a comma with a word at the start of the next line.
fn is_wrapped(line: &[u8], word_follows: bool) -> bool {
    let last_word = &line[skip_back(line, line.len(), 4, |b| b.is_ascii_lowercase())..];
    word_follows && line.ends_with(b",") || (2..=3).contains(&last_word.len()) && is_listed(&LEXICON, LINK, last_word)
}

pub(super) fn is_question(line: &[u8]) -> bool {
    line.ends_with(b"?") || line.ends_with("？".as_bytes())
}

/// Whether a line has no spaces but those after a list's marker or a name such as `value:`.
fn is_only_value(line: &[u8], tags: Tags) -> bool {
    let is_bare = |from: usize| {
        line[from..].trim_ascii_start().iter().all(|&b| b.is_ascii_graphic() || b == b' ' && tags.has(LABEL_CODES))
    };
    let is_value = |&sign: &usize| ends_with(&line[..skip_back(line, sign, 8, |b| b == b' ' || b == b'"')], b"value");
    is_bare(skip(line, 0, 4, |b| is_among(b, b"-*>.") || b.is_ascii_digit() && line.contains(&b' ')))
        || memchr::memchr2(b':', b'=', &line[..line.len().min(16)])
            .filter(is_value)
            .is_some_and(|sign| is_bare(sign + 1))
}
