//! What can be said of a project that has no note: its latest commits, or outside git its latest files.

use bstr::BString;
use walkdir::WalkDir;

use crate::arrange::Arrange;
use crate::error::Result;
use crate::git::Oid;
use crate::workspace::project::Project;
use crate::workspace::store::{Remark, Store};
use crate::workspace::{documents, files, places};

const COMMITS: usize = 5;
const FILES: usize = 6;
const MOST_WALKED: usize = 50_000;

pub struct Rebuilt {
    /// Newest first, with their subjects.
    pub commits: Vec<(Oid, String)>,
    pub uncommitted: Vec<BString>,
    /// Most recently changed first.
    pub recent_files: Vec<BString>,
    /// The branches for which a note is kept, newest first.
    pub other_notes: Vec<String>,
    /// A changelog and its first entry's heading.
    pub changelog: Option<(BString, String)>,
}

impl Rebuilt {
    pub fn from_history(project: &Project, uncommitted: &[BString]) -> Result<Rebuilt> {
        let changelog = documents::changelog(project).and_then(|path| {
            let text = documents::text(project, &path);
            let entry = text
                .lines()
                .find(|line| line.starts_with("## ") || line.starts_with("# ") && line.contains(char::is_numeric))?;
            Some((path, entry.trim_start_matches('#').trim().to_owned()))
        });
        let mut rebuilt = Rebuilt {
            commits: Vec::new(),
            uncommitted: uncommitted.to_vec(),
            recent_files: Vec::new(),
            other_notes: other_notes(project),
            changelog,
        };
        let Some((repo, head)) = project.repo.as_ref().and_then(|repo| Some((repo, repo.head().commit?))) else {
            return Ok(Rebuilt {
                recent_files: if project.repo.is_none() { newest_files(project) } else { Vec::new() },
                ..rebuilt
            });
        };
        for id in repo.recent(head, COMMITS)? {
            rebuilt.commits.push((id, repo.commit(id)?.subject.clone()));
            // A shallow or partial clone may lack what the commit is compared with.
            for file in repo.changes(id).unwrap_or_default() {
                if file.new.is_some()
                    && rebuilt.recent_files.len() < FILES
                    && !rebuilt.recent_files.contains(&file.path)
                {
                    rebuilt.recent_files.push(file.path);
                }
            }
        }
        Ok(rebuilt)
    }
}

/// Only a hint, so a store that cannot be read gives none.
fn other_notes(project: &Project) -> Vec<String> {
    let Some(store) = project.repo.as_ref().map(Store::of) else { return Vec::new() };
    let mut kept = store.newest_of_each_branch().unwrap_or_default();
    kept.retain(|kept| kept.branch() != project.branch() && !store.has(Remark::Dismissed, kept.digest()));
    kept.arrange_by_key(|kept| std::cmp::Reverse(kept.written()));
    kept.iter().filter_map(|kept| kept.branch().map(str::to_owned)).collect()
}

fn newest_files(project: &Project) -> Vec<BString> {
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries =
        WalkDir::new(&project.root).into_iter().filter_entry(|entry| is_visible(entry) && places::is_own(entry));
    let mut paths: Vec<_> = entries
        .flatten()
        .take(MOST_WALKED)
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .collect();
    paths.arrange_by_key(|path| (std::cmp::Reverse(files::modified(path)), path.clone()));
    paths.iter().take(FILES).map(|path| files::git_path(path.strip_prefix(&project.root).unwrap_or(path))).collect()
}
