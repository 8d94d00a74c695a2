//! Reads and replaces one ref of a remote, whose commit is a flat list of files.
//!
//! What comes and goes lives in a temporary object folder, and no local ref names it. So no other push can send it,
//! and however much the remote sends, the repository does not grow.

use std::fs;

use bstr::{BString, ByteSlice};
use tempfile::TempDir;

use crate::error::{AtPath, Error, Result, SyncError};
use crate::git::program::{Call, records};
use crate::git::{Entry, Oid, Repo};

/// The commit says nothing of who made it, and needs no identity to be set up.
const IDENTITY: [(&str, &str); 4] = [
    ("GIT_AUTHOR_NAME", "takeover"),
    ("GIT_AUTHOR_EMAIL", "takeover@example.invalid"),
    ("GIT_COMMITTER_NAME", "takeover"),
    ("GIT_COMMITTER_EMAIL", "takeover@example.invalid"),
];
const FILE_MODE: u32 = 0o100_644;

pub struct Transfer<'a> {
    repo: &'a Repo,
    /// Never a remote's name: git would then update its tracking refs, and obey its `mirror` and its filter.
    url: &'a str,
    reference: &'a str,
    objects: TempDir,
}

/// An entry at the top of the commit's tree.
pub struct RemoteFile {
    pub name: BString,
    /// `None` for anything but a plain file.
    pub size: Option<u64>,
    id: Oid,
    /// As `git mktree` takes it.
    line: BString,
}

impl RemoteFile {
    fn parse(record: &[u8]) -> Option<RemoteFile> {
        let (fields, name) = record.split_once_str("\t")?;
        let [mode, kind, id, size] = fields.to_str().ok()?.split_ascii_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let entry = Entry::parse(mode.as_bytes(), Oid::parse(id)?)?;
        let line = [format!("{mode} {kind} {id}\t").as_bytes(), name, b"\0"].concat().into();
        Some(RemoteFile { name: name.into(), size: size.parse().ok().filter(|_| !entry.is_link()), id: entry.id, line })
    }
}

impl Repo {
    /// Where a plain `git push` is set up to go, or else the only remote.
    pub fn usual_remote(&self) -> Result<Option<String>> {
        let of_branch = |key: &str| self.head.branch.as_ref().map(|branch| format!("branch.{branch}.{key}"));
        for key in [of_branch("pushRemote"), Some("remote.pushDefault".to_owned()), of_branch("remote")] {
            let value = key.map(|key| self.git.call(["config", "--get", &key]).answer()).transpose()?.flatten();
            // A dot is this repository.
            if let Some(name) = value.as_ref().map(|value| value.trim_ascii()).filter(|name| *name != b".") {
                return Ok(Some(name.to_str_lossy().into_owned()));
            }
        }
        Ok(if let [only] = self.remotes()? { Some(only.clone()) } else { None })
    }
}

impl<'a> Transfer<'a> {
    pub fn open(repo: &'a Repo, url: &'a str, reference: &'a str) -> Result<Transfer<'a>> {
        let objects = tempfile::tempdir().writing(&std::env::temp_dir())?;
        for folder in ["info", "pack"].map(|name| objects.path().join(name)) {
            fs::create_dir(&folder).writing(&folder)?;
        }
        // A fetch checks what it got against every local ref, so git must still see the repository's own objects.
        let (alternates, own) = (objects.path().join("info/alternates"), repo.common_dir().join("objects"));
        fs::write(&alternates, own.as_os_str().as_encoded_bytes()).writing(&alternates)?;
        Ok(Transfer { repo, url, reference, objects })
    }

    /// What the ref points to on the remote, if it exists.
    pub fn tip(&self) -> Result<Option<Oid>> {
        let answer = self.call(["ls-remote", "--", self.url, self.reference]).online().output();
        let answer = answer.map_err(|error| as_trouble(error, SyncError::Unreachable))?;
        let mut refs = answer.lines().filter_map(|line| line.split_once_str("\t"));
        Ok(refs.find(|(_, name)| *name == self.reference.as_bytes()).and_then(|(id, _)| Oid::parse(id)))
    }

    /// Fetches the ref, and lists the files of `tip`. Fails if that is no commit, or if the ref has left it meanwhile.
    pub fn fetch(&self, tip: Oid) -> Result<Vec<RemoteFile>> {
        let fetch = self.call(["fetch", "--quiet", "--no-tags", "--no-prune", "--no-recurse-submodules"]);
        let fetch = fetch.args(["--no-write-fetch-head", "--no-auto-gc", "--no-write-commit-graph"]);
        // This forbids git to write a ref, which would outlive its objects.
        let fetch = fetch.env("GIT_QUARANTINE_PATH", self.objects.path()).args(["--", self.url, self.reference]);
        fetch.online().output().map_err(|error| as_trouble(error, SyncError::Unreachable))?;
        let listing = self.call(["ls-tree", "-z", "--long", "--full-tree", &format!("{tip}^{{commit}}")]).output();
        let listing = listing.map_err(|error| as_trouble(error, |_| SyncError::ForeignRef))?;
        Ok(records(&listing).filter_map(RemoteFile::parse).collect())
    }

    /// The caller has looked at the file's size.
    pub fn read(&self, file: &RemoteFile) -> Result<Vec<u8>> {
        self.call(["cat-file", "blob", &file.id.to_string()]).output()
    }

    /// Makes the ref one commit with the `kept` files and the `added` ones, provided that it is still at `tip`.
    pub fn replace(&self, tip: Option<Oid>, kept: &[RemoteFile], added: &[(String, &[u8])]) -> Result<()> {
        let mut lines: Vec<u8> = kept.iter().flat_map(|file| file.line.iter().copied()).collect();
        for (name, bytes) in added {
            let id = self.call(["hash-object", "-w", "--no-filters", "--stdin"]).input(*bytes).text()?;
            lines.extend(format!("{FILE_MODE:o} blob {id}\t{name}\0").bytes());
        }
        let tree = self.call(["mktree", "-z"]).input(lines).text()?;
        let commit = self.call(["commit-tree", "--no-gpg-sign", "-m", "Handover notes", &tree]);
        let commit = IDENTITY.into_iter().fold(commit, |call, (name, value)| call.env(name, value)).text()?;
        let lease =
            format!("--force-with-lease={}:{}", self.reference, tip.map(|id| id.to_string()).unwrap_or_default());
        // Pre-push hooks are about the project's commits, and this is none of them.
        let push = self.call(["push", "--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no", &lease]);
        let pushed = push.args(["--", self.url, &format!("{commit}:{}", self.reference)]).online().output();
        pushed.map(drop).map_err(|error| as_trouble(error, SyncError::Rejected))
    }

    fn call<const N: usize>(&self, arguments: [&str; N]) -> Call {
        self.repo.git.call(arguments).env("GIT_OBJECT_DIRECTORY", self.objects.path())
    }
}

fn as_trouble(error: Error, trouble: fn(String) -> SyncError) -> Error {
    if let Error::GitFailed { message, .. } = error { Error::Sync(trouble(message)) } else { error }
}
