//! Our commands among the hooks of an agent's settings file.

use std::fs;

use serde_json::json;

use super::kind::{Agent, Call};
use super::scope::{Place, Scope};
use crate::commands::install::settings::{Document, Member, Shape};
use crate::error::{AtPath, Error, InstallError, Result};
use crate::workspace::files;

/// A file that we create starts as this, and is deleted when nothing else is left of it.
const NEW_SETTINGS: &str = "{\n}\n";

pub struct Settings {
    agent: Agent,
    pub place: Place,
    document: Document,
}

impl Settings {
    pub fn read(scope: Scope, agent: Agent) -> Result<Settings> {
        let place = scope.place(agent, agent.settings())?;
        let bytes = files::read_if_present(&place.path)?.filter(|bytes| !bytes.trim_ascii().is_empty());
        let text = String::from_utf8(bytes.unwrap_or_else(|| NEW_SETTINGS.into()))
            .map_err(|_| Error::Install(InstallError::SettingsNotUtf8(place.shown.clone())))?;
        Ok(Settings { agent, document: parse(&place, text)?, place })
    }

    pub fn save(&self) -> Result<()> {
        match self.document.text() {
            NEW_SETTINGS if !self.place.is_linked => fs::remove_file(&self.place.path).writing(&self.place.path),
            text => files::write(&self.place.path, text.as_bytes()),
        }
    }

    /// Each command for an event, with the way down to it: the root, `hooks`, the event, and a group and its list
    /// unless the agent has no groups.
    fn handlers(&self, event: &str) -> Vec<(&str, Vec<&Member>)> {
        let root = &self.document.root;
        let Some((hooks, event)) = root.get("hooks").and_then(|hooks| Some((hooks, hooks.get(event)?))) else {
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
    pub fn makes(&self, call: Call) -> bool {
        self.handlers(call.event).iter().any(|(command, _)| command.contains(&call.invocation()))
    }

    pub fn calls_us(&self) -> bool {
        self.agent.calls().into_iter().any(|call| self.makes(call))
    }

    pub fn add(&mut self, call: Call) -> Result<()> {
        let (document, root, path) = (&self.document, &self.document.root, self.place.shown.clone());
        let unexpected = |key| Err(Error::Install(InstallError::UnexpectedSettings { path, key }));
        let hooks = root.get("hooks");
        let text = match (hooks, hooks.and_then(|hooks| hooks.get(call.event))) {
            (_, Some(event)) if event.shape == Shape::List => document.with(event, None, &call.entry()),
            (_, Some(_)) => return unexpected(Some(call.event)),
            (Some(hooks), None) if hooks.shape == Shape::Object => {
                document.with(hooks, Some(call.event), &json!([call.entry()]))
            }
            (Some(_), None) => return unexpected(Some("hooks")),
            (None, None) if root.shape == Shape::Object => {
                document.with(root, Some("hooks"), &json!({call.event: [call.entry()]}))
            }
            (None, None) => return unexpected(None),
        };
        self.document = parse(&self.place, text)?;
        if self.agent == Agent::Cursor && self.document.root.get("version").is_none() {
            self.document = parse(&self.place, self.document.with(&self.document.root, Some("version"), &json!(1)))?;
        }
        Ok(())
    }

    /// Removes a handler that runs our command and nothing else, with every list or object around it that would be
    /// left without a purpose. Tells whether there was one.
    pub fn remove_one(&mut self, call: Call) -> Result<bool> {
        let (document, handlers) = (&self.document, self.handlers(call.event));
        let Some((_, way)) = handlers.iter().find(|(command, _)| command.trim() == call.command()) else {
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
        self.document = parse(&self.place, document.without(way[depth], way[depth + 1]))?;
        if let Some(version) = self.document.root.get("version").filter(|_| added_version) {
            self.document = parse(&self.place, self.document.without(&self.document.root, version))?;
        }
        Ok(true)
    }
}

fn parse(place: &Place, text: String) -> Result<Document> {
    Document::parse(text)
        .map_err(|line| Error::Install(InstallError::BrokenSettings { path: place.shown.clone(), line }))
}
