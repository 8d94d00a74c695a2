//! Which line is the next step, and which steps follow it. Start at `candidates`.
//! `section` and `item` hold their features.

mod item;
mod section;

use std::collections::HashMap;

use super::score::{Candidate, choose};
use super::wording;
use crate::arrange::distinct;
use crate::note::markdown::{Kind, after_marker};
use crate::note::outline::{Node, Outline, STEPS, says_nothing, words};
use crate::note::{Guess, Item, Note, Rival};
use crate::text::features;
use crate::text::terms::{Term, terms};
use crate::text::words::note::*;

/// The items of one section that may be its first step.
const MOST_IN_A_SECTION: usize = 12;
/// And those of one list in it.
const MOST_ALIKE: usize = 3;
const TERMS_OF_A_GIST: usize = 12;

pub fn fill(note: &mut Note, outline: &Outline) {
    let candidates = candidates(outline);
    let Some(choice) = choose("step", &candidates) else { return };
    let (first, section) = (&outline.nodes[choice.best.node], &outline.nodes[choice.best.section]);
    let item_of = |node: &Node, section| Item { text: wording::step(outline, node, section), line: node.block.line };
    let item = |node| item_of(node, section);
    note.rival = choice
        .rival("step", &candidates)
        .map(|(it, is_close)| Rival { step: item_of(&outline.nodes[it.node], &outline.nodes[it.section]), is_close });
    if !choice.is_sure("step") {
        let lines = (section.block.line, outline.nodes[section.end - 1].block.last_line);
        let level = if section.is_titled(STEPS) { "GUESS" } else { "GUESS_BY_LAYOUT" };
        note.guess = choice.reaches("step", level).then(|| Guess { step: item(first), lines });
        return;
    }
    let depth = outline.ancestors(first).count();
    let is_alike = |node: &&Node| {
        node.block.kind == first.block.kind
            && (!node.block.is_code() || after_marker(&node.block.text).is_some())
            && (node.block.kind != Kind::Paragraph
                || wording::is_order(node)
                || first.title.is_some() && node.has_children())
            && outline.ancestors(node).count() == depth
            && section::title_over(outline, node).is_none_or(|title| title.index == section.index)
            && outline.role(node) == outline.role(first)
            && is_open(outline, node, section)
            && !node.is_titled(ATTRIBUTE)
    };
    // A list under no title at all is its own section.
    let is_bare_list = first.parent.is_none() && first.block.is_list_item() && first.role().is_none();
    let end = if is_bare_list { outline.nodes.len() } else { section.end };
    let later = outline.nodes.get(first.end..end).unwrap_or_default().iter().filter(is_alike);
    note.next = [first].into_iter().chain(later).map(item).collect();
}

/// Only what is certain rules an item out: it is checked off, or it says nothing.
fn is_open(outline: &Outline, node: &Node, section: &Node) -> bool {
    let mut within = [node].into_iter().chain(outline.ancestors(node)).take_while(|outer| outer.index > section.index);
    let is_finished =
        |node: &Node| node.checked_off().or_else(|| node.finished().filter(|_| node.index > 0)) == Some(true);
    let is_comment = node.block.is_code() && node.block.text.starts_with('#');
    node.block.kind != Kind::HeaderRow
        && !is_comment
        && !says_nothing(item::content(node, section))
        && !within.any(is_finished)
}

/// Without the words that titles and many steps share.
fn gist(node: &Node, section: &Node) -> Vec<Term> {
    let own =
        words(item::content(node, section)).filter(|word| !word.is(STEPS | FILLER | ENUMERATES | URGENT | PRIORITY));
    distinct(own.flat_map(|word| terms(word.text)).take(TERMS_OF_A_GIST))
}

/// What the candidates of a section have been so far.
#[derive(Default)]
struct Seen<'s, 'a> {
    candidates: usize,
    /// Those that look like steps, here or in a section within.
    steps: usize,
    last_step: Option<&'s Node<'a>>,
    /// The parent and the kind of each that is more than preparation.
    shapes: Vec<(Option<usize>, Kind)>,
}

impl Seen<'_, '_> {
    fn is_full(&self, shape: (Option<usize>, Kind)) -> bool {
        self.candidates >= MOST_IN_A_SECTION || self.shapes.iter().filter(|&&it| it == shape).count() >= MOST_ALIKE
    }
}

pub fn candidates(outline: &Outline) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let mut seen = HashMap::<usize, Seen>::new();
    let mut sections = HashMap::new();
    for node in &outline.nodes {
        let titled = section::title_over(outline, node);
        let by_layout = || {
            let is_listed = node.block.is_list_item() && (node.block.kind == Kind::Numbered || wording::is_order(node));
            let is_first_heading =
                node.block.is_heading() && node.block.text.starts_with("1.") && wording::is_order(node);
            (is_listed || is_first_heading || node.finished() == Some(false) && !node.block.is_code())
                .then(|| outline.parent(node).unwrap_or(node))
        };
        let Some(section) = titled.or_else(|| wording::told(node).map(|_| node)).or_else(by_layout) else { continue };
        let shape = (node.parent, node.block.kind);
        if seen.get(&section.index).is_some_and(|own| own.is_full(shape))
            || item::only_groups(node)
            || !is_open(outline, node, section)
        {
            continue;
        }
        sections.insert(section.index, titled.is_some());
        let outer = || outline.ancestors(section).filter(|it| it.is_titled(STEPS) && !outline.is_note_title(it));
        let outer_steps = outer().filter_map(|it| seen.get(&it.index)).map(|it| it.steps).max().unwrap_or(0);
        let own = seen.entry(section.index).or_default();
        let order = features! {
            "first_item" => own.candidates == 0,
            "after_a_step" => own.steps > 0,
            "after_two_steps" => own.steps > 1,
            "after_outer_step" => outer_steps > own.steps,
            "after_its_like" => own.last_step.is_some_and(|last| (last.parent, last.block.kind) == shape),
            "after_a_sibling" => own.shapes.contains(&shape),
        };
        let all = order.chain(item::features(outline, node, section));
        candidates.push(Candidate {
            section: section.index,
            gist: gist(node, section),
            ..Candidate::new(outline, node, all)
        });
        let is_reading = candidates.last().is_some_and(|it| it.features.contains(&"group_reading"));
        own.candidates += usize::from(node.index != section.index && !is_reading);
        own.shapes.extend((!item::is_preparation(node)).then_some(shape));
        if item::looks_like_a_step(node, section) {
            own.last_step = own.last_step.filter(|last| node.index < last.end).or(Some(node));
            outer().chain([section]).for_each(|it| seen.entry(it.index).or_default().steps += 1);
        }
    }
    let of_sections = section::features(outline, &sections);
    candidates.iter_mut().for_each(|candidate| candidate.features.extend(&of_sections[&candidate.section]));
    candidates
}
