//! Puts a kept note back.

use bstr::ByteSlice;

use super::chain::{self, Link};
use super::{latest_path, lock};
use crate::error::Result;
use crate::guard::ignore;
use crate::text::digest;
use crate::workspace::files::{self, Readers};
use crate::workspace::locate::{self, Source};
use crate::workspace::places::LATEST;
use crate::workspace::project::Project;
use crate::workspace::store::{Remark, Store};

pub struct Restored {
    pub source: Source,
    pub archived: Option<Link>,
    /// What was put back differs from the note as it was written.
    pub is_redacted: bool,
}

/// Archives whatever is in the note's place. `branch` is as for [`locate::to_restore`].
pub fn restore(project: &Project, branch: Option<&str>) -> Result<Restored> {
    let store = Store::of(project.repo()?);
    // The note is chosen under the lock: one chosen before it could undo a write.
    let _lock = lock(project)?;
    let (source, path) = (locate::to_restore(project, branch)?, latest_path(project)?);
    let mut restored = Restored { source, archived: None, is_redacted: false };
    let source = &restored.source;
    // The original is better than its copy, which may have had text taken out.
    let is_in_place = |bytes: Vec<u8>| bytes == source.bytes || digest::of(bytes) == source.digest;
    if !files::read_if_present(&path).ok().flatten().is_some_and(is_in_place) {
        let bytes = project.without_secrets(&source.bytes);
        let readers = Readers::of(&project.root.join(source.path.to_path_lossy()));
        restored.is_redacted = digest::of(&bytes) != source.digest;
        restored.archived = chain::archive_latest(project)?;
        files::write_copy(&path, &bytes, readers, Some(source.modified))?;
        project.finder.forget();
        if ignore::Question::ask(project)?.exposure(project)? == ignore::Exposure::NotIgnored {
            super::unless_denied(ignore::exclude(project))?;
        }
    }
    store.mark_restored(project.branch().unwrap_or_default(), &restored.source.identity());
    store.forget(Remark::Dismissed, &restored.source.digest).map(|()| restored)
}

/// Puts this branch's kept note in the place of another branch's, if that one can come back byte for byte.
pub fn follow_branch(project: &Project) -> Result<bool> {
    let (store, _lock) = (Store::of(project.repo()?), lock(project)?);
    let Some(latest) = locate::latest(project)?.filter(|latest| latest.path == LATEST) else { return Ok(false) };
    let is_kept = store.newest(latest.branch())?.is_some_and(|kept| kept.bytes == latest.bytes)
        || locate::overtaking(project, &latest)?.is_some()
            && store.copies_of(latest.branch())?.iter().any(|kept| kept.bytes == latest.bytes);
    let Some(own) = locate::own_instead_of(project, &latest)?.filter(|_| is_kept) else { return Ok(false) };
    // A pointer reads as its target, and a staged note is about to be committed.
    let path = project.root.join(LATEST);
    if files::read(&path)? != latest.bytes || !project.repo()?.index(&[LATEST.as_bytes()])?.is_empty() {
        return Ok(false);
    }
    let readers = Readers::of(&project.root.join(own.path.to_path_lossy()));
    files::write_copy(&path, &own.bytes, readers, Some(own.modified))?;
    store.mark_restored("", "");
    Ok(true)
}
