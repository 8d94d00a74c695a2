//! A remote's name or URL in; its branches, and what it has, out. A remote may have any name, even one with a slash.
//!
//! This file reads the config and the tracking refs. `published` asks the remote itself, and `transfer` serves `sync`.

pub mod published;
pub mod transfer;

use bstr::ByteSlice;

use super::program::records;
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
        let tip = |remote: &String| self.tracking_tip(remote, branch).transpose();
        self.remotes()?.iter().filter_map(tip).collect()
    }

    /// Whether `name` is `branch` with a remote in front, as in `upstream/topic`.
    pub fn is_remote_spelling(&self, name: &str, branch: &str) -> bool {
        let remote = name.strip_suffix(branch).and_then(|start| start.strip_suffix('/'));
        remote.is_some_and(|remote| self.remotes().is_ok_and(|known| known.iter().any(|it| it == remote)))
    }

    /// The configured remote that git means by a name or URL.
    pub fn remote_named(&self, name_or_url: &str) -> Result<Option<String>> {
        let urls = self.git.call(["config", "-z", "--get-regexp", r"^remote\..*\.(push)?url$"]).answer()?;
        let urls = urls.unwrap_or_default();
        let remotes = records(&urls).filter_map(|record| {
            let (key, url) = record.to_str().ok()?.split_once('\n')?;
            Some((key.strip_prefix("remote.")?.rsplit_once('.')?.0, url))
        });
        let matching = remotes.filter(|&(name, url)| name == name_or_url || url == name_or_url);
        Ok(matching.min_by_key(|&(name, _)| name != name_or_url).map(|(name, _)| name.to_owned()))
    }

    /// Where a push to this name or URL goes.
    pub fn push_urls(&self, name_or_url: &str) -> Vec<String> {
        let urls = self.git.call(["remote", "get-url", "--push", "--all", "--", name_or_url]).text();
        urls.as_deref().unwrap_or(name_or_url).lines().map(str::to_owned).collect()
    }

    /// The tips of one remote's tracking refs, or of every remote's.
    pub fn tracking_tips(&self, remote: Option<&str>) -> Result<Vec<Oid>> {
        let refs = self.refs(&[&format!("refs/remotes/{}", remote.unwrap_or_default())])?;
        Ok(refs.into_iter().map(|(_, id)| id).collect())
    }

    pub fn tracking_tip(&self, remote: &str, branch: &str) -> Result<Option<Oid>> {
        self.reference(&format!("refs/remotes/{remote}/{branch}"))
    }
}
