//! Finds runs of words that could be one value although they have no quotes.

use std::ops::Range;

use super::spans::Span;
use crate::secrets::bytes::{byte, byte_before, is_among, skip};
use crate::text::Tags;
use crate::text::words::secret::{CUE_LOGIN, LABEL_CODES, LABEL_PASSWORD};

/// Visits groups of four characters, a wallet's twelve words, and a phrase that fills the line after a colon.
/// `tags` are the lists of the passage's labels and cues.
pub(super) fn each(text: &[u8], within: Range<usize>, tags: Tags, visit: &mut dyn FnMut(Span)) {
    let mut offer = |run: Range<usize>| {
        if !is_among(byte_before(text, run.start), b"\"'`") {
            visit(Span::bare(run));
        }
    };
    let is_small = |word: &[u8]| (3..=10).contains(&word.len()) && word.iter().all(u8::is_ascii_lowercase);
    let mut taken = within.start;
    for (at, around) in (within.start..).zip(text[within.clone()].windows(9)) {
        if around[4] == b' '
            && at >= taken
            && !byte(text, at + 9).is_ascii_alphanumeric()
            && !byte_before(text, at).is_ascii_alphanumeric()
        {
            let (run, count) = run_at(text, at, |word| word.len() == 4);
            taken = run.end;
            if count >= 4 || count > 1 && text[at].is_ascii_digit() {
                offer(run);
            }
        }
    }
    if tags.has(LABEL_CODES) {
        let mut at = within.start;
        while at < within.end {
            let (run, count) = run_at(text, at, is_small);
            at = skip(text, run.end, usize::MAX, |b| b.is_ascii_alphanumeric()) + 1;
            if count >= 12 {
                offer(run);
            }
        }
    }
    if tags.has(LABEL_CODES | LABEL_PASSWORD | CUE_LOGIN)
        && let Some(colon) = memchr::memrchr(b':', &text[within.clone()])
        && let (run, 4..) = run_at(text, within.start + colon + ": ".len(), is_small)
        && byte(text, run.end) < b' '
    {
        offer(run);
    }
}

/// The words from `start` that belong together and have one space between them, and how many they are.
fn run_at(text: &[u8], start: usize, belongs: impl Fn(&[u8]) -> bool) -> (Range<usize>, usize) {
    let (mut end, mut count) = (start, 0);
    while count == 0 || byte(text, end) == b' ' {
        let from = end + usize::from(count > 0);
        let word = from..skip(text, from, usize::MAX, |b| b.is_ascii_alphanumeric());
        if !text.get(word.clone()).is_some_and(&belongs) {
            break;
        }
        (end, count) = (word.end, count + 1);
    }
    (start..end, count)
}
