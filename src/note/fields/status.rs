//! Which line says where the work stands.

use std::collections::HashMap;

use super::score::{Candidate, sure};
use super::wording;
use crate::note::Item;
use crate::note::markdown::{Kind, is_lead_in};
use crate::note::outline::{Age, Node, Outline, Role, date_in, says_nothing, words};
use crate::text::words::note::*;
use crate::text::{self, Tags, features};

const TITLES: Tags = STATUS.or(SUMMARY).or(GOAL).or(UNDERWAY).or(PRIORITY).or(DONE);
/// Labels of single facts, which say nothing of the work.
const FACTS: Tags = META.or(DATE).or(BRANCH).or(HEAD).or(COMMIT).or(GIT).or(TREE).or(DIRTY);
const MOST_IN_A_SECTION: usize = 6;
/// So many blocks at the top may hold the status without any title.
const OPENING: usize = 8;

/// `step` is the line of the next step, which is never also the status.
pub fn find(outline: &Outline, step: Option<usize>) -> Option<Item> {
    let mut candidates = candidates(outline);
    candidates.retain(|it| Some(it.line) != step || outline.role(&outline.nodes[it.node]) != Some(Role::Steps));
    let node = &outline.nodes[sure("status", &candidates)?.node];
    let section = status_title(outline, node);
    let is_value = section.is_some_and(|it| it.index == node.index && is_about_the_whole(it));
    let mut text = if is_value { node.value_text() } else { wording::plain(outline, node) };
    if is_lead_in(&text) {
        text = wording::with_details(outline, node, &text);
    }
    // A goal or a finished item is shown with its title, so that it does not pass for the state of the whole.
    if let Some(title) =
        section.filter(|it| it.index != node.index && !is_about_the_whole(it) && !outline.is_note_title(it))
    {
        text = wording::joined(wording::plain(outline, title).trim_start_matches(|c| !text::is_wordy(c)), &text);
    }
    Some(Item { text, line: node.block.line })
}

fn is_about_the_whole(title: &Node) -> bool {
    title.is_titled(STATUS | SUMMARY) && title.title.is_some_and(|it| it.own_words == 0)
}

fn status_title<'s, 'a>(outline: &'s Outline<'a>, node: &'s Node<'a>) -> Option<&'s Node<'a>> {
    let own = Some(node).filter(|node| words(node.value()).next().is_some());
    let titles = || {
        own.into_iter().chain(outline.ancestors(node)).filter(|it| !outline.is_note_title(it) || it.index == node.index)
    };
    titles().find(|it| it.is_titled(STATUS | SUMMARY)).or_else(|| titles().find(|it| it.is_titled(TITLES)))
}

pub fn candidates(outline: &Outline) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let mut counts = HashMap::<Option<usize>, usize>::new();
    let (mut first_section, mut labels_seen) = (None, 0);
    for node in &outline.nodes {
        let section = status_title(outline, node);
        let is_value = section.is_some_and(|section| section.index == node.index);
        let content = if is_value { node.value() } else { &node.tokens };

        let seen = counts.entry(section.map(|section| section.index)).or_default();
        let is_in_reach = if section.is_some() { *seen < MOST_IN_A_SECTION } else { node.index < OPENING };
        let progress = content.iter().filter(|it| it.is(FINISHED | OPEN | PROGRESS) || it.is_mark("%✅")).count();
        let is_in_reach = is_in_reach
            || progress > 1
                && node.age != Age::Old
                && !node.block.is_list_item()
                && !node.block.is_code()
                && node.block.kind != Kind::Row;
        if !is_in_reach || node.is_only_a_title() || node.block.kind == Kind::HeaderRow || says_nothing(content) {
            continue;
        }
        let title = section.and_then(|section| section.title).unwrap_or_default();
        let kind = [STATUS, SUMMARY, UNDERWAY, PRIORITY, GOAL, DONE].into_iter().find(|&kind| title.tags.has(kind));
        if kind == Some(STATUS) {
            first_section = first_section.or(section.map(|section| section.index));
        }
        let outer = || section.into_iter().flat_map(|section| outline.ancestors(section));
        let is_fact = !is_value && words(node.label()).next_back().is_some_and(|word| word.is(FACTS));
        let length = words(content).count();
        let features = features! {
            "title_status" => kind == Some(STATUS),
            "title_summary" => kind == Some(SUMMARY),
            "title_underway" => kind == Some(UNDERWAY) || kind == Some(PRIORITY),
            "title_goal" => kind == Some(GOAL),
            "title_done" => kind == Some(DONE),
            "no_title" => section.is_none(),
            "title_exact" => section.is_some() && title.own_words == 0,
            "title_wordy" => title.own_words > 1,
            "first_status_section" => section.is_some() && first_section == section.map(|section| section.index),
            "inside_status" => outer().any(|it| it.is_titled(STATUS | SUMMARY) && !outline.is_note_title(it)),
            "inside_other" => outer()
                .any(|it| !outline.is_note_title(it) && it.role().is_some_and(|role| role != Role::Status)),
            "deep" => outer().count() > 2,
            "other_role" => outline.role(node)
                .is_some_and(|role| !matches!(role, Role::Status | Role::Done | Role::Priority)),
            "label_value" => is_value,
            "first_item" => *seen == 0 && !is_fact,
            "later_item" => *seen > 1,
            "heading" => node.block.is_heading() && !is_value,
            "title_of_note" => outline.is_note_title(node),
            "headline" => node.block.is_heading() && length > 3 && date_in(&node.tokens).is_some(),
            "paragraph" => node.block.kind == Kind::Paragraph,
            "row_or_code" => node.block.kind == Kind::Row || node.block.is_code(),
            "lead_in" => is_lead_in(&node.block.text),
            "fact" => is_fact,
            "labelled" => !is_value && node.title.is_some() && !node.block.is_heading(),
            "one_word" => length <= 1,
            "short" => length <= 3,
            "long" => length > 8,
            "under_current" => section.is_some_and(|it| it.is_titled(LATEST)),
            "names_things" => words(content).filter(|word| word.kind != text::Kind::Word).count() * 3 > length,
            "one_of_many" => section.is_some_and(|it| it.is_titled(STATUS) && !it.block.is_heading())
                && labels_seen > 2,
            "tells_progress" => progress > 0,
            "tells_much_progress" => progress > 1,
            "shouts_progress" => content.iter().any(|it| it.is(FINISHED | PROGRESS) && it.text.ends_with(char::is_uppercase)),
            "opens_with_progress" => words(content).take(6).any(|it| it.is(FINISHED | PROGRESS)),
            "share" => content.iter().any(|it| it.is_mark("%")),
            "names_a_stage" => words(content).take(4).any(|it| it.is(STAGE)),
            "bold" => node.block.text.starts_with("**") && node.title.is_none_or(|_| node.block.is_heading()),
            "statement" => words(content).take(8).any(|word| word.is(COPULA)),
            "introduces" => outline.ancestors(node).chain([node]).any(|it| it.is_titled(INTRO) && !outline.is_note_title(it)),
            "far_down" => section.is_none() && node.index >= OPENING,
            "after_title" => node.index <= 3,
            "second_half" => node.index >= 12 && node.index * 2 > outline.nodes.len(),
            "heading_value" => is_value && node.block.is_heading(),
            "under_item" => outline.parent(node).is_some_and(|it| it.block.is_list_item()),
            "short_fact" => is_fact && length <= 6,
            "about_the_note" => words(content).take(8).any(|word| word.is(DOCUMENT | READ)),
            "order" => wording::is_order(node),
        };
        candidates.push(Candidate::new(outline, node, features));
        *seen += usize::from(!is_fact);
        labels_seen += usize::from(is_value && kind == Some(STATUS));
    }
    candidates
}
