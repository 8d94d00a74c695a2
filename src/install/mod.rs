//! Sets up git's hooks and coding agents, undoes that, and tells whether the push guard would run.

mod agent;
mod chain;
mod doctor;
mod folder;
mod hooks;
mod json_edit;
mod managers;
mod script;
mod skill;

pub use crate::error::InstallError;
pub use agent::{Agent, install_agent, uninstall_agent};
pub use doctor::{Diagnosis, Fault, Route, Unguarded, doctor, push_guard_runs};
pub use hooks::{install_hooks, uninstall_hooks};
pub use managers::Manager;
pub use script::Hook;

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
    AgentInstalled { agent: Agent, settings: &'static str, skill: &'static str, changed: bool },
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
    /// The hooks lie where they may be committed.
    Portable,
    Lefthook,
    /// The user changed the skill, so it was left alone.
    SkillEdited(&'static str),
    NotOnPath,
    NeedsTrust,
}
