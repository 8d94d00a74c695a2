//! One entry of the work tree, read without git's filters.

use std::fs::{self, Metadata};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use crate::workspace::files;

pub const LARGEST_FILE: u64 = 16 << 20;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Plain,
    Executable,
    Link,
}

/// What the work tree has at a path. As for git, nothing lies beyond a symbolic link.
pub struct OnDisk {
    pub path: PathBuf,
    pub metadata: Metadata,
}

impl OnDisk {
    pub fn at(root: &Path, path: &[u8]) -> Option<OnDisk> {
        let mut found: Option<OnDisk> = None;
        for part in path.to_path_lossy().components() {
            let Component::Normal(name) = part else { return None };
            let path = match found {
                Some(folder) => folder.metadata.is_dir().then(|| folder.path.join(name))?,
                None => root.join(name),
            };
            found = Some(OnDisk { metadata: fs::symlink_metadata(&path).ok()?, path });
        }
        found
    }

    pub fn mode(&self) -> Mode {
        match (self.metadata.is_symlink(), files::is_executable(&self.metadata)) {
            (true, _) => Mode::Link,
            (false, true) => Mode::Executable,
            (false, false) => Mode::Plain,
        }
    }

    /// A file's bytes or a link's target; `None` for anything else, and for a file that is too large to save.
    pub fn read(&self) -> Option<Vec<u8>> {
        if self.metadata.is_symlink() {
            return fs::read_link(&self.path).ok().map(|target| files::git_path(&target).into());
        }
        files::read_at_most(&self.path, LARGEST_FILE + 1).ok().filter(|bytes| bytes.len() as u64 <= LARGEST_FILE)
    }

    pub(super) fn modified(&self) -> SystemTime {
        self.metadata.modified().unwrap_or(UNIX_EPOCH)
    }

    /// Since 1970. On Unix, no program can set this back.
    fn touched(&self) -> Duration {
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            let seconds = Duration::from_secs(self.metadata.ctime().unsigned_abs());
            seconds.saturating_add(Duration::from_nanos(self.metadata.ctime_nsec().unsigned_abs()))
        }
        #[cfg(not(unix))]
        self.modified().duration_since(UNIX_EPOCH).unwrap_or_default()
    }

    pub(super) fn stamp(&self) -> String {
        format!("{} {}", self.metadata.len(), self.touched().as_nanos())
    }

    /// A second edit within one tick of the file system's clock would leave the stamp as it is.
    pub(super) fn was_at_rest(&self, time: SystemTime) -> bool {
        let tick = Duration::from_millis(if self.touched().subsec_nanos() == 0 { 2_000 } else { 20 });
        self.touched().saturating_add(tick) < time.duration_since(UNIX_EPOCH).unwrap_or_default()
    }
}
