//! Copies commits with some files replaced. Unlike a rebase it replays nothing, so merges stay exactly as made.

use std::collections::HashMap;

use bstr::{BString, ByteSlice};

use super::backend::ObjectKind;
use super::program::records;
use super::{Entry, Git, Oid, Repo};
use crate::error::{AtPath, Error, Result};

const SIGNATURES: [&str; 4] = ["PGP SIGNATURE", "PGP MESSAGE", "SIGNED MESSAGE", "SSH SIGNATURE"];

#[derive(Clone)]
pub struct Edit {
    pub path: BString,
    /// `None` removes the file.
    pub entry: Option<Entry>,
}

/// A ref's way from one object to another.
pub struct RefUpdate {
    pub name: String,
    pub from: Oid,
    pub to: Oid,
}

/// A file in the index that has no conflict.
#[derive(Clone)]
pub struct Staged {
    pub path: BString,
    pub entry: Entry,
    /// Its letter in `git ls-files -v`.
    flags: u8,
}

impl Repo {
    pub fn write_blob(&self, bytes: &[u8]) -> Result<Oid> {
        self.write_object("blob", bytes)
    }

    /// A copy of `commit` with `edits` applied and each parent replaced by its copy, if it has one.
    pub fn copy_commit(&self, commit: Oid, edits: &[Edit], copies: &HashMap<Oid, Oid>) -> Result<Oid> {
        let old = self.commit(commit)?;
        if edits.is_empty() && !old.parents.iter().any(|parent| copies.contains_key(parent)) {
            return Ok(commit);
        }
        let tree = if edits.is_empty() { old.tree } else { self.edit_tree(old.tree, edits)? };
        let mut replaced: HashMap<Oid, Oid> =
            old.parents.iter().filter_map(|id| Some((*id, *copies.get(id)?))).collect();
        replaced.insert(old.tree, tree);
        self.write_object("commit", &relink(&self.object(commit)?, &replaced))
    }

    /// The copy of a commit, or a copy of a tag that leads to one; otherwise `id` itself. New tags join `copies`.
    pub fn copy_tags(&self, id: Oid, copies: &mut HashMap<Oid, Oid>) -> Result<Oid> {
        if !copies.contains_key(&id) && self.kind(id)? == Some(ObjectKind::Tag) {
            let target = self.tagged(id)?;
            if self.copy_tags(target, copies)? != target {
                let copy = relink(without_tag_signature(&self.object(id)?), copies);
                copies.insert(id, self.write_object("tag", &copy)?);
            }
        }
        Ok(copies.get(&id).copied().unwrap_or(id))
    }

    pub fn is_signed(&self, id: Oid) -> Result<bool> {
        let raw = self.object(id)?;
        Ok(raw.lines().take_while(|line| !line.is_empty()).any(|line| line.starts_with(b"gpgsig"))
            || (raw.starts_with(b"object ") && without_tag_signature(&raw).len() < raw.len()))
    }

    /// Moves all of the refs or none, and none that has moved meanwhile.
    pub fn move_refs(&self, moves: &[RefUpdate]) -> Result<()> {
        let orders: String =
            moves.iter().map(|RefUpdate { name, from, to }| format!("update {name}\0{to}\0{from}\0")).collect();
        let call = self.git.call(["update-ref", "--create-reflog", "-m", "takeover redact", "-z", "--stdin"]);
        call.input(orders).output().map(drop)
    }

    /// Gives each copy what `git notes` has attached to its original.
    pub fn copy_git_notes(&self, copies: &HashMap<Oid, Oid>) -> Result<()> {
        let pairs: String = copies.iter().map(|(old, new)| format!("{old} {new}\n")).collect();
        self.refs(&["refs/notes"])?.iter().try_for_each(|(name, _)| {
            self.git
                .call(["notes", "--ref", name, "copy", "--force", "--stdin"])
                .input(pairs.as_str())
                .output()
                .map(drop)
        })
    }

    fn edit_tree(&self, tree: Oid, edits: &[Edit]) -> Result<Oid> {
        let scratch = tempfile::tempdir_in(self.git_dir()).writing(self.git_dir())?;
        let index = scratch.path().join("index");
        let lines = index_info(edits, tree);
        self.git.call(["read-tree", &tree.to_string()]).env("GIT_INDEX_FILE", &index).output()?;
        self.git.call(["update-index", "-z", "--index-info"]).env("GIT_INDEX_FILE", &index).input(lines).output()?;
        Oid::parse(self.git.call(["write-tree", "--missing-ok"]).env("GIT_INDEX_FILE", &index).output()?)
            .ok_or(Error::Bug)
    }

    fn write_object(&self, kind: &str, bytes: &[u8]) -> Result<Oid> {
        Oid::parse(self.git.call(["hash-object", "-w", "--stdin", "-t", kind]).input(bytes).output()?).ok_or(Error::Bug)
    }
}

impl Git {
    /// These files as this worktree's index has them. A file in conflict is left out.
    pub fn staged(&self, paths: &[BString]) -> Result<Vec<Staged>> {
        let parse = |record: &[u8]| {
            let (fields, path) = record.split_once_str("\t")?;
            let [flags, mode, id, b"0"] = fields.split_str(" ").collect::<Vec<_>>()[..] else { return None };
            Some(Staged { path: path.into(), entry: Entry::parse(mode, Oid::parse(id)?)?, flags: *flags.first()? })
        };
        let index = self.call(["ls-files", "-s", "-v", "-z"]).output()?;
        Ok(records(&index).filter_map(parse).filter(|file| paths.contains(&file.path)).collect())
    }

    /// Gives files of the index other content, or removes them. Whether git watches them stays as it was.
    pub fn restage(&self, files: &[(Staged, Option<Entry>)]) -> Result<()> {
        let Some((first, _)) = files.first() else { return Ok(()) };
        let edits: Vec<Edit> = files.iter().map(|(it, entry)| Edit { path: it.path.clone(), entry: *entry }).collect();
        self.call(["update-index", "-z", "--index-info"]).input(index_info(&edits, first.entry.id)).output()?;
        for (flag, letters) in [("--skip-worktree", b"Ss"), ("--assume-unchanged", b"hs")] {
            let flagged = files.iter().filter(|(file, entry)| entry.is_some() && letters.contains(&file.flags));
            let paths = bstr::join("\0", flagged.map(|(file, _)| &file.path));
            if !paths.is_empty() {
                self.call(["update-index", flag, "-z", "--stdin"]).input(paths).output()?;
            }
        }
        self.call(["update-index", "-q", "--unmerged", "--refresh"]).answer().map(drop)
    }
}

/// Input for `update-index --index-info`, where mode 0 removes a file and still needs an id.
fn index_info(edits: &[Edit], any_id: Oid) -> Vec<u8> {
    let line = |edit: &Edit| {
        let Entry { mode, id } = edit.entry.unwrap_or(Entry { mode: 0, id: any_id });
        [format!("{mode:o} {id}\t").as_bytes(), &edit.path, b"\0"].concat()
    };
    edits.iter().flat_map(line).collect()
}

/// Only a signature that ends the tag is its own. Any other block belongs to the message.
fn without_tag_signature(tag: &[u8]) -> &[u8] {
    let start = SIGNATURES.iter().find_map(|kind| {
        let is_last = tag.trim_ascii_end().ends_with_str(format!("-----END {kind}-----"));
        tag.rfind(format!("\n-----BEGIN {kind}-----")).filter(|_| is_last)
    });
    start.and_then(|start| tag.get(..=start)).unwrap_or(tag)
}

/// Swaps the ids in an object's headers, and drops the signature that this breaks.
fn relink(raw: &[u8], replaced: &HashMap<Oid, Oid>) -> Vec<u8> {
    let (headers, message) = raw.split_at(raw.find("\n\n").map_or(raw.len(), |end| end + 1));
    let (mut copy, mut in_signature) = (Vec::new(), false);
    for line in headers.lines_with_terminator() {
        in_signature = line.starts_with(b"gpgsig") || (in_signature && line.starts_with(b" "));
        let link = line.split_once_str(" ").and_then(|(name, id)| Some((name, replaced.get(&Oid::parse(id)?)?)));
        match link {
            _ if in_signature => {}
            Some((name, id)) if !name.is_empty() => copy.extend([name, format!(" {id}\n").as_bytes()].concat()),
            _ => copy.extend(line),
        }
    }
    [&copy, message].concat()
}
