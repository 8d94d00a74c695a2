//! Sets up git's hooks and coding agents, undoes that, and tells whether the push guard would run.
//!
//! A repository enters; a [`Report`] of what changed, or a [`Diagnosis`], leaves. Start at `hooks` for git's hooks,
//! `agent` for coding agents and `doctor` for the diagnosis. `script` knows our own hook text, `shell` other people's.

mod agent;
mod attributes;
mod chain;
mod doctor;
mod folder;
mod hook;
mod hooks;
mod managers;
mod program;
pub(crate) mod script;
pub(crate) mod settings;
pub(crate) mod shell;
mod skill;

use std::path::PathBuf;

pub use crate::error::InstallError;
pub use agent::{Agent, Scope, install_agent, records_checkpoints, uninstall_agent};
pub use doctor::{Caveat, Diagnosis, Fault, Route, Unguarded, doctor, push_guard_runs};
pub use hook::Hook;
pub use hooks::{install_hooks, uninstall_hooks};
pub use managers::{Manager, Switch};

/// What an install or an uninstall did. Paths are as the user would type them at the project's root.
#[derive(Debug)]
pub struct Report {
    pub outcome: Outcome,
    pub notes: Vec<Note>,
}

#[derive(Debug)]
pub enum Outcome {
    HooksInstalled { folder: String, changed: bool },
    HooksRemoved { changed: bool },
    AgentInstalled { agent: Agent, settings: String, skill: String, changed: bool },
    AgentRemoved { agent: Agent, changed: bool },
}

#[derive(Debug, PartialEq)]
pub enum Note {
    /// Somebody's hook moved to `saved`, from where ours calls it unless it is not executable.
    Chained {
        hook: Hook,
        saved: String,
        runs: bool,
    },
    /// Our lines went into somebody's script.
    Joined(String),
    /// Somebody's script calls takeover by itself, and was left alone.
    CallsUs(String),
    /// pre-commit or prek owns these hooks, and calls ours.
    BehindManager(Vec<Hook>),
    /// A script that nothing calls any more was kept here.
    BackedUp(String),
    Restored(String),
    /// Somebody changed our lines; the script as they left it was kept here.
    EditsKept(String),
    /// Another hook may call this copy of our script, so an empty script took its place.
    Emptied(String),
    /// Lines added to our script keep its place, so the script now calls the earlier hook under another name.
    StillCalled {
        script: String,
        earlier: String,
    },
    /// Our hooks are in this folder, which other repositories may use.
    LeftOutside(PathBuf),
    /// Our `pre-push` was what called Git LFS.
    LfsNeedsItsHook,
    /// A command of the user's own, in these settings, calls takeover among other things.
    OwnCommandKept(String),
    Caveat(Caveat),
    /// The hooks lie where they may be committed.
    Portable,
    Lefthook,
    /// The user changed the skill, so it was left alone.
    SkillEdited(String),
    RecordsCheckpoints {
        is_global: bool,
    },
    /// The agent does not look for a project's settings above the folder that it is started in.
    OnlyAtTheRoot(Agent),
    NotOnPath,
    NeedsTrust,
}
