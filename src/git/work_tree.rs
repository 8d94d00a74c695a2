//! The index, status and ignore rules, all from git itself: libgit2 misreads sparse indexes and negated rules.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use bstr::{BString, ByteSlice};
use once_cell::unsync::OnceCell;

use super::program::{Running, records};
use super::{Entry, Git, Oid, Repo};
use crate::error::Result;

#[derive(Clone, Debug)]
pub struct Status {
    pub path: BString,
    pub untracked: bool,
}

/// A `git status` that runs while other checks do. The default one finds nothing, as outside git.
#[derive(Default)]
pub struct StatusQuery {
    process: Cell<Option<Running>>,
    answer: OnceCell<Vec<Status>>,
}

impl StatusQuery {
    pub fn wait(&self) -> Result<&[Status]> {
        let parse = |record: &[u8]| Some(Status { path: record.get(3..)?.into(), untracked: record.starts_with(b"?") });
        let answer = self.answer.get_or_try_init(|| {
            let output = self.process.take().map(Running::output).transpose()?.unwrap_or_default();
            Ok(records(&output).filter_map(parse).collect())
        });
        answer.map(Vec::as_slice)
    }

    pub fn finish(mut self) -> Result<Vec<Status>> {
        self.wait()?;
        Ok(self.answer.take().unwrap_or_default())
    }
}

/// A `git check-ignore` that runs while other checks do.
pub struct IgnoreQuery {
    process: Running,
    asked: usize,
}

impl IgnoreQuery {
    pub fn all_ignored(self) -> Result<bool> {
        Ok(records(&self.process.answer()?.unwrap_or_default()).count() == self.asked)
    }
}

impl Repo {
    pub fn start_status(&self) -> Result<StatusQuery> {
        let arguments = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"];
        Ok(StatusQuery { process: Some(self.git.call(arguments).start()?).into(), answer: OnceCell::new() })
    }

    /// Asks the ignore rules alone, so that the answer holds for tracked files too.
    pub fn start_ignore_check(&self, paths: &[BString]) -> Result<IgnoreQuery> {
        let call = self.git.call(["check-ignore", "--no-index", "-z", "--stdin"]).input(bstr::join("\0", paths));
        Ok(IgnoreQuery { process: call.start()?, asked: paths.len() })
    }

    /// Those of `paths` that the ignore rules cover, tracked or not.
    pub fn ignored_among(&self, paths: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<Vec<BString>> {
        let call = self.git.call(["check-ignore", "--no-index", "-z", "--stdin"]).input(bstr::join("\0", paths));
        Ok(records(&call.answer()?.unwrap_or_default()).map(BString::from).collect())
    }

    pub fn tracked_files(&self) -> Result<Vec<BString>> {
        Ok(records(&self.git.call(["ls-files", "-z"]).output()?).map(BString::from).collect())
    }

    /// The files that are neither tracked nor ignored.
    pub fn untracked_files(&self) -> Result<Vec<BString>> {
        let output = self.git.call(["ls-files", "-z", "--others", "--exclude-standard"]).output()?;
        Ok(records(&output).map(BString::from).collect())
    }

    /// The work tree of the project that has this one as a submodule.
    pub fn superproject(&self) -> Result<Option<PathBuf>> {
        if self.root().is_none_or(|root| !root.join(".git").is_file()) {
            return Ok(None);
        }
        let root = self.git.call(["rev-parse", "--show-superproject-working-tree"]).output()?;
        Ok(dunce::canonicalize(root.trim_ascii_end().to_path_lossy()).ok())
    }

    /// The index's files at or below `paths`; all of them if there are none.
    pub fn index(&self, paths: &[&[u8]]) -> Result<Vec<(BString, Entry)>> {
        let parse = |record: &[u8]| {
            let (fields, path) = record.split_once_str("\t")?;
            let mut fields = fields.split_str(" ");
            Some((path.into(), Entry::parse(fields.next()?, Oid::parse(fields.next()?)?)?))
        };
        Ok(records(&self.git.call(["ls-files", "-s", "-z"]).paths(paths).output()?).filter_map(parse).collect())
    }

    /// The files whose edits `git status` does not show: those assumed unchanged or skipped.
    pub fn unwatched(&self) -> Result<Vec<BString>> {
        let output = self.git.call(["ls-files", "-v", "-z"]).output()?;
        let flagged = records(&output).filter(|record| matches!(record.first(), Some(b'h' | b's' | b'S')));
        Ok(flagged.filter_map(|record| Some(record.get(2..)?.into())).collect())
    }

    pub fn has_sparse_checkout(&self) -> bool {
        self.git_dir().join("info/sparse-checkout").exists()
    }

    /// Whether a sparse checkout leaves `path` out on purpose.
    pub fn is_sparse(&self, path: &[u8]) -> Result<bool> {
        if !self.has_sparse_checkout() {
            return Ok(false);
        }
        Ok(self.git.call(["ls-files", "-t", "-z"]).paths([path]).output()?.starts_with(b"S "))
    }

    /// The commit of a submodule or nested repository, and its uncommitted changes.
    pub fn nested_state(folder: &Path) -> Result<Vec<u8>> {
        let git = Git::elsewhere(folder);
        let head = git.call(["rev-parse", "-q", "--verify", "HEAD"]).answer()?.unwrap_or_default();
        let edits = git.call(["diff", "--no-ext-diff", "--no-textconv", "--binary"]).output()?;
        Ok([head, git.call(["status", "--porcelain=2"]).output()?, edits].concat())
    }

    /// The ids that git would give these regular files of the work tree, with its filters applied.
    pub fn hash_files(&self, paths: &[&[u8]]) -> Result<Vec<Oid>> {
        let mut ids = Vec::new();
        // Arguments take any file name, but only so many fit on a command line.
        for chunk in paths.chunks(200) {
            let call = self.git.call(["hash-object", "--"]).args(chunk.iter().map(|path| path.to_os_str_lossy()));
            ids.extend(Oid::parse_lines(&call.output()?));
        }
        Ok(ids)
    }
}
