//! Notes that are logs: which entry is the newest, by date, session number or time of day.

use std::cmp::Ordering;

use jiff::civil::Date;

use super::{Node, Outline, words};
use crate::note::markdown::{Kind, MAKESHIFT};
use crate::text::words::note::*;
use crate::text::{self, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Age {
    /// In no entry of a log.
    Undated,
    Newest,
    /// Follows the last entry, which is an old one. It may be part of that, or stand for the whole note.
    Trailing,
    Old,
}

/// What an entry says about when it was written.
#[derive(Clone, Copy, Default, PartialEq)]
struct When {
    date: Option<Date>,
    session: Option<u32>,
    minute: Option<u32>,
}

impl When {
    fn of(tokens: &[Token]) -> When {
        let counted = |pair: &[&Token]| pair[0].is(COUNTER).then(|| pair[1].text.parse().ok()).flatten();
        let minute = |token: &Token| {
            let (hour, rest) = token.text.rsplit('T').next()?.split_once(':')?;
            Some(hour.parse::<u8>().map(u32::from).ok()? * 60 + rest.get(..2)?.parse::<u32>().ok()?)
        };
        let unmarked: Vec<&Token> = tokens.iter().filter(|token| !token.is_mark("#*")).collect();
        When {
            date: date_in(tokens),
            session: unmarked.windows(2).find_map(counted),
            minute: tokens.iter().find_map(|token| minute(token).or(token.is(LATE_IN_THE_DAY).then_some(18 * 60))),
        }
    }

    fn compare(&self, other: &When) -> Ordering {
        let by_date = self.date.zip(other.date).map_or(Ordering::Equal, |(ours, theirs)| ours.cmp(&theirs));
        let by_session = self.session.zip(other.session).map_or(Ordering::Equal, |(ours, theirs)| ours.cmp(&theirs));
        by_date.then(by_session).then(self.minute.cmp(&other.minute))
    }
}

/// The first day that `tokens` name: `2031-02-03`, `2031年2月3日`, `3 February 2031`, `Feb 3rd, 2031`, `13.02.2031`.
pub fn date_in(tokens: &[Token]) -> Option<Date> {
    let month = |word: &Token| {
        let name = word.text.get(..3).filter(|_| word.is(MONTH))?;
        jiff::fmt::strtime::parse("%b", name).ok()?.month()
    };
    // Each number, and whether it was the name of a month.
    let mut numbers: Vec<(i16, bool)> = Vec::new();
    for token in tokens.iter().take(60) {
        let starts_with_digit = token.text.starts_with(|c: char| c.is_ascii_digit());
        let digits = token.text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
        match month(token) {
            Some(month) => numbers.push((month.into(), true)),
            None if starts_with_digit && token.kind != text::Kind::Hex => numbers.extend(digits.map(|it| (it, false))),
            None if token.kind == text::Kind::Punct || token.is(DATE_PART) => {}
            None => numbers.push((0, false)),
        }
    }
    numbers.windows(3).find_map(|three| {
        let (year, month, day) = match *three {
            [(year @ 2000..2100, _), (month, _), (day, false)] => (year, month, day),
            [(month, true), (day, false), (year @ 2000..2100, _)] => (year, month, day),
            [(day, false), (month, is_named), (year @ 2000..2100, _)] if is_named || day > 12 => (year, month, day),
            _ => return None,
        };
        Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
    })
}

/// When the entry under `heading` was written, by its title or by a date label right below.
fn written(outline: &Outline, heading: &Node) -> Option<When> {
    let own = When::of(&heading.tokens);
    let below = outline.descendants(heading).iter().take(3).take_while(|node| !node.block.is_heading());
    let label =
        below.filter(|node| node.is_titled(DATE)).map(|node| When::of(node.value())).find(|it| it.date.is_some());
    let when = When {
        date: own.date.or(label.and_then(|it| it.date)),
        minute: own.minute.or(label.and_then(|it| it.minute)),
        ..own
    };
    (when.date.is_some() || when.session.is_some()).then_some(when)
}

/// Dated headings of one level are the entries of a log.
pub(super) fn mark_ages(outline: &mut Outline) {
    let mut logs = vec![Vec::new(); usize::from(MAKESHIFT) + 1];
    for node in &outline.nodes {
        if let Kind::Heading(level) = node.block.kind {
            logs[usize::from(level.min(MAKESHIFT))].extend(written(outline, node).map(|when| (node.index, when)));
        }
    }
    for log in logs.iter().filter(|log| log.len() > 1) {
        let trend: i32 = log.windows(2).map(|pair| pair[1].1.compare(&pair[0].1) as i32).sum();
        let is_newer = |a: &When, b: &When| a.compare(b).then(trend.cmp(&0)).is_gt();
        let newest = log.iter().fold(&log[0], |best, entry| if is_newer(&entry.1, &best.1) { entry } else { best });
        for (position, entry) in log.iter().enumerate() {
            let heading = &outline.nodes[entry.0];
            // Sections that are dated alike, "Done (today)" and "Next (today)", are one entry.
            let is_newest = entry.0 == newest.0 || entry.1 == newest.1 && (trend == 0 || heading.role().is_some());
            let (end, next) = (heading.end, log.get(position + 1).map(|next| next.0));
            let limit = outline.parent(heading).map_or(outline.nodes.len(), |parent| parent.end);
            let is_counted = entry.1.session.is_some() && words(&heading.tokens).take(1).any(|it| it.is(COUNTER));
            let is_entry = heading.role().is_none() || is_counted;
            for node in &mut outline.nodes[entry.0..if is_entry { next.unwrap_or(limit).min(limit) } else { end }] {
                node.age = match node.age {
                    Age::Old => Age::Old,
                    _ if is_newest => Age::Newest,
                    _ if node.index < end || next.is_some() => Age::Old,
                    _ => Age::Trailing,
                };
            }
        }
    }
    for index in 0..outline.nodes.len() {
        let node = &outline.nodes[index];
        // "Next steps after the archive" is not past, as "Archived next steps" is.
        let says_past = || node.label().iter().find(|it| it.is(PAST | FIRST | NEXT)).is_some_and(|it| it.is(PAST));
        // In brackets, a word of both lists is needed: "(superseded)", but not "(from the previous session)".
        let is_superseded = node.title.is_some_and(|title| title.remark.has(DEPRECATED) && title.remark.has(PAST));
        let is_past = node.block.is_heading()
            && (node.is_titled(PAST) && says_past() || is_superseded)
            && !outline.is_note_title(node);
        if is_past || outline.parent(node).is_some_and(|parent| parent.age == Age::Old) {
            outline.nodes[index].age = Age::Old;
        }
    }
}
