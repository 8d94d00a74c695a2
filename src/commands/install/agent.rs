//! Adds the session-start hook and the skill to a coding agent's project settings, and takes them out again.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::{Value, json};

use super::settings::{Document, Member, Shape};
use super::skill::{self, Change};
use super::{InstallError, Note, Outcome, Report};
use crate::config::Lang;
use crate::error::{AtPath, Error, Result};
use crate::files;

const TIMEOUT_SECONDS: u32 = 10;
/// A file that we create starts as this, and is deleted when nothing else is left of it.
const NEW_SETTINGS: &str = "{\n}\n";

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Agent {
    Claude,
    Codex,
    Gemini,
    Cursor,
}

impl Agent {
    fn settings(self) -> &'static str {
        match self {
            Agent::Claude => ".claude/settings.json",
            Agent::Codex => ".codex/hooks.json",
            Agent::Gemini => ".gemini/settings.json",
            Agent::Cursor => ".cursor/hooks.json",
        }
    }

    fn skill(self) -> &'static str {
        match self {
            Agent::Claude => ".claude/skills/takeover/SKILL.md",
            Agent::Codex | Agent::Gemini | Agent::Cursor => ".agents/skills/takeover/SKILL.md",
        }
    }

    fn event(self) -> &'static str {
        if self == Agent::Cursor { "sessionStart" } else { "SessionStart" }
    }

    fn command(self) -> String {
        let name = self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
        format!("takeover hook session-start --agent {name}")
    }

    /// Has no matcher: the agents spell theirs differently, and the command itself keeps quiet on a resume.
    fn entry(self) -> Value {
        let timeout = if self == Agent::Gemini { TIMEOUT_SECONDS * 1000 } else { TIMEOUT_SECONDS };
        match self {
            Agent::Cursor => json!({"command": self.command(), "timeout": timeout}),
            _ => json!({"hooks": [{"type": "command", "command": self.command(), "timeout": timeout}]}),
        }
    }
}

pub fn install_agent(root: &Path, agent: Agent, lang: Lang) -> Result<Report> {
    let (mut settings, skill_path) = (Settings::read(root, agent)?, inside(root, agent.skill())?);
    let hooked = settings.calls_us();
    if !hooked {
        settings.add()?;
        files::write(&settings.path, settings.document.text().as_bytes())?;
    }
    let skill = skill::install(&skill_path, lang)?;
    let notes = [
        (skill == Change::Declined).then_some(Note::SkillEdited(agent.skill())),
        (!hooked && agent == Agent::Codex).then_some(Note::NeedsTrust),
        which::which("takeover").is_err().then_some(Note::NotOnPath),
    ];
    let changed = !hooked || skill == Change::Made;
    let outcome = Outcome::AgentInstalled { agent, settings: agent.settings(), skill: agent.skill(), changed };
    Ok(Report { outcome, notes: notes.into_iter().flatten().collect() })
}

pub fn uninstall_agent(root: &Path, agent: Agent) -> Result<Report> {
    let (mut settings, skill_path) = (Settings::read(root, agent)?, inside(root, agent.skill())?);
    let mut hooked = false;
    while settings.remove_one()? {
        hooked = true;
    }
    match settings.document.text() {
        NEW_SETTINGS if hooked && !root.join(agent.settings()).is_symlink() => {
            fs::remove_file(&settings.path).writing(&settings.path)?;
        }
        text if hooked => files::write(&settings.path, text.as_bytes())?,
        _ => {}
    }
    let mut sharing = Agent::value_variants().iter().filter(|other| other.skill() == agent.skill());
    let still_needed = sharing.any(|&other| Settings::read(root, other).is_ok_and(|it| it.calls_us()));
    let skill = if still_needed { Change::NotNeeded } else { skill::remove(&skill_path)? };
    let changed = hooked || skill == Change::Made;
    if changed {
        [&skill_path, &settings.path].into_iter().for_each(|path| remove_empty_folders(root, path));
    }
    let notes = [
        (skill == Change::Declined).then_some(Note::SkillEdited(agent.skill())),
        settings.calls_us().then_some(Note::OwnCommandKept(agent.settings())),
    ];
    Ok(Report { outcome: Outcome::AgentRemoved { agent, changed }, notes: notes.into_iter().flatten().collect() })
}

/// Where `relative` really is or would be. Fails if a symlink leads out of the project, say to the user's own settings.
fn inside(root: &Path, relative: &str) -> Result<PathBuf> {
    let relative = Path::new(relative);
    match (files::within(root, relative)?, relative.parent().and_then(Path::to_str), relative.file_name()) {
        (Some(real), ..) => Ok(real),
        (None, Some(parent), Some(name)) => Ok(inside(root, parent)?.join(name)),
        _ => Ok(root.join(relative)),
    }
}

fn remove_empty_folders(root: &Path, file: &Path) {
    for folder in file.ancestors().skip(1).take_while(|folder| *folder != root) {
        // Fails, as it should, on a folder that holds anything.
        let _ = fs::remove_dir(folder);
    }
}

struct Settings {
    agent: Agent,
    path: PathBuf,
    document: Document,
}

impl Settings {
    fn read(root: &Path, agent: Agent) -> Result<Settings> {
        let path = inside(root, agent.settings())?;
        let bytes = files::read_if_present(&path)?.filter(|bytes| !bytes.trim_ascii().is_empty());
        let text = String::from_utf8(bytes.unwrap_or_else(|| NEW_SETTINGS.into()))
            .map_err(|_| Error::Install(InstallError::SettingsNotUtf8(agent.settings())))?;
        Ok(Settings { agent, path, document: parse(agent, text)? })
    }

    /// Each command for our event, with the way down to it: the root, `hooks`, the event, and a group and its list
    /// unless the agent has no groups.
    fn handlers(&self) -> Vec<(&str, Vec<&Member>)> {
        let root = &self.document.root;
        let Some((hooks, event)) = root.get("hooks").and_then(|hooks| Some((hooks, hooks.get(self.agent.event())?)))
        else {
            return Vec::new();
        };
        let ways = event.members.iter().flat_map(|entry| match entry.get("hooks") {
            Some(list) => list.members.iter().map(|handler| vec![root, hooks, event, entry, list, handler]).collect(),
            None => vec![vec![root, hooks, event, entry]],
        });
        ways.filter_map(|way| match &way.last()?.get("command")?.shape {
            Shape::Text(command) => Some((command.as_str(), way)),
            _ => None,
        })
        .collect()
    }

    /// Also true where the user has made our command part of their own.
    fn calls_us(&self) -> bool {
        self.handlers().iter().any(|(command, _)| command.contains(&self.agent.command()))
    }

    fn add(&mut self) -> Result<()> {
        let (agent, document, root) = (self.agent, &self.document, &self.document.root);
        let unexpected = |key| Err(Error::Install(InstallError::UnexpectedSettings { path: agent.settings(), key }));
        let hooks = root.get("hooks");
        let text = match (hooks, hooks.and_then(|hooks| hooks.get(agent.event()))) {
            (_, Some(event)) if event.shape == Shape::List => document.with(event, None, &agent.entry()),
            (_, Some(_)) => return unexpected(Some(agent.event())),
            (Some(hooks), None) if hooks.shape == Shape::Object => {
                document.with(hooks, Some(agent.event()), &json!([agent.entry()]))
            }
            (Some(_), None) => return unexpected(Some("hooks")),
            (None, None) if root.shape == Shape::Object => {
                document.with(root, Some("hooks"), &json!({agent.event(): [agent.entry()]}))
            }
            (None, None) => return unexpected(None),
        };
        self.document = parse(agent, text)?;
        if agent == Agent::Cursor && self.document.root.get("version").is_none() {
            self.document = parse(agent, self.document.with(&self.document.root, Some("version"), &json!(1)))?;
        }
        Ok(())
    }

    /// Removes a handler that runs our command and nothing else, with every list or object around it that would be
    /// left without a purpose. Tells whether there was one.
    fn remove_one(&mut self) -> Result<bool> {
        let (document, handlers) = (&self.document, self.handlers());
        let Some((_, way)) = handlers.iter().find(|(command, _)| command.trim() == self.agent.command()) else {
            return Ok(false);
        };
        let stays = |parent: &Member, child: &Member| {
            // A group's other keys, such as its matcher, mean nothing without its list.
            let is_group = child.key.as_deref() == Some("hooks");
            !is_group && parent.members.len() > 1 || document.has_comment_in(parent)
        };
        let depth = (1..way.len() - 1).rfind(|&depth| stays(way[depth], way[depth + 1])).unwrap_or(0);
        // People put Cursor's `version` first; right behind `hooks` it is the one that we added.
        let last_keys: Vec<_> = document.root.members.iter().rev().take(2).filter_map(|it| it.key.as_deref()).collect();
        let added_version = self.agent == Agent::Cursor && depth == 0 && last_keys == ["version", "hooks"];
        self.document = parse(self.agent, document.without(way[depth], way[depth + 1]))?;
        if let Some(version) = self.document.root.get("version").filter(|_| added_version) {
            self.document = parse(self.agent, self.document.without(&self.document.root, version))?;
        }
        Ok(true)
    }
}

fn parse(agent: Agent, text: String) -> Result<Document> {
    Document::parse(text).map_err(|line| Error::Install(InstallError::BrokenSettings { path: agent.settings(), line }))
}
