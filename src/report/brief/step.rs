//! Words for the next step and its risk.

use crate::commands::brief::{Behind, Doubt, Question, Step};
use crate::note::{Guess, Item, Risk};
use crate::report::{Voice, shell};

/// In at most `width` columns of the note's own words.
pub fn action(voice: &Voice, step: &Step, width: usize) -> String {
    match step {
        Step::Baseline(command) => {
            msg!(voice, steps::make_it_pass, command = voice.clip(command, width))
        }
        Step::Gate(action) | Step::Handover(action) | Step::Plan { task: action, .. } => voice.clip(action, width),
        Step::Question(asked) => question(voice, asked, width),
    }
}

fn question(voice: &Voice, question: &Question, width: usize) -> String {
    match question {
        Question::GoToBranch { branch, worktree } => {
            let branch = voice.name(branch);
            let command = match worktree {
                Some(root) => format!("cd {}", shell::path(root)),
                None => {
                    format!("git switch {}{}", if branch.starts_with('-') { "-- " } else { "" }, shell::word(&branch))
                }
            };
            msg!(voice, steps::go_to_branch, branch, command)
        }
        Question::GoToCommit(id) => {
            let command = format!("git switch -c recovered-{id:.7} {id:.12}");
            msg!(voice, steps::go_to_commit, command)
        }
        Question::WorkIsGone => msg!(voice, steps::work_is_gone),
        Question::GetBack(lost) => crate::report::sessions::question(voice, lost),
        Question::GetBackStash(paths) => msg!(voice, steps::get_back_stash, paths = voice.names(paths, 3)),
        Question::LeftBehind { path, why, step } => {
            let path = voice.name(shell::without_home(path));
            let why = match *why {
                Behind::Dismissed => msg!(voice, steps::was_dismissed, path),
                Behind::Archived => msg!(voice, steps::is_archived, path),
                Behind::Deprecated(line) => msg!(voice, steps::is_deprecated, path, line),
                Behind::Days(days) => msg!(voice, steps::is_days_old, path, days),
                Behind::Commits(commits) => msg!(voice, steps::is_commits_old, path, commits),
            };
            msg!(voice, steps::still_wanted, why, step = voice.quote(step, width))
        }
        Question::ReadTheNote { path, guess: Guess { step, lines: (first, last) } } => {
            let (path, step) = (voice.name(shell::without_home(path)), voice.quote(&step.text, width));
            if first == last {
                msg!(voice, steps::read_the_line, step, path, line = first)
            } else {
                msg!(voice, steps::read_the_note, step, path, first, last)
            }
        }
        Question::StepsAreDone(None) => msg!(voice, steps::all_done),
        Question::StepsAreDone(Some(Item { text, line })) => {
            msg!(voice, steps::all_done_but, step = voice.quote(text, width), line)
        }
        Question::StepIsStale => msg!(voice, steps::no_longer_applies),
        Question::StepIsBlocked(blocker) => {
            msg!(voice, steps::is_blocked, blocker = voice.quote(blocker, width))
        }
        Question::Open(question) => voice.clip(question, width),
        Question::NoneFound(path) => msg!(voice, steps::none_found, path = voice.name(shell::without_home(path))),
        Question::NothingLeft => msg!(voice, steps::nothing_left),
    }
}

pub fn doubt(voice: &Voice, doubt: &Doubt) -> String {
    match &doubt.commit {
        Some((id, subject)) => msg!(voice, steps::unless_by, commit = id.short(), subject = voice.quote(subject, 60)),
        None => msg!(voice, steps::unless_done),
    }
}

pub fn risk(voice: &Voice, risk: Risk) -> String {
    let what = match risk {
        Risk::Deletion => msg!(voice, steps::deletes),
        Risk::Migration => msg!(voice, steps::migrates),
        Risk::Permissions => msg!(voice, steps::changes_permissions),
        Risk::Keys => msg!(voice, steps::handles_keys),
        Risk::PublicInterface => msg!(voice, steps::changes_interface),
        Risk::Irreversible => msg!(voice, steps::is_irreversible),
    };
    msg!(voice, steps::risky, what)
}
