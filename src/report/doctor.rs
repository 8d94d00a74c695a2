//! What `doctor` found, and the commands that mend it.

use std::path::Path;

use serde::Serialize;

use super::{SCHEMA, Voice, lines, shell};
use crate::commands::install::{Caveat, Diagnosis, Fault, Hook, Manager, Route, Switch, Unguarded};

pub(super) const TURN_HOOKS_ON: &str = "git config --unset core.hooksPath";

pub fn text(voice: &Voice, diagnosis: &Diagnosis, program: &str) -> String {
    let mut text = vec![match diagnosis.push_guard_runs() {
        true if diagnosis.caveats.contains(&Caveat::Jujutsu) => msg!(voice, doctor::guarded_with_git),
        true => msg!(voice, doctor::guarded),
        false => msg!(voice, doctor::not_guarded),
    }];
    let mut fixes = Vec::new();
    for (hook, state) in &diagnosis.hooks {
        let found = match state {
            Ok(route) => msg!(voice, doctor::runs, route = route_name(*route)),
            Err(fault) => msg!(voice, doctor::does_not_run, reason = describe(voice, fault).1),
        };
        text.push(format!("  {:<13}  {found}", hook.name()));
        fixes.extend(state.as_ref().err().map(|fault| fix(fault, *hook, program)));
    }
    for (kind, place) in places(diagnosis) {
        let (path, reason) = (voice.name(&place.path), describe(voice, &place.fault).1);
        text.push(match kind {
            SUBMODULE => msg!(voice, doctor::submodule, path, reason),
            _ => msg!(voice, doctor::worktree, path, reason),
        });
        fixes.push(fix_elsewhere(place, program));
    }
    text.push(msg!(voice, doctor::scope));
    text.extend(diagnosis.caveats.iter().map(|it| caveat(voice, *it).1));
    text.extend((!fixes.is_empty()).then(|| msg!(voice, doctor::to_mend)));
    for command in fixes.iter().map(|command| format!("  {command}")) {
        if !text.contains(&command) {
            text.push(command);
        }
    }
    lines(text)
}

const SUBMODULE: &str = "submodule";

fn places(diagnosis: &Diagnosis) -> impl Iterator<Item = (&'static str, &Unguarded)> {
    let submodules = diagnosis.submodules.iter().map(|place| (SUBMODULE, place));
    submodules.chain(diagnosis.worktrees.iter().map(|place| ("worktree", place)))
}

#[derive(Serialize)]
struct DiagnosisJson<'a> {
    schema: u32,
    push_guard: bool,
    hooks: Vec<HookJson>,
    unguarded: Vec<UnguardedJson<'a>>,
    caveats: Vec<&'static str>,
}

#[derive(Serialize)]
struct HookJson {
    name: &'static str,
    runs: bool,
    route: Option<&'static str>,
    problem: Option<&'static str>,
    fix: Option<String>,
}

#[derive(Serialize)]
struct UnguardedJson<'a> {
    kind: &'static str,
    path: &'a str,
    problem: &'static str,
    fix: String,
}

pub fn json(voice: &Voice, diagnosis: &Diagnosis, program: &str) -> String {
    let hooks = diagnosis.hooks.iter().map(|(hook, state)| HookJson {
        name: hook.name(),
        runs: state.is_ok(),
        route: state.as_ref().ok().map(|route| route_name(*route)),
        problem: state.as_ref().err().map(|fault| describe(voice, fault).0),
        fix: state.as_ref().err().map(|fault| fix(fault, *hook, program)),
    });
    let unguarded = places(diagnosis).map(|(kind, place)| UnguardedJson {
        kind,
        path: &place.path,
        problem: describe(voice, &place.fault).0,
        fix: fix_elsewhere(place, program),
    });
    super::json(&DiagnosisJson {
        schema: SCHEMA,
        push_guard: diagnosis.push_guard_runs(),
        hooks: hooks.collect(),
        unguarded: unguarded.collect(),
        caveats: diagnosis.caveats.iter().map(|it| caveat(voice, *it).0).collect(),
    })
}

/// The value for JSON, and the words for people.
fn describe(voice: &Voice, fault: &Fault) -> (&'static str, String) {
    match fault {
        Fault::Missing => ("missing", msg!(voice, doctor::missing)),
        Fault::NotExecutable => ("not-executable", msg!(voice, doctor::not_executable)),
        Fault::Foreign => ("foreign", msg!(voice, doctor::foreign)),
        Fault::ManagerCutShort(_) => ("foreign", msg!(voice, doctor::manager_cut_short)),
        Fault::Broken => ("broken", msg!(voice, doctor::broken)),
        Fault::ProgramFails { .. } => ("broken", msg!(voice, doctor::program_fails)),
        Fault::StageNotInstalled(_) => ("stage-not-installed", msg!(voice, doctor::stage_not_installed)),
        Fault::GlobalHooksPath { .. } => ("global-hooks-path", msg!(voice, doctor::global_hooks_path)),
        Fault::HooksOutside { .. } => ("hooks-outside", msg!(voice, doctor::hooks_outside)),
        Fault::HooksTurnedOff => ("hooks-off", msg!(voice, doctor::hooks_off)),
        Fault::SwitchedOff(Switch::StartUpFile(path)) => {
            ("hooks-off", msg!(voice, doctor::stopped_at_start, path = shell::path(path)))
        }
        Fault::SwitchedOff(Switch::Variable(variable)) => ("hooks-off", msg!(voice, doctor::switched_off, variable)),
        Fault::HuskyNotSetUp => ("husky-not-set-up", msg!(voice, doctor::husky_not_set_up)),
    }
}

/// As [`describe`].
pub(super) fn caveat(voice: &Voice, caveat: Caveat) -> (&'static str, String) {
    match caveat {
        Caveat::Jujutsu => ("jujutsu", msg!(voice, doctor::jujutsu)),
        Caveat::Outdated => ("outdated", msg!(voice, doctor::outdated)),
    }
}

fn fix(fault: &Fault, hook: Hook, program: &str) -> String {
    let install = format!("{program} install");
    match fault {
        Fault::Missing | Fault::NotExecutable | Fault::Foreign | Fault::Broken => install,
        Fault::ProgramFails { own: None } => install,
        Fault::ProgramFails { own: Some(own) } => {
            format!("export PATH={}:\"$PATH\"", shell::path(own.parent().unwrap_or(own)))
        }
        Fault::StageNotInstalled(Manager::Lefthook) => "lefthook install".to_owned(),
        Fault::StageNotInstalled(manager) | Fault::ManagerCutShort(manager) => {
            format!("{} install --hook-type {}", route_name(Route::Manager(*manager)), hook.name())
        }
        Fault::GlobalHooksPath { own_folder } | Fault::HooksOutside { own_folder } => {
            format!("{} && {install}", use_own_hooks(own_folder))
        }
        Fault::HooksTurnedOff => format!("{TURN_HOOKS_ON} && {install}"),
        Fault::SwitchedOff(Switch::StartUpFile(path)) => format!("${{EDITOR:-vi}} {}", shell::path(path)),
        Fault::SwitchedOff(Switch::Variable(variable)) => format!("unset {variable}"),
        Fault::HuskyNotSetUp => format!("npx husky && {install}"),
    }
}

fn fix_elsewhere(place: &Unguarded, program: &str) -> String {
    format!("(cd {} && {})", shell::path(&place.root), fix(&place.fault, Hook::PrePush, program))
}

pub(super) fn use_own_hooks(folder: &Path) -> String {
    format!("git config core.hooksPath {}", shell::path(folder))
}

fn route_name(route: Route) -> &'static str {
    match route {
        Route::Native => "native",
        Route::Husky => "husky",
        Route::Manager(Manager::PreCommit) => "pre-commit",
        Route::Manager(Manager::Prek) => "prek",
        Route::Manager(Manager::Lefthook) => "lefthook",
        Route::Custom => "custom",
    }
}
