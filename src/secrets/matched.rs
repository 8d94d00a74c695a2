//! A matched value. It is copied straight into a secret type, which cannot be printed and is wiped when dropped;
//! only digests of it come out.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

use secrecy::{ExposeSecret, SecretSlice};
use sha2::{Digest, Sha256};

use super::bytes::{ends_with, skip, skip_back};
use super::random::is_random;
use super::rule::{General, Rule};

pub(super) struct Secret {
    pub rule: Rule,
    /// Whether it blocks.
    pub is_sure: bool,
    /// A login that is only suggested leaves the naming to any other rule.
    pub is_vague: bool,
    /// Of its reading. A known format outranks any.
    pub score: i32,
    /// What to hide: the value, a key's armour, and any other match that overlaps them.
    pub extent: Range<usize>,
    /// Without white space, so that a key stays the same when it is indented or its line endings change.
    value: SecretSlice<u8>,
    /// Basic authentication looks random, but only encodes a password.
    is_encoded: bool,
}

impl Secret {
    pub(super) fn new(rule: Rule, text: &[u8], value: Range<usize>) -> Self {
        let extent = without_emphasis(text, value);
        let compact = || text[extent.clone()].iter().copied().filter(|b| !b.is_ascii_whitespace());
        // An exact size, since growing or shrinking would leave a copy behind.
        let mut value = Vec::with_capacity(compact().count());
        value.extend(compact());
        let is_encoded = ends_with(text[..extent.start].trim_ascii_end(), b"basic");
        Self { rule, is_sure: true, is_vague: false, score: i32::MAX, extent, value: value.into(), is_encoded }
    }

    pub(super) fn general(rule: General, text: &[u8], value: Range<usize>) -> Self {
        Self::new(Rule::General(rule), text, value)
    }

    pub(super) fn hiding(mut self, extent: Range<usize>) -> Self {
        self.extent = extent;
        self
    }

    /// Takes in an overlapping match. The surer of the two names the finding, or else the more specific or likely.
    pub(super) fn absorb(&mut self, other: &mut Secret) {
        let extent = self.extent.start.min(other.extent.start)..self.extent.end.max(other.extent.end);
        let rank = |it: &Secret| (!it.is_sure, it.is_vague, it.rule, Reverse(it.score));
        if rank(other) < rank(self) {
            std::mem::swap(self, other);
        }
        // A mere guess around a sure value takes in its user or its name.
        if !(self.is_sure && other.is_vague && !other.is_sure) {
            self.extent = extent;
        }
    }

    pub(super) fn identity(&self) -> Identity {
        Identity::of(self.value.expose_secret())
    }

    /// Whether the value could be recovered from its digest by trying likely ones.
    pub(super) fn is_guessable(&self) -> bool {
        let value = self.value.expose_secret();
        match self.rule {
            Rule::Provider(_) | Rule::General(General::PrivateKey | General::Jwt | General::PrefixedToken) => false,
            _ => self.is_encoded || value.len() < 20 || !is_random(value),
        }
    }
}

/// Tokens may hold underscores, but those that close Markdown emphasis are not part of one.
fn without_emphasis(text: &[u8], value: Range<usize>) -> Range<usize> {
    let closing = text[value.clone()].iter().skip(1).rev().take(2).take_while(|&&b| b == b'_').count();
    let word = skip_back(text, value.start, if closing > 0 { 160 } else { 0 }, |b| b.is_ascii_graphic() && b != b'(');
    value.start..value.end - (skip(text, word, closing, |b| b == b'_') - word)
}

/// Tells whether two leaks have the same value. It cannot be printed, as a password could be cracked from it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity([u8; 32]);

impl Identity {
    pub(super) fn of(value: &[u8]) -> Self {
        Self(value.split(u8::is_ascii_whitespace).fold(Sha256::new(), Digest::chain_update).finalize().into())
    }

    /// Holds letters beyond `f`, so that YAML never reads it as a number.
    pub(super) fn fingerprint(self) -> String {
        format!("fp-{}", hex::encode(&self.0[..8]))
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Identity(..)")
    }
}
