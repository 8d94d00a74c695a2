//! Lets only the first of several processes, started for the same event, act on it.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::time::Duration;

use super::Store;
use crate::text::digest;
use crate::workspace::files;

/// Longer than an agent waits for its hooks.
const MOMENT: Duration = Duration::from_secs(15);

impl Store<'_> {
    /// Where nothing can be stored, everyone is first.
    pub fn is_first_just_now(&self, event: &str) -> bool {
        let folder = self.folder.join("just-now");
        for mark in files::list(&folder).unwrap_or_default() {
            if files::modified(&mark).elapsed().is_ok_and(|age| age > MOMENT) {
                let _ = fs::remove_file(mark);
            }
        }
        let mark = folder.join(format!("{:.32}", digest::of(event)));
        let made = fs::create_dir_all(folder).and_then(|()| File::create_new(mark));
        !made.is_err_and(|error| error.kind() == ErrorKind::AlreadyExists)
    }
}
