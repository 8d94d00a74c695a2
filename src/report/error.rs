//! Every error: its cause, then the way out.

use std::io::{self, ErrorKind};
use std::panic::Location;
use std::path::Path;

use super::style::{self, paint};
use super::voice::clip;
use super::{Voice, install, shell};
use crate::error::{Access, ConfigProblem, Error, Limit, OptionProblem};
use crate::workspace::config;

pub fn text(voice: &Voice, error: &Error) -> String {
    labelled(voice, &message(voice, error))
}

pub(super) fn labelled(voice: &Voice, message: &str) -> String {
    format!("{}{message}\n", paint(style::BAD.bold(), msg!(voice, error::label)))
}

pub fn bug_at(place: &Location) -> String {
    msg!(Voice::plain(), error::bug_at, place) + "\n"
}

pub(super) fn message(voice: &Voice, error: &Error) -> String {
    let file = |path: &Path| voice.name(crate::workspace::files::git_path(path));
    match error {
        Error::Io { access, path, cause } => failed_access(voice, *access, &file(path), cause),
        Error::Output(cause) => msg!(voice, error::output, cause = os_cause(voice, cause)),
        Error::GitMissing(cause) => msg!(voice, error::git_missing, cause = os_cause(voice, cause)),
        Error::GitFailed { command, message } => {
            msg!(voice, error::git_failed, command, message = voice.sentence(&clip(&voice.name(message), 500)))
        }
        Error::ObjectMissing(id) => msg!(voice, error::object_missing, id),
        Error::ObjectCorrupt { id, message } => {
            msg!(voice, error::object_corrupt, id, message = voice.clip(message, 200))
        }
        Error::NotARepository => msg!(voice, error::not_a_repository),
        Error::NoWorkTree => msg!(voice, error::no_work_tree),
        Error::Config(problem) => config_problem(voice, problem),
        Error::NotAFile(path) => msg!(voice, error::not_a_file, path = file(path)),
        Error::OutsideProject(path) => msg!(voice, error::outside_project, path = file(path)),
        Error::NotInProject(path) => msg!(voice, error::not_in_project, path = file(path)),
        Error::NoteTooLarge(path) => msg!(voice, error::note_too_large, path = voice.name(path)),
        Error::NoteBinary(path) => msg!(voice, error::note_binary, path = voice.name(path)),
        Error::NoteLimit { path, limit } => match limit {
            Limit::FrontMatterSize => msg!(voice, error::front_matter_too_large, path = voice.name(path)),
            Limit::FrontMatterDepth => msg!(voice, error::front_matter_too_deep, path = voice.name(path)),
        },
        Error::NewerFormat { path, format } => msg!(voice, error::newer_format, path = voice.name(path), format),
        Error::DamagedRecord(path) => msg!(voice, error::damaged_record, path = file(path)),
        Error::NoNote => msg!(voice, error::no_note),
        Error::NothingKept => msg!(voice, error::nothing_kept),
        Error::NoNoteForBranch(branch) => msg!(voice, error::no_note_for_branch, branch = voice.text(branch)),
        Error::NothingToVerify => msg!(voice, error::nothing_to_verify),
        Error::NeedsTerminal(commands) => {
            let to_paste = |command: &String| format!("\n  takeover verify -- {}", shell::word(&voice.text(command)));
            msg!(voice, error::needs_terminal, commands = commands.iter().map(to_paste).collect::<String>())
        }
        Error::CannotRun { command, cause } => {
            msg!(voice, error::cannot_run, command = voice.text(command), cause = os_cause(voice, cause))
        }
        Error::UnknownHook(name) if name.is_empty() => msg!(voice, error::hook_unnamed),
        Error::UnknownHook(name) => msg!(voice, error::hook_unknown, name = voice.text(name)),
        Error::BadHookInput => msg!(voice, error::hook_input),
        Error::BadRevision(revision) => msg!(voice, error::bad_revision, revision = voice.text(revision)),
        Error::Install(error) => install::error(voice, error),
        Error::NothingRewritten(cause) => msg!(voice, guard::nothing_rewritten, cause = message(voice, cause)),
        Error::Sync(error) => super::notes::sync::problem(voice, error),
        Error::Bug => msg!(voice, error::bug),
    }
}

fn failed_access(voice: &Voice, access: Access, path: &str, failure: &io::Error) -> String {
    let cause = os_cause(voice, failure);
    match (access, failure.kind()) {
        (Access::Enter, _) => msg!(voice, error::cannot_enter, path, cause),
        (Access::Read, ErrorKind::NotFound) => msg!(voice, error::not_found, path, cause),
        (Access::Read, _) => msg!(voice, error::unreadable, path, cause),
        (Access::Write, ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => {
            msg!(voice, error::disk_full, path, cause)
        }
        (Access::Write, _) => msg!(voice, error::unwritable, path, cause),
    }
}

/// The system words its causes in English only, so the common ones are worded here.
fn os_cause(voice: &Voice, cause: &io::Error) -> String {
    match cause.kind() {
        ErrorKind::NotFound => msg!(voice, error::os_not_found),
        ErrorKind::PermissionDenied => msg!(voice, error::os_denied),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => msg!(voice, error::os_full),
        ErrorKind::ReadOnlyFilesystem => msg!(voice, error::os_read_only),
        ErrorKind::IsADirectory => msg!(voice, error::os_is_a_folder),
        ErrorKind::NotADirectory => msg!(voice, error::os_not_a_folder),
        _ => voice.name(cause.to_string()),
    }
}

pub(super) fn config_problem(voice: &Voice, problem: &ConfigProblem) -> String {
    let file = config::FILE;
    match problem {
        ConfigProblem::Unreadable(cause) if cause.is_empty() => msg!(voice, error::config_not_a_file, file),
        ConfigProblem::Unreadable(cause) => msg!(voice, error::config_unreadable, file, cause),
        ConfigProblem::TooLarge => msg!(voice, error::config_too_large, file),
        ConfigProblem::Syntax { line } => msg!(voice, error::config_syntax, file, line),
        ConfigProblem::OddSpace { line } => msg!(voice, error::config_odd_space, file, line),
        ConfigProblem::UnknownKey { key, line } => {
            let keys = voice.names(&config::KEYS, usize::MAX);
            msg!(voice, error::config_unknown_key, file, line, key = voice.clip(key, 40), keys)
        }
        ConfigProblem::RepeatedKey { key, line } => {
            msg!(voice, error::config_repeated_key, file, line, key = voice.clip(key, 40))
        }
        ConfigProblem::BadValue { key, line } => {
            let advice = match key.as_str() {
                "share" => msg!(voice, error::give_boolean),
                "lang" => msg!(voice, error::give_language),
                "rules" => msg!(voice, error::give_rules),
                _ => msg!(voice, error::give_list),
            };
            msg!(voice, error::config_bad_value, file, line, key, advice)
        }
        ConfigProblem::BadGlob(glob) => msg!(voice, error::config_bad_glob, file, glob = voice.clip(glob, 80)),
        ConfigProblem::Scanner(OptionProblem::BadPattern { id }) => {
            msg!(voice, error::config_bad_pattern, file, id = voice.clip(id, 80))
        }
        ConfigProblem::Scanner(OptionProblem::UnknownRule { id }) => {
            msg!(voice, error::config_unknown_rule, file, id = voice.clip(id, 80))
        }
    }
}
