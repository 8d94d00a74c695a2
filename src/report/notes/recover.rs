//! What `recover` put back, or would.

use bstr::BString;

use crate::commands::recover::{Outcome, Recovery};
use crate::report::sessions;
use crate::report::{Voice, lines, program};

const MOST_PATHS: usize = 30;

pub fn text(voice: &Voice, recovery: Option<&Recovery>, is_dry_run: bool) -> String {
    let Some(recovery) = recovery else { return lines([msg!(voice, sessions::nothing_lost)]) };
    let ago = voice.ago(recovery.saved);
    let when = match &recovery.other_branch {
        Some(branch) => msg!(voice, sessions::on_branch, what = ago, branch = voice.name(branch)),
        None => ago,
    };
    let heading = match is_dry_run {
        true => msg!(voice, sessions::would_recover, when),
        false => msg!(voice, sessions::recovered, when),
    };
    let (done, conflicts): (Vec<_>, Vec<_>) =
        recovery.files.iter().partition(|(_, outcome)| !matches!(outcome, Outcome::PutAside(_) | Outcome::NotDeleted));
    let line = |(path, outcome): &&(BString, Outcome)| {
        let path = voice.name(path);
        match outcome {
            Outcome::Restored => msg!(voice, sessions::restored, path),
            Outcome::Merged => msg!(voice, sessions::merged, path),
            Outcome::Deleted => msg!(voice, sessions::deleted, path),
            Outcome::PutAside(aside) => msg!(voice, sessions::put_aside, path, aside = voice.name(aside)),
            Outcome::NotDeleted => msg!(voice, sessions::not_deleted, path),
        }
    };
    let more = (done.len() > MOST_PATHS).then(|| msg!(voice, sessions::more_files, count = done.len() - MOST_PATHS));
    let files = done.iter().take(MOST_PATHS).map(line).chain(more).chain(conflicts.iter().map(line));
    let (redacted, never_saved) = (&recovery.redacted, &recovery.never_saved);
    let remarks = [
        (!redacted.is_empty()).then(|| msg!(voice, sessions::was_redacted, paths = voice.names(redacted, MOST_PATHS))),
        (!never_saved.is_empty())
            .then(|| msg!(voice, sessions::not_saved, files = sessions::skipped(voice, never_saved))),
        recovery.has_more.then(|| msg!(voice, sessions::more_is_lost, program = program())),
    ];
    lines([heading].into_iter().chain(files.map(|file| format!("  {file}"))).chain(remarks.into_iter().flatten()))
}
