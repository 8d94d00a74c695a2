//! Follows the way that git would take to each hook, and tells whether it ends at takeover.

use std::path::{Path, PathBuf};

use super::folder::{Folder, own_folder, read_plain};
use super::hook::Hook;
use super::managers::{self, Manager, Switch};
use super::script::{Edition, Script};
use super::{program, shell};
use crate::error::Result;
use crate::git::{Git, Repo};
use crate::workspace::files;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    Native,
    Husky,
    Manager(Manager),
    /// A script or a configured command of the user's own.
    Custom,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Missing,
    NotExecutable,
    /// Another hook is there, and it is not sure to call takeover, pass on its input and obey the answer.
    Foreign,
    /// Our script is there, but has been changed or would not start.
    Broken,
    /// The program that the hook would start is missing, or does not run on this machine.
    ProgramFails {
        /// This program, if the hook looks only on `PATH`, so that installing again would not help.
        own: Option<PathBuf>,
    },
    /// Lines were added to the manager's script that may keep it from running.
    ManagerCutShort(Manager),
    SwitchedOff(Switch),
    HooksOutside {
        own_folder: PathBuf,
    },
    /// The pre-commit config lists takeover, but the manager is not installed for this stage.
    StageNotInstalled(Manager),
    GlobalHooksPath {
        own_folder: PathBuf,
    },
    HooksTurnedOff,
    HuskyNotSetUp,
}

/// What a user should know even where every hook runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caveat {
    /// Jujutsu shares this checkout, and runs no git hooks.
    Jujutsu,
    /// An earlier version installed the hooks.
    Outdated,
}

pub type State = std::result::Result<Route, Fault>;

#[derive(Debug)]
pub struct Unguarded {
    pub path: String,
    pub root: PathBuf,
    pub fault: Fault,
}

#[derive(Debug)]
pub struct Diagnosis {
    pub hooks: Vec<(Hook, State)>,
    pub submodules: Vec<Unguarded>,
    pub worktrees: Vec<Unguarded>,
    pub caveats: Vec<Caveat>,
}

impl Diagnosis {
    pub fn push_guard_runs(&self) -> bool {
        self.hooks.iter().any(|(hook, state)| *hook == Hook::PrePush && state.is_ok())
    }
}

pub fn push_guard_runs(repo: &Repo) -> Result<bool> {
    Ok(Checkout::of(repo).route(Hook::PrePush)?.is_ok())
}

pub fn doctor(repo: &Repo) -> Result<Diagnosis> {
    let here = Checkout::of(repo);
    let unguarded = |roots: Vec<PathBuf>| -> Result<Vec<Unguarded>> {
        let mut found = Vec::new();
        for root in roots {
            if let Err(fault) = (Checkout { git: Git::elsewhere(&root), root: &root }).state(Hook::PrePush)? {
                found.push(Unguarded { path: files::display(here.root, &root), root, fault });
            }
        }
        Ok(found)
    };
    let hooks: Vec<_> = Hook::ALL.into_iter().map(|hook| Ok((hook, here.state(hook)?))).collect::<Result<_>>()?;
    let worktrees = unguarded(repo.other_worktrees()?.into_iter().map(|worktree| worktree.root).collect())?;
    let caveats =
        bypassing_client(here.root).into_iter().chain(here.is_outdated().then_some(Caveat::Outdated)).collect();
    Ok(Diagnosis { hooks, submodules: unguarded(repo.submodule_roots()?)?, worktrees, caveats })
}

/// A client that is in use here and pushes without running hooks.
pub fn bypassing_client(root: &Path) -> Option<Caveat> {
    root.join(".jj").is_dir().then_some(Caveat::Jujutsu)
}

struct Checkout<'a> {
    git: Git,
    root: &'a Path,
}

impl<'a> Checkout<'a> {
    fn of(repo: &'a Repo) -> Checkout<'a> {
        Checkout { git: repo.git().clone(), root: repo.root().unwrap_or(repo.common_dir()) }
    }

    /// The route, or else the fault that must be mended first.
    fn state(&self, hook: Hook) -> Result<State> {
        let fault = match self.route(hook)? {
            Ok(route) => return Ok(Ok(route)),
            Err(fault) => fault,
        };
        Ok(Err(match self.git.hooks_path()? {
            _ if matches!(fault, Fault::SwitchedOff(_)) => fault,
            Some(setting) if !setting.local => Fault::GlobalHooksPath { own_folder: own_folder(&self.git)? },
            Some(setting) if setting.turns_hooks_off(self.root) => Fault::HooksTurnedOff,
            _ if !self.git.owns(self.root, &self.git.hooks_folder()?)? => {
                Fault::HooksOutside { own_folder: own_folder(&self.git)? }
            }
            None if fault == Fault::Missing => self.manager_in_use(hook)?.map_or(fault, Fault::StageNotInstalled),
            _ => fault,
        }))
    }

    fn route(&self, hook: Hook) -> Result<State> {
        let by_file = match Folder::active(&self.git) {
            Ok(Some(folder)) if folder.is_wired(hook) => self.through_file(&folder, hook)?,
            Ok(_) => Err(Fault::HuskyNotSetUp),
            // Git refuses to name the folder of an empty `core.hooksPath`.
            Err(_) if self.git.hooks_path()?.is_some_and(|setting| setting.value.is_empty()) => {
                Err(Fault::HooksTurnedOff)
            }
            Err(error) => return Err(error),
        };
        Ok(if by_file.is_ok() { by_file } else { self.through_config(hook)?.map_or(by_file, Ok) })
    }

    fn through_file(&self, folder: &Folder, hook: Hook) -> Result<State> {
        if let Some(switch) = folder.husky.then(managers::husky_switch).flatten() {
            return Ok(Err(Fault::SwitchedOff(switch)));
        }
        let direct = self.through_script(folder, &folder.seat(hook)?, hook)?;
        let Some(manager) = folder.manager(hook)? else { return Ok(direct) };
        let shim = files::read(&folder.entry(hook))?;
        Ok(match direct {
            _ if managers::is_cut_short(&shim) && manager.runs_legacy() => Err(Fault::ManagerCutShort(manager)),
            Err(Fault::Missing | Fault::Foreign) if managers::is_cut_short(&shim) => Err(Fault::Foreign),
            Err(Fault::Missing | Fault::Foreign) => self.through_manager(manager, &shim, hook),
            _ => direct,
        })
    }

    fn through_manager(&self, manager: Manager, shim: &[u8], hook: Hook) -> State {
        let call = manager.call(self.root, shim, hook).ok_or(Fault::Foreign)?;
        match (call.skipped_by, call.program) {
            (Some(switch), _) => Err(Fault::SwitchedOff(switch)),
            (None, Some(word)) => ending_at(program::named(&word, self.root), Route::Manager(manager), false),
            (None, None) => Ok(Route::Manager(manager)),
        }
    }

    fn through_script(&self, folder: &Folder, path: &Path, hook: Hook) -> Result<State> {
        if !path.is_file() {
            return Ok(Err(Fault::Missing));
        }
        let text = files::read(path)?;
        let (program, route) = match (Script::marked(&text, hook), shell::heeded_call(&text, hook, folder.husky)) {
            (Some(ours), _) if ours.has_crlf() || ours.edition(hook) == Edition::Unknown => {
                return Ok(Err(Fault::Broken));
            }
            (Some(ours), _) if ours.is_reached(hook) => {
                (program::chosen_by_script(ours.slots().program, &self.git)?, Route::Native)
            }
            (_, Some(word)) => (self.named(&word, folder), Route::Custom),
            _ => return Ok(Err(Fault::Foreign)),
        };
        // With no program at all, our script falls back on the setting that `install` writes.
        let is_recorded =
            route == Route::Native && (program.is_none() || folder.path.starts_with(self.git.common_folder()?));
        let route = if folder.husky { Route::Husky } else { route };
        Ok(if folder.runs(path) { ending_at(program, route, is_recorded) } else { Err(Fault::NotExecutable) })
    }

    /// Husky puts the project's own npm programs first on `PATH`.
    fn named(&self, word: &str, folder: &Folder) -> Option<PathBuf> {
        let from_npm = folder.husky.then(|| program::named(&format!("node_modules/.bin/{word}"), self.root));
        from_npm.flatten().or_else(|| program::named(word, self.root))
    }

    fn through_config(&self, hook: Hook) -> Result<Option<Route>> {
        let route = |command: &String| match Manager::owning(command.as_bytes()) {
            Some(manager) => self.through_manager(manager, command.as_bytes(), hook).ok(),
            None => {
                // Git appends the hook's arguments to a configured command.
                let word = shell::heeded_call(format!("{command} \"$@\"").as_bytes(), hook, false)?;
                ending_at(program::named(&word, self.root), Route::Custom, false).ok()
            }
        };
        Ok(self.git.configured_hooks(hook.name())?.iter().find_map(route))
    }

    /// The manager that serves the commit stage, if its config would have it call takeover for `hook` as well.
    fn manager_in_use(&self, hook: Hook) -> Result<Option<Manager>> {
        Ok(match self.route(Hook::PreCommit)? {
            Ok(Route::Manager(manager)) if manager.would_call(self.root, hook) => Some(manager),
            _ => None,
        })
    }

    fn is_outdated(&self) -> bool {
        let text = || read_plain(&Folder::active(&self.git).ok()??.seat(Hook::PrePush).ok()?).ok()?;
        text().is_some_and(|text| {
            Script::marked(&text, Hook::PrePush).is_some_and(|ours| ours.edition(Hook::PrePush) == Edition::Past)
        })
    }
}

/// The route, if the program at its end runs. `is_recorded` tells that `install` writes its path into the hook.
fn ending_at(program: Option<PathBuf>, route: Route, is_recorded: bool) -> State {
    if program.as_deref().is_some_and(program::runs) {
        return Ok(route);
    }
    Err(Fault::ProgramFails { own: program::to_record().ok().filter(|_| !is_recorded) })
}
