//! Refs and object ids in; their targets and bytes out. Everything else in `git` is written once, above these reads.
//!
//! Start at [`Backend`]. `in_process` provides it through libgit2, and `batch` through the git program.

pub mod batch;
pub mod in_process;

use std::path::PathBuf;

use super::{Head, Oid};
use crate::error::Result;

pub struct Layout {
    /// `None` in a bare repository.
    pub root: Option<PathBuf>,
    pub git_dir: PathBuf,
    pub common_dir: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ObjectKind {
    Commit,
    Tree,
    Blob,
    Tag,
}

pub struct Header {
    pub kind: ObjectKind,
    pub size: u64,
}

/// In each method, `None` means that the repository has no such thing.
pub trait Backend {
    fn head(&self) -> Result<Head>;
    /// `name` is a full and well-formed ref name.
    fn reference(&self, name: &str) -> Result<Option<Oid>>;
    /// Every object whose id starts with `hex`.
    fn expand(&self, hex: &str) -> Result<Vec<Oid>>;
    fn header(&self, id: Oid) -> Result<Option<Header>>;
    fn read(&self, id: Oid) -> Result<Option<Vec<u8>>>;
}
