//! Adds to a note, and leaves the rest of its text as it is.

use super::passage::{Passage, keeps_orders, passages, with_section};
use crate::note::{self, Draft, Field};

/// Lists grow, a single value is replaced, and an empty value clears its section.
/// `Err` names a field for which the note's layout has no place that reads back.
pub fn amended(text: &str, additions: &Draft) -> Result<String, Field> {
    let mut text = text.to_owned();
    for field in Field::ALL {
        let values = additions.values(field);
        if values.is_empty() {
            continue;
        }
        let replaces = !field.is_list() || values.iter().any(|value| value.trim().is_empty());
        let read = |text: &str| note::read(text).map(|note| field.texts(&note)).map_err(|_| field);
        let as_read = |values: &[String]| read(&with_section("", field, &Draft::content(field, values)));
        let (held, wanted) = (if replaces { Vec::new() } else { read(&text)? }, as_read(values)?);
        let is_new = |value: &&String| {
            as_read(std::slice::from_ref(value)).is_ok_and(|it| it.is_empty() || it.iter().any(|it| !held.contains(it)))
        };
        let content = Draft::content(field, &values.iter().filter(is_new).cloned().collect::<Vec<_>>());
        let before = text;
        text = placed(&before, field, &content, replaces);
        let now = read(&text)?;
        let is_as_asked = match (field, replaces) {
            // Without a status of its own, a note is summed up from its other parts.
            (Field::Status, _) if wanted.is_empty() => true,
            (_, true) => now == wanted,
            (_, false) => held.iter().chain(&wanted).all(|item| now.contains(item)),
        };
        if !is_as_asked || !keeps_orders(&before, &text, field) {
            return Err(field);
        }
    }
    Ok(text)
}

fn placed(text: &str, field: Field, content: &str, replaces: bool) -> String {
    let all = passages(text);
    // A list of steps is a plan. A next action goes beside it, and is read first.
    let is_plan = |passage: &Passage| field == Field::Next && !passage.title.eq_ignore_ascii_case(field.heading());
    let Some(at) = all.iter().position(|passage| passage.holds(field) && !is_plan(passage)) else {
        return if content.is_empty() { text.to_owned() } else { with_section(text, field, content) };
    };
    // What stands under a subheading is touched only when a whole list goes.
    let (passage, next_heading) = (&all[at], all.get(at + 1).map_or(text.len(), |next| next.start));
    let end = if replaces && field.is_list() { passage.content.end } else { next_heading };
    let (before, gap) = match replaces {
        true if content.is_empty() => (&text[..passage.start], "\n"),
        true => (&text[..passage.content.start], "\n\n"),
        false if text[..end].trim_end().lines().last().is_some_and(|line| line.starts_with("- ")) => {
            (&text[..end], "\n")
        }
        false => (&text[..end], "\n\n"),
    };
    [before.trim_end(), gap, content, if end < text.len() { "\n" } else { "" }, &text[end..]].concat()
}

/// The old pins of what the note cites and the repository no longer has. Without them, what is gone would look as if
/// it had never been there.
pub fn outliving_pins(old: &[String], new: &[String]) -> Vec<String> {
    fn subject(pin: &str) -> (Option<&str>, Option<&str>) {
        (pin.split(' ').next(), pin.rsplit(' ').next())
    }
    let is_of_citation = |pin: &&String| ["@", "file ", "test ", "branch "].iter().any(|kind| pin.starts_with(kind));
    let is_renewed = |pin: &String| new.iter().any(|other| subject(other) == subject(pin));
    old.iter().filter(is_of_citation).filter(|pin| !is_renewed(pin)).cloned().collect()
}
