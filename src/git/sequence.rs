//! Merges, rebases and other git commands that have stopped half-way.

use std::fs;

use bstr::ByteSlice;

use super::Git;
use crate::error::Result;

/// What each command leaves in the git folder while it is unfinished. `git am` shares its folder with a rebase.
const TRACES: [(&str, &str); 6] = [
    ("MERGE_HEAD", "merge"),
    ("rebase-apply/applying", "am"),
    ("rebase-apply", "rebase"),
    ("rebase-merge", "rebase"),
    ("BISECT_LOG", "bisect"),
    ("sequencer", "cherry-pick"),
];
/// These are no files in a reftable repository.
const REFS: [(&str, &str); 2] = [("REVERT_HEAD", "revert"), ("CHERRY_PICK_HEAD", "cherry-pick")];
const BRANCH_LISTS: [&str; 4] =
    ["rebase-merge/head-name", "rebase-merge/update-refs", "rebase-apply/head-name", "BISECT_START"];

pub struct Sequence {
    /// The git command that is unfinished, such as `rebase`.
    pub command: &'static str,
    /// The branches that it will move or return to, while HEAD is detached.
    pub branches: Vec<String>,
}

impl Git {
    /// The command that is under way in this worktree, if any.
    pub fn sequence(&self) -> Result<Option<Sequence>> {
        let folder = self.call(["rev-parse", "--absolute-git-dir"]).output()?;
        let folder = folder.trim_ascii_end().to_path_lossy();
        let mut command = TRACES.iter().find(|(trace, _)| folder.join(trace).exists()).map(|(_, command)| *command);
        for (name, of) in REFS {
            if command != Some("rebase") && self.call(["rev-parse", "-q", "--verify", name]).answer()?.is_some() {
                command = Some(of);
            }
        }
        let lists = BRANCH_LISTS.map(|list| fs::read_to_string(folder.join(list)).unwrap_or_default());
        let names = lists.iter().flat_map(|list| list.lines());
        let branches = names.map(|name| name.trim_start_matches("refs/heads/").to_owned()).collect();
        Ok(command.map(|command| Sequence { command, branches }))
    }
}
