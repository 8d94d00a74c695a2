//! Blocks in, a tree out: each block is tokenised once, and knows its parent, its title, its role and its age.
//!
//! Start at [`Outline::of`]. `title` reads headings and labels, `entries` finds the newest entry of a log, and `state`
//! tells whether an item is finished.

mod entries;
mod state;
mod title;

use std::cell::OnceCell;

pub use entries::{Age, date_in};
pub use state::{closes_a_gate, says_nothing, unescaped};
pub use title::{Role, STEPS, Title};

use super::markdown::{Block, Kind, MAKESHIFT, is_lead_in};
use crate::text::words::note::LEXICON;
use crate::text::{self, Tags, Token, start_of};

/// What a block says further on than this decides nothing.
const LONGEST_BLOCK: usize = 1500;
/// These bound the depth of the tree, and with it every walk upward.
const DEEPEST_INDENT: usize = 24;
const DEEPEST_TAGS: usize = 4;
const DEEPEST_LEAD_IN: usize = 16;

/// A block holds those after it that have a higher rank. Headings rank by their level.
const KNOWN_LEAD_IN: usize = MAKESHIFT as usize - 1;
const PARAGRAPH: usize = MAKESHIFT as usize + 1;

pub struct Outline<'a> {
    pub nodes: Vec<Node<'a>>,
    first_heading: Option<usize>,
}

pub struct Node<'a> {
    pub block: &'a Block,
    pub tokens: Vec<Token<'a>>,
    pub index: usize,
    pub parent: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
    /// Its heading, or the label before its colon.
    pub title: Option<Title>,
    /// The nearest node whose title has a role: itself or an ancestor.
    pub section: Option<usize>,
    pub age: Age,
    finished: OnceCell<Option<bool>>,
}

impl<'a> Outline<'a> {
    pub fn of(blocks: &'a [Block]) -> Outline<'a> {
        let mut outline = Outline { nodes: Vec::with_capacity(blocks.len()), first_heading: None };
        // The nodes that may still get children, each with its rank. A tag has rank 0.
        let mut open: Vec<(usize, usize)> = Vec::new();
        for block in blocks {
            let mut tags = open.iter().enumerate().filter(|(_, (_, rank))| *rank == 0).map(|(at, _)| at);
            match block.kind {
                Kind::Close => open.truncate(tags.next_back().unwrap_or(usize::MAX)),
                Kind::Open => {
                    let too_deep = tags.nth(DEEPEST_TAGS - 1);
                    open.truncate(too_deep.unwrap_or(usize::MAX));
                    outline.add(block, &mut open);
                }
                _ => outline.add(block, &mut open),
            }
        }
        entries::mark_ages(&mut outline);
        outline
    }

    fn add(&mut self, block: &'a Block, open: &mut Vec<(usize, usize)>) {
        let tokens = LEXICON.tokens(start_of(&block.text, LONGEST_BLOCK));
        let title = Title::of(block, &tokens);
        let index = self.nodes.len();
        let mut node = Node {
            block,
            tokens,
            index,
            parent: None,
            end: index + 1,
            title,
            section: None,
            age: Age::Undated,
            finished: OnceCell::new(),
        };
        self.first_heading = self.first_heading.or(matches!(block.kind, Kind::Heading(_)).then_some(index));
        let rank = node.rank();
        while let Some(&(last, last_rank)) = open.last() {
            let outer = &self.nodes[last];
            // A lead-in holds the list or the one paragraph after it.
            let is_awaited = last + 1 == index
                && open.len() < DEEPEST_LEAD_IN
                && is_lead_in(&outer.block.text)
                && node.role().is_none();
            let is_aside = rank == PARAGRAPH && last_rank == KNOWN_LEAD_IN && !outer.block.is_heading();
            let holds = match block.kind {
                Kind::Open => last_rank < KNOWN_LEAD_IN,
                _ if outer.block.is_code() => outer.block.kind == block.kind && last_rank < rank,
                _ if is_aside => is_awaited || is_lead_in(&block.text) && outer.end == last + 1,
                _ => last_rank < rank || rank == PARAGRAPH && last_rank == PARAGRAPH && is_awaited,
            };
            if holds {
                break;
            }
            open.pop();
        }
        node.parent = open.last().map(|&(parent, _)| parent);
        let outer_section = self.parent(&node).and_then(|parent| parent.section);
        if !self.may_open_section(&node, outer_section) {
            node.title.iter_mut().for_each(|title| title.role = None);
        }
        node.section = node.role().map(|_| index).or(outer_section);
        open.iter().for_each(|&(ancestor, _)| self.nodes[ancestor].end = index + 1);
        if block.is_heading()
            || block.is_list_item()
            || node.is_fenced_title()
            || block.kind == Kind::Paragraph && node.title.is_some()
        {
            open.push((index, rank));
        }
        self.nodes.push(node);
    }

    /// "Status:" under a task, and "1. Verify: the bell rings" among steps, belong to their item.
    fn may_open_section(&self, node: &Node, outer_section: Option<usize>) -> bool {
        let is_among_items = outer_section.is_some_and(|outer| {
            matches!(self.nodes[outer].role(), Some(Role::Steps | Role::Done | Role::Decisions | Role::Gate))
        });
        let is_attribute = matches!(node.role(), Some(Role::Status | Role::Priority | Role::Gate | Role::Aside));
        let is_item = node.block.kind == Kind::Numbered
            || node.block.is_list_item() && !node.value().is_empty() && node.role() != Some(Role::Steps);
        node.block.is_heading() || !is_among_items || !is_attribute && !is_item
    }

    pub fn parent(&self, node: &Node) -> Option<&Node<'a>> {
        self.nodes.get(node.parent?)
    }

    /// From the parent outward.
    pub fn ancestors<'s>(&'s self, node: &Node) -> impl Iterator<Item = &'s Node<'a>> + use<'s, 'a> {
        std::iter::successors(self.parent(node), |node| self.parent(node))
    }

    pub fn descendants(&self, node: &Node) -> &[Node<'a>] {
        &self.nodes[node.index + 1..node.end]
    }

    /// The node whose title gives `node` its role.
    pub fn section(&self, node: &Node) -> Option<&Node<'a>> {
        self.nodes.get(node.section?)
    }

    pub fn role(&self, node: &Node) -> Option<Role> {
        self.section(node)?.role()
    }

    /// Whether `node` is the heading at the top, which names the whole note.
    pub fn is_note_title(&self, node: &Node) -> bool {
        node.block.kind == Kind::Heading(1) && self.first_heading == Some(node.index)
    }
}

impl<'a> Node<'a> {
    fn rank(&self) -> usize {
        let nested = PARAGRAPH + 1 + self.block.indent.min(DEEPEST_INDENT) / 2 * 3;
        let is_known = self.role().is_some() && self.value().is_empty();
        match self.block.kind {
            Kind::Open | Kind::Close => 0,
            Kind::Heading(MAKESHIFT) if is_known => KNOWN_LEAD_IN,
            Kind::Heading(level) => level.into(),
            Kind::Paragraph if self.block.indent == 0 && is_known => KNOWN_LEAD_IN,
            Kind::Paragraph if self.block.indent == 0 => PARAGRAPH,
            Kind::Paragraph if self.block.indent == 1 => nested + 2,
            Kind::Paragraph | Kind::Numbered => nested,
            Kind::Bullet | Kind::Row | Kind::HeaderRow => nested + 1,
            Kind::Code { .. } if self.title.is_some() && self.value().is_empty() => nested + 2,
            Kind::Code { .. } => nested + 3,
        }
    }

    /// Whether it announces steps inside a code block, as in a prompt that is meant to be pasted.
    fn is_fenced_title(&self) -> bool {
        matches!(self.block.kind, Kind::Code { .. })
            && !self.block.text.starts_with('#')
            && self.value().is_empty()
            && self.title.is_some_and(|title| title.tags.has(STEPS) && title.own_words == 0)
    }

    /// The role that its own title has.
    pub fn role(&self) -> Option<Role> {
        self.title?.role
    }

    /// Whether its title has a word of any of `lists`.
    pub fn is_titled(&self, lists: Tags) -> bool {
        self.title.is_some_and(|title| title.tags.has(lists))
    }

    /// Whether any of its words is in any of `lists`.
    pub fn has(&self, lists: Tags) -> bool {
        self.tokens.iter().any(|token| token.is(lists))
    }

    /// The tokens of its title.
    pub fn label(&self) -> &[Token<'a>] {
        &self.tokens[..self.title.map_or(0, |title| title.value)]
    }

    /// The tokens after its title, or all if it has none.
    pub fn value(&self) -> &[Token<'a>] {
        &self.tokens[self.title.map_or(0, |title| title.value)..]
    }

    /// The text of [`Node::value`].
    pub fn value_text(&self) -> String {
        let Some(colon) = self.title.and_then(|title| self.tokens.get(title.value.checked_sub(1)?)) else {
            return self.block.text.clone();
        };
        let value = self.block.text[colon.span.end..].trim();
        // Emphasis around the whole line opens before the label.
        let closes = |mark: char| self.block.text.starts_with(mark) && value.matches(mark).count() == 1;
        let value = value.strip_suffix(|mark| matches!(mark, '*' | '_') && closes(mark)).unwrap_or(value);
        if value.matches("**").count() % 2 == 1 {
            value.replacen("**", "", 1).trim().to_owned()
        } else {
            value.to_owned()
        }
    }

    /// Whether it only names or groups what follows: "Short term", "Steps:".
    pub fn is_only_a_title(&self) -> bool {
        let is_general = self.title.is_some_and(|title| title.own_words == 0) && words(self.value()).next().is_none();
        is_general && (self.has_children() || self.role().is_some() || words(&self.tokens).count() <= 2)
    }

    pub fn has_children(&self) -> bool {
        self.end > self.index + 1
    }
}

/// The tokens that are neither punctuation nor numbers.
pub fn words<'t, 'a>(tokens: &'t [Token<'a>]) -> impl DoubleEndedIterator<Item = &'t Token<'a>> {
    tokens.iter().filter(|token| !matches!(token.kind, text::Kind::Punct | text::Kind::Number))
}
