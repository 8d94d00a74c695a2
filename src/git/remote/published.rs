//! What shows that a commit is published: where this clone came from, and a remote's own word.

use std::fs;
use std::time::Duration;

use bstr::ByteSlice;

use crate::error::Result;
use crate::git::backend::ObjectKind;
use crate::git::{Oid, Repo};

const PATIENCE: Duration = Duration::from_secs(10);
const MOST_NEGOTIATED: usize = 200;

impl Repo {
    /// The commits at which a shallow clone ends. They came from a remote.
    pub fn shallow_edge(&self) -> Vec<Oid> {
        Oid::parse_lines(&fs::read(self.common_dir().join("shallow")).unwrap_or_default())
    }

    /// Whether the last fetch, or the clone, came from the repository at `url`.
    pub fn has_fetched_from(&self, url: &str) -> bool {
        let read = |name: &str| fs::read(self.common_dir().join(name)).unwrap_or_default();
        let (fetched, log) = (read("FETCH_HEAD"), read("logs/HEAD"));
        let fetches = fetched.lines().filter_map(|line| line.rsplit_once_str(" of "));
        let clone = log.lines().next().and_then(|line| line.split_once_str("\tclone: from "));
        fetches.chain(clone).any(|(_, source)| repository_of(&source.to_str_lossy()) == repository_of(url))
    }

    /// Asks the repository at `url` which commits of ours its branches and tags reach; `None` without an answer.
    pub fn ask_remote(&self, url: &str, remote: Option<&str>) -> Result<Option<Vec<Oid>>> {
        // `insteadOf` would send the question to another place than the push.
        if self.git.call(["ls-remote", "--get-url", "--", url]).text().ok().as_deref() != Some(url) {
            return Ok(None);
        }
        let question = self.git.call(["ls-remote", "--heads", "--tags", "--", url]);
        let Some(answer) = question.over_the_network(PATIENCE) else { return Ok(None) };
        let (mut has, mut moved_on) = (Vec::new(), Vec::new());
        for (id, name) in answer.lines().filter_map(|line| line.split_once_str("\t")) {
            let Some(id) = Oid::parse(id) else { continue };
            match (self.kind(id)?, name.to_str_lossy().strip_prefix("refs/heads/")) {
                (Some(ObjectKind::Commit), _) => has.push(id),
                (None, Some(branch)) => {
                    let tracked = remote.map(|remote| self.tracking_tip(remote, branch)).transpose()?.flatten();
                    moved_on.extend(tracked.or(self.branch_tip(branch)?));
                }
                _ => {}
            }
        }
        // A branch that has moved on says nothing by its tip. Negotiating finds our part of it, and fetches nothing.
        if !moved_on.is_empty() {
            let tips = moved_on.iter().take(MOST_NEGOTIATED).map(|id| format!("--negotiation-tip={id}"));
            let call = self.git.call(["fetch", "--negotiate-only", "--no-recurse-submodules"]).args(tips);
            has.extend(Oid::parse_lines(&call.args(["--", url]).over_the_network(PATIENCE).unwrap_or_default()));
        }
        Ok(Some(has))
    }
}

/// A URL's host and path, which are the same over https and ssh.
fn repository_of(url: &str) -> String {
    let place = url.split_once("://").map_or(url, |(_, place)| place);
    let place = place.split_once('@').filter(|(user, _)| !user.contains('/')).map_or(place, |(_, place)| place);
    place.trim_end_matches('/').trim_end_matches(".git").replace(':', "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_repository_has_several_addresses() {
        let plain = repository_of("https://example.com/team/kiosk");
        assert_eq!(repository_of("git@example.com:team/kiosk.git"), plain);
        assert_eq!(repository_of("ssh://git@example.com/team/kiosk.git/"), plain);
        assert_ne!(repository_of("https://example.com/team/kiosk-public"), plain);
    }
}
