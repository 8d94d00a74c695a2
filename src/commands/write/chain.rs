//! The archive of earlier notes. Each note names the one before it, with that file's digest.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;

use bstr::ByteSlice;

use crate::arrange::Arrange;
use crate::error::Result;
use crate::secrets::{Redacted, Redaction};
use crate::text::digest;
use crate::workspace::files::{self, Readers};
use crate::workspace::locate::{self, Origin, Source};
use crate::workspace::places::{ARCHIVE, LATEST};
use crate::workspace::project::Project;
use crate::workspace::store::{Kept, Store};

pub struct Link {
    pub path: String,
    pub digest: String,
    /// How many secrets were taken out of the archive and the kept copy.
    pub secrets: usize,
}

/// Archives and keeps `latest.md`, whoever wrote it and whether or not it can be read as a note.
pub(super) fn archive_latest(project: &Project) -> Result<Option<Link>> {
    let Some(latest) = project.finder.find(LATEST).into_iter().next() else { return Ok(None) };
    let Some(real) = files::within(&project.root, &latest)? else { return Ok(None) };
    let redaction = Redaction { secrets: true, ..Redaction::default() };
    let Redacted { bytes, secrets, .. } = project.scanner().redact(&files::read(&real)?, &redaction);
    let digest = digest::of(&bytes);
    let time = jiff::Timestamp::try_from(files::modified(&real)).unwrap_or_default();
    let name = format!("{}-{digest:.8}.md", time.strftime("%Y-%m-%d-%H%M%S"));
    let folder = super::real_folder(project, ARCHIVE)?;
    files::write_copy(&folder.join(&name), &bytes, Readers::of(&real), Some(files::modified(&real)))?;
    if let Ok(Some(source)) = locate::latest(project) {
        source.keep(project)?;
    }
    Ok(Some(Link { path: format!("{ARCHIVE}/{name}"), digest, secrets }))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Integrity {
    Intact,
    /// The file no longer has the digest that the next note gives for it.
    Edited,
}

pub struct Chain {
    /// Newest first.
    pub notes: Vec<(Source, Integrity)>,
    /// The link at which the chain breaks off, if it does.
    pub missing: Option<String>,
}

/// Follows the links from a note. A kept copy stands in for an archive that was cleaned away.
pub fn follow(project: &Project, newest: Source) -> Result<Chain> {
    let mut chain = Chain { notes: vec![(newest, Integrity::Intact)], missing: None };
    let (mut seen, mut kept) = (HashSet::new(), None);
    while let Some((Source { note, .. }, _)) = chain.notes.last() {
        let Some(link) = note.chain.clone().filter(|link| seen.insert(link.clone())) else { break };
        let expected = note.chain_digest.clone();
        let real =
            project.relative(Path::new(&link)).and_then(|path| files::within(&project.root, &path).ok().flatten());
        let mut earlier = real.and_then(|real| Source::read(project, Origin::Handover, &real).ok());
        if let (None, Some(repo), Some(expected)) = (&earlier, &project.repo, &expected) {
            if kept.is_none() {
                let all = Store::of(repo).all_kept()?.into_iter().map(|kept| (digest::of(&kept.bytes), kept));
                kept = Some(all.collect::<std::collections::HashMap<_, _>>());
            }
            earlier = kept.as_mut().and_then(|kept| Source::of_kept(project, kept.remove(expected)?).ok());
        }
        let Some(earlier) = earlier else {
            chain.missing = Some(link);
            break;
        };
        let is_intact = expected.is_none_or(|expected| expected == digest::of(&earlier.bytes));
        chain.notes.push((earlier, if is_intact { Integrity::Intact } else { Integrity::Edited }));
    }
    add_other_clones(project, &mut chain.notes)?;
    Ok(chain)
}

/// No link leads to a note from `sync`, or from it to the one that it displaced. So a branch that has received any
/// gets all its kept copies, by time.
fn add_other_clones(project: &Project, notes: &mut Vec<(Source, Integrity)>) -> Result<()> {
    let (Some(repo), Some((newest, _))) = (&project.repo, notes.first()) else { return Ok(()) };
    let copies = Store::of(repo).copies_of(newest.branch())?;
    if copies.iter().all(|kept| kept.synced().is_none()) {
        return Ok(());
    }
    let listed: HashSet<String> = notes.iter().map(|(source, _)| source.digest.clone()).collect();
    let is_missing = |kept: &Kept| !listed.contains(kept.digest()) && !listed.contains(&digest::of(&kept.bytes));
    let missing = copies.into_iter().filter(is_missing).filter_map(|kept| Source::of_kept(project, kept).ok());
    notes.extend(missing.map(|source| (source, Integrity::Intact)));
    notes[1..].arrange_by_key(|(source, _)| Reverse((source.written(), source.modified)));
    Ok(())
}

/// The digest that a note gives for the one before it.
pub fn linked_digest(bytes: &[u8]) -> Option<&str> {
    let value = bytes.lines().take(20).find_map(|line| line.strip_prefix(b"handover_digest:"))?;
    Some(value.to_str().ok()?.trim().trim_matches(['"', '\'']))
}
