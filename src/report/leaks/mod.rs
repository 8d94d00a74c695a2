//! Findings in; where the leaks are, and never what they are, out.
//!
//! Start at [`report`], which `scan` prints. `block` is what the guards say, `redact` and `remedy` what was taken out,
//! and `finding` and `sarif` are for programs.

pub mod block;
pub mod finding;
pub mod redact;
pub mod remedy;
pub mod sarif;

use std::collections::HashMap;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::json;

use super::leaks::finding::{Descriptions, description, kind_name};
use super::style::{self, paint};
use super::voice::{printable, without_long_hex};
use super::{SCHEMA, Voice, lines};
use crate::guard::{Found, Sweep};
use crate::secrets::Leak;

/// A hook lists this many values; `scan` lists all.
const MOST_LISTED: usize = 10;
/// Text names this many other places of one value; JSON has all.
const MOST_PLACES: usize = 20;

/// One value: where it first is, and its other places.
type Entry<'a> = (&'a Found, Vec<&'a Found>);

fn by_value<'a>(found: impl IntoIterator<Item = &'a Found>) -> Vec<Entry<'a>> {
    let (mut entries, mut places) = (Vec::<Entry>::new(), HashMap::new());
    for found in found {
        let place = *places.entry((found.leak.identity, found.leak.confidence)).or_insert(entries.len());
        match entries.get_mut(place) {
            Some((_, others)) => others.push(found),
            None => entries.push((found, Vec::new())),
        }
    }
    entries
}

/// "1 secret and 2 personal paths". A value counts once.
pub(super) fn tally<'a>(voice: &Voice, found: impl IntoIterator<Item = &'a Found>) -> String {
    let entries = by_value(found);
    let secrets = entries.iter().filter(|(first, _)| first.is_secret()).count();
    amounts(voice, secrets, entries.len() - secrets)
}

pub(super) fn amounts(voice: &Voice, secrets: usize, paths: usize) -> String {
    match (secrets, paths) {
        (0, 0) => String::new(),
        (_, 0) => msg!(voice, leaks::secrets, secrets),
        (0, _) => msg!(voice, leaks::paths, paths),
        _ => msg!(voice, leaks::secrets_and_paths, secrets, paths),
    }
}

pub(super) fn place(voice: &Voice, found: &Found) -> String {
    format!("{}:{}", voice.name(&found.path), found.leak.line)
}

/// The excerpt before, at and after the leak's mask.
fn excerpt(leak: &Leak) -> [String; 3] {
    let (text, span) = (&leak.excerpt.text, &leak.excerpt.span);
    [text.get(..span.start), text.get(span.clone()), text.get(span.end..)]
        .map(|part| without_long_hex(&printable(part.unwrap_or_default())))
}

/// Two lines for each value, for hooks.
pub(super) fn listing(voice: &Voice, found: &[Found]) -> Vec<String> {
    let (entries, mut text) = (by_value(found), Vec::new());
    for (found, others) in entries.iter().take(MOST_LISTED) {
        let more = (!others.is_empty()).then(|| msg!(voice, leaks::listed_places, count = others.len()));
        let commit = found.commit.map(|id| msg!(voice, leaks::listed_commit, commit = id.short()));
        let fingerprint =
            found.leak.fingerprint.as_ref().map(|it| msg!(voice, leaks::listed_fingerprint, fingerprint = it));
        let [more, commit, fingerprint] = [more, commit, fingerprint].map(Option::unwrap_or_default);
        let ([before, mask, after], place) = (excerpt(&found.leak), paint(style::LABEL, place(voice, found)));
        let rule = printable(&found.leak.rule);
        text.push(format!("  {place}{more}: {rule}{commit}{}", paint(style::QUIET, fingerprint)));
        text.push(format!("    | {before}{}{after}", paint(style::BAD, mask)));
    }
    let unlisted = entries.len().saturating_sub(MOST_LISTED);
    text.extend((unlisted > 0).then(|| msg!(voice, leaks::listed_more, count = unlisted)));
    text
}

pub(super) fn diagnostics(voice: &Voice, found: &[Found]) -> String {
    let (descriptions, renderer) = (Descriptions::new(voice, found), Renderer::styled());
    let diagnostic = |(found, others): Entry| {
        let (leak, parts) = (&found.leak, excerpt(&found.leak));
        let (source, mask) = (parts.concat(), parts[0].len()..parts[0].len() + parts[1].len());
        let snippet = Snippet::source(source).line_start(usize::try_from(leak.line).unwrap_or(0));
        let level = if leak.blocks() { Level::ERROR } else { Level::WARNING };
        let title =
            level.with_name(kind_name(leak.kind)).primary_title(descriptions.of(leak)).id(printable(&leak.rule));
        let origin = annotate_snippets::Origin::path(voice.name(&found.path))
            .line(leak.line as usize)
            .char_column(leak.column as usize);
        let notes = [
            (!leak.blocks()).then(|| msg!(voice, leaks::note_low)),
            found.commit.map(|id| msg!(voice, leaks::note_commit, commit = id.short())),
            leak.fingerprint.as_ref().map(|fingerprint| msg!(voice, leaks::note_fingerprint, fingerprint)),
            (!others.is_empty()).then(|| msg!(voice, leaks::note_places, places = other_places(voice, &others))),
        ];
        let group =
            Group::with_title(title).element(origin).element(snippet.annotation(AnnotationKind::Primary.span(mask)));
        let group = group.elements(notes.into_iter().flatten().map(|note| Level::NOTE.message(note)));
        // The origin stands apart, since the column is not the excerpt's; that earns the snippet an empty heading.
        let rendered = renderer.render(&[group]);
        lines(rendered.lines().filter(|line| style::strip(line).trim() != ":::").map(str::to_owned)) + "\n"
    };
    by_value(found).into_iter().map(diagnostic).collect()
}

/// `a.md:2, 7, b.md:1`.
fn other_places(voice: &Voice, others: &[&Found]) -> String {
    let (shown, rest) = others.split_at(others.len().min(MOST_PLACES));
    let in_files = shown.chunk_by(|one, next| (&one.path, one.commit) == (&next.path, next.commit));
    let places = in_files.flat_map(|run| {
        run.iter()
            .enumerate()
            .map(|(at, found)| if at == 0 { full_place(voice, found) } else { found.leak.line.to_string() })
    });
    let shown = places.collect::<Vec<_>>().join(&msg!(voice, common::list_separator));
    if rest.is_empty() { shown } else { msg!(voice, common::and_more, shown, more = rest.len()) }
}

/// With the commit, if any. This is what `allow` takes.
fn full_place(voice: &Voice, found: &Found) -> String {
    found.commit.map(|id| format!("{}:", id.short())).unwrap_or_default() + &place(voice, found)
}

pub(super) fn suppressed(voice: &Voice, count: usize) -> String {
    if count == 0 { String::new() } else { msg!(voice, leaks::suppressed, count) }
}

pub(super) fn false_alarm(voice: &Voice) -> String {
    msg!(voice, leaks::false_alarm)
}

pub fn report(voice: &Voice, sweep: &Sweep) -> String {
    let (sure, low): (Vec<&Found>, Vec<&Found>) = sweep.found.iter().partition(|found| found.leak.blocks());
    let (files, in_history) = (sweep.files, sure.iter().find(|found| found.commit.is_some()));
    let summary = match (sure.is_empty(), low.is_empty()) {
        (true, true) => msg!(voice, leaks::none, files),
        (true, false) => msg!(voice, leaks::none_sure, files),
        (false, _) => msg!(voice, leaks::found, leaks = tally(voice, sure.iter().copied()), files),
    };
    let mut text = vec![summary + &suppressed(voice, sweep.suppressed)];
    if !sure.is_empty() {
        let way_out =
            if in_history.is_some() { msg!(voice, leaks::redact_commits) } else { msg!(voice, leaks::redact) };
        let rotate = sure.iter().any(|found| found.is_secret()).then(|| msg!(voice, leaks::rotate));
        text.extend([way_out + &rotate.unwrap_or_default(), false_alarm(voice)]);
    }
    text.extend(in_history.map(|found| msg!(voice, leaks::accept, place = full_place(voice, found))));
    text.extend((!low.is_empty()).then(|| msg!(voice, leaks::low, count = by_value(low).len())));
    diagnostics(voice, &sweep.found) + &lines(text)
}

pub fn rules(voice: &Voice) -> String {
    let rules = voice.scanner().rules();
    lines(rules.iter().map(|rule| format!("{:<36} {}", printable(&rule.id), description(voice, rule))))
}

pub fn rules_json(voice: &Voice) -> String {
    let rules = voice.scanner().rules().into_iter();
    let rules: Vec<_> = rules
        .map(|rule| json!({"id": rule.id, "kind": kind_name(rule.kind), "description": description(voice, &rule)}))
        .collect();
    super::json(&json!({"schema": SCHEMA, "rules": rules}))
}

/// Speaks of doubtful findings only if there are no others.
pub(super) fn in_one_line(voice: &Voice, found: &[Found]) -> Option<String> {
    let first = found.iter().min_by_key(|found| (!found.leak.blocks(), !found.is_secret()))?;
    let (place, rule, program) = (place(voice, first), voice.name(&first.leak.rule), super::program());
    let sure: Vec<&Found> = found.iter().filter(|found| found.leak.blocks()).collect();
    let leaks = tally(voice, sure.iter().copied());
    Some(style::warning(match sure.len() {
        0 => msg!(voice, hooks::doubtful_leak, place, rule, program),
        1 => msg!(voice, hooks::one_leak, place, leaks, rule, program),
        _ => msg!(voice, hooks::leaks, place, leaks, rule, program),
    }))
}
