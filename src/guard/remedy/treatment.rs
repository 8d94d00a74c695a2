//! What takes the place of each version of a file that holds a leak.

use std::collections::{BTreeMap, HashMap, HashSet};

use bstr::{BString, ByteSlice};
use tempfile::TempDir;

use crate::arrange::distinct;
use crate::error::{AtPath, Result};
use crate::git::{Edit, Entry, Oid, Range, Version};
use crate::guard::commits::identities_in;
use crate::guard::{Scope, paths_of};
use crate::secrets::{Identity, Redaction};
use crate::workspace::files::{self, Readers};
use crate::workspace::places::{self, Role};
use crate::workspace::project::Project;

enum Treatment {
    Replace(Oid),
    /// For what is not to be shared, and for what cannot be edited: a binary file or a link.
    TakeOut(Version),
}

pub(super) struct Treatments<'a> {
    project: &'a Project,
    secrets: HashSet<Identity>,
    /// Agents' files, in which personal paths stay.
    agents_files: HashSet<BString>,
    /// By path, then by blob.
    files: BTreeMap<BString, HashMap<Oid, Treatment>>,
}

impl<'a> Treatments<'a> {
    pub fn choose(
        project: &'a Project,
        scope: &mut Scope,
        range: &Range,
        drop_handoff: bool,
    ) -> Result<Treatments<'a>> {
        let (repo, guarded) = (project.repo()?, scope.in_range(range)?);
        let found = scope.leaks(&guarded)?.by_confidence().0.found;
        let leaks: HashSet<Identity> = found.iter().map(|found| found.leak.identity).collect();
        let secrets = found.iter().filter(|found| found.is_secret()).map(|found| found.leak.identity).collect();
        let agents_files =
            paths_of(&found).into_iter().filter(|path| scope.cover.role(path) == Some(Role::Agent)).collect();
        let mut treatments = Treatments { project, secrets, agents_files, files: BTreeMap::new() };
        let is_dropped = |path: &[u8]| drop_handoff && places::folder_of(path).is_some();
        let mut paths: HashSet<BString> = paths_of(&found).into_iter().collect();
        let blobs =
            guarded.iter().filter(|version| paths.contains(&version.path)).map(|version| version.blob).collect();
        let other_names = other_names(project, &range.commits, &blobs, &mut paths)?;
        for version in guarded.into_iter().chain(other_names) {
            let is_leaky = |blob: Oid| Ok(!identities_in(project, blob)?.is_disjoint(&leaks));
            let treatment = if is_dropped(&version.path) {
                Treatment::TakeOut(version.clone())
            } else if paths.contains(&version.path) && is_leaky(version.blob)? {
                match repo.write_blob(&treatments.redacted_blob(&version.path, version.blob)?)? {
                    redacted if version.is_link || is_leaky(redacted)? => Treatment::TakeOut(version.clone()),
                    redacted => Treatment::Replace(redacted),
                }
            } else {
                continue;
            };
            treatments.files.entry(version.path).or_default().insert(version.blob, treatment);
        }
        Ok(treatments)
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn paths(&self) -> Vec<BString> {
        self.files.keys().cloned().collect()
    }

    /// Paths under the project are left alone, unless they name the user.
    pub fn redacted(&self, path: &BString, bytes: &[u8]) -> Vec<u8> {
        let (scanner, full) = (
            self.project.scanner(),
            Redaction { paths: !self.agents_files.contains(path), ..self.project.full_redaction() },
        );
        let is_personal = |root: &String| !scanner.scan(format!("{root}/a").as_bytes()).leaks.is_empty();
        scanner.redact(bytes, &Redaction { project_root: full.project_root.clone().filter(is_personal), ..full }).bytes
    }

    pub fn redacted_blob(&self, path: &BString, blob: Oid) -> Result<Vec<u8>> {
        Ok(self.redacted(path, &self.project.repo()?.blob(blob, u64::MAX)?.unwrap_or_default()))
    }

    /// A file that is taken out stays as the commit's parents have it, since that version may be published.
    pub fn edits(&self, commit: Oid, copies: &HashMap<Oid, Oid>) -> Result<Vec<Edit>> {
        let (repo, mut edits) = (self.project.repo()?, Vec::new());
        for (path, treatments) in &self.files {
            let Some(old) = repo.entry(commit, path)? else { continue };
            let entry = match treatments.get(&old.id) {
                None => continue,
                Some(Treatment::Replace(id)) => Some(Entry { id: *id, ..old }),
                Some(Treatment::TakeOut(_)) => {
                    let parents = repo.commit(commit)?.parents.clone();
                    let in_parents = parents.iter().map(|id| repo.entry(*copies.get(id).unwrap_or(id), path));
                    let files = in_parents.collect::<Result<Vec<_>>>()?.into_iter().flatten();
                    files.filter(|entry| !entry.is_folder()).min_by_key(|entry| *entry != old)
                }
            };
            edits.extend((entry != Some(old)).then(|| Edit { path: path.clone(), entry }));
        }
        Ok(edits)
    }

    /// Copies each version that leaves the commits, as `COMMIT/PATH` in a folder that lasts only if it is kept.
    pub fn save_what_is_taken_out(&self) -> Result<Option<(Vec<BString>, TempDir)>> {
        let treatments = self.files.values().flat_map(HashMap::values);
        let versions: Vec<&Version> = treatments
            .filter_map(|it| if let Treatment::TakeOut(version) = it { Some(version) } else { None })
            .collect();
        if versions.is_empty() {
            return Ok(None);
        }
        let parent = self.project.repo()?.common_dir().join("takeover-taken-out");
        let folder = std::fs::create_dir_all(&parent).and_then(|()| TempDir::with_prefix_in("", &parent));
        let folder = folder.writing(&parent)?;
        for version in &versions {
            let Some(path) = self.project.relative(&version.path.to_path_lossy()) else { continue };
            let copy = folder.path().join(version.commit.map(|id| id.short()).unwrap_or_default()).join(path);
            files::write_copy(&copy, &self.redacted_blob(&version.path, version.blob)?, Readers::OWNER, None)?;
        }
        let mut paths: Vec<BString> = versions.iter().map(|version| version.path.clone()).collect();
        paths.dedup();
        Ok(Some((paths, folder)))
    }

    pub fn other_files_with_the_secrets(&self, commits: &[Oid]) -> Result<Vec<BString>> {
        let mut paths = HashSet::new();
        let (secrets, files) = (&self.secrets, &self.files);
        let is_other = |path: &[u8], _| !secrets.is_empty() && !files.contains_key(path.as_bstr());
        for version in self.project.repo()?.versions(commits, &is_other)? {
            if !paths.contains(&version.path) && !identities_in(self.project, version.blob)?.is_disjoint(&self.secrets)
            {
                paths.insert(version.path);
            }
        }
        Ok(distinct(paths))
    }
}

/// Adds to `paths` their exact copies and the names that they had before or got later, and gives those files' versions.
fn other_names(
    project: &Project,
    commits: &[Oid],
    blobs: &HashSet<Oid>,
    paths: &mut HashSet<BString>,
) -> Result<Vec<Version>> {
    let (repo, known) = (project.repo()?, paths.clone());
    let mut others = repo.versions(commits, &|path, _| !known.is_empty() && !known.contains(path.as_bstr()))?;
    paths.extend(others.iter().filter(|version| blobs.contains(&version.blob)).map(|version| version.path.clone()));
    let mut unfollowed: Vec<BString> = paths.iter().cloned().collect();
    while let Some(path) = unfollowed.pop() {
        for &commit in commits {
            let Some(parent) = repo.first_parent(commit)? else { continue };
            if repo.entry(parent, &path)?.is_some() != repo.entry(commit, &path)?.is_some() {
                let renames = repo.renames(parent, Some(commit))?.into_iter();
                let names = renames.filter(|(from, to)| *from == path || *to == path).flat_map(|(from, to)| [from, to]);
                unfollowed.extend(names.filter(|name| paths.insert(name.clone())));
            }
        }
    }
    others.retain(|version| paths.contains(&version.path));
    Ok(others)
}
