//! What speaks for or against a line being the first step of its section.

use crate::note::fields::wording;
use crate::note::markdown::{Kind, MAKESHIFT, after_marker, is_lead_in};
use crate::note::outline::{Node, Outline, STEPS, Title, words};
use crate::text::words::note::*;
use crate::text::{self, Token, features};

pub fn features(outline: &Outline, node: &Node, section: &Node) -> impl Iterator<Item = &'static str> + use<> {
    let between: Vec<&Node> = outline.ancestors(node).take_while(|outer| outer.index > section.index).collect();
    let group =
        |lists| between.iter().filter_map(|outer| outer.title).any(|it: Title| (it.tags | it.remark).has(lists));
    let is_value = node.index == section.index;
    let content = content(node, section);
    let length = words(content).count();
    let is_heading = node.block.is_heading();
    let is_numbered = content.iter().take(4).any(|token| token.kind == text::Kind::Number && token.text.len() < 3);
    let opening = || words(content).take(1);
    features! {
        "value_is_a_title" => is_value && node.has_children() && Title::read(content, 0).own_words <= 1,
        "value_of_first_task" => is_value && is_heading && node.title.and_then(|it| it.number) == Some(1),
        "heading" => !is_value && is_heading,
        "heading_over_list" => is_heading
            && outline.descendants(node).iter().take(3)
            .any(|it| it.block.kind == Kind::Numbered || it.block.ticked.is_some()),
        "heading_numbered" => !is_value && is_heading && is_numbered,
        "numbered" => node.block.kind == Kind::Numbered || node.block.is_code()
            && after_marker(&node.block.text).is_some(),
        "row" => node.block.kind == Kind::Row,
        "paragraph_before_list" => node.block.kind == Kind::Paragraph
            && outline.nodes[node.index..section.end].iter().take(4)
            .any(|it| it.block.is_list_item() || it.block.is_heading()),
        "fact_before_tasks" => !is_value && !is_heading && node.title.is_some() && !wording::is_order(node)
            && node.parent == Some(section.index) && node.finished().is_none()
            && outline.nodes[node.index..section.end].iter().skip(1).take(3)
                .any(|it| is_task(it) && it.block.text.starts_with("1.")),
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
        "under_next_title" => between.iter().chain([&node])
            .any(|it| it.block.kind == Kind::Heading(MAKESHIFT) && it.block.kind == section.block.kind
            && it.index > section.index + 1),
        "no_order_in_status" => tells_status(node, section),
        "group_urgent" => group(URGENT),
        "group_minor" => group(MINOR),
        "group_future" => group(FUTURE),
        "group_ordered" => group(ORDERED),
        "group_afterwards" => group(AFTERWARDS),
        "group_next" => group(FIRST | NEXT),
        "group_reading" => between.iter().any(|it| is_preparation(it) && !it.block.text.contains(". ")),
        "group_rules" => between.iter().any(|it| it.is_titled(WARNINGS | DO_NOT_REDO) && !it.is_titled(STEPS)),
        "group_attribute" => between.iter().any(|it| it.is_titled(ATTRIBUTE | ASIDE) && !it.is_titled(PRIORITY)),
        "details_done" => node.has_children() && outline.descendants(node).iter().take(6)
            .all(|it| it.finished() == Some(true)),
        "shouts_done" => content.iter().any(|it| it.is(FINISHED) && it.text.ends_with(char::is_uppercase)),
        "names_a_task" => is_task(node),
        "names_a_document" => words(content).take(6).any(is_document),
        "recommended" => between.iter().chain([&node]).any(|it| it.block.is_heading() && it.has(RECOMMENDED)),
        "need" => words(content).take(12).any(|word| word.is(NEED)),
        "bold" => node.block.text.starts_with("**") && !is_value,
        "opens_with_commit" => opening().any(|word| text::is_commit_id(word.text)),
        "statement" => !wording::is_order(node) && words(content).take(6).any(|word| word.is(COPULA)),
        "has_details" => !is_value && node.has_children(),
        "box" => node.block.ticked == Some(false),
        "far_below" => node.index > section.index + 5,
        "first_of_a_group" => !between.is_empty() && node.parent.is_some_and(|parent| parent + 1 == node.index),
        "all_finished" => opening().any(|word| word.is(STAGE)) && words(content).take(14).any(|word| word.is(FINISHED)),
        "labelled_next" => !is_value && node.is_titled(FIRST | NEXT),
        "question" => content.iter().rev().take(4).any(|token| token.is_mark("?？")),
        "conditional" => opening().any(|word| word.is(CONDITION)),
    }
}

/// What `node` says as an item of `section`. A section's own title is no part of that.
pub fn content<'s, 'a>(node: &'s Node<'a>, section: &Node) -> &'s [Token<'a>] {
    if node.index == section.index { node.value() } else { &node.tokens }
}

/// Whether `node` is a heading that is a step by itself, rather than the name of a group.
fn is_task(node: &Node) -> bool {
    let is_counted = node.tokens.iter().take(5).any(|token| token.kind == text::Kind::Number);
    let own_words = words(&node.tokens).filter(|word| !word.is(FILLER | URGENT | MINOR | STEPS)).count();
    node.block.is_heading() && own_words > 1 && (is_counted || wording::is_order(node))
}

fn is_document(word: &Token) -> bool {
    word.is(DOCUMENT) || word.text.ends_with(".md")
}

/// Whether `node` only names what follows. "1. Validate:" is a step, although all its words may stand in a title.
pub fn only_groups(node: &Node) -> bool {
    let is_numbered = node.block.kind == Kind::Numbered || after_marker(&node.block.text).is_some();
    node.is_only_a_title() && !(is_numbered && words(&node.tokens).take(1).any(|word| word.is(ACTION)))
}

/// Whether a reader who goes down `section` would stop at `node`.
pub fn looks_like_a_step(node: &Node, section: &Node) -> bool {
    let is_item = node.block.is_list_item() || node.block.kind == Kind::Row || wording::is_order(node);
    let introduces =
        node.has_children() && (node.has(ANNOUNCES) && !node.block.is_list_item() || node.index == section.index);
    is_item && !introduces && !tells_status(node, section) && !is_preparation(node) && !node.is_titled(ATTRIBUTE)
}

/// Under "Status and next steps", what is neither an order nor marked as open tells the status.
fn tells_status(node: &Node, section: &Node) -> bool {
    section.is_titled(STATUS) && node.index != section.index && !wording::is_order(node) && node.finished().is_none()
}

/// Whether `node` only says to read something or to set up the checkout.
pub fn is_preparation(node: &Node) -> bool {
    let content = if node.role().is_some() { node.value() } else { &node.tokens };
    let is_routine = |word: &Token| {
        let tags =
            if word.kind == text::Kind::Code { LEXICON.start_of(word.text).unwrap_or_default().1 } else { word.tags };
        tags.has(ROUTINE)
    };
    let mut opening = words(content).filter(|word| !word.is(START | URGENT | THEN));
    let prepares = opening.next().is_some_and(|first| {
        let is_nothing_new = |word: &Token| is_routine(word) || word.is(DOCUMENT);
        first.is(READ) || is_routine(first) || first.is(LOOK) && opening.take(3).any(is_nothing_new)
    });
    let reads_last = words(content).next_back().is_some_and(|last| last.is(READ) && !last.text.is_ascii());
    let goes_on_to_work = content.windows(2).any(|pair| pair[0].is(THEN) && pair[1].is(ACTION));
    (prepares || reads_last) && !goes_on_to_work
}
