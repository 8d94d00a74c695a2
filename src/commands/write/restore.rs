//! Puts a kept note back.

use bstr::ByteSlice;

use super::chain::{self, Link};
use super::{latest_path, lock};
use crate::error::Result;
use crate::files::Readers;
use crate::locate::{self, Source};
use crate::project::Project;
use crate::store::{Remark, Store};
use crate::{digest, files, ignore};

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
    store.forget(Remark::Dismissed, &restored.source.digest).map(|()| restored)
}
