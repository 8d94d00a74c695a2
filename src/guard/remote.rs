//! What the remote of a push has.
//!
//! Git's word to the hook is certain. Tracking refs are only presumed: they may have come from another URL, or
//! show what has been purged since. Where a ruling depends on them, the remote itself is asked.

use super::Push;
use crate::error::Result;
use crate::git::{Oid, Range, Repo, Revisions};

pub(super) struct Remote {
    pub name: Option<String>,
    url: Option<String>,
    certain: Vec<Oid>,
    presumed: Vec<Oid>,
    /// This clone was fetched from the URL that it pushes to, and git's word agrees with the tracking refs.
    is_source: bool,
}

impl Remote {
    /// How many presumed commits are worth scanning, to learn whether the ruling depends on them.
    const MOST_DOUBTED: usize = 1000;

    pub fn of(repo: &Repo, push: &Push) -> Result<Remote> {
        let Some(typed) = &push.remote else {
            let presumed = repo.tracking_tips(None)?;
            return Ok(Remote { name: None, url: None, certain: Vec::new(), presumed, is_source: true });
        };
        let name = repo.remote_named(typed)?;
        let url = push.url.clone().or_else(|| repo.push_urls(typed).pop());
        let (mut certain, mut is_source) = (Vec::new(), url.as_ref().is_some_and(|url| repo.has_fetched_from(url)));
        for update in &push.updates {
            // Someone else may have moved the remote to a commit that was never fetched.
            let known = update.old.filter(|&old| repo.has_object(old).unwrap_or(false));
            certain.extend(known.map(|old| repo.peel_to_commit(old)).transpose()?.flatten());
            let branch = update.target.as_deref().and_then(|target| target.strip_prefix("refs/heads/"));
            if let Some((name, branch)) = name.as_ref().zip(branch) {
                is_source &= repo.tracking_tip(name, branch)?.is_none_or(|tracked| Some(tracked) == update.old);
            }
        }
        let presumed = if name.is_some() { repo.tracking_tips(name.as_deref())? } else { Vec::new() };
        Ok(Remote { name, url, certain, presumed, is_source })
    }

    /// The newest of the commits that only tracking refs keep out of a push; `None` if too many are in doubt.
    pub fn doubted(&self, repo: &Repo, tips: &[Oid]) -> Result<Option<Range>> {
        if self.url.is_none() || tips.iter().all(|tip| self.certain.contains(tip)) {
            return Ok(Some(Range::default()));
        }
        let doubted = Revisions::of(tips.iter().copied()).without(self.certain.iter().copied());
        let range = repo.range(&doubted.newest(Self::MOST_DOUBTED))?;
        Ok((self.is_source || range.commits.len() < Self::MOST_DOUBTED).then_some(range))
    }

    /// Replaces what was presumed with the remote's own answer. Tells whether there was one.
    pub fn ask(&mut self, repo: &Repo) -> Result<bool> {
        let answer = self.url.as_ref().map(|url| repo.ask_remote(url, self.name.as_deref())).transpose()?.flatten();
        if answer.is_some() || !self.is_source {
            self.presumed.clear();
        }
        self.certain.extend(answer.iter().flatten());
        Ok(answer.is_some())
    }

    pub fn only_certain(&self) -> Remote {
        Remote { name: None, url: None, certain: self.certain.clone(), presumed: Vec::new(), is_source: false }
    }

    pub fn tips(&self) -> impl Iterator<Item = Oid> {
        self.certain.iter().chain(&self.presumed).copied()
    }

    pub fn lacks(&self, tips: &[Oid]) -> Revisions {
        Revisions::of(tips.iter().copied()).without(self.tips())
    }
}
