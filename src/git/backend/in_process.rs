//! Reads through libgit2, which saves a process for each question on the hook's hot path.

use std::env;
use std::path::Path;

use bstr::ByteSlice;
use git2::{ErrorCode, ObjectType, Repository, RepositoryOpenFlags};

use super::{Backend, Header, Layout, ObjectKind, batch};
use crate::error::{Error, Result};
use crate::git::{Git, Head, Oid};

pub struct InProcess {
    repository: Repository,
    git: Git,
}

/// `None` if libgit2 cannot open the repository around `folder`, or might see another work tree than git does.
pub fn open(folder: &Path) -> Option<(Layout, InProcess)> {
    git2::opts::strict_hash_verification(false);
    git2::opts::enable_caching(false);
    let aimed = env::var_os("GIT_DIR").is_some();
    let repository = if aimed {
        Repository::open_from_env().ok()?
    } else {
        Repository::open_ext(folder, RepositoryOpenFlags::FROM_ENV, std::iter::empty::<&Path>()).ok()?
    };
    let real = |path: &Path| dunce::canonicalize(path).ok();
    let root = match repository.workdir() {
        Some(path) => Some(real(path)?),
        None => None,
    };
    if (aimed || env::var_os("GIT_WORK_TREE").is_some()) && root.as_deref() != Some(folder) {
        return None;
    }
    let layout = Layout { root, git_dir: real(repository.path())?, common_dir: real(repository.commondir())? };
    Some((layout, InProcess { repository, git: Git::here(folder) }))
}

fn found<T>(what: impl ToString, result: std::result::Result<T, git2::Error>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if matches!(error.code(), ErrorCode::NotFound | ErrorCode::UnbornBranch) => Ok(None),
        Err(error) => Err(Error::ObjectCorrupt { id: what.to_string(), message: error.message().to_owned() }),
    }
}

fn ours(id: git2::Oid) -> Option<Oid> {
    Oid::from_bytes(id.as_bytes())
}

impl Backend for InProcess {
    fn head(&self) -> Result<Head> {
        let head = found("HEAD", self.repository.find_reference("HEAD"))?;
        let target = head.as_ref().and_then(|head| head.symbolic_target_bytes());
        let branch = target.and_then(|name| name.strip_prefix(b"refs/heads/")).map(|name| name.to_str_lossy().into());
        Ok(Head { branch, commit: self.reference("HEAD")? })
    }

    fn reference(&self, name: &str) -> Result<Option<Oid>> {
        Ok(found(name, self.repository.refname_to_id(name))?.and_then(ours))
    }

    fn expand(&self, hex: &str) -> Result<Vec<Oid>> {
        let Ok(prefix) = git2::Oid::from_str(hex) else { return Ok(Vec::new()) };
        match self.repository.odb().and_then(|objects| objects.exists_prefix(prefix, hex.len())) {
            Err(error) if error.code() == ErrorCode::Ambiguous => batch::disambiguate(&self.git, hex),
            result => Ok(found(format!("{hex:.7}"), result)?.and_then(ours).into_iter().collect()),
        }
    }

    fn header(&self, id: Oid) -> Result<Option<Header>> {
        let Ok(theirs) = git2::Oid::from_bytes(id.as_bytes()) else { return Ok(None) };
        let header = found(id.short(), self.repository.odb().and_then(|objects| objects.read_header(theirs)))?;
        Ok(header.map(|(size, kind)| Header {
            size: size as u64,
            kind: match kind {
                ObjectType::Commit => ObjectKind::Commit,
                ObjectType::Tree => ObjectKind::Tree,
                ObjectType::Tag => ObjectKind::Tag,
                _ => ObjectKind::Blob,
            },
        }))
    }

    fn read(&self, id: Oid) -> Result<Option<Vec<u8>>> {
        let Ok(theirs) = git2::Oid::from_bytes(id.as_bytes()) else { return Ok(None) };
        found(id.short(), self.repository.odb().and_then(|objects| Ok(objects.read(theirs)?.data().to_vec())))
    }
}
