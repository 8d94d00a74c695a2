//! Which line is the next step, and which steps follow it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::score::{Candidate, choose};
use super::wording;
use crate::note::markdown::{Kind, after_marker, is_lead_in};
use crate::note::outline::{Age, Node, Outline, Role, STEPS, Title, says_nothing, words};
use crate::note::{Item, Note};
use crate::text::words::note::*;
use crate::text::{self, Tags, features};

/// The items of one section that may be its first step.
const MOST_IN_A_SECTION: usize = 8;
/// Below this score, the best candidate is not even worth pointing to.
const WORTH_A_LOOK: i32 = -10;
/// The kinds of title, the clearest first.
const KINDS: [Tags; 6] = [FIRST, NEXT, REMAINING, RESUME, FUTURE, ISSUES];
/// What people put on the titles of things to do, in any language.
const ARROWS: &str = "🎯🚀⏭🔜👉➡▶📋🚧⏳";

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

/// The kind of section that `title` names.
fn kind(title: &Title) -> Option<Tags> {
    KINDS.into_iter().find(|&kind| title.tags.has(kind))
}

/// The title over `node`, or its own label, that announces steps most clearly. Of two alike, the outer one.
fn steps_title<'s, 'a>(outline: &'s Outline<'a>, node: &'s Node<'a>) -> Option<&'s Node<'a>> {
    let clarity = |node: &Node| {
        let title = node
            .title
            .filter(|title| !node.block.is_code() && (title.role != Some(Role::Aside) || title.tags.has(ISSUES)))?;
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
    // For each section, how many candidates it has, and how many of those look like steps.
    let mut counts = HashMap::<usize, (usize, usize)>::new();
    let mut titled_sections = BTreeSet::new();
    for node in &outline.nodes {
        let titled = steps_title(outline, node);
        let by_layout = || {
            let is_listed = node.block.is_list_item() && (node.block.kind == Kind::Numbered || wording::is_order(node));
            (is_listed || node.finished() == Some(false) && !node.block.is_code())
                .then(|| outline.parent(node).unwrap_or(node))
        };
        let Some(section) = titled.or_else(by_layout) else { continue };
        let (seen, steps_seen) = counts.entry(section.index).or_default();
        if *seen >= MOST_IN_A_SECTION || node.is_only_a_title() || !is_open(outline, node, section) {
            continue;
        }
        titled_sections.extend(titled.filter(|it| it.age != Age::Old && !outline.is_note_title(it)).map(|it| it.index));
        let order = features! {
            "first_item" => *seen == 0,
            "after_a_step" => *steps_seen > 0,
            "after_two_steps" => *steps_seen > 1,
        };
        let all = order.chain(of_section(outline, section, titled.is_some())).chain(of_item(outline, node, section));
        candidates.push(Candidate { group: section.index, ..Candidate::new(outline, node, all) });
        let is_item = node.block.is_list_item() || node.block.kind == Kind::Row || wording::is_order(node);
        let introduces =
            node.has_children() && (node.has(ANNOUNCES) && !node.block.is_list_item() || node.index == section.index);
        *seen += usize::from(node.index != section.index);
        *steps_seen += usize::from(is_item && !is_preparation(node) && !node.is_titled(ATTRIBUTE) && !introduces);
    }
    add_rivalry(outline, &titled_sections, &mut candidates);
    candidates
}

/// Adds the features of how each section compares with the note's other `sections`.
fn add_rivalry(outline: &Outline, sections: &BTreeSet<usize>, candidates: &mut [Candidate]) {
    let strength =
        |section: usize| KINDS.iter().position(|&kind| outline.nodes[section].is_titled(kind)).unwrap_or(KINDS.len());
    let mut peers = BTreeMap::<usize, Vec<usize>>::new();
    sections.iter().for_each(|&section| peers.entry(strength(section)).or_default().push(section));
    for candidate in candidates.iter_mut().filter(|it| sections.contains(&it.group)) {
        let alike = &peers[&strength(candidate.group)];
        candidate.features.extend(features! {
            "clearest_kind" => peers.keys().next() == Some(&strength(candidate.group)),
            "first_of_its_kind" => alike.first() == Some(&candidate.group),
            "last_of_its_kind" => alike.last() == Some(&candidate.group),
            "one_of_many" => alike.len() > 3,
            "first_section" => sections.first() == Some(&candidate.group),
            "last_section" => sections.last() == Some(&candidate.group),
        });
    }
}

fn of_section(outline: &Outline, section: &Node, is_titled: bool) -> impl Iterator<Item = &'static str> + use<> {
    let title = section.title.unwrap_or_default();
    let kind = kind(&title);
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
    "title_later_task" => title.number > Some(1),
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
        "inside_status" => outer(STATUS | SUMMARY),
    }
}

fn of_item(outline: &Outline, node: &Node, section: &Node) -> impl Iterator<Item = &'static str> + use<> {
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
        "heading" => !is_value && is_heading,
        "value_over_list" => is_value && node.has_children() && !wording::is_order(node),
    "heading_over_list" => is_heading && outline.descendants(node).iter().take(3).any(|it| it.block.kind == Kind::Numbered || it.block.ticked.is_some()),
    "heading_numbered" => !is_value && is_heading && is_numbered,
        "numbered" => node.block.kind == Kind::Numbered,
        "bullet" => node.block.kind == Kind::Bullet,
        "row" => node.block.kind == Kind::Row,
        "code" => node.block.is_code(),
        "paragraph_before_list" => node.block.kind == Kind::Paragraph
            && outline.nodes[node.index..section.end].iter().take(4).any(|it| it.block.is_list_item() || it.block.is_heading()),
        "lead_in" => is_lead_in(&node.block.text) && node.has_children(),
        "announces_list" => node.has_children() && node.has(ANNOUNCES) && !node.block.is_list_item(),
        "open_mark" => node.finished() == Some(false),
        "order" => wording::is_order(node),
        "preparation" => is_preparation(node),
        "report" => opening().any(|word| word.text.ends_with("ed") && !word.is(ACTION)) || words(content).take(6).any(|it| it.is(FINISHED) && !it.is(ACTION)),
        "negative" => opening().any(|word| word.is(NO | NOTHING | FORBIDS)),
        "attribute" => !is_value && !is_heading && node.is_titled(ATTRIBUTE | META | DATE | BRANCH | ASIDE) && node.title.is_some_and(|it| it.own_words <= 1),
        "subject" => node.is_titled(SUBJECT | GOAL) && node.title.is_some_and(|it| it.own_words == 0) && !is_heading && !is_value,
        "short" => length <= 2,
        "long" => length > 12,
        "other_role" => outline.section(node).is_some_and(|it| it.index >= section.index && it.role() != Some(Role::Steps) && it.index != node.index),
        "under_item" => between.iter().any(|outer| outer.block.is_list_item()),
        "under_heading" => between.iter().any(|outer| outer.block.is_heading() && outer.title.is_some_and(|it| it.own_words > 0)),
        "group_urgent" => group(URGENT),
    "urgent" => words(content).take(4).any(|word| word.is(URGENT)),
    "group_later_task" => between.iter().chain([&node]).any(|it| it.title.and_then(|title| title.number) > Some(1)),
        "group_minor" => group(MINOR | FUTURE),
    }
}

/// Whether `node` only says to read something or to set up the checkout.
fn is_preparation(node: &Node) -> bool {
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
