//! The token formats of `data/secrets/providers.txt`, which is read when the first long word turns up.

use std::ops::RangeInclusive;

use once_cell::sync::Lazy;

use super::shape::{self, Piece};
use crate::secrets::bytes;
use crate::secrets::index::Index;

pub(in crate::secrets) struct Provider {
    pub id: &'static str,
    pub description: &'static str,
    /// Separated by spaces.
    pub shapes: &'static str,
    /// For a key id, the shape of the secret that goes with it and has no prefix of its own.
    pub partner: Option<&'static str>,
}

pub(in crate::secrets) fn all() -> &'static [Provider] {
    static ALL: Lazy<Vec<Provider>> = Lazy::new(|| {
        let provider = |line: &'static str| {
            let (id, rest) = field(line)?;
            let (description, rest) = field(rest)?;
            let (shapes, partner) = field(rest).map_or((rest, None), |(shapes, partner)| (shapes, Some(partner)));
            Some(Provider { id, description, shapes, partner })
        };
        bytes::entries(include_str!("../../../data/secrets/providers.txt")).filter_map(provider).collect()
    });
    &ALL
}

/// Splits at the first ` | `, without the cost of setting up a search for a string.
fn field(line: &str) -> Option<(&str, &str)> {
    let bar = memchr::memchr_iter(b'|', line.as_bytes()).find(|&bar| line[..bar].ends_with(' '))?;
    Some((line[..bar].trim_end(), line[bar + 1..].trim_start()))
}

/// One shape of the provider that has this index in [`all`].
pub(super) struct Entry {
    pub provider: usize,
    pub shape: &'static str,
}

/// Each shape, with the bytes at its start that stand for themselves.
fn entries() -> impl Iterator<Item = (&'static [u8], Entry)> {
    let entry = |provider, shape: &'static str| {
        let fixed = shape.as_bytes().split(|b| matches!(b, b'{' | b'(' | b'<')).next().unwrap_or_default();
        (fixed, Entry { provider, shape })
    };
    all().iter().enumerate().flat_map(move |(at, rule)| rule.shapes.split(' ').map(move |shape| entry(at, shape)))
}

/// The shapes whose fixed start begins `word`.
pub(super) fn with_prefix(word: &[u8]) -> impl Iterator<Item = &'static Entry> {
    static INDEX: Lazy<Index<&[u8], Entry>> =
        Lazy::new(|| Index::new(entries().filter(|(fixed, _)| !fixed.is_empty())));
    INDEX.like(word).iter().filter(move |(fixed, _)| bytes::has_prefix(word, fixed)).map(|(_, entry)| entry)
}

/// The shapes that start with a run, and whose next byte stands in `word` where the run would end.
pub(super) fn without_prefix(word: &[u8]) -> impl Iterator<Item = &'static Entry> {
    static ENTRIES: Lazy<Vec<(RangeInclusive<usize>, u8, Entry)>> = Lazy::new(|| {
        let landmark = |(_, entry): (_, Entry)| match shape::split(entry.shape)? {
            (Piece::Run(_, lengths), rest) => Some((lengths, *rest.as_bytes().first()?, entry)),
            _ => None,
        };
        entries().filter(|(fixed, _)| fixed.is_empty()).filter_map(landmark).collect()
    });
    let fits = move |lengths: &RangeInclusive<usize>, next| lengths.clone().any(|at| word.get(at) == Some(next));
    ENTRIES.iter().filter(move |(lengths, next, _)| fits(lengths, next)).map(|(_, _, entry)| entry)
}
