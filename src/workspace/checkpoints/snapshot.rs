//! The uncommitted work at one moment: each file that differs from HEAD, with its bytes as they were on the disk.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::SystemTime;

use bstr::BString;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::disk::{LARGEST_FILE, Mode, OnDisk};
use super::spelling::{any_path, hex_digest};
use crate::arrange::{Arrange, distinct};
use crate::error::{Error, Result};
use crate::git::{Oid, Repo};
use crate::workspace::store::FORMAT;

const LARGEST_SNAPSHOT: u64 = 64 << 20;
const MOST_FILES: usize = 5_000;
const MOST_NAMED_AS_SKIPPED: usize = 1_000;

type Keep<'a> = dyn Fn(&Content, &[u8]) -> Result<()> + 'a;

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    format: u32,
    pub taken: SystemTime,
    pub branch: Option<String>,
    head: Option<String>,
    /// Nobody is to be asked whether they want this work back.
    pub is_settled: bool,
    /// Sorted by path.
    pub files: Vec<Saved>,
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    #[serde(with = "any_path")]
    pub path: BString,
    /// The blob that HEAD had there.
    pub(super) base: Option<String>,
    /// `None` for a file that was deleted.
    pub content: Option<Content>,
    /// While the file has this stamp, it need not be read again.
    stamp: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Content {
    #[serde(with = "hex_digest")]
    pub(super) digest: [u8; 32],
    pub size: u64,
    pub mode: Mode,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    #[serde(with = "any_path")]
    pub path: BString,
    pub reason: Reason,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    TooLarge,
    NoRoom,
    /// Git tracks it, or did, although an ignore rule covers it.
    Ignored,
    /// A submodule, another repository, or a file that cannot be read.
    Unreadable,
}

impl Content {
    pub fn of(bytes: &[u8], mode: Mode) -> Content {
        Content { digest: Sha256::digest(bytes).into(), size: bytes.len() as u64, mode }
    }
}

impl Saved {
    pub fn base(&self) -> Option<Oid> {
        self.base.as_ref().and_then(Oid::parse)
    }

    pub(super) fn is_stamped_as(&self, disk: &OnDisk) -> bool {
        self.stamp.as_ref().is_some_and(|stamp| *stamp == disk.stamp())
    }
}

impl Snapshot {
    /// Hands `keep` the files that have changed since `earlier`.
    pub(super) fn take(repo: &Repo, paths: &[BString], earlier: Option<&Snapshot>, keep: &Keep) -> Result<Snapshot> {
        let (root, head) = (repo.root().ok_or(Error::NoWorkTree)?, repo.head());
        let mut snapshot = Snapshot {
            format: FORMAT,
            taken: SystemTime::now(),
            branch: head.branch.clone(),
            head: head.commit.map(|id| id.to_string()),
            is_settled: false,
            files: Vec::new(),
            skipped: Vec::new(),
        };
        let mut found = Vec::new();
        for path in paths {
            let base = head.commit.map(|id| repo.entry(id, path)).transpose()?.flatten().filter(|it| !it.is_folder());
            let is_repository = path.ends_with(b"/") || base.is_some_and(|entry| entry.is_submodule());
            match OnDisk::at(root, path).filter(|disk| !disk.metadata.is_dir()) {
                _ if is_repository => snapshot.skip(path, Reason::Unreadable),
                None if base.is_none() => {}
                disk => found.push((path, base.map(|entry| entry.id.to_string()), disk)),
            }
        }
        // Where not everything fits, edits to tracked files come first, and then what was written last.
        found.arrange_by_key(|(_, base, disk)| (base.is_none(), disk.as_ref().map(|disk| Reverse(disk.modified()))));

        let unchanged =
            |path: &BString, disk: &OnDisk| earlier?.file(path).filter(|it| it.is_stamped_as(disk))?.content;
        let unread =
            found.iter().filter(|(path, _, disk)| disk.as_ref().is_some_and(|it| unchanged(path, it).is_none()));
        let ignored = ignored_among(repo, unread.map(|(path, ..)| *path).collect(), earlier)?;

        let mut room = LARGEST_SNAPSHOT;
        for (path, base, disk) in found {
            let size = disk.as_ref().map_or(0, |disk| disk.metadata.len());
            let content = match &disk {
                _ if ignored.contains(path) => Err(Reason::Ignored),
                _ if size > LARGEST_FILE => Err(Reason::TooLarge),
                _ if size > room || snapshot.files.len() >= MOST_FILES => Err(Reason::NoRoom),
                None => Ok(None),
                Some(disk) => match unchanged(path, disk) {
                    None => read(disk, keep)?.map(Some).ok_or(Reason::Unreadable),
                    known => Ok(known),
                },
            };
            match content {
                Ok(content) => {
                    let stamp = disk.filter(|disk| disk.was_at_rest(snapshot.taken)).map(|disk| disk.stamp());
                    snapshot.files.push(Saved { path: path.clone(), base, content, stamp });
                    room -= size;
                }
                Err(reason) => snapshot.skip(path, reason),
            }
        }
        snapshot.files.arrange_by(|one, other| one.path.cmp(&other.path));
        snapshot.skipped.arrange_by(|one, other| one.path.cmp(&other.path));
        Ok(snapshot)
    }

    fn skip(&mut self, path: &BString, reason: Reason) {
        if self.skipped.len() < MOST_NAMED_AS_SKIPPED {
            self.skipped.push(Skipped { path: path.clone(), reason });
        }
    }

    pub fn head(&self) -> Option<Oid> {
        self.head.as_ref().and_then(Oid::parse)
    }

    pub fn file(&self, path: &BString) -> Option<&Saved> {
        self.files.get(self.files.binary_search_by(|file| file.path.cmp(path)).ok()?)
    }

    pub(super) fn contents(&self) -> impl Iterator<Item = &Content> {
        self.files.iter().filter_map(|file| file.content.as_ref())
    }

    pub(super) fn is_same_as(&self, other: &Snapshot) -> bool {
        (&self.branch, &self.head, &self.files, &self.skipped, self.is_settled)
            == (&other.branch, &other.head, &other.files, &other.skipped, other.is_settled)
    }

    /// The paths that were edited, reverted or committed in between.
    pub(super) fn changed_since(&self, repo: &Repo, earlier: Option<&Snapshot>) -> Vec<BString> {
        let Some(earlier) = earlier else { return self.files.iter().map(|file| file.path.clone()).collect() };
        let content = |snapshot: &Snapshot, path| snapshot.file(path).map(|file| file.content);
        let saved = self.files.iter().chain(&earlier.files).map(|file| &file.path);
        let edited = saved.filter(|path| content(self, path) != content(earlier, path)).cloned();
        // The earlier head may have been collected since.
        let committed = repo.diff(earlier.head(), self.head()).unwrap_or_default().into_iter().map(|file| file.path);
        distinct(edited.chain(committed))
    }
}

/// `git status` lists an ignored file that is, or just was, in the index. What was skipped before is not asked about again.
fn ignored_among(repo: &Repo, paths: Vec<&BString>, earlier: Option<&Snapshot>) -> Result<HashSet<BString>> {
    let skipped = earlier.iter().flat_map(|earlier| &earlier.skipped);
    let known: HashSet<&BString> = skipped.clone().map(|skipped| &skipped.path).collect();
    if paths.iter().all(|path| known.contains(path)) {
        return Ok(skipped.filter(|it| it.reason == Reason::Ignored).map(|it| it.path.clone()).collect());
    }
    // Without the dot, a name that starts with a colon would be taken for a pattern.
    let ignored = repo.ignored_among(paths.iter().map(|path| [b"./", path.as_slice()].concat()))?;
    Ok(ignored.iter().map(|path| path.strip_prefix(b"./").unwrap_or(path).into()).collect())
}

fn read(disk: &OnDisk, keep: &Keep) -> Result<Option<Content>> {
    let Some(bytes) = disk.read() else { return Ok(None) };
    let content = Content::of(&bytes, disk.mode());
    keep(&content, &bytes).map(|()| Some(content))
}
