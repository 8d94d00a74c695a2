//! Which line says where the work stands.

use std::collections::HashMap;

use super::score::{Candidate, sure};
use super::wording;
use crate::note::Item;
use crate::note::markdown::{Kind, is_lead_in};
use crate::note::outline::{Age, Node, Outline, Role, date_in, says_nothing, words};
use crate::text::words::note::*;
use crate::text::{self, Tags, Token, features};

const TITLES: Tags = STATUS.or(SUMMARY).or(GOAL).or(UNDERWAY).or(PRIORITY).or(DONE);
/// Labels of single facts, which say nothing of the work.
const FACTS: Tags = META.or(DATE).or(BRANCH).or(HEAD).or(COMMIT).or(GIT).or(TREE).or(DIRTY);
const MOST_IN_A_SECTION: usize = 6;
const FEW_WORDS: usize = 7;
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
    if is_lead_in(&text) || node.block.is_heading() && progress(&node.tokens) < 2 && words(&node.tokens).count() < 5 {
        text = wording::with_details(outline, node, &text);
    }
    if !node.block.is_heading() && words(node.value()).count() <= FEW_WORDS {
        text = with_its_stage(outline, node).unwrap_or(text);
    }
    // A goal or a finished item is shown with its title, so that it does not pass for the state of the whole.
    if let Some(title) =
        section.filter(|it| it.index != node.index && !is_about_the_whole(it) && !outline.is_note_title(it))
    {
        text = wording::joined(wording::plain(outline, title).trim_start_matches(|c| !text::is_wordy(c)), &text);
    }
    Some(Item { text, line: node.block.line })
}

/// "Phase: 2 of 5" and "Status: in progress" say little apart.
fn with_its_stage(outline: &Outline, node: &Node) -> Option<String> {
    let near = outline.nodes.iter().take(node.index + 3).skip(node.index.saturating_sub(2));
    let is_fellow =
        |it: &&Node| it.parent == node.parent && it.block.kind == node.block.kind && !says_nothing(it.value());
    let mut fellows = near.filter(is_fellow).filter(|it| words(it.label()).count() == 1);
    let stage = fellows.clone().find(|it| it.is_titled(STAGE) && it.is_titled(ENUMERATES))?;
    let state = fellows.find(|it| it.is_titled(STATUS))?;
    [stage.index, state.index].contains(&node.index).then(|| format!("{}; {}", stage.text(), state.value_text()))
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
    let mut labels_seen = 0;
    for node in &outline.nodes {
        let section = status_title(outline, node);
        let is_value = section.is_some_and(|section| section.index == node.index);
        let content = if is_value { node.value() } else { &node.tokens };
        let seen = counts.entry(section.map(|section| section.index)).or_default();
        let is_early = if section.is_some() { *seen < MOST_IN_A_SECTION } else { node.index < OPENING };
        let is_prose = node.block.kind == Kind::Paragraph || node.block.is_heading();
        let is_in_reach = is_early || is_prose && node.age != Age::Old && progress(content) > 1;
        if !is_in_reach || node.is_only_a_title() || node.block.kind == Kind::HeaderRow || says_nothing(content) {
            continue;
        }
        let is_fact = !is_value && words(node.label()).next_back().is_some_and(|word| word.is(FACTS));
        let order = features! {
            "first_item" => *seen == 0 && !is_fact,
            "later_item" => *seen > 1,
            "one_of_many" => labels_seen > 2 && section
                .is_some_and(|it| it.is_titled(STATUS) && !it.block.is_heading()),
            "heading_value" => is_value && node.block.is_heading(),
            "heading" => !is_value && node.block.is_heading(),
            "fact" => is_fact,
            "short_fact" => is_fact && words(content).count() <= 6,
        };
        let all = order.chain(of_place(outline, node, section)).chain(of_wording(node, content));
        candidates.push(Candidate::new(outline, node, all));
        *seen += usize::from(!is_fact);
        labels_seen += usize::from(is_value && node.is_titled(STATUS));
    }
    candidates
}

/// How many of `tokens` say how far something has come.
fn progress(tokens: &[Token]) -> usize {
    tokens.iter().filter(|it| it.is(FINISHED | OPEN | PROGRESS) || it.is_mark("%✅")).count()
}

fn of_place(outline: &Outline, node: &Node, section: Option<&Node>) -> impl Iterator<Item = &'static str> + use<> {
    let title = section.and_then(|section| section.title).unwrap_or_default();
    let kind = [STATUS, SUMMARY, UNDERWAY | PRIORITY].into_iter().find(|&kind| title.tags.has(kind));
    let outer = || section.into_iter().flat_map(|it| outline.ancestors(it)).filter(|it| !outline.is_note_title(it));
    features! {
        "title_status" => kind == Some(STATUS),
        "title_summary" => kind == Some(SUMMARY),
        "title_goal" => kind.is_none() && title.tags.has(GOAL),
        "title_exact" => section.is_some() && title.own_words == 0,
        "title_wordy" => title.own_words > 1,
        "under_current" => title.tags.has(LATEST | PRESENT),
        "inside_status" => outer().any(|it| it.is_titled(STATUS | SUMMARY)),
        "inside_other" => outer().any(|it| it.role().is_some_and(|role| role != Role::Status)),
        "introduces" => outline.ancestors(node).chain([node])
            .any(|it| it.is_titled(INTRO) && !outline.is_note_title(it)),
        "deep" => outer().count() > 1,
        "title_of_note" => outline.is_note_title(node),
        "after_title" => node.index <= 3,
        "under_item" => outline.parent(node).is_some_and(|it| it.block.is_list_item()),
        "paragraph" => node.block.kind == Kind::Paragraph,
        "row_or_code" => node.block.kind == Kind::Row || node.block.is_code(),
    }
}

fn of_wording(node: &Node, content: &[Token]) -> impl Iterator<Item = &'static str> + use<> {
    let (length, progress) = (words(content).count(), progress(content));
    let within = |count, lists| words(content).take(count).any(|word| word.is(lists));
    features! {
        "one_word" => length <= 1,
        "only_a_date" => length <= 3 && date_in(content).is_some(),
        "short" => length <= 3,
        "long" => length > 8,
        "headline" => node.block.is_heading() && length > 3 && date_in(&node.tokens).is_some(),
        "opens_with_status" => words(&node.tokens).take(1).any(|word| word.is(STATUS)),
        "tells_progress" => progress > 0,
        "tells_much_progress" => progress > 1,
        "tells_open_work" => within(length, OPEN | REMAINING),
        "tells_finished" => within(length, FINISHED),
        "tells_checkout" => within(length, TREE | CLEAN | CURRENT_BRANCH),
        "share" => content.iter().any(|it| it.is_mark("%")),
        "present" => within(length, PRESENT),
        "names_a_stage" => within(4, STAGE),
        "statement" => within(8, COPULA),
        "about_the_note" => within(8, DOCUMENT | READ),
        "about_the_note_later" => words(content).skip(8).any(|word| word.is(THIS_NOTE)),
        "addresses_the_reader" => within(2, READER),
    }
}
