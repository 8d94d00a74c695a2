//! Word lists, and finding their phrases in a text.
//!
//! `data/words/LANGUAGE/TOPIC.txt` holds `[list]` headers, each followed by lines of comma-separated phrases. The build
//! merges the languages of a topic into `words::TOPIC::LEXICON`, and makes a constant of each list: `[verb.destroy]`
//! becomes `words::TOPIC::VERB_DESTROY`.
//!
//! Case does not matter, and space, `-` and `_` are alike. A phrase matches whole words, except in CJK, which it
//! matches anywhere. With a final `*` it takes any ending, and under `en/` a plural `s`. The longest phrase wins, which
//! is how `not done` is kept from meaning `done`. A phrase may be in several lists.

use std::ops::{BitOr, BitOrAssign};

use super::chars::{fold_char, is_cjk, is_wordy};

/// A set of the lists of one topic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tags(u128);

impl Tags {
    pub const NONE: Tags = Tags(0);

    pub(super) const fn bit(bit: u32) -> Tags {
        Tags(1 << bit)
    }

    /// Like `|`, for constants.
    pub const fn or(self, other: Tags) -> Tags {
        Tags(self.0 | other.0)
    }

    /// Whether any of `lists` is in the set.
    pub const fn has(self, lists: Tags) -> bool {
        self.0 & lists.0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitOr for Tags {
    type Output = Tags;

    fn bitor(self, other: Tags) -> Tags {
        self.or(other)
    }
}

impl BitOrAssign for Tags {
    fn bitor_assign(&mut self, other: Tags) {
        *self = self.or(other);
    }
}

/// The phrases of one topic, in all languages: a trie of their bytes, which the build script laid out as a double array.
pub struct Lexicon {
    nodes: &'static [[u8; 8]],
    sets: &'static [u128],
}

/// A node as stored: the byte that leads to it, its base in three bytes, and two indexes into the sets of tags. A child
/// lies at the base plus its byte. No two parents share a base, so the byte tells whose child a node is.
#[derive(Clone, Copy)]
struct Node(u64);

impl Node {
    fn base(self) -> usize {
        (self.0 as u32 >> 8) as usize
    }

    /// Of the phrase that ends here.
    fn whole(self) -> usize {
        usize::from((self.0 >> 32) as u16)
    }

    /// Of the phrase that takes any ending from here.
    fn stem(self) -> usize {
        (self.0 >> 48) as usize
    }
}

/// The character at `at` and its length, unless the text ends or is damaged there.
#[inline(always)]
fn character(text: &[u8], at: usize) -> Option<(char, usize)> {
    match *text.get(at)? {
        ascii @ ..0x80 => Some((ascii.into(), 1)),
        _ => bstr::decode_utf8(&text[at..]).0.map(|c| (c, c.len_utf8())),
    }
}

impl Lexicon {
    pub(super) const fn new(trie: &'static [u8], sets: &'static [u128]) -> Lexicon {
        Lexicon { nodes: trie.as_chunks().0, sets }
    }

    /// The lists that have all of `text` as a phrase.
    pub fn whole(&self, text: &str) -> Tags {
        self.whole_bytes(text.as_bytes())
    }

    /// Like [`Self::whole`], for text that may not be UTF-8.
    pub fn whole_bytes(&self, text: &[u8]) -> Tags {
        if !text.iter().all(u8::is_ascii_alphanumeric) {
            return self.start_of_bytes(text).filter(|it| it.0 == text.len()).map_or(Tags::NONE, |(_, tags)| tags);
        }
        // One plain word needs no search for its end, and scans look up little else.
        let (mut node, mut stems) = (self.root(), 0);
        for byte in text {
            let Some(child) = self.child(node, byte | 0x20) else { return Tags(stems) };
            (node, stems) = (child, stems | self.set(child.stem()));
        }
        Tags(stems | self.set(node.whole()))
    }

    /// The longest phrase that `text` starts with: its length in bytes, and its lists.
    pub fn start_of(&self, text: &str) -> Option<(usize, Tags)> {
        self.start_of_bytes(text.as_bytes())
    }

    /// Like [`Self::start_of`], for text that may not be UTF-8.
    pub fn start_of_bytes(&self, text: &[u8]) -> Option<(usize, Tags)> {
        self.longest(text, |_| true)
    }

    /// The longest phrase that `text` starts with, among those whose length `may_end` accepts.
    #[inline]
    pub(super) fn longest(&self, text: &[u8], may_end: impl Fn(usize) -> bool) -> Option<(usize, Tags)> {
        let is_ending = |c: char| is_wordy(c) && !is_cjk(c);
        let (mut node, mut last) = (self.root(), '\0');
        let mut found: Option<(usize, Tags)> = None;
        let mut end = 0;
        while let Some((c, length)) = character(text, end) {
            end += length;
            let folded = if c.is_ascii_alphabetic() { c.to_ascii_lowercase() } else { fold_char(c) };
            let child = self.after(node, folded);
            // Korean, Chinese and Japanese are spaced in more than one way.
            if folded == ' ' && (last == ' ' || child.is_none() && is_cjk(last)) {
                continue;
            }
            let Some(child) = child else { break };
            (node, last) = (child, folded);
            // Most of a walk is small letters inside a word, where only a stem can end.
            while c.is_ascii_alphabetic()
                && node.stem() == 0
                && let Some(&next) = text.get(end).filter(|next| next.is_ascii_lowercase())
            {
                let Some(child) = self.child(node, next) else { return found };
                (node, end) = (child, end + 1);
            }
            let is_mid_word = || c.is_ascii_alphabetic() && text.get(end).is_some_and(u8::is_ascii_alphabetic);
            if node.stem() != 0 || node.whole() != 0 && !is_mid_word() {
                let (whole, stem) = (self.set(node.whole()), self.set(node.stem()));
                let mut word_end = end;
                while let Some((_, length)) =
                    character(text, word_end).filter(|&(next, _)| is_ending(c) && is_ending(next))
                {
                    word_end += length;
                }
                let tags = Tags(if word_end == end { whole | stem } else { stem });
                if !tags.is_empty() && may_end(word_end) {
                    let shorter_stems = found.filter(|&(length, _)| length == word_end).map(|(_, tags)| tags);
                    found = Some((word_end, tags | shorter_stems.unwrap_or_default()));
                }
            }
        }
        found
    }

    #[inline]
    fn root(&self) -> Node {
        Node(self.nodes.first().map_or(0, |&node| u64::from_le_bytes(node)))
    }

    #[inline]
    fn set(&self, index: usize) -> u128 {
        self.sets.get(index).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn after(&self, mut node: Node, c: char) -> Option<Node> {
        if c.is_ascii() {
            return self.child(node, c as u8);
        }
        for &byte in c.encode_utf8(&mut [0; 4]).as_bytes() {
            node = self.child(node, byte)?;
        }
        Some(node)
    }

    #[inline(always)]
    fn child(&self, parent: Node, byte: u8) -> Option<Node> {
        let node = self.nodes.get(parent.base() + usize::from(byte))?;
        (node[0] == byte).then_some(Node(u64::from_le_bytes(*node)))
    }
}
