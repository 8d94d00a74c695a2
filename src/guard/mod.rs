//! Files, the index or a push in; their leaks, and whether the commit or push may go ahead, out.
//!
//! Start at `push`. `scope` and `cover` say which files count, `remote` what is published already, and `remedy` takes leaks out of
//! commits. `ignore` keeps `.handoff/` out of them.

mod accepted;
mod commits;
mod cover;
mod disk;
pub mod ignore;
mod push;
mod recipe;
pub mod remedy;
mod remote;
mod scope;

pub use accepted::without_accepted;
use bstr::BString;
pub use commits::forced_in;
pub use disk::{agents_files, below, in_files, total_size, work_tree};
pub use push::{Push, Ruling, Update};
pub use scope::Scope;

use crate::arrange::distinct;
use crate::git::Oid;
use crate::secrets::{Kind, Leak, Scan};

#[derive(Clone, Debug)]
pub struct Found {
    pub path: BString,
    /// The commit that adds it; `None` in the work tree and the index.
    pub commit: Option<Oid>,
    pub leak: Leak,
}

impl Found {
    pub fn is_secret(&self) -> bool {
        self.leak.kind == Kind::Secret
    }
}

/// The result of scanning some files.
#[derive(Default)]
pub struct Sweep {
    pub found: Vec<Found>,
    pub suppressed: usize,
    pub files: usize,
}

impl Sweep {
    /// The findings that block, and the doubtful ones.
    pub fn by_confidence(self) -> (Sweep, Vec<Found>) {
        let (found, doubtful) = self.found.into_iter().partition(|found| found.leak.blocks());
        (Sweep { found, ..self }, doubtful)
    }

    pub fn add(&mut self, path: &BString, commit: Option<Oid>, scan: Scan) {
        self.found.extend(scan.leaks.into_iter().map(|leak| Found { path: path.clone(), commit, leak }));
        self.suppressed += scan.suppressed;
        self.files += 1;
    }
}

/// The files of some findings, each once.
pub fn paths_of<'a>(found: impl IntoIterator<Item = &'a Found>) -> Vec<BString> {
    distinct(found.into_iter().map(|found| found.path.clone()))
}
