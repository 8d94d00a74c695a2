//! What speaks for or against a line being the next step: its section, the other sections, and its own wording.

use std::collections::{BTreeMap, BTreeSet};

use super::{KINDS, MOST_IN_A_SECTION};
use crate::note::Field;
use crate::note::fields::score::Candidate;
use crate::note::fields::wording;
use crate::note::markdown::{Kind, MAKESHIFT, after_marker, is_lead_in};
use crate::note::outline::{Node, Outline, Role, Title, words};
use crate::text::words::note::*;
use crate::text::{self, Tags, features};

/// What people put on the titles of things to do, in any language.
const ARROWS: &str = "🎯🚀⏭🔜👉➡▶📋🚧⏳";

/// The kind of section that `title` names.
fn kind(title: &Title) -> Option<Tags> {
    KINDS.into_iter().find(|&kind| title.tags.has(kind))
}

/// Adds the features of how each section compares with the note's other `sections`.
pub fn add_rivalry(outline: &Outline, sections: &BTreeSet<usize>, candidates: &mut [Candidate]) {
    let strength =
        |section: usize| KINDS.iter().position(|&kind| outline.nodes[section].is_titled(kind)).unwrap_or(KINDS.len());
    let mut peers = BTreeMap::<usize, Vec<usize>>::new();
    sections.iter().for_each(|&section| peers.entry(strength(section)).or_default().push(section));
    let has_heading = sections
        .iter()
        .any(|&it| outline.nodes[it].block.is_heading() && outline.nodes[it].is_titled(FIRST | NEXT | REMAINING));
    // `write --amend` puts this heading beside whatever plan the note already has.
    let is_ours = |section: usize| {
        let block = &outline.nodes[section].block;
        block.is_heading() && block.text == Field::Next.heading()
    };
    let has_ours = sections.iter().any(|&section| is_ours(section));
    for candidate in candidates.iter_mut().filter(|_| sections.is_empty()) {
        let node = &outline.nodes[candidate.node];
        candidate.features.extend(features! {
            "no_section_told" => wording::told(node).is_some(),
            "no_section_box" => node.block.ticked == Some(false),
            "no_section_but_title" => outline.is_note_title(&outline.nodes[candidate.group]),
        });
    }
    for candidate in candidates.iter_mut().filter(|it| sections.contains(&it.group)) {
        let alike = &peers[&strength(candidate.group)];
        candidate.features.extend(features! {
            "clearest_kind" => peers.keys().next() == Some(&strength(candidate.group)),
            "first_of_its_kind" => alike.first() == Some(&candidate.group),
            "last_of_its_kind" => alike.last() == Some(&candidate.group),
            "one_of_many" => alike.len() > 3,
            "only_section" => sections.len() == 1,
            "label_beside_heading" => has_heading && !outline.nodes[candidate.group].block.is_heading(),
            "beside_our_heading" => has_ours && !is_ours(candidate.group),
            "first_section" => sections.first() == Some(&candidate.group),
            "last_section" => sections.last() == Some(&candidate.group),
        });
    }
}

pub fn of_section(outline: &Outline, section: &Node, is_titled: bool) -> impl Iterator<Item = &'static str> + use<> {
    let title = section.title.unwrap_or_default();
    let kind = kind(&title);
    let opening = outline.descendants(section).iter().take(MOST_IN_A_SECTION);
    let is = |wanted: Tags| is_titled && kind == Some(wanted);
    let outer = |lists| outline.ancestors(section).any(|outer| outer.is_titled(lists) && !outline.is_note_title(outer));
    features! {
        "title_first" => is(FIRST),
        "title_next" => is(NEXT),
        "title_underway" => is(REMAINING) && title.tags.has(UNDERWAY),
        "title_remaining" => is(REMAINING),
        "title_resume" => is(RESUME),
        "title_future" => is(FUTURE),
        "title_issues" => is(ISSUES),
        "title_other" => is_titled && kind.is_none(),
        "no_title" => !is_titled,
        "title_first_task" => title.number.is_some_and(|number| number <= 1),
        "title_later_task" => title.number > Some(1) && kind.is_none(),
        "title_open" => kind.is_none() && title.tags.has(OPEN),
        "title_top_level" => matches!(section.block.kind, Kind::Heading(..=2) | Kind::Open),
        "title_exact" => is_titled && title.own_words == 0,
        "title_wordy" => is_titled && title.own_words > 2,
        "title_urgent" => (title.tags | title.remark).has(URGENT),
        "title_minor" => (title.tags | title.remark).has(MINOR),
        "title_mixed" => title.tags.has(DONE | STATUS | DECISIONS | QUESTIONS | WARNINGS | VERIFY | ASIDE),
        "title_ticked" => section.finished() == Some(true),
        "title_arrow" => section.tokens.iter().any(|token| token.is_mark(ARROWS)),
        "title_of_note" => outline.is_note_title(section),
        "title_is_label" => !section.block.is_heading(),
        "title_in_list" => section.block.is_list_item() || section.block.kind == Kind::Row || section.block.indent > 0,
        "inside_steps" => outer(FIRST | NEXT | REMAINING | RESUME),
        "inside_done" => outer(DONE),
        "inside_later_task" => outline.ancestors(section).any(|outer| outer.title.and_then(|it| it.number) > Some(1)),
        "title_remark" => kind.is_none() && title.remark.has(FIRST | NEXT | REMAINING),
        "title_in_fence" => section.block.is_code(),
        "holds_orders" => opening.clone().any(|it| wording::is_order(it) && !is_preparation(it)),
        "holds_numbers" => opening.clone().any(|it| it.block.kind == Kind::Numbered),
        "holds_open_marks" => opening.clone().any(|it| it.block.ticked == Some(false)),
        "inside_status" => outer(STATUS | SUMMARY),
    }
}

pub fn of_item(outline: &Outline, node: &Node, section: &Node) -> impl Iterator<Item = &'static str> + use<> {
    let between: Vec<&Node> = outline.ancestors(node).take_while(|outer| outer.index > section.index).collect();
    let group =
        |lists| between.iter().filter_map(|outer| outer.title).any(|it: Title| (it.tags | it.remark).has(lists));
    let is_value = node.index == section.index;
    let content = if is_value { node.value() } else { &node.tokens };
    let length = words(content).count();
    let is_heading = node.block.is_heading();
    let is_numbered = content.iter().take(4).any(|token| token.kind == text::Kind::Number && token.text.len() < 3);
    let opening = || words(content).take(1);
    features! {
        "label_value" => is_value && !is_heading,
        "heading_value" => is_value && is_heading,
        "value_is_a_title" => is_value && node.has_children() && Title::read(content, 0).own_words <= 1,
        "value_of_first_task" => is_value && is_heading && node.title.and_then(|it| it.number) == Some(1),
        "heading" => !is_value && is_heading,
        "value_over_list" => is_value && node.has_children() && !wording::is_order(node),
        "heading_over_list" => is_heading
            && outline.descendants(node).iter().take(3)
            .any(|it| it.block.kind == Kind::Numbered || it.block.ticked.is_some()),
        "heading_numbered" => !is_value && is_heading && is_numbered,
        "numbered" => node.block.kind == Kind::Numbered || node.block.is_code()
            && after_marker(&node.block.text).is_some(),
        "bullet" => node.block.kind == Kind::Bullet,
        "row" => node.block.kind == Kind::Row,
        "code" => node.block.is_code(),
        "paragraph_before_list" => node.block.kind == Kind::Paragraph
            && outline.nodes[node.index..section.end].iter().take(4)
            .any(|it| it.block.is_list_item() || it.block.is_heading()),
        "lead_in" => is_lead_in(&node.block.text) && node.has_children(),
        "announces_list" => node.has_children() && node.has(ANNOUNCES) && !node.block.is_list_item(),
        "open_mark" => node.finished() == Some(false) && !is_value,
        "order" => wording::is_order(node),
        "told" => wording::told(node).is_some(),
        "preparation" => is_preparation(node),
        "report" => opening().any(|word| word.text.ends_with("ed") && !word.is(ACTION))
            || words(content).take(6).any(|it| it.is(FINISHED) && !it.is(ACTION)),
        "negative" => opening().any(|word| word.is(NO | NOTHING | FORBIDS)),
        "attribute" => !is_value && !is_heading && node.is_titled(ATTRIBUTE | META | DATE | BRANCH | ASIDE)
            && node.title.is_some_and(|it| it.own_words <= 1),
        "subject" => node.is_titled(SUBJECT | GOAL) && node.title.is_some_and(|it| it.own_words == 0) && !is_heading
            && !is_value,
        "short" => length <= 2,
        "long" => length > 12,
        "other_role" => outline.section(node)
            .is_some_and(|it| it.index >= section.index && it.role() != Some(Role::Steps) && it.index != node.index),
        "under_item" => between.iter().any(|outer| outer.block.is_list_item()),
        "under_heading" => between.iter()
            .any(|outer| outer.block.is_heading() && outer.title.is_some_and(|it| it.own_words > 0)),
        "under_next_title" => between.iter().chain([&node])
            .any(|it| it.block.kind == Kind::Heading(MAKESHIFT) && it.block.kind == section.block.kind
            && it.index > section.index + 1),
        "no_order_in_status" => tells_status(node, section),
        "group_urgent" => group(URGENT),
        "urgent" => words(content).take(4).any(|word| word.is(URGENT)),
        "group_later_task" => between.iter().chain([&node]).any(|it| it.title.and_then(|title| title.number) > Some(1)),
        "group_minor" => group(MINOR),
        "group_future" => group(FUTURE),
        "conditional" => opening().any(|word| word.is(CONDITION)),
    }
}

/// Under "Status and next steps", what is neither an order nor marked as open tells the status.
pub fn tells_status(node: &Node, section: &Node) -> bool {
    section.is_titled(STATUS) && node.index != section.index && !wording::is_order(node) && node.finished().is_none()
}

/// Whether `node` only says to read something or to set up the checkout.
pub fn is_preparation(node: &Node) -> bool {
    let content = if node.role().is_some() { node.value() } else { &node.tokens };
    let is_routine = |word: &text::Token| {
        let tags =
            if word.kind == text::Kind::Code { LEXICON.start_of(word.text).unwrap_or_default().1 } else { word.tags };
        tags.has(ROUTINE)
    };
    let mut opening = words(content).filter(|word| !word.is(START | URGENT | THEN));
    let prepares = opening.next().is_some_and(|first| {
        first.is(READ) || is_routine(first) || first.is(LOOK) && opening.take(3).any(|word| word.is(DOCUMENT))
    });
    let reads_last = words(content).next_back().is_some_and(|last| last.is(READ) && !last.text.is_ascii());
    let goes_on_to_work = content.windows(2).any(|pair| pair[0].is(THEN) && pair[1].is(ACTION));
    (prepares || reads_last) && !goes_on_to_work
}
