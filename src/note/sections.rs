//! Fills a note from the sections of its body.

use super::blocks::{Block, Kind};
use super::heading::{self, Role};
use super::inline::is_lead_in;
use super::outline::{Outline, Section};
use super::text::with_line_feeds;
use super::{Item, Note, checks, front_matter, progress, status, steps};

/// The sections that a new note inherits from the previous one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carried {
    Decisions,
    DoNotRedo,
    Questions,
}

/// Whether `draft` has the section, even an empty one, in its body or as a front-matter key.
pub fn has_section(draft: &str, section: Carried) -> bool {
    let role = match section {
        Carried::Decisions => Role::Decisions,
        Carried::DoNotRedo => Role::DoNotRedo,
        Carried::Questions => Role::Questions,
    };
    let draft = with_line_feeds(draft);
    let parts = front_matter::split(&draft);
    front_matter::entries(parts.yaml).iter().any(|entry| heading::role_of_key(entry.key) == Some(role))
        || Outline::of(parts.body, parts.body_line).sections(role).next().is_some()
}

/// Adds the body's sections to what the front matter gave.
pub fn fill(note: &mut Note, outline: &Outline) {
    if note.next.is_empty() {
        note.next = steps::find(outline);
    }
    if note.status.as_ref().is_none_or(|status| status::is_terse(&status.text)) {
        note.status = status::find(outline, note.next.first()).or(note.status.take());
    }
    let state = |block: &Block| if outline.is_ours { progress::checked_off(block) } else { progress::finished(block) };
    let is_open = |block: &Block| state(block) != Some(true);
    let is_done = |block: &Block| state(block) != Some(false);
    let current = |role| outline.sections(role).filter(|section| section.age == 0);
    let standing = |role| outline.sections(role).flat_map(|section| items(outline, section, &|_| true));
    let open = |role| current(role).flat_map(|section| items(outline, section, &is_open));

    let overall = |role| {
        let sections = current(role).filter(|section| section.is_overall);
        sections.flat_map(|section| items(outline, section, &is_open))
    };

    note.priority = note
        .priority
        .take()
        .or_else(|| overall(Role::Priority).find(|item| outline.is_ours || !is_urgency(&item.text)));
    note.gate = note.gate.take().or_else(|| {
        let sections = current(Role::Gate).filter(|section| section.is_overall);
        let is_unticked = |block: &Block| progress::checked_off(block) != Some(true);
        let mut gates = sections.flat_map(|section| statements(outline, section, &is_unticked));
        gates.find(|gate| !progress::is_passed(&gate.text))
    });
    note.done.extend(current(Role::Done).flat_map(|section| items(outline, section, &is_done)));
    note.verify.extend(checks::find(outline));
    note.blockers.extend(open(Role::Blockers));
    note.questions.extend(open(Role::Questions));
    note.decisions.extend(standing(Role::Decisions));
    note.do_not_redo.extend(standing(Role::DoNotRedo));
}

/// Whether `priority` says how urgent something is ("High (blocks the release)") rather than what comes first.
fn is_urgency(priority: &str) -> bool {
    let first = priority.split(['(', '（', '-', '—']).next().unwrap_or(priority);
    heading::own_words(first) == 0 && !first.contains(|c: char| c.is_ascii_digit())
}

fn items(outline: &Outline, section: &Section, keep: &dyn Fn(&Block) -> bool) -> Vec<Item> {
    statements(outline, section, keep).into_iter().filter(|item| !progress::says_nothing(&item.text)).collect()
}

/// The statements of `section` that `keep` accepts.
fn statements(outline: &Outline, section: &Section, keep: &dyn Fn(&Block) -> bool) -> Vec<Item> {
    let content = outline.content(section);
    let introduces = |index: usize, block: &Block| {
        !outline.is_ours && is_lead_in(&block.text) && !block.text.contains('`') && index + 1 < content.len()
    };
    let statements = content.iter().enumerate().filter(|&(index, block)| {
        let is_bare_heading = matches!(block.kind, Kind::Heading(_))
            && content.get(index + 1).is_none_or(|next| next.kind == block.kind)
            && heading::own_words(&block.text) > 1;
        (block.is_statement() || is_bare_heading) && !introduces(index, block) && keep(block)
    });
    let items = section.statement.iter().cloned().chain(statements.map(|(_, block)| block.item()));
    items.collect()
}
