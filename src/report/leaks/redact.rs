//! What `redact` changed, or would change.

use std::path::Path;

use crate::commands::redact::{Binary, Change, Report};
use crate::report::style::{self, paint};
use crate::report::voice::{clip, printable, without_long_hex};
use crate::report::{Voice, lines};
use crate::review::survival::line_edits;
use crate::secrets::REDACTED;
use crate::text::encoding;
use crate::workspace::files;

pub fn summary(voice: &Voice, root: &Path, report: &Report, is_dry_run: bool) -> String {
    if report.changes.is_empty() {
        let is_clean = report.binaries.is_empty() && report.failures.is_empty() && report.contested.is_empty();
        return lines(is_clean.then(|| msg!(voice, leaks::nothing)));
    }
    let done = |amounts: String, place: String| match is_dry_run {
        true => msg!(voice, leaks::would_redact, amounts, place),
        false => msg!(voice, leaks::redacted, amounts, place),
    };
    let (kept, own): (Vec<_>, Vec<_>) = report.changes.iter().partition(|change| change.kept.is_some());
    let line = |change: &Change| {
        let path = match &change.originals {
            Some(originals) => crate::report::sessions::text_name(voice, originals),
            None => voice.name(files::display(root, &change.path)),
        };
        match amounts(voice, change.secrets, change.paths) {
            Some(amounts) if is_dry_run => diff(voice, &path, change) + &done(amounts, path),
            Some(amounts) => done(amounts, path),
            None if is_dry_run => msg!(voice, leaks::would_relink, path),
            None => msg!(voice, leaks::relinked, path),
        }
    };
    let total = |amount: fn(&&Change) -> usize| kept.iter().map(amount).sum();
    let place = msg!(voice, leaks::kept_notes, count = total(|it| usize::from(it.secrets + it.paths > 0)));
    let kept = amounts(voice, total(|it| it.secrets), total(|it| it.paths)).map(|amounts| done(amounts, place));
    lines(own.into_iter().map(line).chain(kept))
}

/// The files that still have their leaks, and why.
pub fn left_alone(voice: &Voice, root: &Path, report: &Report) -> String {
    let name = |path: &Path| voice.name(files::display(root, path));
    let binary = |binary: &Binary| {
        let amounts = amounts(voice, binary.secrets, binary.paths).unwrap_or_default();
        msg!(voice, leaks::binary, path = name(&binary.path), amounts)
    };
    let contested = report.contested.iter().map(|path| msg!(voice, leaks::contested, path = name(path)));
    let failures = report.failures.iter().map(|failure| crate::report::error::message(voice, failure));
    let reasons = report.binaries.iter().map(binary).chain(contested).chain(failures);
    lines(reasons.map(|reason| format!("{} {reason}", paint(style::WARNING, msg!(voice, leaks::left_alone)))))
}

fn amounts(voice: &Voice, secrets: usize, paths: usize) -> Option<String> {
    let secrets = (secrets > 0).then(|| msg!(voice, leaks::redact_secrets, count = secrets));
    match (secrets, (paths > 0).then(|| msg!(voice, leaks::redact_paths, count = paths))) {
        (Some(secrets), Some(paths)) => Some(msg!(voice, leaks::both, secrets, paths)),
        (secrets, paths) => secrets.or(paths),
    }
}

/// Compares the real lines, and shows them from masked copies of the whole files: a private key spans many.
fn diff(voice: &Voice, path: &str, change: &Change) -> String {
    let (old, new) = (encoding::decode(&change.old), encoding::decode(&change.new));
    let (old_shown, new_shown) = (voice.scanner().mask(&old).replace(REDACTED, "********"), voice.scanner().mask(&new));
    let [old, new, old_shown, new_shown] =
        [&*old, &*new, &*old_shown, &*new_shown].map(|text| text.lines().collect::<Vec<_>>());
    let shown = |sign: char, line: &&str| format!("{sign}{}", clip(&without_long_hex(&printable(line)), 300));
    let mut text = vec![paint(style::LABEL, format!("--- {path}")), paint(style::LABEL, format!("+++ {path}"))];
    for (removed, added) in line_edits(&old, &new) {
        text.push(format!("@@ -{},{} +{},{} @@", removed.start + 1, removed.len(), added.start + 1, added.len()));
        text.extend(old_shown.get(removed).unwrap_or_default().iter().map(|line| paint(style::BAD, shown('-', line))));
        text.extend(new_shown.get(added).unwrap_or_default().iter().map(|line| paint(style::GOOD, shown('+', line))));
    }
    lines(text)
}
