//! Every version of chosen files that a range of commits, or the index, brings.

use std::collections::{HashMap, HashSet};
use std::io::{self, BufReader};

use bstr::{BString, ByteSlice};

use super::backend::ObjectKind;
use super::program::{Call, records};
use super::{Entry, Git, Oid, Repo};
use crate::cores;
use crate::error::{Error, Result};

/// The options of `git rev-list` that only choose commits.
const REF_SETS: [&str; 5] = ["--all", "--branches", "--tags", "--remotes", "--not"];

/// Git compares trees on one core, so a long list of commits is shared out among several processes.
const COMMITS_PER_PROCESS: usize = 200;
const MOST_NAMED: usize = 30;

/// Chooses files by their path, and by whether they are symbolic links.
pub type Wanted<'a> = &'a (dyn Fn(&[u8], bool) -> bool + Sync);

/// A file as one commit added or changed it.
#[derive(Clone, Debug)]
pub struct Version {
    /// `None` for the index, and for a tree that is pushed without a commit.
    pub commit: Option<Oid>,
    pub path: BString,
    pub blob: Oid,
    pub is_link: bool,
    /// The same file in each parent that has it.
    pub before: Vec<Oid>,
}

/// A set of commits.
#[derive(Clone, Default)]
pub struct Revisions {
    typed: Option<String>,
    arguments: Vec<String>,
    /// These go through stdin, since a mirror push names more refs than a command line holds.
    ids: String,
}

/// The members of a set of commits.
#[derive(Default)]
pub struct Range {
    /// Newest first.
    pub commits: Vec<Oid>,
    /// The parents of members that are no members.
    pub boundary: Vec<Oid>,
}

impl Revisions {
    /// As a user typed them, such as `main..feat`.
    pub fn typed(range: &str) -> Result<Revisions> {
        let is_revision =
            |word: &str| !word.starts_with('-') || REF_SETS.contains(&word.split('=').next().unwrap_or(word));
        if range.trim().is_empty() || !range.split_whitespace().all(is_revision) {
            return Err(Error::BadRevision(range.to_owned()));
        }
        let arguments = range.split_whitespace().map(str::to_owned).collect();
        Ok(Revisions { typed: Some(range.to_owned()), arguments, ids: String::new() })
    }

    /// Every ref but the stash, which may hold ignored files and is never pushed.
    pub fn everything() -> Revisions {
        Revisions { arguments: ["--exclude=refs/stash", "--all"].map(str::to_owned).into(), ..Revisions::default() }
    }

    pub fn of(tips: impl IntoIterator<Item = Oid>) -> Revisions {
        Revisions { ids: tips.into_iter().map(|id| format!("{id}\n")).collect(), ..Revisions::default() }
    }

    pub fn without(mut self, known: impl IntoIterator<Item = Oid>) -> Revisions {
        self.ids.extend(known.into_iter().map(|id| format!("^{id}\n")));
        self
    }

    /// Leaves out what the tracking refs of any remote reach.
    pub fn unpublished(mut self) -> Revisions {
        self.arguments.extend(["--not", "--remotes", "--not"].map(str::to_owned));
        self
    }

    pub fn newest(mut self, most: usize) -> Revisions {
        self.arguments.push(format!("--max-count={most}"));
        self
    }

    fn list(&self, call: Call, paths: &[&[u8]]) -> Result<Vec<u8>> {
        match (call.arg("--stdin").args(&self.arguments).input(self.ids.as_str()).paths(paths).output(), &self.typed) {
            (Err(Error::GitFailed { message, .. }), Some(typed)) if message.contains("revision") => {
                Err(Error::BadRevision(typed.clone()))
            }
            (listed, _) => listed,
        }
    }
}

/// Reads `--raw -z` output, where a commit's id precedes its files and a merge has one colon for each parent.
fn parse_raw(output: impl io::BufRead, wanted: Wanted) -> Result<Vec<Version>> {
    let mut records = io::BufRead::split(output, 0).map(|record| record.map_err(Error::GitMissing));
    let (mut versions, mut commit) = (Vec::new(), None);
    while let Some(record) = records.next().transpose()? {
        let parents = record.iter().take_while(|&&byte| byte == b':').count();
        if parents == 0 {
            commit = Oid::parse(&record);
            continue;
        }
        let path = records.next().transpose()?.unwrap_or_default();
        let is_link = record[parents..].split_str(" ").nth(parents) == Some(b"120000");
        if !wanted(&path, is_link) {
            continue;
        }
        let fields: Vec<&[u8]> = record[parents..].split_str(" ").collect();
        let blob = |side: usize| {
            let entry = Entry::parse(fields.get(side)?, Oid::parse(fields.get(parents + 1 + side)?)?)?;
            (!entry.is_submodule()).then_some(entry.id)
        };
        if let Some(new) = blob(parents) {
            let before = (0..parents).filter_map(blob).collect();
            versions.push(Version { commit, path: path.into(), blob: new, is_link, before });
        }
    }
    Ok(versions)
}

#[derive(Clone, Copy)]
pub struct LastChange {
    pub seconds: i64,
    pub commits_since: usize,
}

impl Repo {
    pub fn range(&self, revisions: &Revisions) -> Result<Range> {
        let mut range = Range::default();
        for line in revisions.list(self.git.call(["rev-list", "--boundary"]), &[])?.lines() {
            match line.strip_prefix(b"-") {
                Some(outside) => range.boundary.extend(Oid::parse(outside)),
                None => range.commits.extend(Oid::parse(line)),
            }
        }
        Ok(range)
    }

    pub fn parents_first(&self, revisions: &Revisions) -> Result<Vec<Oid>> {
        Ok(Oid::parse_lines(&revisions.list(self.git.call(["rev-list", "--topo-order", "--reverse"]), &[])?))
    }

    /// In the order of `commits`. Git lists every changed file and `wanted` chooses, so no pathspec can disagree.
    pub fn versions(&self, commits: &[Oid], wanted: Wanted) -> Result<Vec<Version>> {
        self.versions_below(commits, &[], wanted)
    }

    fn versions_below(&self, commits: &[Oid], paths: &[&[u8]], wanted: Wanted) -> Result<Vec<Version>> {
        let git = &self.git;
        let shares = cores::in_shares(commits, COMMITS_PER_PROCESS, |share| {
            changed_files(git, share.iter().map(|id| format!("{id}\n")).collect::<String>().into_bytes(), paths, wanted)
        });
        Ok(shares.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// When each of these files was last committed, if HEAD has it. One that the newest commits have not touched
    /// counts as old as the oldest of them.
    pub fn last_changed(&self, paths: &[&[u8]]) -> Result<HashMap<BString, LastChange>> {
        let (mut times, mut unseen) = (HashMap::new(), HashSet::new());
        let Some(head) = self.head.commit else { return Ok(times) };
        for &path in paths {
            unseen.extend(self.entry(head, path).ok().flatten().map(|_| path));
        }
        // Most notes are recent, so the walk goes in growing steps.
        let mut seen = 0;
        for most in [Self::SHORT_WALK / 10, Self::SHORT_WALK] {
            let commits = if unseen.is_empty() { Vec::new() } else { self.recent(head, most)? };
            let part = commits.get(std::mem::replace(&mut seen, most)..).unwrap_or_default();
            let Some(&oldest) = part.last() else { break };
            let change = |commit: Oid| {
                let commits_since = commits.iter().take_while(|&&later| later != commit).count();
                Ok::<_, Error>(LastChange { seconds: self.commit(commit)?.committed, commits_since })
            };
            // Naming the files spares git the other folders, while they fit a command line.
            let named: Vec<&[u8]> = unseen.iter().copied().filter(|_| unseen.len() <= MOST_NAMED).collect();
            // A partial clone may lack the trees.
            for version in self.versions_below(part, &named, &|path, _| unseen.contains(path)).unwrap_or_default() {
                if let Some(commit) = version.commit.filter(|_| unseen.remove(version.path.as_slice())) {
                    times.insert(version.path, change(commit)?);
                }
            }
            let limit = change(oldest)?;
            times.extend(unseen.iter().map(|&path| (path.into(), limit)));
        }
        Ok(times)
    }

    /// Newest first.
    pub fn versions_of(&self, path: &[u8], revisions: &Revisions) -> Result<Vec<Version>> {
        let commits = revisions.list(self.git.call(["rev-list", "--full-history"]), &[path])?;
        changed_files(&self.git, commits, &[path], &|_, _| true)
    }

    /// The files of a commit or tree, or of a tag of either, as if they were new.
    pub fn versions_in_tree(&self, id: Oid, wanted: Wanted) -> Result<Vec<Version>> {
        let (tree, ObjectKind::Tree | ObjectKind::Commit) = self.peel(id)? else { return Ok(Vec::new()) };
        let listing = self.git.call(["ls-tree", "-r", "-z", "--full-tree", &tree.to_string()]).output()?;
        let parse = |record| {
            let (fields, path) = <[u8]>::split_once_str(record, "\t")?;
            let mut fields = fields.split_str(" ");
            Some((path, Entry::parse(fields.next()?, Oid::parse(fields.nth(1)?)?)?))
        };
        Ok(first_versions(records(&listing).filter_map(parse), wanted))
    }

    /// Every chosen file of the index, as if it were new.
    pub fn tracked_versions(&self, wanted: Wanted) -> Result<Vec<Version>> {
        Ok(first_versions(self.index(&[])?, wanted))
    }

    /// What a commit made now would add. A merge under way counts as a parent.
    pub fn staged_versions(&self, wanted: Wanted) -> Result<Vec<Version>> {
        let Some(head) = self.head.commit else { return self.tracked_versions(wanted) };
        let call = self.git.call(["diff-index", "--cached", "--raw", "-z", "--no-renames", "--no-abbrev"]);
        let mut versions = parse_raw(call.args([&head.to_string(), "--"]).output()?.as_slice(), wanted)?;
        let merging = std::fs::read(self.git_dir().join("MERGE_HEAD")).unwrap_or_default();
        for parent in Oid::parse_lines(&merging) {
            for version in &mut versions {
                version.before.extend(self.entry(parent, &version.path)?.map(|entry| entry.id));
            }
        }
        Ok(versions)
    }

    pub fn has_staged_changes(&self) -> Result<bool> {
        Ok(self.git.call(["diff", "--cached", "--quiet", "--no-ext-diff"]).answer()?.is_none())
    }
}

fn changed_files(git: &Git, commits: Vec<u8>, paths: &[&[u8]], wanted: Wanted) -> Result<Vec<Version>> {
    if commits.is_empty() {
        return Ok(Vec::new());
    }
    let call = git.call(["diff-tree", "--stdin", "-r", "--root", "-c", "--raw", "-z", "--no-renames"]);
    let mut diff = call.arg("--no-abbrev").paths(paths).input(commits).start()?;
    let versions = parse_raw(BufReader::new(diff.stream()?), wanted);
    diff.output().and(versions)
}

fn first_versions(files: impl IntoIterator<Item = (impl AsRef<[u8]>, Entry)>, wanted: Wanted) -> Vec<Version> {
    let chosen = files.into_iter().filter(|(path, it)| !it.is_submodule() && wanted(path.as_ref(), it.is_link()));
    chosen
        .map(|(path, entry)| Version {
            commit: None,
            path: path.as_ref().into(),
            blob: entry.id,
            is_link: entry.is_link(),
            before: Vec::new(),
        })
        .collect()
}
