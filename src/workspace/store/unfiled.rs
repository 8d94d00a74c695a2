//! Records that wait in the work tree because git's folder was read-only, as it is in an agent's sandbox.
//!
//! They count as soon as they are written. Whoever next takes the lock, and may write, moves them into the store.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::{Store, kept, receipts};
use crate::error::{AtPath, Error, Result};
use crate::text::digest;
use crate::workspace::files;

const FOLDER: &str = ".handoff/unfiled";

/// Where a record went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filing {
    Filed,
    Waiting,
}

impl Store<'_> {
    /// For hooks, which run outside the sandbox. Costs one look at the disk if nothing waits.
    pub fn file_what_waits(&self) -> Result<()> {
        if self.waiting_room().is_none() {
            return Ok(());
        }
        let _lock = self.lock_only()?;
        self.empty_waiting_room()
    }

    /// The caller holds the lock. A record leaves only once it is in the store.
    pub(super) fn empty_waiting_room(&self) -> Result<()> {
        let Some(room) = self.waiting_room() else { return Ok(()) };
        let file_all = |extension, file: fn(&Self, &Path) -> Result<()>| {
            self.waiting(extension)?
                .iter()
                .try_for_each(|path| file(self, path).and_then(|()| fs::remove_file(path).writing(path)))
        };
        match file_all(kept::EXTENSION, Self::file_copy).and(file_all(receipts::EXTENSION, Self::file_event)) {
            Err(error) if error.is_denied_write() => return Ok(()),
            other => other?,
        }
        if files::list(&room)? == [room.join(".gitignore")] && fs::remove_file(room.join(".gitignore")).is_ok() {
            // Only empty folders go, up to `.handoff` itself.
            let _ = room.ancestors().take(3).try_for_each(fs::remove_dir);
        }
        Ok(())
    }

    /// Oldest first.
    pub(super) fn waiting(&self, extension: &str) -> Result<Vec<PathBuf>> {
        self.waiting_room().map_or(Ok(Vec::new()), |room| files::list_of_kind(&room, extension))
    }

    /// Runs `file`. If git's folder refuses that, `leave` gets a path in the work tree to write to instead.
    pub(super) fn file_or_leave(
        &self,
        extension: &str,
        file: impl FnOnce() -> Result<()>,
        leave: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Filing> {
        let root = match (file(), self.repo.root()) {
            (Err(error), Some(root)) if error.is_denied_write() => root,
            (result, _) => return result.map(|()| Filing::Filed),
        };
        let room = Path::new(FOLDER).join(self.clone_mark().ok_or(Error::Bug)?);
        room.ancestors().try_for_each(|folder| files::within(root, folder).map(drop))?;
        // Also where the notes are shared, these records are this clone's alone.
        files::write(&root.join(&room).join(".gitignore"), b"*\n")?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        leave(&root.join(room).join(format!("{now:020}.{extension}"))).map(|()| Filing::Waiting)
    }

    fn waiting_room(&self) -> Option<PathBuf> {
        let root = self.repo.root().filter(|root| root.join(FOLDER).is_dir())?;
        files::within(root, &Path::new(FOLDER).join(self.clone_mark()?)).ok()?
    }

    /// A commit can bring any file into the work tree. It cannot know this name, and so cannot forge a receipt.
    fn clone_mark(&self) -> Option<String> {
        let folder = self.repo.common_dir();
        #[cfg(unix)]
        let identity = std::os::unix::fs::MetadataExt::ino(&folder.metadata().ok()?);
        #[cfg(not(unix))]
        let identity = folder.metadata().ok()?.created().map_or(0, files::seconds);
        Some(format!("{:.12}", digest::of(format!("{identity} {}", folder.display()))))
    }
}
