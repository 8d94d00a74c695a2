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
    nodes: &'static [[u8; 14]],
    sets: &'static [u128],
}

/// A node as stored: its character, its first child, its number of children, and two indexes into the sets of tags.
#[derive(Clone, Copy)]
struct Node(&'static [u8; 14]);

impl Node {
    fn long(self, at: usize) -> u32 {
        u32::from_le_bytes([self.0[at], self.0[at + 1], self.0[at + 2], self.0[at + 3]])
    }

    fn short(self, at: usize) -> usize {
        u16::from_le_bytes([self.0[at], self.0[at + 1]]).into()
    }
}

impl Lexicon {
    pub(super) const fn new(trie: &'static [u8], sets: &'static [u128]) -> Lexicon {
        Lexicon { nodes: trie.as_chunks().0, sets }
    }

    /// The lists that have all of `text` as a phrase.
    pub fn whole(&self, text: &str) -> Tags {
        self.start_of(text).filter(|&(length, _)| length == text.len()).map_or(Tags::NONE, |(_, tags)| tags)
    }

    /// The longest phrase that `text` starts with: its length in bytes, and its lists.
    pub fn start_of(&self, text: &str) -> Option<(usize, Tags)> {
        self.longest(text, |_| true)
    }

    /// The longest phrase that `text` starts with, among those whose length `may_end` accepts.
    pub(super) fn longest(&self, text: &str, may_end: impl Fn(usize) -> bool) -> Option<(usize, Tags)> {
        let is_ending = |c: char| is_wordy(c) && !is_cjk(c);
        let (mut node, mut last) = (Node(self.nodes.first()?), '\0');
        let mut found: Option<(usize, Tags)> = None;
        for (at, c) in text.char_indices() {
            let folded = fold_char(c);
            // Korean, Chinese and Japanese are spaced in more than one way.
            let child = self.child(node, folded);
            if folded == ' ' && (last == ' ' || child.is_none() && is_cjk(last)) {
                continue;
            }
            let Some(child) = child else { break };
            (node, last) = (child, folded);
            let [whole, stem] = [10, 12].map(|field| self.sets.get(node.short(field)).copied().unwrap_or(0));
            if whole | stem != 0 {
                let end = at + c.len_utf8();
                let rest = if is_ending(c) { text[end..].trim_start_matches(is_ending) } else { &text[end..] };
                let word_end = text.len() - rest.len();
                let tags = Tags(if word_end == end { whole | stem } else { stem });
                if !tags.is_empty() && may_end(word_end) {
                    let shorter_stems = found.filter(|&(length, _)| length == word_end).map(|(_, tags)| tags);
                    found = Some((word_end, tags | shorter_stems.unwrap_or_default()));
                }
            }
        }
        found
    }

    fn child(&self, parent: Node, c: char) -> Option<Node> {
        let children = self.nodes.get(parent.long(4) as usize..)?.get(..parent.short(8))?;
        let index = children
            .binary_search_by_key(&u32::from(c), |child| u32::from_le_bytes([child[0], child[1], child[2], child[3]]));
        children.get(index.ok()?).map(Node)
    }
}
