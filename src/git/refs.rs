//! Lists of refs, their logs, remotes and worktrees.

use std::path::PathBuf;
use std::time::SystemTime;

use bstr::ByteSlice;

use super::program::records;
use super::{Head, Oid, Repo};
use crate::error::Result;

pub struct ReflogEntry {
    pub id: Oid,
    pub seconds: i64,
    pub cause: Move,
}

/// Why a ref moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Commit,
    Amend,
    /// The branch was created, or took its name from another.
    BranchStarted,
    RebaseStarted,
    Other,
}

impl Move {
    fn parse(message: &str) -> Move {
        let (action, detail) = message.split_once(": ").unwrap_or((message, ""));
        match (action, detail.split(' ').next()) {
            ("commit (amend)", _) => Move::Amend,
            ("branch", Some("Created")) | ("Branch", Some("renamed" | "copied")) => Move::BranchStarted,
            _ if action.starts_with("commit") => Move::Commit,
            _ if action.ends_with("(start)") => Move::RebaseStarted,
            _ => Move::Other,
        }
    }

    pub fn made_a_commit(self) -> bool {
        matches!(self, Move::Commit | Move::Amend)
    }
}

pub struct Worktree {
    pub root: PathBuf,
    pub head: Head,
}

impl Repo {
    /// The full names and targets of the refs that match any pattern.
    pub fn refs(&self, patterns: &[&str]) -> Result<Vec<(String, Oid)>> {
        let output = self.git.call(["for-each-ref", "--format=%(objectname) %(refname)"]).args(patterns).output()?;
        let parse = |line: &[u8]| {
            let (id, name) = line.split_once_str(" ")?;
            Some((name.to_str_lossy().into_owned(), Oid::parse(id)?))
        };
        Ok(output.lines().filter_map(parse).collect())
    }

    /// Whether a branch of this name exists here or on a remote, or a tag does. The name may come from a note.
    pub fn has_branch_anywhere(&self, name: &str) -> Result<bool> {
        for place in ["heads", "remotes", "tags"] {
            if self.reference(&format!("refs/{place}/{name}"))?.is_some() {
                return Ok(true);
            }
        }
        let ending = format!("/{name}");
        Ok(self.refs(&["refs/remotes"])?.iter().any(|(remote, _)| remote.ends_with(&ending)))
    }

    /// The object that a revision names, as the user typed it to git.
    pub fn resolve(&self, revision: &str) -> Result<Option<Oid>> {
        Ok(self.git.call(["rev-parse", "-q", "--verify", "--end-of-options", revision]).answer()?.and_then(Oid::parse))
    }

    /// Why HEAD last moved.
    pub fn last_move(&self) -> Result<Move> {
        Ok(Move::parse(
            &self.git.call(["log", "-g", "-1", "--no-show-signature", "--format=%gs", "HEAD", "--"]).text()?,
        ))
    }

    /// The full names of the branches and tags that have any of these commits.
    pub fn refs_containing(&self, commits: &[Oid]) -> Result<Vec<String>> {
        let filters: Vec<String> = commits.iter().map(|id| format!("--contains={id}")).collect();
        let patterns: Vec<&str> = filters.iter().map(String::as_str).chain(["refs/heads", "refs/tags"]).collect();
        Ok(self.refs(&patterns)?.into_iter().map(|(name, _)| name).collect())
    }

    /// Where a branch has been or, without one, HEAD. Newest first; empty if there is no such branch.
    pub fn reflog(&self, branch: Option<&str>) -> Result<Vec<ReflogEntry>> {
        let name = &*branch.map_or_else(|| "HEAD".to_owned(), |branch| format!("refs/heads/{branch}"));
        if self.reference(name)?.is_none() {
            return Ok(Vec::new());
        }
        let call = self.git.call(["log", "-g", "--no-show-signature", "--date=unix", "--format=%H %gd %gs"]);
        let parse = |line: &str| {
            let (id, rest) = line.split_once(' ')?;
            let (seconds, message) = rest.split_once("@{")?.1.split_once('}')?;
            Some(ReflogEntry {
                id: Oid::parse(id)?,
                seconds: seconds.parse().ok()?,
                cause: Move::parse(message.trim()),
            })
        };
        Ok(call.args([name, "--"]).text()?.lines().filter_map(parse).collect())
    }

    /// When HEAD last moved, more exactly than the reflog's whole seconds.
    pub fn head_moved(&self) -> Option<SystemTime> {
        let logs = ["logs/HEAD", "reftable/tables.list"].map(|name| self.git_dir().join(name));
        logs.iter().find_map(|log| log.metadata().ok()?.modified().ok())
    }

    /// The newest stash: a commit of the tracked files, then one of the untracked files if it has any.
    pub fn stashed(&self) -> Result<Vec<Oid>> {
        let Some(stash) = self.reference("refs/stash")? else { return Ok(Vec::new()) };
        Ok([stash].into_iter().chain(self.commit(stash)?.parents.get(2).copied()).collect())
    }

    /// When each stash was made, newest first.
    pub fn stash_times(&self) -> Result<Vec<i64>> {
        if self.reference("refs/stash")?.is_none() {
            return Ok(Vec::new());
        }
        let times = self.git.call(["log", "-g", "--no-show-signature", "--format=%ct", "refs/stash", "--"]).text()?;
        Ok(times.lines().filter_map(|time| time.parse().ok()).collect())
    }

    /// When a branch's reflog was started, more exactly than its first entry says.
    pub fn reflog_started(&self, branch: &str) -> Option<SystemTime> {
        let log = self.common_dir().join("logs/refs/heads").join(branch).metadata().ok()?;
        log.created().or_else(|_| log.modified()).ok()
    }

    /// The branch that a rebase which has just ended is about to attach HEAD to.
    pub fn rebasing_branch(&self) -> Result<Option<String>> {
        let read = |state: &&str| std::fs::read_to_string(self.git_dir().join(state).join("head-name")).ok();
        let name = match ["rebase-merge", "rebase-apply"].iter().find_map(read) {
            // `rebase --apply` records the name only if it stops. The branch itself has not moved yet.
            None if self.head.branch.is_none() => {
                self.refs(&["--points-at=ORIG_HEAD", "refs/heads"])?.pop().map(|(name, _)| name)
            }
            name => name,
        };
        Ok(name.and_then(|name| Some(name.trim().strip_prefix("refs/heads/")?.to_owned())))
    }

    /// Whether `merge --squash` has brought work that no commit holds yet.
    pub fn is_squashing(&self) -> bool {
        self.git_dir().join("SQUASH_MSG").exists()
    }

    /// When an object that is not packed yet was written.
    pub fn object_written(&self, id: Oid) -> Option<SystemTime> {
        let hex = id.to_string();
        let (folder, name) = hex.split_at_checked(2)?;
        self.common_dir().join("objects").join(folder).join(name).metadata().ok()?.modified().ok()
    }

    pub fn other_worktrees(&self) -> Result<Vec<Worktree>> {
        if !self.common_dir().join("worktrees").is_dir() {
            return Ok(Vec::new());
        }
        let output = self.git.call(["worktree", "list", "--porcelain", "-z"]).output()?;
        let parse = |block: &[u8]| {
            let value = |name: &str| records(block).find_map(|record| record.strip_prefix(name.as_bytes()));
            let root = dunce::canonicalize(value("worktree ")?.to_path_lossy()).ok()?;
            let branch = value("branch refs/heads/").map(|name| name.to_str_lossy().into_owned());
            Some(Worktree { root, head: Head { branch, commit: Oid::parse(value("HEAD ")?) } })
        };
        Ok(output.split_str("\0\0").filter_map(parse).filter(|other| Some(&*other.root) != self.root()).collect())
    }

    /// Whether a rebase, `git am` or bisect is under way in this worktree.
    pub fn is_replaying(&self) -> bool {
        ["rebase-merge", "rebase-apply", "BISECT_LOG"].iter().any(|state| self.git_dir().join(state).exists())
    }
}
