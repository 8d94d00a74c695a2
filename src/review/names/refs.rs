//! What became of branches and tags.

use std::collections::HashMap;

use once_cell::unsync::OnceCell;

use super::name::{Detail, Finding, Kind, State};
use super::scene::Scene;
use crate::error::Result;
use crate::git::{Oid, Repo};
use crate::text::trunk_names;

#[derive(Default)]
pub(super) struct Refs {
    /// The branches of all remotes, without the remote's name.
    remote: OnceCell<HashMap<String, Oid>>,
}

impl Refs {
    /// The tip of a local branch, or else of a remote's. The name may start with that of the remote.
    fn tip(&self, repo: &Repo, name: &str) -> Result<Option<Oid>> {
        for place in ["heads", "remotes"] {
            if let Some(tip) = repo.reference(&format!("refs/{place}/{name}"))? {
                return Ok(Some(tip));
            }
        }
        let short = |(name, tip): (String, Oid)| Some((name.splitn(4, '/').nth(3)?.to_owned(), tip));
        let remote = self.remote.get_or_try_init(|| {
            repo.refs(&["refs/remotes"]).map(|refs| refs.into_iter().filter_map(short).collect())
        })?;
        Ok(remote.get(name).copied())
    }

    pub fn branch(&self, scene: &Scene, name: &str) -> Result<Finding> {
        let Some(repo) = scene.repo() else { return Ok(Finding::unknown(Kind::Branch, Detail::NoHistory)) };
        // Git keeps no record of a deleted branch, so only the note can say that there was one.
        let was_there = scene.knew_branch(name).then_some(true);
        Ok(match self.tip(repo, name)? {
            Some(tip) => Finding { commit: Some(tip), was_there, ..Finding::new(Kind::Branch, State::Present) },
            // A clone need not have the branches that the writer had.
            None if scene.source.is_committed(scene.project)? => Finding::unknown(Kind::Branch, Detail::NoHistory),
            None if was_there.is_some() => Finding::new(Kind::Branch, State::Gone),
            None => Finding::new(Kind::Branch, State::Absent),
        })
    }
}

/// Version 1.2 may be tagged with a `v` or without.
pub(super) fn tag(scene: &Scene, name: &str) -> Result<Finding> {
    let Some(repo) = scene.repo() else { return Ok(Finding::unknown(Kind::Tag, Detail::NoHistory)) };
    let number = name.strip_prefix(['v', 'V']).unwrap_or(name);
    for spelling in [name, number, &format!("v{number}")] {
        if let Some(target) = repo.reference(&format!("refs/tags/{spelling}"))? {
            let commit = repo.peel_to_commit(target)?;
            return Ok(Finding { commit, was_there: None, ..Finding::new(Kind::Tag, State::Present) });
        }
    }
    Ok(if repo.is_shallow() {
        Finding::unknown(Kind::Tag, Detail::NoHistory)
    } else {
        Finding::new(Kind::Tag, State::Absent)
    })
}

/// The tips of one trunk, or else of any.
pub fn trunk_tips(repo: &Repo, trunk: Option<&str>, only_remote: bool) -> Result<Vec<Oid>> {
    let is_wanted = |name: &&str| trunk.is_none_or(|trunk| trunk == *name);
    let local = trunk_names().filter(|name| is_wanted(name) && !only_remote).map(|name| format!("refs/heads/{name}"));
    let remote = trunk_names().filter(is_wanted).map(|name| format!("refs/remotes/*/{name}"));
    let patterns: Vec<String> = local.chain(remote).collect();
    let mut tips: Vec<Oid> =
        repo.refs(&patterns.iter().map(String::as_str).collect::<Vec<_>>())?.into_iter().map(|it| it.1).collect();
    tips.dedup();
    Ok(tips)
}
