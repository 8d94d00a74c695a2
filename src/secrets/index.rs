//! Finds the entries that start like a text, for keys with punctuation, which a lexicon would fold.

use crate::arrange::Arrange;

const BUCKETS: usize = 256;

/// Entries grouped by the first two bytes of their key, in any case.
pub(super) struct Index<K, T> {
    entries: Vec<(K, T)>,
    /// Where each bucket starts, and where the last one ends.
    bounds: Box<[u16; BUCKETS + 1]>,
}

fn bucket(key: &[u8]) -> usize {
    let folded = |at: usize| usize::from(key.get(at).map_or(0, |byte| byte | 0x20));
    (folded(0) * 37 + folded(1)) % BUCKETS
}

impl<K: AsRef<[u8]>, T> Index<K, T> {
    pub(super) fn new(entries: impl Iterator<Item = (K, T)>) -> Self {
        let mut entries: Vec<_> = entries.collect();
        entries.arrange_by_key(|(key, _)| bucket(key.as_ref()));
        let mut bounds = Box::new([0; BUCKETS + 1]);
        for (key, _) in &entries {
            bounds[bucket(key.as_ref()) + 1] += 1;
        }
        for at in 0..BUCKETS {
            bounds[at + 1] += bounds[at];
        }
        Self { entries, bounds }
    }

    /// A few entries, in their first order, among which are all that start like `text`.
    pub(super) fn like(&self, text: &[u8]) -> &[(K, T)] {
        let at = bucket(text);
        &self.entries[usize::from(self.bounds[at])..usize::from(self.bounds[at + 1])]
    }
}
