//! What `check` found.

use super::leaks::finding::{self, Finding};
use super::leaks::{self};
use super::style::{self, paint};
use super::verdicts::{names, reason, standing};
use super::{Voice, lines};
use crate::commands::check::Checkup;
use crate::guard::ignore::Exposure;
use crate::review::claims::Verdict;
use crate::review::names::State;
use crate::workspace::places::FOLDER;

pub fn json(voice: &Voice, checkup: &Checkup) -> String {
    let mut findings = besides_leaks(voice, checkup);
    findings.extend(finding::of_leaks(voice, &checkup.leaks.found));
    finding::as_json(&findings, checkup.leaks.suppressed)
}

pub fn text(voice: &Voice, checkup: &Checkup) -> String {
    let findings = besides_leaks(voice, checkup);
    if checkup.is_clean(false) && findings.is_empty() && checkup.leaks.found.is_empty() {
        let note =
            checkup.review.as_ref().map_or_else(|| msg!(voice, claims::no_note), |it| standing::freshness(voice, it));
        return msg!(voice, claims::nothing_is_wrong, note)
            + &leaks::suppressed(voice, checkup.leaks.suppressed)
            + "\n";
    }
    let line = |Finding { kind, path, line, message, .. }| {
        format!(
            "{path}{}: {}: {message}",
            line.map(|line| format!(":{line}")).unwrap_or_default(),
            paint(style::WARNING, kind)
        )
    };
    let mut text: Vec<String> = findings.into_iter().map(line).collect();
    if checkup.review.as_ref().is_some_and(|review| review.is_stale() || review.has_lost_a_name()) {
        text.push(msg!(voice, claims::what_now));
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
        findings.extend(review.untold_alarms().map(|name| Finding {
            kind: if name.state == State::Gone { "stale" } else { "absent" },
            rule: names::kind_name(name.kind).to_owned(),
            path: voice.name(&review.source.path),
            line: Some(name.mention.line as u64),
            commit: name.commit.map(|id| id.to_string()),
            message: names::alarm(voice, name),
            ..Finding::default()
        }));
    }
    let (kind, message) = match checkup.exposure {
        Exposure::None => return findings,
        Exposure::Withheld => ("not-shared", super::install::withheld(voice)),
        Exposure::NotIgnored => ("not-ignored", msg!(voice, claims::not_ignored)),
        Exposure::Tracked => ("shared", msg!(voice, claims::tracked)),
    };
    findings.push(Finding { kind, rule: kind.to_owned(), path: format!("{FOLDER}/"), message, ..Finding::default() });
    findings
}
