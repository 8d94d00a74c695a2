//! Which section a line belongs to, and what speaks for or against that section holding the next step.

use std::collections::HashMap;

use super::item::is_preparation;
use crate::note::Field;
use crate::note::fields::wording;
use crate::note::markdown::Kind;
use crate::note::outline::{Age, Node, Outline, Role, STEPS, Title, words};
use crate::text::words::note::*;
use crate::text::{Tags, Token, features};

/// In a note of so few blocks, hardly anything is beside the point.
const SHORT_NOTE: usize = 20;
/// So many blocks show what a section holds.
const OPENING: usize = 8;
/// The kinds of title, the clearest first.
const KINDS: [Tags; 6] = [FIRST, NEXT, REMAINING, RESUME, FUTURE, ISSUES];

/// The place in [`KINDS`] of the section that `title` names, or the place after them.
fn rank(title: &Title) -> usize {
    KINDS.iter().position(|&kind| title.tags.has(kind)).unwrap_or(KINDS.len())
}

/// Whether the title of `node` may announce steps.
pub fn is_title(node: &Node) -> bool {
    let Some(title) = node.title else { return false };
    let is_alarm = title.tags.has(URGENT) && title.tags.has(ACTION | PRIORITY | GOAL) && title.own_words <= 1;
    let is_lead_in = node.block.kind == Kind::Paragraph && node.has_children() && title.tags.has(ORDERED | TASKS);
    let hints = is_alarm
        || title.remark.has(FIRST | NEXT | REMAINING | ORDERED)
        || title.tags.has(ISSUES | PRIORITY | OPEN | ORDERED | TASKS | NEED | ASSIGNMENT)
        || title.number.is_some();
    (title.tags.has(STEPS) || hints && (node.block.is_heading() || is_lead_in))
        && (!node.block.is_code() || node.has_children())
        && (title.role != Some(Role::Aside) || title.tags.has(ISSUES))
}

/// The title over `node`, or its own label, that announces steps most clearly. Of two alike, the outer one.
pub fn title_over<'s, 'a>(outline: &'s Outline<'a>, node: &'s Node<'a>) -> Option<&'s Node<'a>> {
    let clarity = |node: &&Node| {
        let title = node.title.unwrap_or_default();
        (!outline.is_note_title(node), title.tags.has(STEPS), title.own_words <= 2, KINDS.len() - rank(&title))
    };
    let own = Some(node).filter(|node| words(node.value()).next().is_some());
    own.into_iter().chain(outline.ancestors(node)).filter(|it| is_title(it)).max_by_key(clarity)
}

/// The features of each of the `sections`, and of how it compares with the others. `true` marks those with a title.
pub fn features(outline: &Outline, sections: &HashMap<usize, bool>) -> HashMap<usize, Vec<&'static str>> {
    let titled = outline.nodes.iter().filter(|node| sections.get(&node.index) == Some(&true));
    let is_rival =
        |it: &&Node| it.age != Age::Old && !outline.is_note_title(it) && it.title.is_some_and(|it| it.own_words <= 3);
    let rivals: Vec<&Node> = titled.filter(is_rival).collect();
    let mut by_text = HashMap::<&str, Vec<usize>>::new();
    for rival in &rivals {
        by_text.entry(title_text(rival)).or_default().push(rival.index);
    }
    let is_plain = |it: &&&Node| it.is_titled(FIRST | NEXT | REMAINING) && !it.block.is_list_item();
    let first_plain = rivals.iter().find(is_plain).map(|it| it.index);
    // `write --amend` puts this heading beside whatever plan the note already has.
    let is_ours = |it: &Node| it.block.is_heading() && it.block.text == Field::Next.heading();
    let has_ours = rivals.iter().any(|it| is_ours(it));
    let of_one = |(&index, &is_titled): (&usize, &bool)| {
        let section = &outline.nodes[index];
        let namesakes = by_text.get(title_text(section)).map_or(&[][..], Vec::as_slice);
        let rivalry = features! {
            "no_section_told" => rivals.is_empty() && wording::told(section).is_some(),
            "no_plain_section" => first_plain.is_none(),
            "plain_in_short_note" => first_plain == Some(index) && outline.nodes.len() <= SHORT_NOTE,
            "boxes_in_short_note" => first_plain.is_none() && outline.nodes.len() <= SHORT_NOTE
                && outline.nodes[index..section.end].iter().any(|it| it.block.ticked == Some(false)),
            "repeats_a_title" => namesakes.first().is_some_and(|&first| first < index),
            "amid_its_namesakes" => namesakes.first() < Some(&index) && namesakes.last() > Some(&index),
            "beside_our_heading" => has_ours && !is_ours(section),
        };
        (index, rivalry.chain(of_title(outline, section, is_titled)).chain(of_place(outline, section)).collect())
    };
    sections.iter().map(of_one).collect()
}

fn title_text<'a>(node: &Node<'a>) -> &'a str {
    &node.block.text[..node.label().last().map_or(0, |last| last.span.end)]
}

fn of_title(outline: &Outline, section: &Node, is_titled: bool) -> impl Iterator<Item = &'static str> + use<> {
    let title = section.title.filter(|_| is_titled).unwrap_or_default();
    let (kind, all) = (KINDS.get(rank(&title)).copied(), title.tags | title.remark);
    let is_cue = |word: &&Token| word.is(STEPS);
    let only_says_when = all.has(NEXT_TIME) && words(section.label()).filter(is_cue).all(|word| word.is(NEXT_TIME));
    features! {
        "title_first" => kind == Some(FIRST),
        "title_next" => kind == Some(NEXT),
        "title_remaining" => kind == Some(REMAINING),
        "title_resume" => kind == Some(RESUME),
        "title_future" => kind == Some(FUTURE),
        "title_issues" => kind == Some(ISSUES),
        "no_title" => !is_titled,
        "title_only_says_when" => only_says_when && title.own_words > 0,
        "title_how_to_resume" => only_says_when && title.tags.has(RESUME),
        "title_ordered" => all.has(ORDERED),
        "title_afterwards" => all.has(AFTERWARDS),
        "title_later_task" => title.number > Some(1) && kind.is_none(),
        "title_remark" => title.remark.has(FIRST | NEXT | REMAINING),
        "title_exact" => is_titled && title.own_words == 0,
        "title_wordy" => title.own_words > 2,
        "title_parked" => all.has(PARKED),
        "title_minor" => all.has(MINOR),
        "title_mixed" => title.tags.has(DONE | STATUS | DECISIONS | QUESTIONS | WARNINGS | VERIFY | ASIDE),
        "title_reading" => section.label().iter().any(|word| word.is(READ)),
        "title_ticked" => section.finished() == Some(true),
        "title_of_note" => outline.is_note_title(section),
        "title_in_list" => section.block.is_list_item() || section.block.kind == Kind::Row || section.block.indent > 0,
        "title_of_aids" => title.tags.has(AIDS),
        "title_brief" => title.tags.has(ASSIGNMENT),
    }
}

/// What stands around a section, and in it.
fn of_place(outline: &Outline, section: &Node) -> impl Iterator<Item = &'static str> + use<> {
    let opening = || outline.descendants(section).iter().take(OPENING);
    let outer = || outline.ancestors(section).filter(|outer| !outline.is_note_title(outer));
    let size = outline.nodes.len();
    let is_plan = outline.nodes.iter().take(3).any(|it| outline.is_note_title(it) && it.has(STEPS | TASKS));
    let inside = |lists| outer().any(|outer| outer.is_titled(lists));
    features! {
        "inside_status" => inside(STATUS | SUMMARY),
        "inside_other" => inside(DECISIONS | QUESTIONS | WARNINGS | VERIFY | ASIDE | ISSUES),
        "inside_later_task" => outer().any(|outer| outer.title.and_then(|it| it.number) > Some(1)),
        "inside_aids" => inside(AIDS | VERIFY),
        "first_fifth" => section.index * 5 < size,
        "long_note" => size >= 100,
        "very_long_note" => size >= 200,
        "first_task_of_a_plan" => is_plan && section.title.and_then(|it| it.number).is_some_and(|number| number <= 1),
        "deep" => outer().count() > 1,
        "holds_orders" => opening().any(|it| wording::is_order(it) && !is_preparation(it)),
    }
}
