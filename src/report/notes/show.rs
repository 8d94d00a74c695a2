//! The note itself, with what no longer holds marked at the end of its line.

use std::collections::{HashMap, HashSet};

use anstyle::Style;

use crate::note;
use crate::report::style::{self, paint};
use crate::report::verdicts::{names, reason, standing};
use crate::report::{Voice, lines};
use crate::review::Review;
use crate::review::names::{Kind, State};
use crate::text::lines_inclusive;

pub fn text(voice: &Voice, review: &Review) -> String {
    let source = &review.source;
    let heading = msg!(
        voice,
        claims::show_heading,
        path = voice.name(&source.path),
        standing = standing::environment(voice, review)
    );
    let (remarks, pins) = (remarks(voice, review), note::lines_of_pins(&source.text));
    let marked = |(text, line): (&str, usize)| {
        let text = voice.text(text.trim_end());
        let Some((style, remarks)) = remarks.get(&line) else { return text };
        let remarks = remarks.join(&msg!(voice, claims::mark_separator));
        format!("{text}  {}", paint(*style, msg!(voice, claims::mark, remarks)))
    };
    let note = lines_inclusive(&source.text).zip(1..).filter(|(_, line)| !pins.contains(line)).map(marked);
    lines([paint(style::LABEL, heading), String::new()].into_iter().chain(note))
}

/// What is to be said at each line, in the colour of the worst.
fn remarks(voice: &Voice, review: &Review) -> HashMap<usize, (Style, Vec<String>)> {
    let mut remarks = HashMap::<usize, (Style, Vec<String>)>::new();
    let mut add = |line, style, remark: String| {
        let (_, said) = remarks.entry(line).or_insert((style, Vec::new()));
        if !said.contains(&remark) {
            said.push(remark);
        }
    };
    for claim in review.stale_claims() {
        claim.line.inspect(|&line| add(line, style::BAD, reason::why(voice, review, claim)));
    }
    for name in review.alarms.iter().filter(|name| name.state == State::Absent) {
        add(name.mention.line, style::BAD, names::alarm(voice, name));
    }
    let mut told = HashSet::new();
    for name in &review.names {
        let style = match name.state {
            State::Gone if !name.mention.verb.takes_away() => style::BAD,
            State::Moved if name.kind != Kind::Commit => style::WARNING,
            // Mere change is common, and said once.
            State::Changed if told.insert(name.identity()) => style::QUIET,
            _ => continue,
        };
        add(name.mention.line, style, names::fate(voice, name));
    }
    remarks
}
