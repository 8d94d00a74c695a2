//! Which line is the next step, and which steps follow it. Start at `candidates`; `features` describes each one.

mod features;

use std::collections::{BTreeSet, HashMap};

use features::{add_rivalry, is_preparation, of_item, of_section, tells_status};

use super::score::{Candidate, choose};
use super::wording;
use crate::note::markdown::{Kind, after_marker};
use crate::note::outline::{Age, Node, Outline, Role, STEPS, says_nothing, words};
use crate::note::{Item, Note};
use crate::text::words::note::*;
use crate::text::{Tags, features};

/// The items of one section that may be its first step.
const MOST_IN_A_SECTION: usize = 8;
/// Below this score, the best candidate is not even worth pointing to.
const WORTH_A_LOOK: i32 = -10;
/// The kinds of title, the clearest first.
const KINDS: [Tags; 6] = [FIRST, NEXT, REMAINING, RESUME, FUTURE, ISSUES];

pub fn fill(note: &mut Note, outline: &Outline) {
    let candidates = candidates(outline);
    let Some(choice) = choose("step", &candidates) else { return };
    let (first, section) = (&outline.nodes[choice.best.node], &outline.nodes[choice.best.group]);
    if !choice.is_sure {
        let lines = (section.block.line, outline.nodes[section.end - 1].block.last_line);
        note.look_at = (choice.score >= WORTH_A_LOOK).then_some(lines);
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
            && steps_title(outline, node).is_none_or(|title| title.index == section.index)
            && outline.role(node) == outline.role(first)
            && is_open(outline, node, section)
            && !node.is_titled(ATTRIBUTE)
    };
    let later = outline.nodes.get(first.end..section.end).unwrap_or_default().iter().filter(is_alike);
    let steps = [first].into_iter().chain(later);
    note.next = steps.map(|node| Item { text: wording::step(outline, node, section), line: node.block.line }).collect();
}

/// The title over `node`, or its own label, that announces steps most clearly. Of two alike, the outer one.
fn steps_title<'s, 'a>(outline: &'s Outline<'a>, node: &'s Node<'a>) -> Option<&'s Node<'a>> {
    let clarity = |node: &Node| {
        let title = node.title.filter(|title| {
            (!node.block.is_code() || node.has_children())
                && (title.role != Some(Role::Aside) || title.tags.has(ISSUES))
        })?;
        let is_alarm = title.tags.has(URGENT) && title.tags.has(ACTION | PRIORITY) && title.own_words <= 1;
        let hints = is_alarm
            || title.remark.has(FIRST | NEXT | REMAINING)
            || title.tags.has(ISSUES | PRIORITY | OPEN)
            || title.number.is_some();
        let strength = KINDS.iter().rev().position(|&kind| title.tags.has(kind));
        let is_title = title.tags.has(STEPS) || hints && node.block.is_heading();
        is_title.then(|| (!outline.is_note_title(node), title.tags.has(STEPS), title.own_words <= 2, strength))
    };
    let own = Some(node).filter(|node| words(node.value()).next().is_some());
    let titles = own.into_iter().chain(outline.ancestors(node)).filter_map(|it| Some((clarity(it)?, it)));
    titles.max_by_key(|&(clarity, _)| clarity).map(|(_, title)| title)
}

/// Only what is certain rules an item out: it is checked off, or it says nothing.
fn is_open(outline: &Outline, node: &Node, section: &Node) -> bool {
    let mut within = [node].into_iter().chain(outline.ancestors(node)).take_while(|outer| outer.index > section.index);
    let is_finished =
        |node: &Node| node.checked_off().or_else(|| node.finished().filter(|_| node.index > 0)) == Some(true);
    let content = if node.index == section.index { node.value() } else { &node.tokens };
    let is_comment = node.block.is_code() && node.block.text.starts_with('#');
    node.block.kind != Kind::HeaderRow && !is_comment && !says_nothing(content) && !within.any(is_finished)
}

pub fn candidates(outline: &Outline) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    // For each section, how many candidates it has, how many of those look like steps, and the last that does.
    let mut counts = HashMap::<usize, (usize, usize, Option<&Node>)>::new();
    let mut titled_sections = BTreeSet::new();
    for node in &outline.nodes {
        let titled = steps_title(outline, node);
        let by_layout = || {
            let is_listed = node.block.is_list_item() && (node.block.kind == Kind::Numbered || wording::is_order(node));
            (is_listed || node.finished() == Some(false) && !node.block.is_code())
                .then(|| outline.parent(node).unwrap_or(node))
        };
        let Some(section) = titled.or_else(|| wording::told(node).map(|_| node)).or_else(by_layout) else { continue };
        let (seen, steps_seen, last_step) = counts.entry(section.index).or_default();
        if *seen >= MOST_IN_A_SECTION || node.is_only_a_title() || !is_open(outline, node, section) {
            continue;
        }
        titled_sections.extend(titled.filter(|it| it.age != Age::Old && !outline.is_note_title(it)).map(|it| it.index));
        let order = features! {
            "first_item" => *seen == 0,
            "after_a_step" => *steps_seen > 0,
            "after_two_steps" => *steps_seen > 1,
            "after_its_like" => last_step.is_some_and(|last| last.parent == node.parent
                && last.block.kind == node.block.kind),
            "within_a_step" => last_step.is_some_and(|last| node.index < last.end),
        };
        let all = order.chain(of_section(outline, section, titled.is_some())).chain(of_item(outline, node, section));
        candidates.push(Candidate { group: section.index, ..Candidate::new(outline, node, all) });
        let is_item = node.block.is_list_item() || node.block.kind == Kind::Row || wording::is_order(node);
        let introduces =
            node.has_children() && (node.has(ANNOUNCES) && !node.block.is_list_item() || node.index == section.index);
        *seen += usize::from(node.index != section.index);
        if is_item && !tells_status(node, section) && !is_preparation(node) && !node.is_titled(ATTRIBUTE) && !introduces
        {
            *steps_seen += 1;
            *last_step = Some(node).filter(|_| last_step.is_none_or(|last| node.index >= last.end)).or(*last_step);
        }
    }
    add_rivalry(outline, &titled_sections, &mut candidates);
    candidates
}
