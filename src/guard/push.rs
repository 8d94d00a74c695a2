//! What a push would publish, and whether that may go ahead.

use std::collections::HashSet;

use bstr::{BString, ByteSlice};

use super::commits::identities_in;
use super::disk::in_notes;
use super::remedy::Request;
use super::remote::Remote;
use super::{Found, Scope, Sweep, forced_in, ignore, paths_of, recipe};
use crate::cores;
use crate::error::{Error, Result};
use crate::git::{Oid, Range, Repo, Revisions, Version};
use crate::workspace::config::Config;
use crate::workspace::places::{self, Finder, Reach};
use crate::workspace::project::{Project, committed_config};

/// One line of what git tells the pre-push hook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Update {
    /// As the user typed it, if that was no ref.
    pub name: String,
    /// The remote's ref; `None` where a hook manager hides it.
    pub target: Option<String>,
    /// `None` for a deletion.
    pub new: Option<Oid>,
    /// `None` for a ref that the remote lacks.
    pub old: Option<Oid>,
}

pub struct Push {
    /// A name or a URL; `None` if the hook was not told.
    pub remote: Option<String>,
    pub url: Option<String>,
    pub updates: Vec<Update>,
}

#[derive(Default)]
pub struct Ruling {
    /// Leaks that outgoing commits add. They block.
    pub committed: Vec<Found>,
    /// Other secrets in the work tree's notes. They block.
    pub local: Vec<Found>,
    /// The work tree's files with a secret that the remedy for the commits does not reach.
    pub files_to_redact: Vec<BString>,
    /// Secrets in commits that came from another remote. They block, but are not the user's to rewrite.
    pub foreign: Vec<Found>,
    /// Files under `.handoff/` that the push would publish without `share: true`. They block.
    pub unshared: Vec<Version>,
    /// Personal paths in the work tree's notes or in another remote's commits, and doubtful outgoing secrets.
    pub warnings: Vec<Found>,
    /// Notes that outgoing commits add although the project ignores them.
    pub forced: Vec<BString>,
    pub suppressed: usize,
    pub remedy: Option<Request>,
}

/// What is wrong with some commits.
struct Objections {
    leaks: Vec<Found>,
    doubtful: Vec<Found>,
    unshared: Vec<Version>,
    suppressed: usize,
}

impl Objections {
    fn any(&self) -> bool {
        !self.leaks.is_empty() || !self.unshared.is_empty()
    }
}

impl Ruling {
    pub fn blocks(&self) -> bool {
        self.blocks_commits() || !self.local.is_empty()
    }

    /// Adds what the work tree's notes hold and the commits do not.
    fn add_work_tree(&mut self, repo: &Repo, in_work_tree: Sweep) {
        self.suppressed = self.suppressed.max(in_work_tree.suppressed);
        let key = |found: &Found| (found.path.clone(), found.leak.identity);
        let told: HashSet<_> = self.committed.iter().chain(&self.foreign).map(key).collect();
        let (secrets, paths): (Vec<_>, Vec<_>) = in_work_tree.found.into_iter().partition(Found::is_secret);
        let rewrites_checkout = self.remedy.as_ref().is_some_and(|it| it.refs.contains(&recipe::checked_out(repo)));
        let rewritten = if rewrites_checkout { paths_of(&self.committed) } else { Vec::new() };
        self.files_to_redact = paths_of(secrets.iter().filter(|found| !rewritten.contains(&found.path)));
        self.local.extend(secrets.into_iter().filter(|found| !told.contains(&key(found))));
        self.warnings.extend(paths.into_iter().filter(|found| !told.contains(&key(found))));
    }

    pub fn blocks_commits(&self) -> bool {
        !(self.committed.is_empty() && self.foreign.is_empty() && self.unshared.is_empty())
    }
}

impl Push {
    pub fn only_deletes(&self) -> bool {
        !self.updates.is_empty() && self.updates.iter().all(|update| update.new.is_none())
    }

    pub fn rule(&self, project: &Project) -> Result<Ruling> {
        let (root, config) = (project.has_work_tree().then_some(&project.root), &project.config);
        let walk = || root.map_or(Ok(Vec::new()), |root| Finder::new(root).guarded_files(config, Reach::Everywhere));
        let (notes, ruling) = cores::beside(walk, || self.rule_on_commits(project));
        let mut ruling = ruling?;
        ruling.add_work_tree(project.repo()?, in_notes(project, &notes?)?.by_confidence().0);
        Ok(ruling)
    }

    fn rule_on_commits(&self, project: &Project) -> Result<Ruling> {
        let (repo, mut tips, mut trees) = (project.repo()?, Vec::new(), Vec::new());
        for new in self.updates.iter().filter_map(|update| update.new) {
            match repo.peel_to_commit(new)? {
                Some(tip) => tips.push(tip),
                None => trees.push(new),
            }
        }
        let (mut remote, mut scope) = (Remote::of(repo, self)?, Scope::of(project)?.and_as_configured_in(&tips)?);
        let mut examine = |remote: &Remote, range: &Range| -> Result<(Objections, Vec<Version>)> {
            let mut versions = scope.in_range(range)?;
            for &tree in &trees {
                versions.extend(scope.select(&|wanted| repo.versions_in_tree(tree, wanted))?);
            }
            let (sweep, doubtful) = scope.leaks(&versions)?.by_confidence();
            let unshared = unshared(project, remote, &tips, &versions)?;
            Ok((Objections { leaks: sweep.found, doubtful, unshared, suppressed: sweep.suppressed }, versions))
        };
        let outgoing = repo.range(&remote.lacks(&tips))?;
        let (mut objections, mut versions) = examine(&remote, &outgoing)?;
        let mut is_in_doubt = || -> Result<bool> {
            let sent: HashSet<&Oid> = outgoing.commits.iter().collect();
            let held_back: Vec<Oid> =
                tips.iter().filter(|tip| !sent.contains(tip)).chain(&outgoing.boundary).copied().collect();
            let Some(doubted) = remote.doubted(repo, &held_back)? else { return Ok(true) };
            // A partial clone lacks only what it fetched, and cannot send it.
            match examine(&remote.only_certain(), &doubted) {
                Err(Error::ObjectMissing(_) | Error::GitFailed { .. }) => Ok(true),
                examined => Ok(examined?.0.any()),
            }
        };
        let mut has_answered = false;
        if objections.any() || is_in_doubt()? {
            has_answered = remote.ask(repo)?;
            let settled = repo.range(&remote.lacks(&tips))?;
            (objections, versions) = examine(&remote, &settled)?;
            objections.leaks = unpublished(project, &remote, objections.leaks)?;
        }

        let mut ruling = Ruling { suppressed: objections.suppressed, ..Ruling::default() };
        ruling.forced = forced_in(project, &versions)?;
        ruling.forced.retain(|path| objections.unshared.iter().all(|version| version.path != *path));
        if objections.any() {
            let own: HashSet<Oid> = repo.range(&remote.lacks(&tips).unpublished())?.commits.into_iter().collect();
            let is_own = |commit: Option<Oid>| commit.is_none_or(|commit| own.contains(&commit));
            let (committed, foreign): (Vec<_>, Vec<_>) =
                objections.leaks.into_iter().partition(|found| is_own(found.commit));
            (ruling.foreign, ruling.warnings) = foreign.into_iter().partition(Found::is_secret);
            let (unshared, fetched): (Vec<_>, Vec<_>) =
                objections.unshared.into_iter().partition(|version| is_own(version.commit));
            (ruling.committed, ruling.unshared) = (committed, unshared);
            ruling.remedy = recipe::choose(repo, self, &remote, has_answered, &ruling)?;
            ruling.unshared.extend(fetched);
        }
        ruling.warnings.extend(objections.doubtful);
        Ok(ruling)
    }
}

/// Drops the leaks that some version of the same file on the remote has already.
fn unpublished(project: &Project, remote: &Remote, mut found: Vec<Found>) -> Result<Vec<Found>> {
    for path in paths_of(&found) {
        let published = match project.repo()?.versions_of(&path, &Revisions::of(remote.tips())) {
            // History that a partial clone lacks excuses nothing.
            Err(Error::GitFailed { .. }) => continue,
            published => published?,
        };
        for version in published {
            if !found.iter().any(|found| found.path == path) {
                break;
            }
            let identities = identities_in(project, version.blob)?;
            found.retain(|found| found.path != path || !identities.contains(&found.leak.identity));
        }
    }
    Ok(found)
}

fn unshared(project: &Project, remote: &Remote, tips: &[Oid], versions: &[Version]) -> Result<Vec<Version>> {
    let repo = project.repo()?;
    let mut versions: Vec<Version> =
        versions.iter().filter(|it| places::folder_of(&it.path).is_some()).cloned().collect();
    if versions.is_empty() || project.config.share == Some(true) || tips_ask_to_share(project, repo, tips, &versions)? {
        return Ok(Vec::new());
    }
    if project.config.share.is_none() {
        let folder = |version: &Version| BString::from(places::folder_of(&version.path).unwrap_or_default());
        let mut folders: HashSet<BString> = versions.iter().map(folder).collect();
        folders.retain(|folder| !ignore::any_has(repo, remote.tips(), folder.as_bytes()));
        versions.retain(|version| folders.contains(&folder(version)));
    }
    Ok(versions)
}

/// A branch that is not checked out carries its own config.
fn tips_ask_to_share(project: &Project, repo: &Repo, tips: &[Oid], versions: &[Version]) -> Result<bool> {
    let mut sharing = Vec::new();
    for &tip in tips.iter().filter(|&&tip| Some(tip) != repo.head().commit || !project.has_work_tree()) {
        if committed_config(repo, tip)?.is_some_and(|bytes| Config::parse(&bytes).0.share == Some(true)) {
            sharing.push(tip);
        }
    }
    let Some(commits) = versions.iter().map(|version| version.commit).collect::<Option<Vec<Oid>>>() else {
        return Ok(false);
    };
    Ok(!sharing.is_empty() && repo.range(&Revisions::of(commits).without(sharing))?.commits.is_empty())
}
