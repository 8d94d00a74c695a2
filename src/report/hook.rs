//! What hooks say amid git's own output, which is as little as will do.

use super::style::{self, speaker};
use super::verdicts::{reason, standing};
use super::{Voice, error, leaks, lines, program};
use crate::commands::watch::Notices;
use crate::error::Error;
use crate::guard::Found;
use crate::review::Review;
use crate::review::claims::Uncommitted;
use crate::workspace::config::ConfigProblem;

pub fn config_problems(voice: &Voice, problems: &[ConfigProblem]) -> String {
    lines(problems.iter().take(3).map(|problem| warning(error::config_problem(voice, problem))))
}

pub fn notices(voice: &Voice, notices: &Notices) -> String {
    let mut text = Vec::new();
    text.extend(notices.stale.iter().flat_map(|review| staleness(voice, review, notices)));
    text.extend(leaks_in_one_line(voice, &notices.leaks));
    text.extend(notices.excluded_folder.then(|| warning(msg!(voice, hooks::excluded))));
    text.extend(notices.folder_is_exposed.then(|| warning(msg!(voice, hooks::exposed, program = program()))));
    text.extend(notices.troubles.iter().map(|trouble| warning(error::message(voice, trouble))));
    text.dedup();
    config_problems(voice, &notices.config_problems) + &lines(text)
}

pub fn trouble(trouble: &Error) -> String {
    warning(Voice::here(|voice| error::message(voice, trouble))) + "\n"
}

pub(super) fn warning(text: String) -> String {
    format!("{} {text}", speaker(style::WARNING))
}

/// One line, or three at most if something that the note claims no longer holds.
fn staleness(voice: &Voice, review: &Review, notices: &Notices) -> Vec<String> {
    let mut stale: Vec<String> = review.stale_claims().map(|claim| reason::in_short(voice, review, claim)).collect();
    let news = match review.uncommitted {
        Uncommitted::Lost { .. } => standing::environment(voice, review),
        _ if review.standing.freshness.is_mismatch() || stale.is_empty() => standing::freshness(voice, review),
        _ => msg!(voice, hooks::out_of_date),
    };
    let first = match notices.own_note_is_kept {
        _ if notices.can_recover => msg!(voice, sessions::can_recover, news, program = program()),
        true => msg!(voice, hooks::see_brief_or_restore, news, program = program()),
        false => msg!(voice, hooks::see_brief, news, program = program()),
    };
    let count = stale.len().saturating_sub(2);
    stale.truncate(2);
    if let Some(last) = stale.last_mut().filter(|_| count > 0) {
        *last += &msg!(voice, hooks::more, count);
    }
    [warning(first)].into_iter().chain(stale.iter().map(|claim| format!("  {claim}"))).collect()
}

/// Speaks of doubtful findings only if there are no others.
pub(super) fn leaks_in_one_line(voice: &Voice, found: &[Found]) -> Option<String> {
    let first = found.iter().min_by_key(|found| (!found.leak.blocks(), !found.is_secret()))?;
    let (place, rule, program) = (leaks::place(voice, first), voice.name(&first.leak.rule), program());
    let sure: Vec<&Found> = found.iter().filter(|found| found.leak.blocks()).collect();
    let leaks = leaks::tally(voice, sure.iter().copied());
    Some(warning(match sure.len() {
        0 => msg!(voice, hooks::doubtful_leak, place, rule, program),
        1 => msg!(voice, hooks::one_leak, place, leaks, rule, program),
        _ => msg!(voice, hooks::leaks, place, leaks, rule, program),
    }))
}

pub fn push_guard_is_missing(voice: &Voice, manager: &str) -> String {
    warning(msg!(voice, hooks::no_push_guard, manager)) + "\n"
}
