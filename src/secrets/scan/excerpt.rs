//! Shows the surroundings of a leak without any secret or user name.

use std::ops::Range;

use super::detector::Found;
use crate::arrange::Arrange;
use crate::secrets::finding::{Excerpt, REDACTED};
use crate::secrets::random::random_runs;

const USER: &str = "<user>";
const CHARACTERS_BEFORE: usize = 65;
const CHARACTERS_AFTER: usize = 45;

/// What to hide in a window and what to show instead; ascending and disjoint.
pub(super) struct Masks(Vec<(Range<usize>, &'static str)>);

impl Masks {
    pub(super) fn new(found: &Found) -> Self {
        let secrets = found.secrets.iter().map(|secret| (secret.extent.clone(), REDACTED));
        let mut masks: Vec<_> = secrets.chain(found.paths.iter().map(|path| (path.name.clone(), USER))).collect();
        masks.arrange_by_key(|(range, _)| range.start);
        masks.dedup_by(|(next, _), (kept, shown)| {
            let overlaps = next.start < kept.end;
            if overlaps {
                (kept.end, *shown) = (kept.end.max(next.end), REDACTED);
            }
            overlaps
        });
        Self(masks)
    }

    /// The line around `hidden`, which is one of the ranges that this was built from.
    pub(super) fn excerpt(&self, text: &[u8], hidden: &Range<usize>) -> Excerpt {
        let own = self.0.partition_point(|(range, _)| range.end <= hidden.start);
        let (range, shown) = self.0.get(own).cloned().unwrap_or((hidden.clone(), REDACTED));
        let (before, cut_before) = reach(text[..range.start].iter().rev(), CHARACTERS_BEFORE);
        let (after, cut_after) = reach(text[range.end..].iter(), CHARACTERS_AFTER);
        let mut out = String::from(if cut_before { "…" } else { "" });
        self.render(text, range.start - before..range.start, &mut out);
        out.drain(..out.len() - out.trim_start().len());
        let span = out.len()..out.len() + shown.len();
        out.push_str(shown);
        self.render(text, range.end..range.end + after, &mut out);
        out.truncate(out.trim_end().len());
        out.push_str(if cut_after { "…" } else { "" });
        Excerpt { text: out, span }
    }

    fn render(&self, text: &[u8], part: Range<usize>, out: &mut String) {
        let first = self.0.partition_point(|(range, _)| range.end <= part.start);
        let mut copied = part.start;
        for (range, shown) in self.0[first..].iter().take_while(|(range, _)| range.start < part.end) {
            push_plain(text, copied..range.start.max(copied), out);
            out.push_str(shown);
            copied = range.end.min(part.end);
        }
        push_plain(text, copied..part.end, out);
    }
}

/// How many bytes to show on one side, and whether the line goes on beyond them.
fn reach<'a>(side: impl Iterator<Item = &'a u8>, characters: usize) -> (usize, bool) {
    let (mut length, mut seen) = (0, 0);
    for &byte in side.take_while(|b| !matches!(b, b'\n' | b'\r')) {
        seen += usize::from(byte & 0xC0 != 0x80);
        if seen > characters || length == characters * 4 {
            return (length, true);
        }
        length += 1;
    }
    (length, false)
}

/// Copies text that no rule matched. Beside a known leak, a random string is likely its other half.
fn push_plain(text: &[u8], part: Range<usize>, out: &mut String) {
    let push = |out: &mut String, bytes: &[u8]| out.extend(bytes.utf8_chunks().map(|chunk| chunk.valid()));
    let mut copied = part.start;
    for random in random_runs(text, part.clone()) {
        push(out, &text[copied..random.start.max(copied)]);
        out.push_str(REDACTED);
        copied = random.end.min(part.end);
    }
    push(out, &text[copied..part.end]);
}
