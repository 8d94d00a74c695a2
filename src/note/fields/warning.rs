//! Which lines warn the reader: cautions, gotchas and what not to do.

use super::score::Candidate;
use super::wording;
use crate::arrange::Arrange;
use crate::note::Item;
use crate::note::markdown::{Kind, is_lead_in};
use crate::note::outline::{Node, Outline, Role, says_nothing, words};
use crate::text::features;
use crate::text::words::note::*;

const SIGNS: &str = "⚠🚨⛔🚫❗🛑";

/// The weightiest first. What stands under "Do not redo" has a field of its own.
pub fn find(outline: &Outline) -> Vec<Item> {
    let scored = candidates(outline).into_iter().map(|it| (it.score("warning"), &outline.nodes[it.node]));
    let mut found: Vec<_> =
        scored.filter(|&(score, node)| score > 0 && outline.role(node) != Some(Role::DoNotRedo)).collect();
    found.arrange_by_key(|&(score, _)| -score);
    let item = |(_, node): (i32, &Node)| {
        let text = node.text();
        Item {
            text: if is_lead_in(&text) { wording::with_details(outline, node, &text) } else { text },
            line: node.block.line,
        }
    };
    found.into_iter().map(item).collect()
}

pub fn candidates(outline: &Outline) -> Vec<Candidate> {
    let statements = outline.nodes.iter().filter(|node| node.block.is_statement() && !says_nothing(node.value()));
    let candidates = statements.filter_map(|node| {
        let under =
            |lists| outline.ancestors(node).any(|outer| outer.is_titled(lists) && !outline.is_note_title(outer));
        let has_sign = node.tokens.iter().take(6).any(|token| token.is_mark(SIGNS));
        if !(has_sign || node.has(FORBIDS | CAUTION | WARNINGS) || under(WARNINGS | DO_NOT_REDO | ISSUES)) {
            return None;
        }
        let role = outline.role(node);
        let opens = |tokens| words(tokens).next().is_some_and(|word| word.is(FORBIDS));
        let features = features! {
            "title_warnings" => under(WARNINGS),
            "title_rules" => under(RULES),
            "first_item" => outline.parent(node).is_some_and(|it| it.index + 1 == node.index && it.is_titled(WARNINGS)),
            "title_do_not" => under(DO_NOT_REDO),
            "title_issues" => under(ISSUES),
            "title_sign" => outline.parent(node)
                .is_some_and(|it| it.tokens.iter().take(4).any(|token| token.is_mark(SIGNS))),
            "label_warns" => node.is_titled(WARNINGS | CAUTION),
            "sign" => has_sign,
            "opens_with_do_not" => opens(&node.tokens) || opens(node.value()),
            "sentence_with_do_not" => node.tokens.split(|token| token.is_mark(".。;；—,，")).any(opens),
            "forbids" => node.has(FORBIDS),
            "shouts" => node.tokens.iter()
                .any(|it| it.is(FORBIDS | CAUTION | WARNINGS) && it.text.ends_with(char::is_uppercase)),
            "cautions" => node.has(CAUTION | WARNINGS),
            "in_done" => role == Some(Role::Done) || node.finished() == Some(true),
            "in_steps" => role == Some(Role::Steps),
            "in_decisions" => role == Some(Role::Decisions),
            "row" => node.block.kind == Kind::Row,
            "under_item" => outline.parent(node).is_some_and(|parent| parent.block.is_list_item()),
            "short" => words(&node.tokens).count() <= 3,
        };
        Some(Candidate::new(outline, node, features))
    });
    candidates.collect()
}
