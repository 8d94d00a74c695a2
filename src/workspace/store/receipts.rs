//! The results of `verify`, one file for each command.

use std::collections::HashSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{FORMAT, Filing, Store, parse_record};
use crate::error::{Error, Result};
use crate::text::digest;
use crate::workspace::files;

pub(super) const EXTENSION: &str = "json";
/// Older runs are dropped, except each branch's last.
const RUNS_KEPT: usize = 50;

#[derive(Clone, Serialize, Deserialize)]
pub struct Receipts {
    format: u32,
    #[serde(rename = "command_digest")]
    pub key: String,
    /// With its secrets masked.
    pub command: String,
    /// Newest first.
    pub runs: Vec<Run>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub passed: bool,
    /// Digests of the project's content as the command saw it, and as it left it if it only added files.
    pub contents: Vec<String>,
    pub branch: Option<String>,
    /// Seconds since 1970.
    pub time: i64,
    /// The digest of the note at the time.
    pub note: Option<String>,
}

/// The same for two spellings of a command that differ only in spaces and quotes.
pub fn command_key(command: &str) -> String {
    match shlex::split(command).as_deref() {
        Some([shell, flag, script]) if ["sh", "bash"].contains(&&**shell) && flag == "-c" => command_key(script),
        Some(words) => digest::of(words.join("\0")),
        None => digest::of(command.trim()),
    }
}

/// A change to one command's receipts. It is stored only while it waits to be filed.
#[derive(Serialize, Deserialize)]
struct Event {
    format: u32,
    #[serde(rename = "command_digest")]
    key: String,
    command: String,
    change: Change,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    Ran(Run),
    /// The branch's failures up to that time.
    Forgot {
        branch: Option<String>,
        time: i64,
    },
}

impl Event {
    fn applied_to(&self, earlier: Option<Receipts>) -> Receipts {
        let mut runs = earlier.map(|earlier| earlier.runs).unwrap_or_default();
        match &self.change {
            Change::Ran(run) => {
                runs.insert(0, run.clone());
                let mut branches = HashSet::new();
                let aged = runs.into_iter().enumerate();
                let kept = aged.filter(|(age, run)| branches.insert(run.branch.clone()) || *age < RUNS_KEPT);
                runs = kept.map(|(_, run)| run).collect();
            }
            Change::Forgot { branch, time } => {
                // A pass that a failure on the same content has overruled must not come back to life.
                let mut overruled = HashSet::new();
                runs.retain(|run| {
                    let is_forgotten = !run.passed && run.branch == *branch && run.time <= *time;
                    overruled.extend(run.contents.iter().filter(|_| is_forgotten).cloned());
                    !(is_forgotten || run.passed && run.contents.iter().any(|content| overruled.contains(content)))
                });
            }
        }
        Receipts { format: FORMAT, key: self.key.clone(), command: self.command.clone(), runs }
    }
}

fn read<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    parse_record(path, &files::read(path)?)
}

fn write(path: &Path, record: &impl Serialize) -> Result<()> {
    files::write(path, &serde_json::to_vec(record).map_err(|_| Error::Bug)?)
}

impl Store<'_> {
    pub fn receipts(&self) -> Result<Vec<Receipts>> {
        let paths = files::list_of_kind(&self.folder.join("receipts"), EXTENSION)?;
        let mut all: Vec<Receipts> = paths.iter().map(|path| read(path)).collect::<Result<_>>()?;
        for path in self.waiting(EXTENSION)? {
            let event: Event = read(&path)?;
            let earlier = all.iter().position(|receipts| receipts.key == event.key).map(|index| all.remove(index));
            all.push(event.applied_to(earlier));
        }
        Ok(all)
    }

    /// `command` has its secrets masked, as it has when it is read from a note.
    pub fn record(&self, command: &str, run: Run) -> Result<Filing> {
        let _lock = self.lock()?;
        let (key, command) = (command_key(command), command.to_owned());
        self.submit(&Event { format: FORMAT, key, command, change: Change::Ran(run) })
    }

    /// Drops the failed runs of a branch, and gives their commands.
    pub fn forget_failures(&self, branch: Option<&str>) -> Result<Vec<String>> {
        let _lock = self.lock()?;
        let mut commands = Vec::new();
        for Receipts { key, command, runs, .. } in self.receipts()? {
            let failures = runs.iter().filter(|run| !run.passed && run.branch.as_deref() == branch);
            let Some(time) = failures.map(|run| run.time).max() else { continue };
            commands.push(command.clone());
            let change = Change::Forgot { branch: branch.map(str::to_owned), time };
            self.submit(&Event { format: FORMAT, key, command, change })?;
        }
        Ok(commands)
    }

    fn submit(&self, event: &Event) -> Result<Filing> {
        self.file_or_leave(EXTENSION, || self.apply(event), |path| write(path, event))
    }

    pub(super) fn file_event(&self, path: &Path) -> Result<()> {
        let event: Event = read(path)?;
        let is_digest = event.key.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_digest { self.apply(&event) } else { Err(Error::DamagedRecord(path.to_owned())) }
    }

    fn apply(&self, event: &Event) -> Result<()> {
        let path = self.folder.join("receipts").join(format!("{:.32}.{EXTENSION}", event.key));
        let earlier = path.exists().then(|| read(&path)).transpose()?;
        write(&path, &event.applied_to(earlier))
    }
}
