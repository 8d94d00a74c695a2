//! Which files of any commit are scanned: the guarded ones, and whatever a link leads to from there.

use std::collections::HashSet;
use std::path::PathBuf;

use bstr::BString;

use super::Sweep;
use super::commits::added_by;
use super::cover::Cover;
use crate::error::{Error, Result};
use crate::git::{Oid, Range, Version, Wanted};
use crate::workspace::config::Config;
use crate::workspace::places::Role;
use crate::workspace::project::{Project, committed_config};
use crate::workspace::{files, links};

pub struct Scope<'a> {
    project: &'a Project,
    pub(super) cover: Cover<'a>,
    /// The commits whose trees were searched for links since the last one turned up.
    searched: HashSet<Oid>,
}

impl<'a> Scope<'a> {
    pub fn of(project: &'a Project) -> Result<Scope<'a>> {
        let mut cover = Cover::of(&project.config);
        if project.has_work_tree() {
            for (link, target) in project.finder.links(&project.config)? {
                cover.add_link(files::git_path(&link), files::git_path(&target));
            }
        }
        Ok(Scope { project, cover, searched: HashSet::new() })
    }

    pub fn only(mut self, chosen: Vec<PathBuf>) -> Scope<'a> {
        self.cover.chosen = chosen;
        self
    }

    pub(super) fn and_as_configured_in(mut self, tips: &[Oid]) -> Result<Scope<'a>> {
        let (repo, mut seen) = (self.project.repo()?, HashSet::new());
        for &tip in tips.iter().filter(|&&tip| Some(tip) != repo.head().commit) {
            match committed_config(repo, tip) {
                Ok(Some(bytes)) if seen.insert(bytes.clone()) => self.cover.other_configs.push(Config::parse(&bytes).0),
                // A partial clone lacks only what came from a remote.
                Ok(_) | Err(Error::ObjectMissing(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(self)
    }

    /// What some commits add or change, newest first.
    pub fn in_range(&mut self, range: &Range) -> Result<Vec<Version>> {
        let repo = self.project.repo()?;
        for &older in &range.boundary {
            if self.searched.contains(&older) {
                continue;
            }
            match self.select(&|wanted| repo.versions_in_tree(older, wanted)) {
                Ok(_) | Err(Error::GitFailed { .. } | Error::ObjectMissing(_)) => _ = self.searched.insert(older),
                Err(error) => return Err(error),
            }
        }
        self.select(&|wanted| repo.versions(&range.commits, wanted))
    }

    /// What a commit made now would add or change.
    pub fn staged(&mut self) -> Result<Vec<Version>> {
        let repo = self.project.repo()?;
        self.tracked()?;
        self.select(&|wanted| repo.staged_versions(wanted))
    }

    pub fn tracked(&mut self) -> Result<Vec<Version>> {
        let repo = self.project.repo()?;
        self.select(&|wanted| repo.tracked_versions(wanted))
    }

    /// Lists again whenever a link turns up, since its target may have been passed over.
    pub(super) fn select(&mut self, list: &dyn Fn(Wanted) -> Result<Vec<Version>>) -> Result<Vec<Version>> {
        loop {
            let cover = &self.cover;
            let mut versions = list(&|path, is_link| is_link || cover.has(path))?;
            let mut has_grown = false;
            for version in &versions {
                for target in self.targets(version)? {
                    has_grown |= self.cover.add_link(version.path.clone(), target);
                }
            }
            if !has_grown {
                versions.retain(|version| self.cover.has(&version.path));
                return Ok(versions);
            }
            self.searched.clear();
        }
    }

    fn targets(&self, version: &Version) -> Result<Vec<BString>> {
        let may_point = || links::may_point(&version.path) && self.cover.role(&version.path) == Some(Role::Handover);
        if !self.cover.chosen.is_empty() || !(version.is_link || may_point()) {
            return Ok(Vec::new());
        }
        let content = match self.project.repo()?.blob(version.blob, links::LARGEST_POINTER) {
            Err(Error::ObjectMissing(_)) => None,
            content => content?,
        };
        let follow = if version.is_link { links::of_symlink } else { links::of_pointer };
        Ok(content.map(|content| follow(&self.project.root, &version.path, &content)).unwrap_or_default())
    }

    /// The leaks that `versions` add, as far as each file is guarded against them.
    pub fn leaks(&self, versions: &[Version]) -> Result<Sweep> {
        let guarded: Vec<Version> = versions.iter().filter(|it| self.cover.role(&it.path).is_some()).cloned().collect();
        let mut sweep = added_by(self.project, &guarded)?;
        sweep.found.retain(|found| found.is_secret() || self.cover.role(&found.path) == Some(Role::Handover));
        // The scanner has applied the project's own `allow` already.
        let is_allowed =
            |fingerprint: &String| self.cover.other_configs.iter().any(|it| it.scanner.allow.contains(fingerprint));
        let before = sweep.found.len();
        sweep.found.retain(|found| !found.leak.fingerprint.as_ref().is_some_and(is_allowed));
        Ok(Sweep { suppressed: sweep.suppressed + before - sweep.found.len(), ..sweep })
    }
}
