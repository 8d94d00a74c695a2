//! What `install` and `uninstall` did, or why they could not.

use super::doctor::{TURN_HOOKS_ON, caveat, use_own_hooks};
use super::{Voice, lines, shell};
use crate::commands::install::{Hook, InstallError, Note, Outcome, Report};
use crate::guard::ignore::Change;

pub fn report(voice: &Voice, report: &Report) -> String {
    lines(std::iter::once(outcome(voice, &report.outcome)).chain(report.notes.iter().map(|it| note(voice, it))))
}

/// Follows the set-up of an agent, which people take for the whole install.
pub fn no_git_hooks(voice: &Voice, is_guarded: bool) -> String {
    lines([match is_guarded {
        true => msg!(voice, install::no_git_hooks),
        false => msg!(voice, install::no_push_guard, program = shell::program()),
    }])
}

pub fn ignore_rule(voice: &Voice, change: Option<Change>) -> String {
    lines(change.map(|change| match change {
        Change::Added => msg!(voice, install::ignored_now),
        Change::Removed => msg!(voice, install::no_longer_ignored),
    }))
}

pub fn withheld(voice: &Voice) -> String {
    msg!(voice, install::withheld)
}

fn outcome(voice: &Voice, outcome: &Outcome) -> String {
    match outcome {
        Outcome::HooksInstalled { folder, changed: true } => {
            msg!(voice, install::installed, folder = voice.name(folder), hooks = names(voice, &Hook::ALL))
        }
        Outcome::HooksInstalled { folder, changed: false } => {
            msg!(voice, install::up_to_date, folder = voice.name(folder))
        }
        Outcome::HooksRemoved { changed: true } => msg!(voice, install::removed),
        Outcome::HooksRemoved { changed: false } => msg!(voice, install::nothing_to_remove),
        Outcome::AgentInstalled { agent, settings, skill, changed: true } => {
            msg!(voice, install::agent_set_up, agent = agent.title(), settings, skill)
        }
        Outcome::AgentInstalled { agent, changed: false, .. } => {
            msg!(voice, install::agent_up_to_date, agent = agent.title())
        }
        Outcome::AgentRemoved { agent, changed: true } => {
            msg!(voice, install::agent_removed, agent = agent.title())
        }
        Outcome::AgentRemoved { agent, changed: false } => {
            msg!(voice, install::agent_not_set_up, agent = agent.title())
        }
    }
}

fn note(voice: &Voice, note: &Note) -> String {
    match note {
        Note::Chained { hook, saved, runs: true } => {
            msg!(voice, install::chained, hook = hook.name(), saved = voice.name(saved))
        }
        Note::Chained { hook, saved, runs: false } => {
            msg!(voice, install::chained_off, hook = hook.name(), saved = voice.name(saved))
        }
        Note::Joined(path) => msg!(voice, install::joined, path = voice.name(path)),
        Note::CallsUs(path) => msg!(voice, install::calls_us, path = voice.name(path)),
        Note::BehindManager(hooks) => msg!(voice, install::behind_manager, hooks = names(voice, hooks)),
        Note::BackedUp(path) => msg!(voice, install::backed_up, path = voice.name(path)),
        Note::Restored(path) => msg!(voice, install::restored, path = voice.name(path)),
        Note::EditsKept(path) => msg!(voice, install::edits_kept, path = voice.name(path)),
        Note::StillCalled { script, earlier } => {
            msg!(voice, install::still_called, script = voice.name(script), earlier = voice.name(earlier))
        }
        Note::Emptied(path) => msg!(voice, install::emptied, path = voice.name(path)),
        Note::LeftOutside(folder) => msg!(voice, install::left_outside, folder = shell::path(folder)),
        Note::LfsNeedsItsHook => msg!(voice, install::lfs_needs_its_hook),
        Note::OwnCommandKept(path) => msg!(voice, install::own_command_kept, path),
        Note::Caveat(it) => caveat(voice, *it).1,
        Note::Portable => msg!(voice, install::portable),
        Note::Lefthook => msg!(voice, install::lefthook),
        Note::SkillEdited(path) => msg!(voice, install::skill_edited, path),
        Note::RecordsCheckpoints { is_global } => {
            msg!(voice, sessions::records, scope = if *is_global { "--global " } else { "" })
        }
        Note::OnlyAtTheRoot(agent) => msg!(voice, sessions::only_at_the_root, agent = agent.title()),
        Note::NotOnPath => msg!(voice, install::not_on_path),
        Note::NeedsTrust => msg!(voice, install::needs_trust),
    }
}

pub fn error(voice: &Voice, error: &InstallError) -> String {
    match error {
        InstallError::GlobalHooksPath { value, own_folder } => {
            msg!(voice, install::global_hooks_path, value = voice.name(value), command = use_own_hooks(own_folder))
        }
        InstallError::HooksOutside { folder, own_folder } => {
            msg!(voice, install::hooks_outside, folder = shell::path(folder), command = use_own_hooks(own_folder))
        }
        InstallError::NotExecutable(path) => {
            msg!(voice, install::not_executable, path = shell::word(&voice.name(path)))
        }
        InstallError::NoRoomFor(path) => msg!(voice, install::no_room, path = voice.name(path)),
        InstallError::HooksTurnedOff(value) => {
            msg!(voice, install::hooks_off, value = voice.name(value), command = TURN_HOOKS_ON)
        }
        InstallError::NoHome => msg!(voice, install::no_home),
        InstallError::HuskyNotSetUp => msg!(voice, install::husky_not_set_up),
        InstallError::DamagedHook(path) => msg!(voice, install::damaged_hook, path = voice.name(path)),
        InstallError::BrokenSettings { path, line } => msg!(voice, install::broken_settings, path, line),
        InstallError::SettingsNotUtf8(path) => msg!(voice, install::settings_not_utf8, path),
        InstallError::UnexpectedSettings { path, key: None } => msg!(voice, install::top_not_an_object, path),
        InstallError::UnexpectedSettings { path, key: Some(key @ "hooks") } => {
            msg!(voice, install::not_an_object, path, key)
        }
        InstallError::UnexpectedSettings { path, key: Some(key) } => msg!(voice, install::not_a_list, path, key),
    }
}

fn names(voice: &Voice, hooks: &[Hook]) -> String {
    hooks.iter().map(|hook| hook.name()).collect::<Vec<_>>().join(&msg!(voice, common::list_separator))
}
