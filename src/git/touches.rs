//! Questions about many commits at once, each answered by one walk: what they touched, their subjects, who has them.

use std::collections::HashSet;

use bstr::{BString, ByteSlice};

use super::program::records;
use super::{Entry, Oid, Repo};
use crate::error::{Error, Result};

/// What one commit did to one file.
#[derive(Clone, Debug)]
pub struct Touch {
    pub commit: Oid,
    pub old_path: BString,
    /// The same as `old_path`, unless the file was renamed.
    pub new_path: BString,
    pub old: Option<Oid>,
    pub new: Option<Oid>,
}

/// Pairing the two names of a renamed file reads every file that comes or goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Renames {
    Paired,
    Unpaired,
}

/// Where a commit is looked for.
#[derive(Clone, Copy)]
pub enum Holder {
    Commit(Oid),
    AnyRemote,
    AnyTag,
}

impl Repo {
    /// What the newest commits of `tip` did, oldest first and without merges. The walk ends at `floor`.
    pub fn touches(&self, tip: Oid, floor: Option<Oid>, most_commits: usize, renames: Renames) -> Result<Vec<Touch>> {
        let walk = self.git.call(["rev-list", "--no-merges", "--reverse"]).arg(format!("--max-count={most_commits}"));
        let mut walk = walk.arg(tip.to_string()).args(floor.map(|id| format!("^{id}"))).arg("--").start()?;
        let diff = self.git.call(["diff-tree", "--stdin", "-r", "--raw", "-z", "--no-abbrev"]);
        let output =
            diff.arg(if renames == Renames::Paired { "-M" } else { "--no-renames" }).stdin(walk.stream()?).output()?;
        walk.output()?;
        Ok(parse_touches(&output))
    }

    /// The newest commits of `tip`, each with its subject.
    pub fn subjects(&self, tip: Oid, most: usize) -> Result<Vec<(Oid, String)>> {
        let call = self.git.call(["rev-list", "--no-commit-header", "--format=%H %s"]);
        let output = call.args([format!("--max-count={most}"), tip.to_string()]).arg("--").output()?;
        let parse = |line: &[u8]| {
            let (id, subject) = line.split_once_str(" ")?;
            Some((Oid::parse(id)?, subject.to_str_lossy().into_owned()))
        };
        Ok(output.lines().filter_map(parse).collect())
    }

    /// Those of `commits` that `holder` lacks.
    pub fn lacking(&self, commits: &[Oid], holder: Holder) -> Result<HashSet<Oid>> {
        let holder = match holder {
            _ if commits.is_empty() => return Ok(HashSet::new()),
            Holder::Commit(id) => id.to_string(),
            Holder::AnyRemote => "--remotes".to_owned(),
            Holder::AnyTag => "--tags".to_owned(),
        };
        let asked: String = commits.iter().map(|id| format!("{id}\n")).collect();
        let output = self.git.call(["rev-list", "--stdin", "--not", &holder, "--"]).input(asked).output()?;
        let beyond: HashSet<Oid> = Oid::parse_lines(&output).into_iter().collect();
        Ok(commits.iter().copied().filter(|id| beyond.contains(id)).collect())
    }

    /// Those of `paths` that the ignore rules match. None may lead through a symbolic link or into a submodule.
    pub fn ignored(&self, paths: &[BString]) -> Result<HashSet<BString>> {
        // A leading `./` keeps a colon from being read as pathspec magic.
        let asked: Vec<u8> = paths.iter().flat_map(|path| [b"./", path.as_slice(), b"\0"].concat()).collect();
        let output = self.git.call(["check-ignore", "--no-index", "-z", "--stdin"]).input(asked).answer()?;
        Ok(records(&output.unwrap_or_default()).filter_map(|path| Some(path.get(2..)?.into())).collect())
    }

    /// The files that the newest stash adds or changes, with their stashed content.
    pub fn stashed_files(&self) -> Result<Vec<(BString, Oid)>> {
        let Some(stash) = self.reference("refs/stash")? else { return Ok(Vec::new()) };
        let mut changes = self.changes(stash)?;
        // A stash keeps untracked files in its third parent.
        if let Some(&untracked) = self.commit(stash)?.parents.get(2) {
            changes.extend(self.diff(None, Some(untracked))?);
        }
        Ok(changes.into_iter().filter_map(|file| Some((file.path, file.new?.id))).collect())
    }
}

/// Reads `--raw -z` output, where a commit's id precedes its files and a rename has two paths.
fn parse_touches(output: &[u8]) -> Vec<Touch> {
    let (mut records, mut touches, mut commit) = (records(output), Vec::new(), None);
    while let Some(record) = records.next() {
        let Some(summary) = record.strip_prefix(b":") else {
            commit = Oid::parse(record);
            continue;
        };
        let fields: Vec<&[u8]> = summary.split_str(" ").collect();
        let blob = |side: usize| {
            let entry = Entry::parse(fields.get(side)?, Oid::parse(fields.get(side + 2)?)?)?;
            (!entry.is_submodule()).then_some(entry.id)
        };
        let old_path = records.next().unwrap_or_default();
        let is_rename = fields.get(4).is_some_and(|status| status.starts_with(b"R"));
        let new_path = if is_rename { records.next().unwrap_or_default() } else { old_path };
        touches.extend(commit.map(|commit| Touch {
            commit,
            old_path: old_path.into(),
            new_path: new_path.into(),
            old: blob(0),
            new: blob(1),
        }));
    }
    touches
}

impl Error {
    /// Whether it only says that a shallow or partial clone lacks something.
    pub fn is_missing_object(&self) -> bool {
        match self {
            Error::GitFailed { message, .. } => {
                ["promisor", "lazy fetching", "unable to read"].iter().any(|sign| message.contains(sign))
            }
            other => matches!(other, Error::ObjectMissing(_)),
        }
    }
}
