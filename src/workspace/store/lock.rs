//! One writer at a time.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::error::{AtPath, Result};

/// Held for as long as it lives. The system releases it if the process dies.
pub struct Lock(#[expect(dead_code, reason = "kept open for their locks")] Vec<File>);

impl Lock {
    pub fn take(path: &Path) -> Result<Lock> {
        Ok(Lock(vec![created(path).and_then(locked).writing(path)?]))
    }

    /// Also works where `path` cannot be made. Unix can lock a folder, so every writer locks `folder` first.
    pub(super) fn take_in(folder: &Path, path: &Path) -> Result<Lock> {
        let of_folder = File::open(folder).and_then(locked).ok();
        let of_file = match created(path).and_then(locked).writing(path) {
            Err(error) if error.is_denied_write() => File::open(path).and_then(locked).ok(),
            other => Some(other?),
        };
        Ok(Lock(of_folder.into_iter().chain(of_file).collect()))
    }
}

/// Windows locks no handle that may only append.
fn created(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::options().create(true).truncate(false).read(true).write(true).open(path)
}

fn locked(file: File) -> io::Result<File> {
    file.lock().map(|()| file)
}
