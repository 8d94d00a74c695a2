//! The strict reader for our own format: the keys that `write` stamps, and the body that [`super::Draft`] lays out.
//! Nothing here is scored, and every line is taken at its word.

use super::fields::checks;
use super::markdown::front_matter::{scalar, values};
use super::outline::{closes_a_gate, says_nothing, unescaped};
use super::{Field, Item, Note, markdown};
use crate::text::words::note::{BRANCH, COMMIT, DIRTY, GIT, HEAD, LEXICON, NO, TREE, YES};
use crate::text::yaml::Entry;
use crate::text::{is_branch_name, is_commit_id};

/// Takes `entry` if it is a key that `write` stamps, or another tool's name for one. Of two, the first counts.
pub fn read_key(note: &mut Note, entry: &Entry) -> bool {
    let text = || scalar(entry.value);
    let names = |lists| LEXICON.whole(entry.key).has(lists);
    let first = |field: &mut Option<String>, value: Option<String>| {
        let is_taken = value.is_some();
        *field = field.take().or(value);
        is_taken
    };
    match entry.key {
        "format" => note.format = note.format.or_else(|| text()?.parse().ok()),
        "written" => _ = first(&mut note.written, text()),
        "handover_chain" => _ = first(&mut note.chain, text()),
        "handover_digest" => _ = first(&mut note.chain_digest, text()),
        "pins" => note.pins.extend(values(entry).into_iter().map(|pin| pin.text)),
        _ if names(BRANCH) => {
            let name = text().map(|name| name.strip_prefix("refs/heads/").unwrap_or(&name).to_owned());
            return first(&mut note.branch, name.filter(|name| is_branch_name(name)));
        }
        _ if names(HEAD | COMMIT) => return first(&mut note.head, text().filter(|id| is_commit_id(id))),
        _ if names(DIRTY) => {
            let answer = text().map(|word| LEXICON.whole(&word)).filter(|word| word.has(YES | NO));
            note.dirty = note.dirty.or(answer.map(|word| word.has(YES)));
            return answer.is_some();
        }
        _ => return false,
    }
    true
}

/// Whether `key` says what the stamp says, under our name or another tool's.
pub fn is_checkout_key(key: &str) -> bool {
    LEXICON.whole(key).has(BRANCH | HEAD | COMMIT | DIRTY | TREE | GIT)
}

/// `stamped` with the sections of `body`, if that holds our headings, each with one paragraph or a flat list, and
/// nothing else.
pub fn read_body(stamped: &Note, body: &str, first_line: usize) -> Option<Note> {
    let mut note = stamped.clone();
    for (field, items) in sections(body, first_line)? {
        let is_void = |item: &Item| {
            let tokens = LEXICON.tokens(&item.text);
            if field == Field::Gate { closes_a_gate(&tokens) } else { says_nothing(&tokens) }
        };
        let is_meant = |(ticked, item): &(Option<bool>, Item)| {
            let is_finished = ticked.or(item.text.starts_with("~~").then_some(true));
            !is_void(item)
                && (matches!(field, Field::Decisions | Field::DoNotRedo) || is_finished != Some(field != Field::Done))
        };
        let mut items =
            items.into_iter().filter(is_meant).map(|(_, item)| Item { text: unescaped(&item.text), ..item });
        match field {
            Field::Status => note.status = items.next(),
            Field::Priority => note.priority = items.next(),
            Field::Gate => note.gate = items.next(),
            Field::Next => note.next.extend(items),
            Field::Done => note.done.extend(items),
            Field::Verify => note.verify.extend(items.map(checks::from_own_item)),
            Field::Blockers => note.blockers.extend(items),
            Field::Decisions => note.decisions.extend(items),
            Field::DoNotRedo => note.do_not_redo.extend(items),
            Field::Questions => note.questions.extend(items),
        }
    }
    Some(note)
}

/// A section's items, with the states of their checkboxes.
type Items = Vec<(Option<bool>, Item)>;

fn sections(body: &str, first_line: usize) -> Option<Vec<(Field, Items)>> {
    let mut sections: Vec<(Field, Items)> = Vec::new();
    let (mut follows_text, mut open_fence) = (false, None);
    for (line, text) in (first_line..).zip(body.lines()) {
        let plain = text.trim();
        let may_continue = std::mem::replace(&mut follows_text, !plain.is_empty());
        let fence = markdown::fence(plain).filter(|_| text.starts_with("  "));
        if let Some(marks) = open_fence {
            open_fence = Some(marks).filter(|_| !fence.is_some_and(|(closing, _)| closing.starts_with(marks)));
        } else if let Some(heading) = text.strip_prefix("## ") {
            let is_new = |field: &Field| sections.iter().all(|(earlier, _)| earlier != field);
            let field = Field::ALL.into_iter().find(|field| field.heading() == heading.trim_end()).filter(is_new)?;
            sections.push((field, Vec::new()));
        } else if !plain.is_empty() {
            let (field, items) = sections.last_mut()?;
            let (ticked, said) = markdown::checkbox(text.strip_prefix("- ").unwrap_or(text).trim());
            let item = (ticked, Item { text: said.to_owned(), line });
            match items.last_mut() {
                _ if text.starts_with("- ") && field.is_list() => items.push(item),
                Some(_) if fence.is_some() && field.has_details() => open_fence = fence.map(|(marks, _)| marks),
                _ if is_markup(plain) => return None,
                None if !field.is_list() => items.push(item),
                Some((_, last)) if may_continue || text.starts_with("  ") => last.text.extend([" ", plain]),
                _ => return None,
            }
        }
    }
    (!sections.is_empty()).then_some(sections)
}

fn is_markup(line: &str) -> bool {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    ["#", "|", "<", ">", "```", "---", "- ", "* ", "+ "].iter().any(|mark| line.starts_with(mark))
        || after_digits.len() < line.len() && (after_digits.starts_with(". ") || after_digits.starts_with(") "))
}
