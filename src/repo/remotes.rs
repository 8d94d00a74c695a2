//! Branches as the remotes have them. A remote may have any name, even one with a slash.

use super::{Oid, Repo};
use crate::error::Result;

impl Repo {
    /// The names of the configured remotes. Git is asked at most once.
    pub fn remotes(&self) -> Result<&[String]> {
        let ask = || Ok(self.git.call(["remote"]).text()?.lines().map(str::to_owned).collect());
        self.remotes.get_or_try_init(ask).map(Vec::as_slice)
    }

    /// Where the branch stands on each remote that has it. The name may come from a note.
    pub fn remote_tips(&self, branch: &str) -> Result<Vec<Oid>> {
        let tip = |remote: &String| self.reference(&format!("refs/remotes/{remote}/{branch}")).transpose();
        self.remotes()?.iter().filter_map(tip).collect()
    }

    /// Whether `name` is `branch` with a remote in front, as in `upstream/topic`.
    pub fn is_remote_spelling(&self, name: &str, branch: &str) -> bool {
        let remote = name.strip_suffix(branch).and_then(|start| start.strip_suffix('/'));
        remote.is_some_and(|remote| self.remotes().is_ok_and(|known| known.iter().any(|it| it == remote)))
    }
}
