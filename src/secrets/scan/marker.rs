//! Inline markers that allow everything on their line.

use std::ops::Range;

use memchr::memmem::Finder;
use memchr::{memchr, memrchr};
use once_cell::sync::Lazy;

static ALLOW: Lazy<Finder> = Lazy::new(|| Finder::new("allow"));

/// Each marker, split around the word that they share.
const MARKERS: [(&str, &str); 3] = [("takeover:", "allow"), ("gitleaks:", "allow"), ("pragma: ", "allowlist secret")];

/// An offset inside each marker, ascending.
pub(super) fn offsets(text: &[u8]) -> impl Iterator<Item = usize> {
    ALLOW.find_iter(text).filter(|&at| {
        let (before, after) = text.split_at(at);
        MARKERS.iter().any(|(head, tail)| before.ends_with(head.as_bytes()) && after.starts_with(tail.as_bytes()))
    })
}

/// The lines of a text that carry a marker.
pub(super) struct MarkedLines(Vec<Range<usize>>);

impl MarkedLines {
    pub(super) fn of(text: &[u8]) -> Self {
        let mut lines: Vec<Range<usize>> = Vec::new();
        for at in offsets(text) {
            if lines.last().is_none_or(|line| line.end < at) {
                let start = memrchr(b'\n', &text[..at]).map_or(0, |newline| newline + 1);
                lines.push(start..memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length));
            }
        }
        Self(lines)
    }

    pub(super) fn contains(&self, at: usize) -> bool {
        self.0.get(self.0.partition_point(|line| line.end <= at)).is_some_and(|line| line.start <= at)
    }
}
