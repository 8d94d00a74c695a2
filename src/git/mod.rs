//! The only door to git: questions in; ids, objects, lists of files and errors as data, out.
//!
//! Start at [`Repo`]. `backend` reads single objects, in this process where it can, and `program` runs git for the rest.
//! Git's flags and its wording go no further than this folder, and only `remote` uses the network.

mod backend;
mod history;
mod objects;
mod oid;
mod program;
mod recovery;
mod refs;
mod remote;
mod rewrite;
mod sequence;
mod setup;
mod touches;
mod versions;
mod work_tree;

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use backend::batch::Batch;
use backend::batch::{self};
use backend::in_process;
use backend::{Backend, Layout, ObjectKind};
pub use history::{Ancestry, Relation, Walk};
use objects::Commit;
pub use objects::{Entry, FileDiff};
pub use oid::Oid;
pub use program::Git;
pub use refs::Move;
pub use remote::transfer::{RemoteFile, Transfer};
pub use rewrite::{Edit, RefUpdate, Staged};
pub use touches::{Holder, Renames, Touch};
pub use versions::{Range, Revisions, Version, Wanted};
pub use work_tree::{IgnoreQuery, Status, StatusQuery};

use crate::error::{Error, Result};

#[derive(Clone, Debug, Default)]
pub struct Head {
    /// `None` when detached.
    pub branch: Option<String>,
    /// `None` before the first commit.
    pub commit: Option<Oid>,
}

pub struct Repo {
    layout: Layout,
    head: Head,
    git: Git,
    backend: Box<dyn Backend>,
    blobs: Batch,
    commits: RefCell<HashMap<Oid, Option<Rc<Commit>>>>,
    trees: RefCell<HashMap<Oid, Rc<Vec<u8>>>>,
    remotes: once_cell::unsync::OnceCell<Vec<String>>,
}

impl Repo {
    /// The repository around `folder` (a canonical path), if there is one.
    pub fn open(folder: &Path) -> Result<Option<Repo>> {
        let (layout, backend): (Layout, Box<dyn Backend>) = match in_process::open(folder) {
            Some((layout, backend)) => (layout, Box::new(backend)),
            None => match batch::layout(folder)? {
                Some(layout) => (layout, Box::new(Batch::new(Git::here(folder)))),
                None => return Ok(None),
            },
        };
        let git = Git::here(layout.root.as_deref().unwrap_or(folder));
        let (head, blobs) = (backend.head()?, Batch::new(git.clone()));
        Ok(Some(Repo {
            layout,
            head,
            git,
            backend,
            blobs,
            commits: RefCell::default(),
            trees: RefCell::default(),
            remotes: Default::default(),
        }))
    }

    /// The top of the work tree; `None` in a bare repository.
    pub fn root(&self) -> Option<&Path> {
        self.layout.root.as_deref()
    }

    /// This worktree's own git folder.
    pub fn git_dir(&self) -> &Path {
        &self.layout.git_dir
    }

    /// The git folder that all worktrees share.
    pub fn common_dir(&self) -> &Path {
        &self.layout.common_dir
    }

    pub fn head(&self) -> &Head {
        &self.head
    }

    pub fn git(&self) -> &Git {
        &self.git
    }

    /// What a full ref name points to. The name may come from a note.
    pub fn reference(&self, name: &str) -> Result<Option<Oid>> {
        let well_formed = !name.contains('\0') && name.len() < 1024 && git2::Reference::is_valid_name(name);
        if well_formed { self.backend.reference(name) } else { Ok(None) }
    }

    pub fn branch_tip(&self, branch: &str) -> Result<Option<Oid>> {
        self.reference(&format!("refs/heads/{branch}"))
    }

    /// The one commit whose id starts with `hex`. Never a branch of that name.
    pub fn find_commit(&self, hex: &str) -> Result<Option<Oid>> {
        if !(4..=64).contains(&hex.len()) || !hex.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Ok(None);
        }
        let mut commits = Vec::new();
        for id in self.backend.expand(&hex.to_ascii_lowercase())? {
            if self.kind(id)? == Some(ObjectKind::Commit) {
                commits.push(id);
            }
        }
        Ok(if commits.len() == 1 { commits.pop() } else { None })
    }

    /// A blob's bytes, or `None` if it is larger than `limit`.
    pub fn blob(&self, id: Oid, limit: u64) -> Result<Option<Vec<u8>>> {
        let header = self.backend.header(id)?.ok_or_else(|| Error::ObjectMissing(id.short()))?;
        (header.size <= limit).then(|| self.object(id)).transpose()
    }

    /// Hands a blob of any size to `consume`.
    pub fn stream_blob<T>(&self, id: Oid, consume: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> Result<T> {
        self.blobs.stream(id, consume)?.ok_or_else(|| Error::ObjectMissing(id.short()))
    }

    pub fn has_object(&self, id: Oid) -> Result<bool> {
        Ok(self.kind(id)?.is_some())
    }

    fn kind(&self, id: Oid) -> Result<Option<ObjectKind>> {
        Ok(self.backend.header(id)?.map(|header| header.kind))
    }

    fn object(&self, id: Oid) -> Result<Vec<u8>> {
        self.backend.read(id)?.ok_or_else(|| Error::ObjectMissing(id.short()))
    }
}
