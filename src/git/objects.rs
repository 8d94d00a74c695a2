//! Commits and trees, parsed from the raw bytes that either backend returns.

use std::path::PathBuf;
use std::rc::Rc;

use bstr::{BString, ByteSlice};
use sha2::{Digest, Sha256};

use super::backend::ObjectKind;
use super::{Oid, Repo};
use crate::arrange::Arrange;
use crate::error::{Error, Result};

pub struct Commit {
    pub tree: Oid,
    pub parents: Vec<Oid>,
    /// Name, address and time, which amend, rebase and cherry-pick all preserve.
    pub author: BString,
    pub authored: i64,
    pub committed: i64,
    pub subject: String,
    /// The lines of the message after the first.
    pub body: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub mode: u32,
    pub id: Oid,
}

impl Entry {
    pub fn is_folder(&self) -> bool {
        self.mode == 0o040_000
    }

    pub fn is_link(&self) -> bool {
        self.mode == 0o120_000
    }

    pub fn is_submodule(&self) -> bool {
        self.mode == 0o160_000
    }

    pub(super) fn parse(mode: &[u8], id: Oid) -> Option<Entry> {
        Some(Entry { mode: u32::from_str_radix(mode.to_str().ok()?, 8).ok()?, id })
    }
}

pub struct FileDiff {
    pub path: BString,
    pub old: Option<Entry>,
    pub new: Option<Entry>,
}

fn parse_commit(raw: &[u8]) -> Option<Commit> {
    let (headers, message) = raw.split_once_str("\n\n").unwrap_or((raw, b""));
    let values = |name: &'static str| headers.lines().filter_map(move |line| line.strip_prefix(name.as_bytes()));
    let time = |name: &'static str| values(name).next()?.rsplit_str(" ").nth(1)?.to_str().ok()?.parse().ok();
    Some(Commit {
        tree: Oid::parse(values("tree ").next()?)?,
        parents: values("parent ").filter_map(Oid::parse).collect(),
        author: values("author ").next().unwrap_or_default().into(),
        authored: time("author ").unwrap_or_default(),
        committed: time("committer ").unwrap_or_default(),
        subject: message.lines().next().unwrap_or_default().to_str_lossy().into_owned(),
        body: message.split_once_str("\n").unwrap_or_default().1.to_str_lossy().into_owned(),
    })
}

fn entries(mut raw: &[u8], id_length: usize) -> impl Iterator<Item = (&[u8], Entry)> {
    std::iter::from_fn(move || {
        let (mode, rest) = raw.split_at_checked(raw.find_byte(b' ')?)?;
        let (name, rest) = rest.split_at_checked(rest.find_byte(0)?)?;
        let (id, rest) = rest.get(1..)?.split_at_checked(id_length)?;
        raw = rest;
        Some((name.get(1..)?, Entry::parse(mode, Oid::from_bytes(id)?)?))
    })
}

impl Repo {
    /// `None` if the commit is absent, as the parents at the edge of a shallow clone are.
    pub fn commit_if_present(&self, id: Oid) -> Result<Option<Rc<Commit>>> {
        if let Some(known) = self.commits.borrow().get(&id) {
            return Ok(known.clone());
        }
        let corrupt = || Error::ObjectCorrupt { id: id.short(), message: String::new() };
        let commit =
            self.backend.read(id)?.map(|raw| parse_commit(&raw).map(Rc::new).ok_or_else(corrupt)).transpose()?;
        self.commits.borrow_mut().insert(id, commit.clone());
        Ok(commit)
    }

    pub fn commit(&self, id: Oid) -> Result<Rc<Commit>> {
        self.commit_if_present(id)?.ok_or_else(|| Error::ObjectMissing(id.short()))
    }

    pub fn first_parent(&self, id: Oid) -> Result<Option<Oid>> {
        Ok(self.commit(id)?.parents.first().copied())
    }

    /// Follows annotated tags to the object that they name.
    pub(super) fn peel(&self, mut id: Oid) -> Result<(Oid, ObjectKind)> {
        loop {
            match self.kind(id)?.ok_or_else(|| Error::ObjectMissing(id.short()))? {
                ObjectKind::Tag => id = self.tagged(id)?,
                kind => return Ok((id, kind)),
            }
        }
    }

    /// The object that an annotated tag names.
    pub(super) fn tagged(&self, tag: Oid) -> Result<Oid> {
        let target = self.object(tag)?.lines().next().and_then(|line| Oid::parse(line.strip_prefix(b"object ")?));
        target.ok_or_else(|| Error::ObjectCorrupt { id: tag.short(), message: String::new() })
    }

    /// The commit that `id` is or tags, if it is one.
    pub fn peel_to_commit(&self, id: Oid) -> Result<Option<Oid>> {
        let (id, kind) = self.peel(id)?;
        Ok((kind == ObjectKind::Commit).then_some(id))
    }

    fn tree(&self, id: Oid) -> Result<Rc<Vec<u8>>> {
        if let Some(known) = self.trees.borrow().get(&id) {
            return Ok(known.clone());
        }
        let raw = Rc::new(self.object(id)?);
        self.trees.borrow_mut().insert(id, raw.clone());
        Ok(raw)
    }

    /// The file or folder at `path` in a commit.
    pub fn entry(&self, commit: Oid, path: &[u8]) -> Result<Option<Entry>> {
        let mut current = Entry { mode: 0o040_000, id: self.commit(commit)?.tree };
        for part in path.split_str("/").filter(|part| !part.is_empty()) {
            if !current.is_folder() {
                return Ok(None);
            }
            let tree = self.tree(current.id)?;
            match entries(&tree, current.id.as_bytes().len()).find(|(name, _)| *name == part) {
                Some((_, entry)) => current = entry,
                None => return Ok(None),
            }
        }
        Ok(Some(current))
    }

    /// The files that differ between two commits, sorted. `None` stands for an empty one.
    pub fn diff(&self, old: Option<Oid>, new: Option<Oid>) -> Result<Vec<FileDiff>> {
        let tree = |commit: Option<Oid>| commit.map(|id| Ok(self.commit(id)?.tree)).transpose();
        self.diff_trees(tree(old)?, tree(new)?)
    }

    /// Every file of a commit.
    pub fn files(&self, commit: Oid) -> Result<Vec<BString>> {
        let mut files = Vec::new();
        let mut folders = vec![(Vec::new(), self.commit(commit)?.tree)];
        while let Some((prefix, id)) = folders.pop() {
            for (name, entry) in entries(&self.object(id)?, id.as_bytes().len()) {
                if entry.is_folder() {
                    folders.push(([&prefix, name, b"/"].concat(), entry.id));
                } else {
                    files.push([&prefix, name].concat().into());
                }
            }
        }
        Ok(files)
    }

    /// The id that these bytes have as a blob, with none of git's filters applied.
    pub fn blob_id(&self, bytes: &[u8]) -> Option<Oid> {
        if self.head.commit.is_some_and(|head| head.as_bytes().len() == 32) {
            return Oid::from_bytes(
                &Sha256::new_with_prefix(format!("blob {}\0", bytes.len())).chain_update(bytes).finalize(),
            );
        }
        Oid::from_bytes(git2::Oid::hash_object(git2::ObjectType::Blob, bytes).ok()?.as_bytes())
    }

    /// Where this clone has the content that a Git LFS pointer stands for. Without it, a push cannot upload it.
    pub fn lfs_object(&self, pointer: &[u8]) -> Result<Option<PathBuf>> {
        let fields = pointer.strip_prefix(b"version https://git-lfs").unwrap_or_default();
        let Some(id) = fields.lines().find_map(|line| Oid::parse(line.strip_prefix(b"oid sha256:")?)) else {
            return Ok(None);
        };
        let (id, storage) = (id.to_string(), self.git.setting("lfs.storage")?.unwrap_or_else(|| "lfs".into()));
        let path = self.common_dir().join(storage).join("objects").join(&id[..2]).join(&id[2..4]).join(id);
        Ok(path.is_file().then_some(path))
    }

    /// What a commit changed, against its first parent.
    pub fn changes(&self, commit: Oid) -> Result<Vec<FileDiff>> {
        self.diff(self.first_parent(commit)?, Some(commit))
    }

    pub(super) fn diff_trees(&self, old: Option<Oid>, new: Option<Oid>) -> Result<Vec<FileDiff>> {
        let mut files = Vec::new();
        let mut folders = vec![(BString::default(), [old, new])];
        while let Some((prefix, trees)) = folders.pop() {
            let raw = [trees[0].map(|id| self.tree(id)).transpose()?, trees[1].map(|id| self.tree(id)).transpose()?];
            let mut names = Vec::new();
            for side in 0..2 {
                let (Some(id), Some(raw)) = (trees[side], &raw[side]) else { continue };
                names.extend(entries(raw, id.as_bytes().len()).map(|(name, entry)| (name, side, entry)));
            }
            names.arrange_by(|one, other| one.0.cmp(other.0));
            for namesakes in names.chunk_by(|one, other| one.0 == other.0) {
                let (name, mut sides) = (namesakes[0].0, [None; 2]);
                namesakes.iter().for_each(|&(_, side, entry)| sides[side] = Some(entry));
                if sides[0] == sides[1] {
                    continue;
                }
                let below = sides.map(|side| side.filter(Entry::is_folder).map(|folder| folder.id));
                if below != [None, None] {
                    folders.push(([&prefix, name, b"/"].concat().into(), below));
                }
                let [old, new] = sides.map(|side| side.filter(|entry| !entry.is_folder()));
                if old != new {
                    files.push(FileDiff { path: [&prefix, name].concat().into(), old, new });
                }
            }
        }
        files.arrange_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    }
}
