//! Leaks as text: where they are, never what they are.

use std::collections::HashMap;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::json;

use super::finding::kind_name;
use super::style::{self, paint};
use super::voice::{printable, without_long_hex};
use super::{SCHEMA, Voice, count, lines};
use crate::guard::{Found, Sweep};
use crate::leak::Leak;

/// A hook lists this many; `scan` lists all.
const MOST_LISTED: usize = 10;

pub(super) struct Descriptions(HashMap<String, String>);

impl Descriptions {
    pub(super) fn new(voice: &Voice, found: &[Found]) -> Descriptions {
        let rules = if found.is_empty() { Vec::new() } else { voice.scanner().rules() };
        Descriptions(rules.into_iter().map(|rule| (rule.id, rule.description)).collect())
    }

    pub(super) fn of(&self, leak: &Leak) -> &str {
        self.0.get(&leak.rule).map_or("Secret", String::as_str)
    }
}

/// "1 secret and 2 personal paths".
pub(super) fn tally<'a>(voice: &Voice, found: impl IntoIterator<Item = &'a Found>) -> String {
    let (secrets, paths): (Vec<_>, Vec<_>) = found.into_iter().partition(|found| found.is_secret());
    amounts(voice, secrets.len(), paths.len())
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

/// Two lines for each, for hooks.
pub(super) fn listing(voice: &Voice, found: &[Found]) -> Vec<String> {
    let mut text = Vec::new();
    for found in found.iter().take(MOST_LISTED) {
        let commit = found.commit.map(|id| msg!(voice, leaks::listed_commit, commit = id.short())).unwrap_or_default();
        let fingerprint = found
            .leak
            .fingerprint
            .as_ref()
            .map(|it| msg!(voice, leaks::listed_fingerprint, fingerprint = it))
            .unwrap_or_default();
        let [before, mask, after] = excerpt(&found.leak);
        let place = paint(style::LABEL, place(voice, found));
        text.push(format!("  {place}: {}{commit}{}", printable(&found.leak.rule), paint(style::QUIET, fingerprint)));
        text.push(format!("    | {before}{}{after}", paint(style::BAD, mask)));
    }
    text.extend(
        (found.len() > MOST_LISTED).then(|| msg!(voice, leaks::listed_more, count = found.len() - MOST_LISTED)),
    );
    text
}

pub(super) fn diagnostics(voice: &Voice, found: &[Found]) -> String {
    let (descriptions, renderer) = (Descriptions::new(voice, found), Renderer::styled());
    let diagnostic = |found: &Found| {
        let (leak, parts) = (&found.leak, excerpt(&found.leak));
        let (source, mask) = (parts.concat(), parts[0].len()..parts[0].len() + parts[1].len());
        let snippet = Snippet::source(source).line_start(usize::try_from(leak.line).unwrap_or(0));
        let title =
            Level::ERROR.with_name(kind_name(leak.kind)).primary_title(descriptions.of(leak)).id(printable(&leak.rule));
        let origin = annotate_snippets::Origin::path(voice.name(&found.path))
            .line(leak.line as usize)
            .char_column(leak.column as usize);
        let notes = [
            found.commit.map(|id| format!("added by commit {id:.7}")),
            leak.fingerprint.as_ref().map(|it| format!("fingerprint {it}")),
        ];
        let group =
            Group::with_title(title).element(origin).element(snippet.annotation(AnnotationKind::Primary.span(mask)));
        let group = group.elements(notes.into_iter().flatten().map(|note| Level::NOTE.message(note)));
        // The origin stands apart, since the column is not the excerpt's; that earns the snippet an empty heading.
        let rendered = renderer.render(&[group]);
        lines(rendered.lines().filter(|line| style::strip(line).trim() != ":::").map(str::to_owned)) + "\n"
    };
    found.iter().map(diagnostic).collect()
}

pub(super) fn suppressed(voice: &Voice, count: usize) -> String {
    if count == 0 { String::new() } else { msg!(voice, leaks::suppressed, count) }
}

pub(super) fn false_alarm(voice: &Voice) -> String {
    msg!(voice, leaks::false_alarm)
}

pub fn report(voice: &Voice, sweep: &Sweep) -> String {
    let (files, suppressed) = (count(sweep.files, "file"), suppressed(voice, sweep.suppressed));
    if sweep.found.is_empty() {
        return format!("No leaks in {files}.{suppressed}\n");
    }
    let way_out = match sweep.found.iter().any(|found| found.commit.is_some()) {
        true => "`takeover redact --commits BRANCH` removes them from commits that were never pushed.",
        false => "`takeover redact` removes them.",
    };
    let rotate =
        if sweep.found.iter().any(Found::is_secret) { " Rotate any secret that others may have seen." } else { "" };
    let summary = format!("Found {} in {files}.{suppressed}", tally(voice, &sweep.found));
    diagnostics(voice, &sweep.found) + &lines([summary, format!("{way_out}{rotate}"), false_alarm(voice)])
}

pub fn rules(voice: &Voice) -> String {
    lines(voice.scanner().rules().iter().map(|rule| format!("{:<36} {}", printable(&rule.id), rule.description)))
}

pub fn rules_json(voice: &Voice) -> String {
    let rules = voice.scanner().rules().into_iter();
    let rules: Vec<_> = rules
        .map(|rule| json!({"id": rule.id, "kind": kind_name(rule.kind), "description": rule.description}))
        .collect();
    super::json(&json!({"schema": SCHEMA, "rules": rules}))
}
