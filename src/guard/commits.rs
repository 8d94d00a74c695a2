//! Leaks that commits, or the index, add to handover files.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use bstr::BString;

use super::Sweep;
use crate::arrange::distinct;
use crate::error::{AtPath, Error, Result};
use crate::git::{Oid, Version};
use crate::secrets::{Identity, Scan};
use crate::workspace::project::Project;
use crate::workspace::{files, places};

/// Larger blobs are streamed.
const SMALL_BLOB: u64 = 4 << 20;

/// The new notes among `versions` that an ignore rule of the project was meant to keep out.
pub fn forced_in(project: &Project, versions: &[Version]) -> Result<Vec<BString>> {
    let is_shared = |path: &[u8]| project.config.share == Some(true) && places::folder_of(path).is_some();
    let is_note = |path: &[u8]| places::is_handover(&project.config, path) && !is_shared(path);
    let new = versions.iter().filter(|version| version.before.is_empty() && is_note(&version.path));
    let paths = distinct(new.map(|version| &version.path));
    if paths.is_empty() || !project.has_work_tree() {
        return Ok(Vec::new());
    }
    // Only a remark depends on it, and git refuses to answer for a path that is below a link by now.
    Ok(project.repo()?.ignored_among(paths).unwrap_or_default())
}

/// The leaks that each version has and no parent's version had, oldest first. `versions` come newest first.
pub fn added_by(project: &Project, versions: &[Version]) -> Result<Sweep> {
    let mut known = HashMap::<Oid, HashSet<Identity>>::new();
    let mut suppressed_in = HashMap::<&BString, usize>::new();
    let mut sweep = Sweep::default();
    for version in versions.iter().rev() {
        let Scan { mut leaks, suppressed } = match known.get(&version.blob) {
            Some(identities) if identities.is_empty() => Scan::default(),
            _ => scan_blob(project, version.blob)?,
        };
        known.insert(version.blob, leaks.iter().map(|leak| leak.identity).collect());
        let inherited = if leaks.is_empty() { &[][..] } else { &version.before };
        for &before in inherited {
            let identities = match known.entry(before) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(identities_in(project, before)?),
            };
            leaks.retain(|leak| !identities.contains(&leak.identity));
        }
        // Each version of a file repeats what the one before suppressed.
        let counted = suppressed_in.entry(&version.path).or_default();
        sweep.add(&version.path, version.commit, Scan { leaks, suppressed: suppressed.saturating_sub(*counted) });
        *counted = suppressed.max(*counted);
    }
    Ok(sweep)
}

/// The leaks of a blob that is only compared with. If a partial clone lacks it, it excuses nothing.
pub(super) fn identities_in(project: &Project, blob: Oid) -> Result<HashSet<Identity>> {
    match scan_blob(project, blob) {
        Err(Error::ObjectMissing(_)) => Ok(HashSet::new()),
        scan => Ok(scan?.leaks.iter().map(|leak| leak.identity).collect()),
    }
}

fn scan_blob(project: &Project, blob: Oid) -> Result<Scan> {
    let (repo, scanner) = (project.repo()?, project.scanner());
    match repo.blob(blob, SMALL_BLOB)? {
        Some(bytes) => match repo.lfs_object(&bytes)? {
            Some(path) => scanner.scan_reader(files::open(&path)?.0).reading(&path),
            None => Ok(scanner.scan(&bytes)),
        },
        None => repo.stream_blob(blob, |content| scanner.scan_reader(content)),
    }
}
