//! The fields that are simply what stands under a title.

use crate::note::markdown::is_lead_in;
use crate::note::outline::{Age, Node, Outline, Role, closes_a_gate, says_nothing, words};
use crate::note::{Item, Note};
use crate::text::words::note::{FILLER, MINOR, URGENT};
use crate::text::{Kind, Token};

pub fn fill(note: &mut Note, outline: &Outline) {
    let items = |role, keep: &dyn Fn(&Node) -> bool| {
        let kept = statements(outline, role).filter(|node| keep(node) && !says_nothing(content(node)));
        kept.map(item).collect::<Vec<_>>()
    };
    let is_current = |node: &Node| node.age != Age::Old;
    let is_open = |node: &Node| {
        is_current(node)
            && [node].into_iter().chain(outline.ancestors(node)).take(2).all(|it| it.finished() != Some(true))
    };
    // A priority or a gate under some other heading is that of one task.
    let is_overall = |node: &Node| {
        let mut outer = outline.section(node).into_iter().flat_map(|section| outline.ancestors(section));
        is_current(node)
            && outer.all(|it| {
                it.block.is_heading()
                    && (it.parent.is_none() && it.role().is_none() && it.index == 0
                        || it.age == Age::Newest
                        || it.role() == Some(Role::Status))
                    || outline.is_note_title(it)
            })
    };
    note.priority = items(Role::Priority, &|node| is_overall(node) && is_open(node) && !is_urgency(content(node)))
        .into_iter()
        .next();
    let mut gates = statements(outline, Role::Gate).filter(|node| is_overall(node) && node.checked_off() != Some(true));
    note.gate = gates.find(|node| !closes_a_gate(content(node))).map(item);
    note.done = items(Role::Done, &|node| is_current(node) && node.finished() != Some(false));
    note.blockers = items(Role::Blockers, &is_open);
    note.questions = items(Role::Questions, &is_open);
    note.decisions = items(Role::Decisions, &|_| true);
    note.do_not_redo = items(Role::DoNotRedo, &|_| true);
}

/// What is said under the titles that have `role`, or beside them.
pub fn statements<'s, 'a>(outline: &'s Outline<'a>, role: Role) -> impl Iterator<Item = &'s Node<'a>> {
    outline.nodes.iter().filter(move |node| {
        let is_said = match node.role() {
            Some(_) => words(node.value()).next().is_some() && !(node.block.is_heading() && node.has_children()),
            None if node.block.is_heading() => !node.has_children() && node.title.is_some_and(|it| it.own_words > 1),
            None => {
                let introduces = is_lead_in(&node.block.text) && node.has_children() && !node.block.text.contains('`');
                node.block.is_statement() && (!introduces || role == Role::Gate)
            }
        };
        outline.role(node) == Some(role) && is_said
    })
}

fn content<'s, 'a>(node: &'s Node<'a>) -> &'s [Token<'a>] {
    if node.role().is_some() { node.value() } else { &node.tokens }
}

pub fn item(node: &Node) -> Item {
    // "Do not: push" needs its label.
    let drops_label = node.role().is_some_and(|role| role != Role::DoNotRedo);
    Item { text: if drops_label { node.value_text() } else { node.text() }, line: node.block.line }
}

/// Whether a priority says how urgent something is ("High (blocks the release)") rather than what comes first.
fn is_urgency(priority: &[Token]) -> bool {
    let first = priority.split(|token| token.is_mark("(（-—")).next().unwrap_or_default();
    first.iter().all(|token| token.kind == Kind::Punct || token.is(URGENT | MINOR | FILLER))
}
