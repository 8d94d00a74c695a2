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

/// The phrases of one topic, in all languages: a trie that the build script laid out.
pub struct Lexicon {
    nodes: &'static [[u8; 18]],
    sets: &'static [u128],
}

/// A node as stored: its character, its first child, its number of children, two indexes into the sets of tags, and a
/// bit for each child from `a` to `z`. Those come first, and the other children follow in order.
#[derive(Clone, Copy)]
struct Node<'a>(&'a [u8; 18]);

impl Node<'_> {
    fn long(self, at: usize) -> u32 {
        u32::from_le_bytes([self.0[at], self.0[at + 1], self.0[at + 2], self.0[at + 3]])
    }

    fn short(self, at: usize) -> usize {
        u16::from_le_bytes([self.0[at], self.0[at + 1]]).into()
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
    #[inline]
    pub fn whole_bytes(&self, text: &[u8]) -> Tags {
        self.start_of_bytes(text).filter(|&(length, _)| length == text.len()).map_or(Tags::NONE, |(_, tags)| tags)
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
        let (mut node, mut last) = (Node(self.nodes.first()?), '\0');
        let mut found: Option<(usize, Tags)> = None;
        let mut end = 0;
        while let Some((c, length)) = character(text, end) {
            end += length;
            let folded = if c.is_ascii_alphabetic() { c.to_ascii_lowercase() } else { fold_char(c) };
            let child = self.child(node, folded);
            // Korean, Chinese and Japanese are spaced in more than one way.
            if folded == ' ' && (last == ' ' || child.is_none() && is_cjk(last)) {
                continue;
            }
            let Some(child) = child else { break };
            (node, last) = (child, folded);
            // Most of a walk is small letters inside a word, where only a stem can end.
            while c.is_ascii_alphabetic()
                && node.short(12) == 0
                && let Some(&next) = text.get(end).filter(|next| next.is_ascii_lowercase())
            {
                let Some(child) = self.child(node, next.into()) else { return found };
                (node, end) = (child, end + 1);
            }
            let is_mid_word = || c.is_ascii_alphabetic() && text.get(end).is_some_and(u8::is_ascii_alphabetic);
            if node.short(12) != 0 || node.short(10) != 0 && !is_mid_word() {
                let set = |field| self.sets.get(node.short(field)).copied().unwrap_or(0);
                let (whole, stem) = (set(10), set(12));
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

    #[inline(always)]
    fn child(&self, parent: Node, c: char) -> Option<Node<'static>> {
        let (first, letters) = (parent.long(4) as usize, parent.long(14));
        if c.is_ascii_lowercase() {
            let bit = 1 << (c as u8 - b'a');
            let index = (letters & bit != 0).then(|| first + (letters & (bit - 1)).count_ones() as usize)?;
            return self.nodes.get(index).map(Node);
        }
        let others = self.nodes.get(first + letters.count_ones() as usize..first + parent.short(8))?;
        others.get(others.binary_search_by_key(&u32::from(c), |child| Node(child).long(0)).ok()?).map(Node)
    }
}
