//! Which files of any commit are scanned: the guarded ones, and whatever a link leads to from there.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use bstr::{BString, ByteSlice};

use super::Sweep;
use super::commits::added_by;
use crate::error::{Error, Result};
use crate::git::{Oid, Range, Version, Wanted};
use crate::workspace::config::Config;
use crate::workspace::places::{self, Role};
use crate::workspace::project::{Project, committed_config};
use crate::workspace::{files, links};

/// Links can form circles, which give a file any number of names.
const MOST_NAMES: usize = 256;

pub struct Scope<'a> {
    project: &'a Project,
    /// Paths that the user typed. They stand in place of the guarded files.
    chosen: Vec<PathBuf>,
    /// The configs of branches that are not checked out.
    configs: Vec<Config>,
    /// The links that lead to each file or folder.
    links: HashMap<BString, BTreeSet<BString>>,
}

impl<'a> Scope<'a> {
    pub fn of(project: &'a Project) -> Result<Scope<'a>> {
        let mut scope = Scope { project, chosen: Vec::new(), configs: Vec::new(), links: HashMap::new() };
        if project.has_work_tree() {
            for (link, target) in project.finder.links(&project.config)? {
                scope.links.entry(files::git_path(&target)).or_default().insert(files::git_path(&link));
            }
        }
        Ok(scope)
    }

    pub fn only(self, chosen: Vec<PathBuf>) -> Scope<'a> {
        Scope { chosen, ..self }
    }

    pub(super) fn and_as_configured_in(mut self, tips: &[Oid]) -> Result<Scope<'a>> {
        let (repo, mut seen) = (self.project.repo()?, HashSet::new());
        for &tip in tips.iter().filter(|&&tip| Some(tip) != repo.head().commit) {
            match committed_config(repo, tip) {
                Ok(Some(bytes)) if seen.insert(bytes.clone()) => self.configs.push(Config::parse(&bytes).0),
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
            match self.select(&|wanted| repo.versions_in_tree(older, wanted)) {
                Ok(_) | Err(Error::GitFailed { .. } | Error::ObjectMissing(_)) => {}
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
            let mut versions = list(&|path, is_link| is_link || self.covers(path))?;
            let mut has_grown = false;
            for version in &versions {
                for target in self.targets(version)? {
                    has_grown |= self.links.entry(target).or_default().insert(version.path.clone());
                }
            }
            if !has_grown {
                versions.retain(|version| self.covers(&version.path));
                return Ok(versions);
            }
        }
    }

    fn targets(&self, version: &Version) -> Result<Vec<BString>> {
        let may_point = || links::may_point(&version.path) && self.role(&version.path) == Some(Role::Handover);
        if !self.chosen.is_empty() || !(version.is_link || may_point()) {
            return Ok(Vec::new());
        }
        let content = match self.project.repo()?.blob(version.blob, links::LARGEST_POINTER) {
            Err(Error::ObjectMissing(_)) => None,
            content => content?,
        };
        let follow = if version.is_link { links::of_symlink } else { links::of_pointer };
        Ok(content.map(|content| follow(&self.project.root, &version.path, &content)).unwrap_or_default())
    }

    /// `.handoff/` is listed even if the config ignores it, since it may not be meant for sharing.
    fn covers(&self, path: &[u8]) -> bool {
        self.role(path).is_some() || (self.chosen.is_empty() && places::folder_of(path).is_some())
    }

    /// The strictest role that any of a file's names has under any config, unless one of them ignores it.
    pub(super) fn role(&self, path: &[u8]) -> Option<Role> {
        if !self.chosen.is_empty() {
            return self.chosen.iter().any(|chosen| path.to_path_lossy().starts_with(chosen)).then_some(Role::Handover);
        }
        let configs = || [&self.project.config].into_iter().chain(&self.configs);
        let role = |name: &[u8]| configs().filter_map(|config| places::role(config, name)).max();
        let strictest = self.other_names(path).iter().map(|name| role(name)).fold(role(path), Option::max);
        strictest.filter(|_| !configs().any(|config| config.ignores(path)))
    }

    /// The paths that reach a file through a link to it, or to a folder above it.
    fn other_names(&self, path: &[u8]) -> Vec<BString> {
        let through_links = |name: &[u8]| -> Vec<BString> {
            let splits = memchr::memchr_iter(b'/', name).chain([name.len()]).map(|end| name.split_at(end));
            let linked = splits.filter_map(|(target, rest)| Some((self.links.get(target.as_bstr())?, rest)));
            let below = linked.flat_map(|(links, rest)| links.iter().map(move |link| [link, rest].concat().into()));
            let to_the_root = self.links.get(b"".as_bstr()).into_iter().flatten().filter(|_| name == path);
            below.chain(to_the_root.map(|link| bstr::join("/", [link, name]).into())).collect()
        };
        let (mut names, mut followed) = (through_links(path), 0);
        while let Some(name) = names.get(followed).filter(|_| followed < MOST_NAMES) {
            names.extend(through_links(name));
            followed += 1;
        }
        names
    }

    /// The leaks that `versions` add, as far as each file is guarded against them.
    pub fn leaks(&self, versions: &[Version]) -> Result<Sweep> {
        let guarded: Vec<Version> = versions.iter().filter(|it| self.role(&it.path).is_some()).cloned().collect();
        let mut sweep = added_by(self.project, &guarded)?;
        sweep.found.retain(|found| found.is_secret() || self.role(&found.path) == Some(Role::Handover));
        // The scanner has applied the project's own `allow` already.
        let is_allowed = |fingerprint: &String| self.configs.iter().any(|it| it.scanner.allow.contains(fingerprint));
        let before = sweep.found.len();
        sweep.found.retain(|found| !found.leak.fingerprint.as_ref().is_some_and(is_allowed));
        Ok(Sweep { suppressed: sweep.suppressed + before - sweep.found.len(), ..sweep })
    }
}
