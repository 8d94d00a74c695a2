//! What hooks say amid git's own output, which is as little as will do.

use super::style::warning;
use super::verdicts::{reason, standing};
use super::{Voice, error, leaks, lines, program};
use crate::commands::watch::Notices;
use crate::error::Error;
use crate::review::Review;
use crate::review::claims::Uncommitted;
use crate::workspace::config::ConfigProblem;

pub fn config_problems(voice: &Voice, problems: &[ConfigProblem]) -> String {
    lines(problems.iter().take(3).map(|problem| warning(error::config_problem(voice, problem))))
}

pub fn notices(voice: &Voice, notices: &Notices) -> String {
    let mut text = Vec::new();
    text.extend(notices.stale.iter().flat_map(|review| staleness(voice, review, notices)));
    text.extend(leaks::in_one_line(voice, &notices.leaks));
    text.extend(notices.excluded_folder.then(|| warning(msg!(voice, hooks::excluded))));
    text.extend(notices.folder_is_exposed.then(|| warning(msg!(voice, hooks::exposed, program = program()))));
    text.extend(notices.troubles.iter().map(|trouble| warning(error::message(voice, trouble))));
    text.dedup();
    config_problems(voice, &notices.config_problems) + &lines(text)
}

pub fn trouble(trouble: &Error) -> String {
    warning(Voice::here(|voice| error::message(voice, trouble))) + "\n"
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

pub fn push_guard_is_missing(voice: &Voice, manager: &str) -> String {
    warning(msg!(voice, hooks::no_push_guard, manager)) + "\n"
}
