//! Where a note leads that is a symbolic link, or a pointer: a few words around a link to its real text.

use std::path::Path;

use bstr::{BString, ByteSlice};

use super::{files, places};
use crate::note;
use crate::text::encoding;

pub const LARGEST_POINTER: u64 = 16 << 10;

/// Nothing follows a link from an archived note, and there may be thousands of them.
pub fn may_point(path: &[u8]) -> bool {
    !path.starts_with(places::ARCHIVE.as_bytes())
}

/// The target of the symbolic link at `path`, if it lies in the project.
pub fn of_symlink(root: &Path, path: &[u8], content: &[u8]) -> Vec<BString> {
    beside(root, path, content).into_iter().collect()
}

/// The files that a pointer may mean: people write such links from the note's folder, and from the root.
pub fn of_pointer(root: &Path, path: &[u8], content: &[u8]) -> Vec<BString> {
    let Some(link) = note::sole_link(&encoding::decode(content)) else { return Vec::new() };
    [path, b""].into_iter().filter_map(|from| beside(root, from, link.as_bytes())).collect()
}

fn beside(root: &Path, path: &[u8], link: &[u8]) -> Option<BString> {
    let target = path.to_path_lossy().with_file_name("").join(link.to_path_lossy());
    files::relative(root, &target).map(|target| files::git_path(&target))
}
