//! What `check` found.

use super::finding::{self, Finding};
use super::style::{self, paint};
use super::{Voice, leaks, lines, reason, standing};
use crate::claims::Verdict;
use crate::engine::Checkup;
use crate::handover::FOLDER;
use crate::ignore::Exposure;

pub fn json(voice: &Voice, checkup: &Checkup) -> String {
    let mut findings = besides_leaks(voice, checkup);
    findings.extend(finding::of_leaks(voice, &checkup.leaks.found));
    finding::as_json(&findings, checkup.leaks.suppressed)
}

pub fn text(voice: &Voice, checkup: &Checkup) -> String {
    if checkup.is_clean() {
        let note = checkup
            .review
            .as_ref()
            .map_or_else(|| "there is no note".to_owned(), |review| standing::freshness(voice, review));
        return format!("Nothing is wrong: {note}.{}\n", leaks::suppressed(voice, checkup.leaks.suppressed));
    }
    let line = |Finding { kind, path, line, message, .. }| {
        format!(
            "{path}{}: {}: {message}",
            line.map(|line| format!(":{line}")).unwrap_or_default(),
            paint(style::WARNING, kind)
        )
    };
    let mut text: Vec<String> = besides_leaks(voice, checkup).into_iter().map(line).collect();
    if checkup.review.as_ref().is_some_and(|review| review.is_stale()) {
        text.push("`takeover brief` says what to do next; `takeover write` replaces the note.".to_owned());
    }
    let has_leaks = !checkup.leaks.found.is_empty() || checkup.leaks.suppressed > 0;
    lines(text) + &if has_leaks { leaks::report(voice, &checkup.leaks) } else { String::new() }
}

fn besides_leaks(voice: &Voice, checkup: &Checkup) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Some(review) = &checkup.review {
        findings.extend(review.claims.iter().filter(|claim| claim.verdict == Verdict::Stale).map(|claim| Finding {
            kind: "stale",
            rule: reason::kind_name(claim.kind).to_owned(),
            path: voice.name(&review.source.path),
            line: claim.line.map(|line| line as u64),
            message: reason::in_short(voice, review, claim),
            ..Finding::default()
        }));
    }
    let withheld = super::install::withheld(voice);
    let (kind, message) = match checkup.exposure {
        Exposure::None => return findings,
        Exposure::Withheld => ("not-shared", withheld.as_str()),
        Exposure::NotIgnored => ("not-ignored", "git does not ignore this folder. Run `takeover check --fix`."),
        Exposure::Tracked => (
            "shared",
            "git tracks files in this folder. To publish them, set `share: true` in .takeover.yaml. To stop, run \
             `git rm -r --cached :/.handoff` and commit; others lose their copies when they pull that.",
        ),
    };
    findings.push(Finding {
        kind,
        rule: kind.to_owned(),
        path: format!("{FOLDER}/"),
        message: message.to_owned(),
        ..Finding::default()
    });
    findings
}

pub const IGNORED_NOW: &str = "Added .handoff/ to .gitignore.\n";
