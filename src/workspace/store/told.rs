//! What hooks remember between runs, so that they say and scan each thing once. Losing it only makes them repeat.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::time::SystemTime;

use bstr::ByteSlice;

use super::{FORMAT, Store};
use crate::text::digest;

impl Store<'_> {
    /// Tells whether a fact about a subject, such as one exact note, is told for the first time.
    pub fn is_news(&self, subject: &str, fact: &str) -> bool {
        let (folder, line) = (self.folder.join("told"), format!("{:016x}\n", digest::short(fact)));
        let path = folder.join(format!("{:.32}", digest::of(subject)));
        let told = fs::read(&path).unwrap_or_default();
        if told.contains_str(&line) {
            return false;
        }
        let header = if told.is_empty() { format!("{{\"format\":{FORMAT}}}\n") } else { String::new() };
        let file = fs::create_dir_all(folder).and_then(|()| File::options().create(true).append(true).open(path));
        let _ = file.and_then(|mut file| file.write_all((header + &line).as_bytes()));
        true
    }

    /// When this version last began a scan of this worktree's notes, and finished it.
    pub fn last_scan(&self) -> Option<SystemTime> {
        fs::metadata(self.scan_mark()).and_then(|mark| mark.modified()).ok()
    }

    pub fn mark_scan(&self, started: SystemTime) {
        let _ = File::create(self.scan_mark()).and_then(|mark| mark.set_modified(started));
    }

    fn scan_mark(&self) -> PathBuf {
        self.repo.git_dir().join(concat!("takeover-scanned-", env!("CARGO_PKG_VERSION")))
    }

    /// Whether `restore` put this note into this worktree, on this branch, and no other has been put there since.
    pub fn was_restored(&self, branch: &str, note: &str) -> bool {
        fs::read(self.restore_mark()).is_ok_and(|mark| mark == restore_record(branch, note).as_bytes())
    }

    pub fn mark_restored(&self, branch: &str, note: &str) {
        let _ = fs::write(self.restore_mark(), restore_record(branch, note));
    }

    fn restore_mark(&self) -> PathBuf {
        self.repo.git_dir().join("takeover-restored")
    }
}

fn restore_record(branch: &str, note: &str) -> String {
    format!("{{\"format\":{FORMAT},\"restored\":\"{}\"}}\n", digest::of([branch, note].join("\0")))
}
