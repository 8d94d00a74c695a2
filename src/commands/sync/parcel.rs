//! A note as it travels: masked, and without what describes one machine only.

use std::time::SystemTime;

use bstr::ByteSlice;

use crate::note::{self, Stamp};
use crate::review::survival::{Pins, Scope};
use crate::secrets::REDACTED;
use crate::text::digest;
use crate::workspace::locate::Source;

pub struct Parcel {
    /// The digest that the remote knows the note by.
    pub id: String,
    pub branch: Option<String>,
    /// Decides which of a branch's notes is the newest.
    pub written: SystemTime,
    pub text: String,
    /// How many values are masked here that the note itself has.
    pub masked: usize,
}

impl Parcel {
    pub fn of(source: &Source) -> Parcel {
        let text = portable_text(source);
        let branch = source.branch().map(str::to_owned);
        let masked = source.text.matches(REDACTED).count().saturating_sub(source.bytes.find_iter(REDACTED).count());
        Parcel { id: digest::of(&text), branch, written: source.modified, text, masked }
    }

    /// The same in every clone, also for two notes of one instant.
    pub(super) fn order(&self) -> (SystemTime, String) {
        (self.written, self.id.clone())
    }
}

/// The link to the note before goes too, since the archive stays behind.
fn portable_text(source: &Source) -> String {
    let note = &source.note;
    if note.pins.is_empty() && note.chain.is_none() && note.chain_digest.is_none() {
        return source.text.clone();
    }
    let written = || jiff::Timestamp::try_from(source.modified).unwrap_or_default().strftime("%FT%TZ").to_string();
    let stamp = Stamp {
        branch: note.branch.clone(),
        head: note.head.clone(),
        dirty: note.dirty,
        written: note.written.clone().unwrap_or_else(written),
        pins: of_committed_work(&note.pins),
        ..Stamp::default()
    };
    note::stamp(&stamp, &source.text)
}

/// A pin of a file that was not committed would give its content away, and make it look lost in every other clone.
fn of_committed_work(lines: &[String]) -> Vec<String> {
    let mut pins = Pins::parse(lines);
    let uncommitted = pins.work.remove(&Scope::Uncommitted).unwrap_or_default().files;
    // Past a list that was cut short, any cited file may be uncommitted.
    let is_complete = !pins.incomplete || uncommitted.is_empty();
    let is_committed = |cited: &[u8]| {
        let is_in = |path: &[u8]| cited.strip_prefix(path).is_some_and(|rest| matches!(rest, [] | [b'/' | b':', ..]));
        is_complete && !uncommitted.iter().any(|change| is_in(&change.path))
    };
    pins.files.retain(|path, _| is_committed(path));
    pins.tests.retain(|test| is_committed(test));
    pins.incomplete |= !uncommitted.is_empty();
    pins.to_lines()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_pin_of_an_uncommitted_file_travels() {
        let committed = ["file 00000000fe a.py.md", "test b.py%3A%3Atest_b", "head - 0000000010 a.py"];
        let uncommitted = ["file 00000000fe a.py", "test a.py%3A%3Atest_a", "dirty 0000000010 0000000012 a.py"];
        let all: Vec<String> = committed.into_iter().chain(uncommitted).map(str::to_owned).collect();
        let sent = of_committed_work(&all);
        assert_eq!(sent, [["incomplete"].as_slice(), &committed].concat());
        assert_eq!(of_committed_work(&sent), sent);
    }
}
