//! Adds the hooks and the skill to a coding agent's settings, and takes them out again.
//!
//! An [`Agent`] and a [`Scope`] enter, and a report leaves. Start at [`install_agent`]; `handlers` edits the file.

mod handlers;
mod kind;
mod scope;

use std::path::Path;

use clap::ValueEnum;
use handlers::Settings;
pub use kind::Agent;
pub use scope::Scope;

use super::skill::{self, Change};
use super::{Note, Outcome, Report};
use crate::error::Result;
use crate::workspace::config::Lang;

pub fn install_agent(scope: Scope, agent: Agent, lang: Lang) -> Result<Report> {
    let (mut settings, skill_place) = (Settings::read(scope, agent)?, scope.place(agent, agent.skill())?);
    let missing: Vec<_> = agent.calls().into_iter().filter(|&call| !settings.makes(call)).collect();
    missing.iter().try_for_each(|&call| settings.add(call))?;
    if !missing.is_empty() {
        settings.save()?;
    }
    let skill = skill::install(&skill_place.path, lang)?;
    let (is_new, is_global) = (!missing.is_empty(), matches!(scope, Scope::User));
    let notes = [
        (skill == Change::Declined).then(|| Note::SkillEdited(skill_place.shown.clone())),
        missing.iter().any(|call| call.is_checkpoint()).then_some(Note::RecordsCheckpoints { is_global }),
        (is_new && !is_global && matches!(agent, Agent::Claude | Agent::Gemini)).then_some(Note::OnlyAtTheRoot(agent)),
        (is_new && agent == Agent::Codex).then_some(Note::NeedsTrust),
        which::which("takeover").is_err().then_some(Note::NotOnPath),
    ];
    let changed = is_new || skill == Change::Made;
    let outcome = Outcome::AgentInstalled { agent, settings: settings.place.shown, skill: skill_place.shown, changed };
    Ok(Report { outcome, notes: notes.into_iter().flatten().collect() })
}

pub fn uninstall_agent(scope: Scope, agent: Agent) -> Result<Report> {
    let (mut settings, skill_place) = (Settings::read(scope, agent)?, scope.place(agent, agent.skill())?);
    let mut hooked = false;
    for call in agent.calls().into_iter().rev() {
        while settings.remove_one(call)? {
            hooked = true;
        }
    }
    if hooked {
        settings.save()?;
    }
    let mut sharing = Agent::value_variants().iter().filter(|other| other.skill() == agent.skill());
    let still_needed = sharing.any(|&other| Settings::read(scope, other).is_ok_and(|it| it.calls_us()));
    let skill = if still_needed { Change::NotNeeded } else { skill::remove(&skill_place.path)? };
    let changed = hooked || skill == Change::Made;
    if changed {
        skill_place.remove_empty_folders();
        settings.place.remove_empty_folders();
    }
    let notes = [
        (skill == Change::Declined).then_some(Note::SkillEdited(skill_place.shown)),
        settings.calls_us().then_some(Note::OwnCommandKept(settings.place.shown)),
    ];
    Ok(Report { outcome: Outcome::AgentRemoved { agent, changed }, notes: notes.into_iter().flatten().collect() })
}

/// Whether the project's settings, which a clone brings along, make any agent take checkpoints.
pub fn records_checkpoints(root: &Path) -> bool {
    Agent::value_variants().iter().any(|&agent| {
        let makes_one = |settings: Settings| agent.calls().iter().any(|&it| it.is_checkpoint() && settings.makes(it));
        Settings::read(Scope::Project(root), agent).is_ok_and(makes_one)
    })
}
